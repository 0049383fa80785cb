// The declarations of playlog/result.h and playlog/values.h.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_error
    {
        public Result result;
        public fixed byte message[768];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_column
    {
        public byte* name;
        public ColumnType type;
        public long integer;
        public double real;
        public byte* data;
        public UIntPtr size;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct playlog_game_defaults
    {
        public Difficulty difficulty;
        public Sensitivity sensitivity;
        public Camera camera;
        public uint primary_color;
        public uint secondary_color;
        public uint switches;
    }
}
