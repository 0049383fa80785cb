using System;
using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    /// <summary>How a client opens: C's playlog_options, with the same defaults.</summary>
    public sealed class Options
    {
        /// <summary>The app's name keeps this game's store apart from others.</summary>
        public Options(string appName)
        {
            AppName = appName;
        }

        public string AppName { get; }
        [AllowNull, MaybeNull] public string StoreDirectory { get; set; }

        /// <summary>Holds GamerServices/. The default is the folder of the game.</summary>
        public string TitleDirectory { get; set; } = AppContext.BaseDirectory;

        [AllowNull, MaybeNull] public string GameVersion { get; set; }
        [AllowNull, MaybeNull] public string Language { get; set; }
        [AllowNull, MaybeNull] public Configuration Configuration { get; set; }
        public ulong TapeBudget { get; set; }
        public OpenFlags Flags { get; set; }
        [AllowNull, MaybeNull] public string ReplayFile { get; set; }

        internal unsafe playlog_options ToNative(Scratch scratch) => new playlog_options
        {
            size = (UIntPtr)sizeof(playlog_options),
            app_name = scratch.Text(AppName),
            store_directory = scratch.Text(StoreDirectory),
            title_directory = scratch.Text(TitleDirectory),
            game_version = scratch.Text(GameVersion),
            language = scratch.Text(Language),
            configuration = Configuration == null ? null : Configuration.ToNative(scratch),
            tape_budget = TapeBudget,
            flags = (ulong)Flags,
            replay_file = scratch.Text(ReplayFile),
        };
    }

    /// <summary>Names a server in code, in place of every file and variable.</summary>
    public sealed class Configuration
    {
        public string Endpoint { get; set; } = "";
        public string GameId { get; set; } = "";
        public string CaBundle { get; set; } = "";
        public string TitleVersion { get; set; } = "";
        public bool InsecureLoopback { get; set; }

        internal unsafe playlog_configuration* ToNative(Scratch scratch)
        {
            var it = (playlog_configuration*)scratch.Allocate(sizeof(playlog_configuration));
            *it = new playlog_configuration
            {
                size = (UIntPtr)sizeof(playlog_configuration),
                endpoint = scratch.Text(Endpoint),
                game_id = scratch.Text(GameId),
                ca_bundle = scratch.Text(CaBundle),
                title_version = scratch.Text(TitleVersion),
                insecure_loopback = Native.Bool(InsecureLoopback),
            };
            return it;
        }
    }
}
