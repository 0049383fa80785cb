// The Guide's filter in real SDL, with no framework: what it takes never reaches the queue.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Playlog.Xna;

namespace Playlog.Tests
{
    static unsafe class SdlInputTests
    {
        const string Library = "libSDL2-2.0.so.0";
        const uint EventsSubsystem = 0x4000;

        static readonly SdlKey a = new SdlKey { Scancode = 4, Code = 'a' };
        static readonly SdlKey enter = new SdlKey { Scancode = 40, Code = '\r' };

        [DllImport(Library)] static extern int SDL_Init(uint flags);
        [DllImport(Library)] static extern int SDL_PushEvent(SdlEvent* it);
        [DllImport(Library)] static extern int SDL_PollEvent(SdlEvent* it);

        static void Push(SdlEvent it) => SDL_PushEvent(&it);

        static void Press(SdlKey key) =>
            Push(new SdlEvent { Type = SdlEventType.KeyDown, Key2 = key });

        static void Lift(SdlKey key) =>
            Push(new SdlEvent { Type = SdlEventType.KeyUp, Key2 = key });

        static void Type(char letter)
        {
            var it = new SdlEvent { Type = SdlEventType.TextInput };
            it.Text2[0] = (byte)letter;
            Push(it);
        }

        static void ExpectGameGets(string expected)
        {
            var types = new List<SdlEventType>();
            for (SdlEvent it; SDL_PollEvent(&it) == 1;) types.Add(it.Type);
            Check.List(expected, types);
        }

        [Test]
        static void TheGuideTakesKeysAndTextUntilTheyAreLetGo()
        {
            Check.Equal(0, SDL_Init(EventsSubsystem));
            var client = new Client(Given.Options());
            Push(new SdlEvent { Type = SdlEventType.MouseWheel });
            var input = new SdlInput(client.Guide, Sdl.Loaded(2), IntPtr.Zero);
            Press(a);
            ExpectGameGets("MouseWheel KeyDown");

            var answer = client.Guide.BeginKeyboard(0, "Name", "", "");
            while (client.Guide.NextRelease(out Input release)) input.Release(release);
            ExpectGameGets("KeyUp");
            Lift(a);
            ExpectGameGets("KeyUp");
            Type('h');
            Type('i');
            Press(enter);
            Check.True(input.HidesMouse);
            Check.Eventually(client.Update, () => answer.IsCompleted);
            Check.Equal("hi", answer.Wait().Text);

            Press(enter); // It repeats, as it is still held.
            ExpectGameGets("");
            Lift(enter);
            Press(enter);
            ExpectGameGets("KeyUp KeyDown");
            Check.True(!input.HidesMouse);
        }

        [Test]
        static void AnEarlierFilterKeepsItsSay()
        {
            Check.Equal(0, SDL_Init(EventsSubsystem));
            Sdl.Filter earlier = (user, it) => it->Type == (SdlEventType)(int)user ? 0 : 1;
            Sdl sdl = Sdl.Loaded(2);
            sdl.SetFilter(Marshal.GetFunctionPointerForDelegate(earlier),
                (IntPtr)SdlEventType.KeyUp);
            var input = new SdlInput(new Client(Given.Options()).Guide, sdl, IntPtr.Zero);
            Press(a);
            Lift(a);
            ExpectGameGets("KeyDown");
            GC.KeepAlive(earlier);
            GC.KeepAlive(input);
        }
    }
}
