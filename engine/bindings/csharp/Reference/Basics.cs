// The framework's types that GamerServices names. Only their signatures matter.
namespace Microsoft.Xna.Framework
{
    public enum PlayerIndex { One, Two, Three, Four }

    public struct Color
    {
        public Color(int r, int g, int b)
        {
            R = (byte)r;
            G = (byte)g;
            B = (byte)b;
        }

        public byte R { get; set; }
        public byte G { get; set; }
        public byte B { get; set; }
    }

    public struct Vector3
    {
        public float X, Y, Z;
    }

    public struct Matrix
    {
        public float M11;

        public static Matrix Identity => new Matrix { M11 = 1 };
    }
}

namespace Microsoft.Xna.Framework.Audio
{
    public sealed class Microphone
    {
    }
}
