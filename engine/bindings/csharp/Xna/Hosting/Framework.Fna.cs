#if FNA
using System;
using System.Reflection;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Input;

namespace Playlog.Xna
{
    /// <summary>The places at which the Guide enters FNA.</summary>
    internal static class Framework
    {
        const string Platform = "Microsoft.Xna.Framework.FNAPlatform";

        delegate GamePadState PadReader(int index, GamePadDeadZone deadZone);

        delegate void MouseReader(IntPtr window, out int x, out int y, out ButtonState left,
            out ButtonState middle, out ButtonState right, out ButtonState x1, out ButtonState x2);

        static readonly PropertyInfo isActive =
            Internals.Property(typeof(Game).FullName, nameof(Game.IsActive));

        static Action overlay;

        public static Sdl FindSdl()
        {
            var poll = (Delegate)Internals.Field(Platform, "PollEvents").GetValue(null);
            return Sdl.Loaded(poll.Method.DeclaringType.Name.StartsWith("SDL3") ? 3 : 2);
        }

        public static void SetActive(Game game, bool value)
        {
            if (game.IsActive != value) isActive.SetValue(game, value);
        }

        /// <summary>Only the game's own field changes, as others cast the service.</summary>
        public static void BeforePresenting(Game game, Action draw)
        {
            overlay = draw;
            FieldInfo field = Internals.Field(typeof(Game).FullName, "graphicsDeviceManager");
            var manager = (IGraphicsDeviceManager)field.GetValue(game);
            if (manager != null) field.SetValue(game, new Presenter(manager));
        }

        /// <summary>Presents a frame outside the game's loop, with the Guide.</summary>
        public static void Present(Game game)
        {
            overlay();
            game.GraphicsDevice.Present();
        }

        public static void HidePolledInput(PadInput pads, SdlInput events)
        {
            FieldInfo padField = Internals.Field(Platform, "GetGamePadState");
            var readPad = Internals.MethodIn<PadReader>(padField);
            var atRest = new GamePadState(default(GamePadThumbSticks), default(GamePadTriggers),
                default(GamePadButtons), default(GamePadDPad));
            Internals.Replace(padField, new PadReader((index, deadZone) =>
            {
                GamePadState state = readPad(index, deadZone);
                return state.IsConnected && pads.IsHidden(index) ? atRest : state;
            }));

            FieldInfo mouseField = Internals.Field(Platform, "GetMouseState");
            var readMouse = Internals.MethodIn<MouseReader>(mouseField);
            Internals.Replace(mouseField, new MouseReader((IntPtr window, out int x, out int y,
                out ButtonState left, out ButtonState middle, out ButtonState right,
                out ButtonState x1, out ButtonState x2) =>
            {
                readMouse(window, out x, out y, out left, out middle, out right, out x1, out x2);
                if (events.HidesMouse) left = middle = right = x1 = x2 = ButtonState.Released;
            }));
        }

        sealed class Presenter : IGraphicsDeviceManager
        {
            readonly IGraphicsDeviceManager manager;

            public Presenter(IGraphicsDeviceManager manager)
            {
                this.manager = manager;
            }

            public void CreateDevice() => manager.CreateDevice();
            public bool BeginDraw() => manager.BeginDraw();

            public void EndDraw()
            {
                overlay();
                manager.EndDraw();
            }
        }
    }
}
#endif
