// The declarations of playlog/online.h.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_friend
    {
        public byte* gamertag;
        public uint flags;
        public PresenceMode presence_mode;
        public byte* presence_text;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_friends
    {
        public uint count;
        public playlog_friend** items;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_message
    {
        public byte* id;
        public byte* sender;
        public byte* text;
        public long sent_ticks;
        public byte is_read;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_messages
    {
        public uint count;
        public playlog_message** items;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_queued
    {
        public byte is_award;
        public byte* key;
        public int mode;
        public long rating;
        public long ticks;
        public byte is_report;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_outbox
    {
        public uint count;
        public playlog_queued** items;
        public uint stat_reports;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_local_profile
    {
        public byte* gamertag;
        public byte* display_name;
        public uint achievements;
        public uint gamer_score;
        public uint stats;
        public uint board_rows;
        public long first_earned;
        public long last_earned;
        public byte was_brought;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_local_progress
    {
        public uint count;
        public playlog_local_profile** profiles;
        public byte is_answered;
        public byte can_be_sent;
    }

    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_has_service(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_is_connected(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_sign_in_account(
            IntPtr client, int player, byte* username, byte* password, IntPtr done, IntPtr user,
            ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_sign_in_guest(IntPtr client, int player, uint* gamer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_find_gamer(
            IntPtr client, byte* gamertag, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_fetch_picture(
            IntPtr client, uint gamer, byte* hash, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_friends(
            IntPtr client, uint gamer, playlog_friends** friends);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_party(
            IntPtr client, uint gamer, playlog_friends** members);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_party_inviters(
            IntPtr client, uint gamer, playlog_friends** inviters);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_blocked(
            IntPtr client, uint gamer, playlog_friends** blocked);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_messages(
            IntPtr client, uint gamer, playlog_messages** messages);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_is_friend(
            IntPtr client, uint gamer, byte* gamertag, byte* is_friend);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_act(
            IntPtr client, uint gamer, SocialAction action, byte* subject, IntPtr done, IntPtr user,
            ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_send_message(
            IntPtr client, uint gamer, byte** gamertags, uint count, byte* text, IntPtr done,
            IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_report_player(
            IntPtr client, uint gamer, byte* gamertag, Conduct conduct, byte* text, IntPtr done,
            IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_outbox(
            IntPtr client, uint gamer, playlog_outbox** outbox);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_local_progress(
            IntPtr client, uint gamer, playlog_local_progress** progress);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_bring_progress(
            IntPtr client, uint gamer, byte* gamertag, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_decline_progress(IntPtr client, uint gamer);
    }
}
