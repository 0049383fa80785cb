// The declarations of playlog/avatars.h.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_avatar
    {
        public fixed byte bytes[48];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_avatar_description
    {
        public fixed byte bytes[1021];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct playlog_found_avatar
    {
        public playlog_avatar avatar;
        public playlog_avatar_description description;
    }

    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_avatar(
            IntPtr client, uint gamer, playlog_avatar* avatar,
            playlog_avatar_description* description);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_find_avatar(
            IntPtr client, byte* gamertag, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_random_avatar(ulong seed, playlog_avatar* avatar);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_avatar_from_description(
            playlog_avatar_description* description, playlog_avatar* avatar);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_random_description(
            ulong seed, byte is_male, playlog_avatar_description* description);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_measure_description(
            playlog_avatar_description* description, byte* is_male, float* height);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_draw_avatar(
            playlog_avatar* avatar, AvatarFrame frame, uint side, byte* pixels);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_encode_avatar(
            playlog_avatar* avatar, AvatarFrame frame, uint side, playlog_picture** picture);
    }
}
