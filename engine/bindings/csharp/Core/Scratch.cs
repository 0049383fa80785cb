using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using System.Text;

namespace Playlog
{
    /// <summary>Native memory for a call's arguments, which the next call uses again.</summary>
    internal sealed unsafe class Scratch : IDisposable
    {
        const int Capacity = 4096;

        readonly byte* block = (byte*)Marshal.AllocHGlobal(Capacity);
        readonly List<IntPtr> overflow = new List<IntPtr>();
        int used;

        /// <summary>Gives memory that is aligned for any struct, and not cleared.</summary>
        public void* Allocate(int size)
        {
            if (size > Capacity - used)
            {
                overflow.Add(Marshal.AllocHGlobal(size));
                return (void*)overflow[overflow.Count - 1];
            }
            byte* start = block + used;
            used += (size + 7) & ~7;
            return start;
        }

        /// <summary>Gives UTF-8 with a NUL at its end, or null for null.</summary>
        public byte* Text([AllowNull] string text)
        {
            if (text == null) return null;
            int room = checked(3 * text.Length + 1);
            var bytes = (byte*)Allocate(room);
            int size = 0;
            // Keys are short and ASCII, for which this is much quicker than the encoder.
            for (; size < text.Length && (uint)(text[size] - 1) < 127; size++)
                bytes[size] = (byte)text[size];
            if (size < text.Length) size = Encode(text, bytes, room);
            bytes[size] = 0;
            return bytes;
        }

        static int Encode(string text, byte* bytes, int room)
        {
            if (text.IndexOf('\0') >= 0)
                throw new ArgumentException("A text for playlog may not contain U+0000.");
            fixed (char* units = text)
                return Encoding.UTF8.GetBytes(units, text.Length, bytes, room);
        }

        public byte** Texts(IReadOnlyList<string> texts)
        {
            var list = (byte**)Allocate(texts.Count * sizeof(byte*));
            for (int i = 0; i < texts.Count; i++) list[i] = Text(texts[i]);
            return list;
        }

        public void Clear()
        {
            used = 0;
            if (overflow.Count > 0) FreeOverflow();
        }

        void FreeOverflow()
        {
            foreach (IntPtr memory in overflow) Marshal.FreeHGlobal(memory);
            overflow.Clear();
        }

        public void Dispose()
        {
            FreeOverflow();
            Marshal.FreeHGlobal((IntPtr)block);
        }
    }
}
