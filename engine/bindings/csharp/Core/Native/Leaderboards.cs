// The declarations of playlog/leaderboards.h.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_rating
    {
        public byte* board;
        public int mode;
        public long rating;
        public playlog_column* columns;
        public UIntPtr column_count;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_query
    {
        public UIntPtr size;
        public byte* board;
        public int mode;
        public uint start;
        public uint page_size;
        public Scope scope;
        public byte* around;
        public byte** gamertags;
        public uint gamertag_count;
        public uint seasons_ago;
        public long season_of;
        public uint gamer;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_entry
    {
        public uint rank;
        public byte* gamertag;
        public uint gamer;
        public long rating;
        public fixed byte rating_text[32];
        public playlog_column* columns;
        public uint column_count;
        public byte* display_name;
        public Proof proof;
        public byte* ghost;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_page
    {
        public playlog_query* query;
        public byte* title;
        public uint total;
        public uint start;
        public uint count;
        public playlog_entry** entries;
        public byte can_page_up;
        public byte can_page_down;
        public long season_start;
        public long season_end;
        public byte has_withheld_rating;
        public long withheld_rating;
        public fixed byte withheld_rating_text[32];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_ghost_input
    {
        public byte* name;
        public void* data;
        public UIntPtr size;
        public ulong update;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_ghost
    {
        public byte* game_version;
        public void* checkpoint;
        public UIntPtr checkpoint_size;
        public playlog_ghost_input* inputs;
        public uint input_count;
    }

    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_rate(IntPtr client, uint gamer, playlog_rating* rating);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_rate(
            IntPtr client, uint gamer, playlog_rating* rating, IntPtr done, IntPtr user,
            ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_board_keeps_latest(IntPtr client, byte* board);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_read_board(
            IntPtr client, playlog_query* query, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_fetch_ghost(
            IntPtr client, uint gamer, byte* id, IntPtr done, IntPtr user, ulong* operation);
    }
}
