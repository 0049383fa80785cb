// The declarations of playlog/gamers.h.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct playlog_privileges
    {
        public PrivilegeSetting communication;
        public PrivilegeSetting profile_viewing;
        public PrivilegeSetting user_created_content;
        public byte online_sessions;
        public byte purchase_content;
        public byte trade_content;
        public byte premium_content;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_gamer_info
    {
        public UIntPtr size;
        public fixed byte gamertag[48];
        public int player;
        public byte is_signed_in;
        public byte is_online;
        public byte is_guest;
        public PresenceMode presence_mode;
        public int presence_value;
        public fixed byte presence_text[48];
        public playlog_privileges privileges;
        public playlog_game_defaults defaults;
        public uint party_size;
        public fixed byte display_name[132];
        public byte is_account;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_profile
    {
        public uint gamer_score;
        public uint total_achievements;
        public uint titles_played;
        public GamerZone zone;
        public float reputation;
        public byte* motto;
        public byte* region;
        public byte* gamertag;
        public byte* picture;
        public byte* display_name;
    }

    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_sign_in(
            IntPtr client, int player, byte* gamertag, uint* gamer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_sign_in_by_name(
            IntPtr client, int player, byte* name, uint* gamer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_sign_out(IntPtr client, uint gamer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_is_auto_signing_in(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint playlog_player_gamer(IntPtr client, int player);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* playlog_profile_name(IntPtr client, uint index);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* playlog_profile_display_name(IntPtr client, uint index);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_rename_profile(
            IntPtr client, byte* gamertag, byte* name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_delete_profile(IntPtr client, byte* gamertag);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_gamer(
            IntPtr client, uint gamer, playlog_gamer_info* info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_set_presence(
            IntPtr client, uint gamer, PresenceMode mode, int value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_get_profile(
            IntPtr client, uint gamer, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_reset_progress(IntPtr client, uint gamer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_is_trial_mode(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_simulate_trial_mode(IntPtr client, byte simulated);
    }
}
