// The declarations of playlog/guide.h.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    // C# has no fixed array of pointers.
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Buttons
    {
        public byte* First;
        public byte* Second;
        public byte* Third;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_answer
    {
        public byte cancelled;
        public int button;
        public fixed byte text[766];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_message_box
    {
        public UIntPtr size;
        public int player;
        public byte* title;
        public byte* text;
        public Buttons buttons;
        public int focus;
        public Icon icon;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_keyboard
    {
        public UIntPtr size;
        public int player;
        public byte* title;
        public byte* description;
        public byte* text;
        public byte is_password;
        public byte is_private;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_input
    {
        public InputKind kind;
        public Device device;
        public Key key;
        public int player;
        public ulong control;
        public float x;
        public float y;
        public byte* text;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_vertex
    {
        public float x;
        public float y;
        public fixed byte color[4];
        public float u;
        public float v;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct playlog_rect
    {
        public int x;
        public int y;
        public int width;
        public int height;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_frame
    {
        public playlog_vertex* vertices;
        public uint vertex_count;
        public uint* indices;
        public uint index_count;
        public byte* texture;
        public uint texture_size;
        public playlog_rect stale;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_image
    {
        public byte* pixels;
        public uint width;
        public uint height;
        public byte changed;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct playlog_sound
    {
        public short* samples;
        public uint count;
    }

    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_guide_is_visible(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_show_sign_in(
            IntPtr client, uint panes, byte online_only);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_show_page(IntPtr client, int player, GuidePage page);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_show_gamer_card(
            IntPtr client, int player, byte* gamertag);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_show_friend_request(
            IntPtr client, int player, byte* gamertag);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_show_player_review(
            IntPtr client, int player, byte* gamertag);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_show_compose(
            IntPtr client, int player, byte* text, byte** gamertags, uint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_show_game_invite(
            IntPtr client, int player, byte** gamertags, uint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_delay_notifications(IntPtr client, uint milliseconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_guide_close(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_message_box(
            IntPtr client, playlog_message_box* box, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_begin_keyboard(
            IntPtr client, playlog_keyboard* keyboard, IntPtr done, IntPtr user, ulong* operation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_guide_set_toast_position(
            IntPtr client, ToastPosition position);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ToastPosition playlog_guide_toast_position(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_guide_set_switches(IntPtr client, uint switches);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_guide_input(IntPtr client, playlog_input* input);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_guide_next_release(IntPtr client, playlog_input* release);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_guide_wants_text(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_guide_draw(
            IntPtr client, uint width, uint height, playlog_frame** frame);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_guide_caret(IntPtr client, playlog_rect* caret);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void playlog_guide_forget_texture(IntPtr client);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result playlog_guide_draw_image(
            IntPtr client, uint width, uint height, playlog_image** image);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte playlog_guide_next_sound(IntPtr client, playlog_sound* sound);
    }
}
