using System;
using System.Threading;
using Microsoft.Xna.Framework;

namespace Playlog.Xna
{
    /// <summary>Puts the Guide over a game that knows nothing of it.</summary>
    internal sealed class GuideHost
    {
        const int ModalFrameInMilliseconds = 10;

        static GuideHost host;

        readonly Game game;

        // Games also update and present from loading threads, where the Guide is left alone.
        readonly Thread thread = Thread.CurrentThread;

        Guide guide;
        SdlInput events;
        PadInput pads;
        GuideRenderer renderer;
        GuideSounds sounds;
        bool hidesFocus;

        GuideHost(Game game)
        {
            this.game = game;
            Services.Updated += Update;
        }

        bool IsHere => Services.IsOpen && Thread.CurrentThread == thread;

        public static void Attach(Game game)
        {
            if (host == null && game != null) host = new GuideHost(game);
        }

        // This waits for the first update, when the game has its device, however it is made.
        void Start()
        {
            guide = Services.Client.Guide;
            events = new SdlInput(guide, Framework.FindSdl(), game.Window.Handle);
            pads = new PadInput(guide);
            renderer = new GuideRenderer(guide);
            sounds = new GuideSounds(guide);
            Framework.BeforePresenting(game, Draw);
            Framework.HidePolledInput(pads, events);
            guide.ModalFrame = RunModalFrame;
            game.Activated += (sender, unused) => FollowFocus();
        }

        void Update()
        {
            if (!IsHere) return;
            if (guide == null) Start();
            Exchange();
        }

        void Exchange()
        {
            while (guide.NextRelease(out Input release))
            {
                events.Release(release);
                pads.Release(release);
            }
            events.FollowField();
            pads.Poll();
            sounds.Play();
            FollowFocus();
        }

        // XNA games take the Guide for a loss of focus, and many look at nothing else.
        void FollowFocus()
        {
            if (!IsHere) return;
            if (guide.IsVisible)
            {
                if (game.IsActive || !hidesFocus) events.HasFocus = game.IsActive;
                hidesFocus = true;
                Framework.SetActive(game, false);
            }
            else if (hidesFocus)
            {
                hidesFocus = false;
                Framework.SetActive(game, events.HasFocus);
            }
        }

        void Draw()
        {
            if (!IsHere) return;
            var screen = game.GraphicsDevice.PresentationParameters;
            Rectangle window = game.Window.ClientBounds;
            events.ScaleX = (float)screen.BackBufferWidth / Math.Max(window.Width, 1);
            events.ScaleY = (float)screen.BackBufferHeight / Math.Max(window.Height, 1);
            renderer.Draw(game.GraphicsDevice, screen.BackBufferWidth, screen.BackBufferHeight);
        }

        // The game is inside an End call, and its last frame has been presented and is gone.
        bool RunModalFrame()
        {
            bool goesOn = events.Pump();
            Exchange();
            game.GraphicsDevice.Clear(new Color(0, 0, 0));
            Framework.Present(game);
            Thread.Sleep(ModalFrameInMilliseconds);
            return goesOn;
        }
    }
}
