// The events that the Guide reads, as SDL2 and SDL3 lay them out.
using System;
using System.Runtime.InteropServices;

namespace Playlog.Xna
{
    internal enum SdlEventType : uint
    {
        Quit = 0x100,
        Sdl2Window = 0x200,
        FocusGained = 0x20E,
        FocusLost = 0x20F,
        KeyDown = 0x300,
        KeyUp = 0x301,
        TextEditing = 0x302,
        TextInput = 0x303,
        MouseMotion = 0x400,
        MouseDown = 0x401,
        MouseUp = 0x402,
        MouseWheel = 0x403,
    }

    /// <summary>It has SDL3's size. An event of SDL2 is shorter, so none is copied whole.</summary>
    [StructLayout(LayoutKind.Explicit, Size = 128)]
    internal unsafe struct SdlEvent
    {
        [FieldOffset(0)] public SdlEventType Type;

        [FieldOffset(8)] public uint Window2;
        [FieldOffset(12)] public byte WindowEvent2;
        [FieldOffset(12)] public fixed byte Text2[32];
        [FieldOffset(44)] public int Caret2;
        [FieldOffset(16)] public SdlKey Key2;
        [FieldOffset(16)] public byte Button2;
        [FieldOffset(20)] public int X2;
        [FieldOffset(24)] public int Y2;
        [FieldOffset(20)] public int Wheel2;

        [FieldOffset(16)] public uint Window3;
        [FieldOffset(16)] public SdlText Text3;
        [FieldOffset(24)] public SdlKey Key3;
        [FieldOffset(24)] public byte Button3;
        [FieldOffset(28)] public float X3;
        [FieldOffset(32)] public float Y3;
        [FieldOffset(28)] public float Wheel3;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct SdlText
    {
        public uint Window;
        public IntPtr Text;
        public int Caret;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct SdlKey
    {
        const uint Special = 1 << 30;
        const uint ScancodeOfV = 25;
        const uint Insert = Special | 73;
        const int Shift = 0x3;
        const int Control = 0xC0;
        const int Alt = 0x300;
        const int Command = 0xC00;

        public uint Scancode;
        public uint Code;
        public ushort Modifiers;

        public bool IsPaste
        {
            get
            {
                // Some systems report AltGr as Ctrl and Alt. A layout without Latin letters has
                // its shortcuts where the American one does.
                bool isShortcut = (Modifiers & (Control | Command)) != 0 && (Modifiers & Alt) == 0;
                bool isV = Code > ' ' && Code <= '~' ? Code == 'v' : Scancode == ScancodeOfV;
                return (isShortcut && isV) || (Code == Insert && (Modifiers & Shift) != 0);
            }
        }

        public Key Meaning
        {
            get
            {
                switch (Code)
                {
                    case '\r': case Special | 88: return Key.KeyEnter;
                    case 27: return Key.KeyEscape;
                    case ' ': return Key.KeySpace;
                    case '\t': return Key.KeyTab;
                    case '\b': return Key.KeyBackspace;
                    case 127: return Key.KeyDelete;
                    case 'v': return Key.KeyV;
                    case Special | 74: return Key.KeyHome;
                    case Special | 75: return Key.KeyPageUp;
                    case Special | 77: return Key.KeyEnd;
                    case Special | 78: return Key.KeyPageDown;
                    case Special | 79: return Key.KeyRight;
                    case Special | 80: return Key.KeyLeft;
                    case Special | 81: return Key.KeyDown;
                    case Special | 82: return Key.KeyUp;
                    default: return Key.KeyOther;
                }
            }
        }
    }
}
