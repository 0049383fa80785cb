#if MONOGAME
using System;
using System.Reflection;
using Microsoft.Xna.Framework;

namespace Playlog.Xna
{
    /// <summary>The Guide enters MonoGame through its table of SDL's functions.</summary>
    internal static class Framework
    {
        delegate int MouseReader(out int x, out int y);

        static readonly FieldInfo platform = Internals.Field(typeof(Game).FullName, "Platform");

        static readonly PropertyInfo isActive =
            Internals.Property("Microsoft.Xna.Framework.GamePlatform", nameof(Game.IsActive));

        public static Sdl FindSdl() =>
            new Sdl(2, (IntPtr)Internals.Field("Sdl", "NativeLibrary").GetValue(null));

        public static void SetActive(Game game, bool value)
        {
            if (game.IsActive != value) isActive.SetValue(platform.GetValue(game), value);
        }

        /// <summary>A component would be too early, as many games draw after theirs.</summary>
        public static void BeforePresenting(Game game, Action draw)
        {
            FieldInfo field = Internals.Field("Sdl+GL", "SwapWindow");
            var swap = Original<Action<IntPtr>>(field);
            Internals.Replace(field, new Action<IntPtr>(window =>
            {
                draw();
                swap(window);
            }));
        }

        /// <summary>Presents a frame outside the game's loop, with the Guide.</summary>
        public static void Present(Game game) => game.GraphicsDevice.Present();

        public static void HidePolledInput(PadInput pads, SdlInput events)
        {
            // SDL's functions take a device, whose player shows when the Guide reads it.
            var devices = new IntPtr[PadInput.Players];
            Func<IntPtr, bool> isHidden = device =>
            {
                if (pads.Reading >= 0) devices[pads.Reading] = device;
                return pads.IsHidden(Array.IndexOf(devices, device));
            };
            Hide<byte>("GetButton", isHidden);
            Hide<short>("GetAxis", isHidden);

            FieldInfo field = Internals.Field("Sdl+Mouse", "GetGlobalState");
            var readMouse = Original<MouseReader>(field);
            Internals.Replace(field, new MouseReader((out int x, out int y) =>
            {
                int buttons = readMouse(out x, out y);
                return events.HidesMouse ? 0 : buttons;
            }));
        }

        static void Hide<T>(string function, Func<IntPtr, bool> isHidden)
        {
            FieldInfo field = Internals.Field("Sdl+GameController", function);
            var read = Original<Func<IntPtr, int, T>>(field);
            Internals.Replace(field, new Func<IntPtr, int, T>(
                (device, part) => isHidden(device) ? default(T) : read(device, part)));
        }

        // A delegate of a native function has no method, but its own Invoke can be bound.
        static T Original<T>(FieldInfo field) where T : class =>
            Delegate.CreateDelegate(
                typeof(T), field.GetValue(null), field.FieldType.GetMethod("Invoke")) as T;
    }
}
#endif
