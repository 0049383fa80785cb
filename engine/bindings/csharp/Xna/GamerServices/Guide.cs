using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Playlog.Xna;
using GuidePage = Playlog.GuidePage;

namespace Microsoft.Xna.Framework.GamerServices
{
    public static class Guide
    {
        const int ReadsOfASpin = 100000;

        [ThreadStatic] static int readsWhileVisible;
        static bool isSimulationOn;
        static bool hasUpdated;

        /// <summary>A game that spins on this gets modal frames, to close the Guide.</summary>
        public static bool IsVisible
        {
            get
            {
                if (readsWhileVisible >= ReadsOfASpin)
                {
                    Plain.AwaitPlayer(false);
                    Thread.Sleep(1);
                }
                bool isVisible = Plain.IsVisible;
                readsWhileVisible = isVisible ? readsWhileVisible + 1 : 0;
                return isVisible;
            }
        }

        /// <summary>True until the dispatcher's first update.</summary>
        public static bool IsTrialMode =>
            !hasUpdated || (Services.IsOpen ? Services.Client.IsTrialMode : isSimulationOn);

        /// <summary>It takes effect at the next update.</summary>
        public static bool SimulateTrialMode { get; set; }

        /// <summary>It has no effect: the framework's window decides.</summary>
        public static bool IsScreenSaverEnabled { get; set; } = true;

        public static NotificationPosition NotificationPosition
        {
            get
            {
                return Services.IsOpen
                    ? (NotificationPosition)Plain.ToastPosition
                    : NotificationPosition.BottomCenter;
            }
            set
            {
                if (value != NotificationPosition)
                    Plain.ToastPosition = (Playlog.ToastPosition)value;
            }
        }

        static Playlog.Guide Plain => Services.Client.Guide;

        public static void DelayNotifications(TimeSpan delay) => Plain.DelayNotifications(delay);

        public static IAsyncResult BeginShowMessageBox(string title, string text,
            IEnumerable<string> buttons, int focusButton, MessageBoxIcon icon,
            AsyncCallback callback, object state) =>
            BeginShowMessageBox(
                PlayerIndex.One, title, text, buttons, focusButton, icon, callback, state);

        public static IAsyncResult BeginShowMessageBox(PlayerIndex player, string title,
            string text, IEnumerable<string> buttons, int focusButton, MessageBoxIcon icon,
            AsyncCallback callback, object state)
        {
            List<string> labels = Errors.NotNull(buttons, nameof(buttons)).ToList();
            var box = Plain.BeginMessageBox(
                (int)player, title, text, labels, focusButton, (Playlog.Icon)icon);
            return new AsyncCall<int?>("ShowMessageBox", box, box.Wait, callback, state);
        }

        public static int? EndShowMessageBox(IAsyncResult result) =>
            AsyncCall<int?>.End("ShowMessageBox", result);

        public static IAsyncResult BeginShowKeyboardInput(PlayerIndex player, string title,
            string description, string defaultText, AsyncCallback callback, object state) =>
            BeginShowKeyboardInput(player, title, description, defaultText, callback, state, false);

        public static IAsyncResult BeginShowKeyboardInput(PlayerIndex player, string title,
            string description, string defaultText, AsyncCallback callback, object state,
            bool usePasswordMode)
        {
            var keyboard =
                Plain.BeginKeyboard((int)player, title, description, defaultText, usePasswordMode);
            return new AsyncCall<string>("ShowKeyboardInput", keyboard,
                () => keyboard.Wait().IsCancelled ? null : keyboard.Wait().Text, callback, state);
        }

        public static string EndShowKeyboardInput(IAsyncResult result) =>
            AsyncCall<string>.End("ShowKeyboardInput", result);

        public static void ShowSignIn(int paneCount, bool onlineOnly) =>
            Plain.ShowSignIn(paneCount, onlineOnly);

        public static void ShowFriends(PlayerIndex player) => Show(player, GuidePage.Friends);
        public static void ShowMessages(PlayerIndex player) => Show(player, GuidePage.Messages);
        public static void ShowParty(PlayerIndex player) => Show(player, GuidePage.Party);
        public static void ShowPlayers(PlayerIndex player) => Show(player, GuidePage.RecentPlayers);

        public static void ShowPartySessions(PlayerIndex player) =>
            Show(player, GuidePage.PartyMatches);

        public static void ShowMarketplace(PlayerIndex player) =>
            Show(player, GuidePage.Marketplace);

        /// <summary>XNA lacks it, and CNA has this name.</summary>
        public static void ShowAchievementsEXT(PlayerIndex player) =>
            Show(player, GuidePage.Achievements);

        public static void ShowGamerCard(PlayerIndex player, Gamer gamer)
        {
            string gamertag = Gamer.GamertagOf(gamer, nameof(gamer));
            Plain.ShowGamerCard((int)player, gamertag);
        }

        public static void ShowFriendRequest(PlayerIndex player, Gamer gamer)
        {
            string gamertag = Gamer.GamertagOf(gamer, nameof(gamer));
            Plain.ShowFriendRequest((int)player, gamertag);
        }

        public static void ShowPlayerReview(PlayerIndex player, Gamer gamer)
        {
            string gamertag = Gamer.GamertagOf(gamer, nameof(gamer));
            Plain.ShowPlayerReview((int)player, gamertag);
        }

        public static void ShowComposeMessage(
            PlayerIndex player, string text, IEnumerable<Gamer> recipients)
        {
            List<string> gamertags = GamertagsOf(recipients);
            Plain.ShowCompose((int)player, text, gamertags);
        }

        public static void ShowGameInvite(PlayerIndex player, IEnumerable<Gamer> recipients)
        {
            List<string> gamertags = GamertagsOf(recipients);
            Plain.ShowGameInvite((int)player, gamertags);
        }

        public static void ShowGameInvite(string sessionId)
        {
            throw new NotSupportedException("Use the form that takes recipients.");
        }

        internal static void OnUpdating()
        {
            if (SimulateTrialMode != isSimulationOn)
                Services.Client.SimulateTrialMode(SimulateTrialMode);
            isSimulationOn = SimulateTrialMode;
            hasUpdated = true;
            readsWhileVisible = 0;
        }

        internal static void OnUpdated()
        {
            // The marketplace's test purchase ends the simulation.
            if (isSimulationOn && !IsTrialMode) SimulateTrialMode = isSimulationOn = false;
        }

        static void Show(PlayerIndex player, GuidePage page) => Plain.ShowPage((int)player, page);

        static List<string> GamertagsOf(IEnumerable<Gamer> recipients)
        {
            var gamertags = new List<string>();
            foreach (Gamer gamer in recipients ?? Array.Empty<Gamer>())
            {
                if (gamer == null)
                    throw new ArgumentException("A recipient is null.", nameof(recipients));
                gamertags.Add(Gamer.GamertagOf(gamer, nameof(recipients)));
            }
            return gamertags;
        }
    }
}
