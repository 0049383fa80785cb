using System;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Input;

namespace Playlog.Xna
{
    using Buttons = Microsoft.Xna.Framework.Input.Buttons;

    /// <summary>Polls the pads for the Guide, and says which the game may not see.</summary>
    internal sealed class PadInput
    {
        public const int Players = 4;

        // A push takes more to begin than to last, so that a stick on the edge does not chatter.
        const float Pushed = 0.45f;
        const float StillPushed = 0.2f;

        static readonly Buttons[] buttons =
        {
            Buttons.DPadUp, Buttons.DPadDown, Buttons.DPadLeft, Buttons.DPadRight, Buttons.A,
            Buttons.B, Buttons.X, Buttons.Y, Buttons.LeftShoulder, Buttons.RightShoulder,
            Buttons.LeftTrigger, Buttons.RightTrigger, Buttons.Start, Buttons.Back,
            Buttons.BigButton, Buttons.LeftStick,
        };

        readonly Guide guide;

        // Each has a bit for each button, in the order of the keys, and then four for the stick.
        readonly uint[] held = new uint[Players];
        readonly uint[] withheld = new uint[Players];

        public PadInput(Guide guide)
        {
            this.guide = guide;
        }

        /// <summary>The player whose pad is being read for the Guide, or -1.</summary>
        public int Reading { get; private set; } = -1;

        /// <summary>After the Guide, a pad stays at rest until its buttons are let go.</summary>
        public bool IsHidden(int player) =>
            Reading < 0 && (guide.IsVisible || (player >= 0 && withheld[player] != 0));

        public void Poll()
        {
            for (int player = 0; player < Players; player++)
            {
                Reading = player;
                GamePadState state = GamePad.GetState((PlayerIndex)player);
                Reading = -1;
                if (state.IsConnected || held[player] != 0) Follow(player, state);
            }
        }

        /// <summary>Takes from the game a control that was down when the Guide came.</summary>
        public void Release(Input release)
        {
            if (release.Device == Device.Pad) Withhold(release.Player, (int)release.Control);
        }

        void Follow(int player, GamePadState state)
        {
            for (int i = 0; i < buttons.Length; i++)
                Offer(player, i, Key.PadUp + i, state.IsButtonDown(buttons[i]));
            Vector2 stick = state.ThumbSticks.Left;
            bool isUpright = Math.Abs(stick.Y) >= Math.Abs(stick.X);
            OfferPush(player, Key.PadUp, stick.Y, isUpright);
            OfferPush(player, Key.PadDown, -stick.Y, isUpright);
            OfferPush(player, Key.PadLeft, -stick.X, !isUpright);
            OfferPush(player, Key.PadRight, stick.X, !isUpright);
        }

        void OfferPush(int player, Key key, float travel, bool isMainAxis)
        {
            int control = buttons.Length + (key - Key.PadUp);
            bool wasPushed = IsHeld(player, control);
            Offer(player, control, key,
                wasPushed ? travel > StillPushed : isMainAxis && travel > Pushed);
        }

        bool IsHeld(int player, int control) => (held[player] >> control & 1) != 0;

        void Offer(int player, int control, Key key, bool isDown)
        {
            if (isDown == IsHeld(player, control)) return;
            held[player] ^= 1U << control;
            withheld[player] &= held[player];
            bool isGames = guide.Input(new Input
            {
                Kind = isDown ? InputKind.Press : InputKind.Release,
                Device = Device.Pad,
                Key = key,
                Player = player,
                Control = (ulong)control,
            });
            if (!isGames) Withhold(player, control);
        }

        // A stick that stays tilted must not hide the whole pad.
        void Withhold(int player, int control)
        {
            if (control < buttons.Length) withheld[player] |= held[player] & 1U << control;
        }
    }
}
