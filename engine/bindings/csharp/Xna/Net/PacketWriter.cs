using System.IO;

namespace Microsoft.Xna.Framework.Net
{
    public class PacketWriter : BinaryWriter
    {
        public PacketWriter() : this(0) { }
        public PacketWriter(int capacity) : base(new MemoryStream(capacity)) { }

        public int Length => (int)OutStream.Length;

        public int Position
        {
            get { return (int)OutStream.Position; }
            set { OutStream.Position = value; }
        }

        internal byte[] Data => ((MemoryStream)OutStream).GetBuffer();

        // Mono's own two allocate an array for each value.
        public override unsafe void Write(float value) => Write(*(uint*)&value);
        public override unsafe void Write(double value) => Write(*(ulong*)&value);

        public void Write(Color value) => Write(value.PackedValue);

        public void Write(Vector2 value)
        {
            Write(value.X);
            Write(value.Y);
        }

        public void Write(Vector3 value)
        {
            Write(value.X);
            Write(value.Y);
            Write(value.Z);
        }

        public void Write(Vector4 value) => WriteFour(value.X, value.Y, value.Z, value.W);
        public void Write(Quaternion value) => WriteFour(value.X, value.Y, value.Z, value.W);

        public void Write(Matrix value)
        {
            WriteFour(value.M11, value.M12, value.M13, value.M14);
            WriteFour(value.M21, value.M22, value.M23, value.M24);
            WriteFour(value.M31, value.M32, value.M33, value.M34);
            WriteFour(value.M41, value.M42, value.M43, value.M44);
        }

        internal void Clear() => OutStream.SetLength(0);

        void WriteFour(float first, float second, float third, float fourth)
        {
            Write(first);
            Write(second);
            Write(third);
            Write(fourth);
        }
    }
}
