// The declarations of playlog/accounts.h.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_account_sign_in
    {
        public byte* id;
        public byte* title;
        public SignInMethod method;
        public long last_used_ticks;
        public byte is_current;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_account
    {
        public byte* username;
        public byte has_password;
        public byte asks_for_password;
        public byte has_token;
        public uint recovery_codes;
        public uint sign_in_count;
        public playlog_account_sign_in** sign_ins;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_codes
    {
        public uint count;
        public byte** items;
    }

    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_sign_up(
            IntPtr client, int player, byte* gamertag, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_check_sign_up(
            IntPtr client, byte* gamertag, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_sign_in_with_code(
            IntPtr client, int player, byte* code, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_sign_in_with_token(
            IntPtr client, int player, byte* token, byte* gamertag, IntPtr done, IntPtr user,
            ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_link_token(
            IntPtr client, uint gamer, byte* token, byte* password, IntPtr done, IntPtr user,
            ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_get_account(
            IntPtr client, uint gamer, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_end_sign_in(
            IntPtr client, uint gamer, byte* id, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_set_gamertag(
            IntPtr client, uint gamer, byte* gamertag, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_set_login(
            IntPtr client, uint gamer, byte* username, byte* new_password, byte* password,
            IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_make_link_code(
            IntPtr client, uint gamer, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_make_recovery_codes(
            IntPtr client, uint gamer, byte* password, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_export_account(
            IntPtr client, uint gamer, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_delete_account(
            IntPtr client, uint gamer, byte* password, IntPtr done, IntPtr user, ulong* operation);
    }
}
