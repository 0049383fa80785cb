using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Playlog.Xna
{
    /// <summary>What the Guide needs of the SDL that the framework has loaded.</summary>
    internal sealed unsafe class Sdl
    {
        const int AddEvent = 0;
        const int GetEvent = 2;

        [UnmanagedFunctionPointer(Native.Cdecl)]
        public delegate int Filter(IntPtr user, SdlEvent* it);

        // In C's convention a function ignores the arguments that it lacks, so one type serves.
        [UnmanagedFunctionPointer(Native.Cdecl)]
        delegate byte Function(IntPtr first, IntPtr second, int third);

        [UnmanagedFunctionPointer(Native.Cdecl)]
        delegate int Peep(SdlEvent* events, int count, int action, uint first, uint last);

        [UnmanagedFunctionPointer(Native.Cdecl)]
        delegate byte* TextGetter();

        readonly IntPtr library;
        readonly Peep peep;

        public Sdl(int version, IntPtr library)
        {
            if (library == IntPtr.Zero)
                throw new NotSupportedException($"The Guide cannot find the game's SDL{version}.");
            this.library = library;
            IsSdl3 = version == 3;
            peep = Find<Peep>("SDL_PeepEvents");
        }

        public bool IsSdl3 { get; }

        /// <summary>Finds the library in this process, by its usual name.</summary>
        public static Sdl Loaded(int version) => new Sdl(version, SharedLibrary.FindLoaded(
            $"SDL{version}.dll",
            version == 3 ? "libSDL3.0.dylib" : "libSDL2-2.0.0.dylib",
            version == 3 ? "libSDL3.so.0" : "libSDL2-2.0.so.0"));

        public void PumpEvents() => Call("SDL_PumpEvents");

        /// <summary>Queues an event, which no filter sees.</summary>
        public void Queue(SdlEvent it) => peep(&it, 1, AddEvent, 0, 0);

        public IntPtr GetFilter(out IntPtr user)
        {
            IntPtr filter = IntPtr.Zero;
            IntPtr data = IntPtr.Zero;
            Call("SDL_GetEventFilter", (IntPtr)(&filter), (IntPtr)(&data));
            user = data;
            return filter;
        }

        public void SetFilter(IntPtr filter, IntPtr user)
        {
            // SDL2 would drop the events that wait, such as the arrival of a pad.
            var waiting = new List<SdlEvent>();
            for (SdlEvent it; !IsSdl3 && peep(&it, 1, GetEvent, 0, ushort.MaxValue) == 1;)
                waiting.Add(it);
            Call("SDL_SetEventFilter", filter, user);
            waiting.ForEach(Queue);
        }

        public bool IsTextInputOn(IntPtr window) =>
            Call(IsSdl3 ? "SDL_TextInputActive" : "SDL_IsTextInputActive", window) != 0;

        public void SwitchTextInput(IntPtr window, bool isOn) =>
            Call(isOn ? "SDL_StartTextInput" : "SDL_StopTextInput", window);

        /// <summary>Tells an input method where the caret is, in the window's units.</summary>
        public void PlaceCandidates(IntPtr window, playlog_rect caret)
        {
            if (IsSdl3)
                Call("SDL_SetTextInputArea", window, (IntPtr)(&caret));
            else
                Call("SDL_SetTextInputRect", (IntPtr)(&caret));
        }

        public string GetClipboardText()
        {
            byte* bytes = Find<TextGetter>("SDL_GetClipboardText")();
            string text = Native.Text(bytes);
            Call("SDL_free", (IntPtr)bytes);
            return text;
        }

        byte Call(string name, IntPtr first = default(IntPtr), IntPtr second = default(IntPtr)) =>
            Find<Function>(name)(first, second, 0);

        T Find<T>(string name) =>
            Marshal.GetDelegateForFunctionPointer<T>(SharedLibrary.FindFunction(library, name));
    }
}
