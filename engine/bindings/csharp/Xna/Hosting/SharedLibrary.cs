using System;
using System.Runtime.InteropServices;

namespace Playlog.Xna
{
    /// <summary>Finds a library that is loaded already. DllImport might load another.</summary>
    internal static class SharedLibrary
    {
        const int Lazy = 1;

        static readonly bool isWindows = RuntimeInformation.IsOSPlatform(OSPlatform.Windows);
        static readonly bool isMac = RuntimeInformation.IsOSPlatform(OSPlatform.OSX);

        /// <summary>Takes its name on each system, and gives its handle or zero.</summary>
        public static IntPtr FindLoaded(string onWindows, string onMac, string onLinux)
        {
            if (isWindows) return Windows.GetModuleHandleA(onWindows);
            return isMac
                ? Mac.dlopen(onMac, Lazy | Mac.NoLoad)
                : Linux.dlopen(onLinux, Lazy | Linux.NoLoad);
        }

        public static IntPtr FindFunction(IntPtr library, string name)
        {
            if (isWindows) return Windows.GetProcAddress(library, name);
            return isMac ? Mac.dlsym(library, name) : Linux.dlsym(library, name);
        }

        static class Windows
        {
            [DllImport("kernel32")]
            public static extern IntPtr GetModuleHandleA(string name);

            [DllImport("kernel32")]
            public static extern IntPtr GetProcAddress(IntPtr it, string name);
        }

        static class Mac
        {
            public const int NoLoad = 0x10;

            [DllImport("libSystem")] public static extern IntPtr dlopen(string name, int flags);
            [DllImport("libSystem")] public static extern IntPtr dlsym(IntPtr it, string name);
        }

        static class Linux
        {
            public const int NoLoad = 0x4;

            [DllImport("libdl.so.2")] public static extern IntPtr dlopen(string name, int flags);
            [DllImport("libdl.so.2")] public static extern IntPtr dlsym(IntPtr it, string name);
        }
    }
}
