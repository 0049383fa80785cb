// This folder declares what the binding uses of a framework, and builds as FNA.dll and as
// MonoGame.Framework.dll. A game runs with the real one, so each signature must be the same as
// there, and a field a field. Only these values work, as the tests need them.
namespace Microsoft.Xna.Framework
{
    public enum PlayerIndex { One, Two, Three, Four }

    public struct Color
    {
        public Color(int r, int g, int b)
        {
            PackedValue = (uint)(r | g << 8 | b << 16 | 255 << 24);
        }

        public uint PackedValue { get; set; }
        public byte R => (byte)PackedValue;
        public byte G => (byte)(PackedValue >> 8);
        public byte B => (byte)(PackedValue >> 16);
    }

    public struct Rectangle
    {
        public int X, Y, Width, Height;
    }

    public struct Vector2
    {
        public float X, Y;
    }

    public struct Vector3
    {
        public float X, Y, Z;
    }

    public struct Vector4
    {
        public float X, Y, Z, W;
    }

    public struct Quaternion
    {
        public float X, Y, Z, W;
    }

    public struct Matrix
    {
        public float M11, M12, M13, M14, M21, M22, M23, M24, M31, M32, M33, M34, M41, M42, M43, M44;

        public static Matrix Identity => new Matrix { M11 = 1, M22 = 1, M33 = 1, M44 = 1 };
    }
}
