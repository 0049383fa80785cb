// The declarations of playlog/voice.h.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_enable_voice(IntPtr client, byte enabled);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint playlog_get_voice(IntPtr client, uint gamer, uint member);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_mute(
            IntPtr client, uint gamer, uint member, byte muted);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_enable_send_voice(
            IntPtr client, uint gamer, uint member, byte enabled);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_get_voice_mode(
            IntPtr client, uint gamer, VoiceMode* mode);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_set_voice_mode(
            IntPtr client, uint gamer, VoiceMode mode);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_push_to_talk(IntPtr client, int player, byte is_held);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_voice_wants_microphone(IntPtr client, int device);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void playlog_voice_capture(
            IntPtr client, int device, short* samples, UIntPtr count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void playlog_voice_play(
            IntPtr client, int device, short* samples, UIntPtr count);
    }
}
