using System.IO;

namespace Microsoft.Xna.Framework.Net
{
    public class PacketReader : BinaryReader
    {
        public PacketReader() : this(0) { }
        public PacketReader(int capacity) : base(new MemoryStream(capacity)) { }

        public int Length => (int)BaseStream.Length;

        public int Position
        {
            get { return (int)BaseStream.Position; }
            set { BaseStream.Position = value; }
        }

        public Color ReadColor() => new Color { PackedValue = ReadUInt32() };

        public Vector2 ReadVector2() => new Vector2 { X = ReadSingle(), Y = ReadSingle() };

        public Vector3 ReadVector3() =>
            new Vector3 { X = ReadSingle(), Y = ReadSingle(), Z = ReadSingle() };

        public Vector4 ReadVector4() =>
            new Vector4 { X = ReadSingle(), Y = ReadSingle(), Z = ReadSingle(), W = ReadSingle() };

        public Quaternion ReadQuaternion() => new Quaternion
        {
            X = ReadSingle(), Y = ReadSingle(), Z = ReadSingle(), W = ReadSingle(),
        };

        public Matrix ReadMatrix() => new Matrix
        {
            M11 = ReadSingle(), M12 = ReadSingle(), M13 = ReadSingle(), M14 = ReadSingle(),
            M21 = ReadSingle(), M22 = ReadSingle(), M23 = ReadSingle(), M24 = ReadSingle(),
            M31 = ReadSingle(), M32 = ReadSingle(), M33 = ReadSingle(), M34 = ReadSingle(),
            M41 = ReadSingle(), M42 = ReadSingle(), M43 = ReadSingle(), M44 = ReadSingle(),
        };

        internal void Fill(byte[] data, int size)
        {
            BaseStream.SetLength(0);
            BaseStream.Write(data, 0, size);
            Position = 0;
        }
    }
}
