// The declarations of playlog/replay.h and playlog/reports.h.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_save_bundle(
            IntPtr client, byte* path, uint history_of, BundleStart start, IntPtr done, IntPtr user,
            ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_replayable(
            IntPtr client, byte* name, void* data, UIntPtr size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_checkpoint(IntPtr client, void* state, UIntPtr size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_restore(IntPtr client, void** state, UIntPtr* size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_mark(IntPtr client, byte* name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_is_replaying(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_save_session(IntPtr client, byte* session, byte* path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_show_report(IntPtr client, int player, byte* session);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_send_report(
            IntPtr client, uint gamer, byte* session, byte* description);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_record_crash(IntPtr client, byte* trace);
    }
}
