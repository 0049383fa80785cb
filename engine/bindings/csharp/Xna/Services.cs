using System;
using System.Reflection;
using Microsoft.Xna.Framework.GamerServices;
using Microsoft.Xna.Framework.Net;

namespace Playlog.Xna
{
    /// <summary>The one client behind XNA's static classes, for what XNA has no call for.</summary>
    public static class Services
    {
        static Client client;
        static Options options;

        /// <summary>Runs at the end of each of the dispatcher's updates.</summary>
        internal static event Action Updated;

        /// <summary>
        /// What the dispatcher opens with. The app's name and version are those of the game's
        /// assembly, unless this is replaced first.
        /// </summary>
        public static Options Options
        {
            get { return options ?? (options = DefaultOptions()); }
            set { options = value; }
        }

        /// <summary>Its calls throw XNA's exceptions, around a PlaylogException.</summary>
        public static Client Client
        {
            get
            {
                if (client != null) return client;
                throw new InvalidOperationException(
                    "Gamer services are not initialized. Add a GamerServicesComponent to the " +
                    "game, and call base.Initialize before using them.");
            }
        }

        internal static bool IsInitialized => client != null;
        internal static bool IsOpen => client != null && !client.IsDisposed;

        /// <summary>Saves and closes. That also happens by itself when the game exits.</summary>
        public static void Close() => client?.CloseAtExit();

        internal static void Open()
        {
            // A game of XNA's has nowhere to catch a damaged store, and may offer LAN play beside
            // online play.
            Options.Flags |= OpenFlags.XnaPort | OpenFlags.PlayOnUnsaved | OpenFlags.LocalProfiles;
            var opened = new Client(Options, Errors.Translate);
            opened.Noticed += OnNotice;
            opened.Closing += () => SignedInGamer.SubmitRatings(mayPostpone: false);
            client = opened;
        }

        internal static void Update()
        {
            SignedInGamer.SubmitRatings(mayPostpone: true);
            client.Update();
            if (IsOpen) AvatarDescription.RaiseChanges();
            if (IsOpen) Updated?.Invoke();
        }

        /// <summary>Tells the porter of a failure that no call of the game's can throw.</summary>
        internal static void Report(string problem) =>
            Console.Error.WriteLine("playlog: " + problem);

        static Options DefaultOptions()
        {
            AssemblyName game = Assembly.GetEntryAssembly()?.GetName();
            return new Options(game?.Name ?? AppDomain.CurrentDomain.FriendlyName)
            {
                GameVersion = game?.Version?.ToString(),
            };
        }

        static void OnNotice(Notice notice)
        {
            if (notice.Kind == NoticeKind.Problem) Report(notice.Message);
            if (notice.Gamer == null) return;
            if (notice.Kind == NoticeKind.InviteAccepted) NetworkSession.OnInviteAccepted(notice);
            if (notice.Kind == NoticeKind.SignedIn) SignedInGamer.Of(notice.Gamer).OnSignedIn();
            if (notice.Kind == NoticeKind.SignedOut) SignedInGamer.Of(notice.Gamer).OnSignedOut();
        }
    }
}
