// What all declarations share. Structs and functions keep C's names, by which a test checks them
// against the headers. A bool is a byte, and a text a pointer, so that nothing is marshalled.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Security;
using System.Text;

namespace Playlog
{
    /// <summary>Marks an enum whose members are C's constants, less this prefix.</summary>
    [AttributeUsage(AttributeTargets.Enum)]
    internal sealed class NativeEnumAttribute : Attribute
    {
        public NativeEnumAttribute(string prefix)
        {
            Prefix = prefix;
        }

        public string Prefix { get; }
    }

    [SuppressUnmanagedCodeSecurity]
    internal static unsafe partial class Native
    {
        public const string Library = "playlog";
        public const CallingConvention Cdecl = CallingConvention.Cdecl;

        public static byte Bool(bool value) => value ? (byte)1 : (byte)0;

        public static string Text(byte* text)
        {
            int size = 0;
            while (text != null && text[size] != 0) size++;
            return size == 0 ? "" : Encoding.UTF8.GetString(text, size);
        }

        public static byte[] Bytes(void* data, UIntPtr size)
        {
            var bytes = new byte[(int)size];
            if (bytes.Length > 0) Marshal.Copy((IntPtr)data, bytes, 0, bytes.Length);
            return bytes;
        }

        public static byte[] Png(void* picture)
        {
            var it = (playlog_picture*)picture;
            return Bytes(it->png, it->size);
        }

        /// <summary>Gives a time in UTC, or null for the 0 that stands for none.</summary>
        public static DateTime? Time(long ticks) =>
            ticks == 0 ? (DateTime?)null : new DateTime(ticks, DateTimeKind.Utc);

        public delegate T Reader<T>(void* item);

        /// <summary>Copies a list, which is an array of pointers.</summary>
        public static IReadOnlyList<T> List<T>(void* items, uint count, Reader<T> read)
        {
            var list = new T[count];
            for (int i = 0; i < list.Length; i++) list[i] = read(((void**)items)[i]);
            return list;
        }

        /// <summary>Copies what a call has handed over, and frees it.</summary>
        public static T Take<T>(void* handedOver, Reader<T> read)
        {
            try
            {
                return read(handedOver);
            }
            finally
            {
                playlog_free(handedOver);
            }
        }
    }
}
