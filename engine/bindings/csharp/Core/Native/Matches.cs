// The declarations of playlog/matches.h.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_match_options
    {
        public UIntPtr size;
        public MatchKind kind;
        public fixed uint gamers[4];
        public uint max_local_gamers;
        public uint max_gamers;
        public uint private_slots;
        public byte allow_join_in_progress;
        public byte allow_host_migration;
        public uint properties_set;
        public fixed int properties[8];
        public uint max_listings;
        public byte* addresses;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_listing
    {
        public byte* id;
        public byte* host_gamertag;
        public uint gamers;
        public uint open_public_slots;
        public uint open_private_slots;
        public uint properties_set;
        public fixed int properties[8];
        public uint round_trip_us;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_listings
    {
        public uint count;
        public playlog_listing** items;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_member_info
    {
        public uint member;
        public uint ordinal;
        public byte* gamertag;
        public uint gamer;
        public byte is_host;
        public byte is_ready;
        public byte has_private_slot;
        public byte is_guest;
        public uint machine;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_match
    {
        public byte* id;
        public playlog_match_options* options;
        public MatchState state;
        public byte is_host;
        public byte is_everyone_ready;
        public uint count;
        public playlog_member_info** members;
        public uint simulated_latency_ms;
        public float simulated_loss;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_packet
    {
        public uint sender;
        public void* data;
        public UIntPtr size;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_traffic
    {
        public UIntPtr size;
        public uint bytes_per_second_sent;
        public uint bytes_per_second_received;
        public fixed uint round_trip_us[31];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_invitation
    {
        public byte* id;
        public byte* sender;
        public MatchKind kind;
        public long sent;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_invitations
    {
        public uint count;
        public playlog_invitation** items;
    }

    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_create_match(
            IntPtr client, playlog_match_options* options, IntPtr done, IntPtr user,
            ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_find_matches(
            IntPtr client, playlog_match_options* options, IntPtr done, IntPtr user,
            ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_join_match(
            IntPtr client, byte* id, playlog_match_options* options, IntPtr done, IntPtr user,
            ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_leave_match(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_match(IntPtr client, playlog_match** match);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_member(
            IntPtr client, uint member, playlog_member_info** info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_add_to_match(IntPtr client, uint gamer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_set_ready(IntPtr client, uint gamer, byte is_ready);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_reset_ready(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_start_game(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_end_game(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_change_match(
            IntPtr client, playlog_match_options* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_eject(IntPtr client, uint member);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_match_rate(
            IntPtr client, uint member, playlog_rating* rating);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_match_report(
            IntPtr client, uint member, playlog_rating* rating);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_defer_writes(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_finish_writes(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_send(
            IntPtr client, uint from, uint to, Delivery delivery, void* data, UIntPtr size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_receive(
            IntPtr client, uint gamer, playlog_packet* packet);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_traffic(IntPtr client, playlog_traffic* traffic);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_simulate_network(
            IntPtr client, uint latency_ms, float loss);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_invite(
            IntPtr client, uint gamer, byte* gamertag, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_invite_party(IntPtr client, uint gamer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_ask_to_join(
            IntPtr client, uint gamer, byte* gamertag, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_invitations(
            IntPtr client, uint gamer, playlog_invitations** invitations);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_answer_invitation(
            IntPtr client, uint gamer, byte* id, byte accepts, IntPtr done, IntPtr user,
            ulong* operation);
    }
}
