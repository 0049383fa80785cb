// The declarations of playlog/achievements.h.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_achievement
    {
        public byte* key;
        public byte* name;
        public byte* description;
        public byte* how_to_earn;
        public byte* picture;
        public uint score;
        public byte display_before_earned;
        public byte earned;
        public byte earned_online;
        public byte earned_in_local_time;
        public long earned_ticks;
        public byte* stat;
        public long threshold;
        public long stat_value;
        public double progress;
        public byte has_rarity;
        public double rarity;
        public double real_threshold;
        public double real_stat_value;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_achievements
    {
        public uint count;
        public playlog_achievement** items;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_picture
    {
        public UIntPtr size;
        public void* png;
    }

    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_award(IntPtr client, uint gamer, byte* key);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_award(
            IntPtr client, uint gamer, byte* key, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_get_achievements(
            IntPtr client, uint gamer, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_picture(
            IntPtr client, byte* key, playlog_picture** picture);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_report_stat(
            IntPtr client, uint gamer, byte* name, StatKind kind, long value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_report_real_stat(
            IntPtr client, uint gamer, byte* name, StatKind kind, double value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_report_average(
            IntPtr client, uint gamer, byte* name, double value, double weight);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_stat(
            IntPtr client, uint gamer, byte* name, long* value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_real_stat(
            IntPtr client, uint gamer, byte* name, double* value);
    }
}
