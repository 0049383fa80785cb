using System;

namespace Microsoft.Xna.Framework.Input
{
    public enum ButtonState { Released, Pressed }

    public enum GamePadDeadZone { None, IndependentAxes, Circular }

    [Flags]
    public enum Buttons
    {
        DPadUp = 0x1, DPadDown = 0x2, DPadLeft = 0x4, DPadRight = 0x8, Start = 0x10, Back = 0x20,
        LeftStick = 0x40, RightStick = 0x80, LeftShoulder = 0x100, RightShoulder = 0x200,
        BigButton = 0x800, A = 0x1000, B = 0x2000, X = 0x4000, Y = 0x8000,
        RightTrigger = 0x400000, LeftTrigger = 0x800000
    }

    public static class GamePad
    {
        public static GamePadState GetState(PlayerIndex playerIndex) { throw Missing.Framework; }
    }

    public struct GamePadState
    {
        public GamePadState(GamePadThumbSticks thumbSticks, GamePadTriggers triggers,
            GamePadButtons buttons, GamePadDPad dPad)
        {
            throw Missing.Framework;
        }

        public bool IsConnected { get; }
        public GamePadThumbSticks ThumbSticks { get; }

        public bool IsButtonDown(Buttons button) { throw Missing.Framework; }
    }

    public struct GamePadThumbSticks
    {
        public Vector2 Left { get; }
    }

    public struct GamePadTriggers { }

    public struct GamePadButtons { }

    public struct GamePadDPad { }
}
