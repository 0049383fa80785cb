// The declarations of playlog/client.h.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_configuration
    {
        public UIntPtr size;
        public byte* endpoint;
        public byte* game_id;
        public byte* ca_bundle;
        public byte* title_version;
        public byte insecure_loopback;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_options
    {
        public UIntPtr size;
        public byte* app_name;
        public byte* store_directory;
        public byte* title_directory;
        public byte* game_version;
        public byte* language;
        public playlog_configuration* configuration;
        public IntPtr clock;
        public IntPtr clock_user;
        public ulong tape_budget;
        public ulong flags;
        public byte* replay_file;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_info
    {
        public byte* store_directory;
        public byte* roster_file;
        public byte* title_directory;
        public byte* session;
        public byte has_catalog;
        public byte is_saving;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_completion
    {
        public ulong operation;
        public Result result;
        public byte changed;
        public long rating;
        public void* @object;
        public uint gamer;
        public byte queued;
        public fixed ulong reserved[4];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_notice
    {
        public NoticeKind kind;
        public uint gamer;
        public int player;
        public byte* gamertag;
        public byte* key;
        public AwardSource source;
        public Result result;
        public byte* message;
        public uint member;
        public byte is_leaving;
        public byte is_current_match;
        public SignOutReason reason;
        public ReportState report;
    }

    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_open(
            playlog_options* options, IntPtr* client, playlog_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_close(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void playlog_update(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern playlog_error* playlog_last_error(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern playlog_info* playlog_get_info(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* playlog_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void playlog_free(void* @object);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_wait(
            IntPtr client, ulong operation, playlog_completion* completion);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_flush(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_flush(
            IntPtr client, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_subscribe(IntPtr client, IntPtr listener, IntPtr user);
    }
}
