using System;
using System.Collections.Generic;
using Microsoft.Xna.Framework.Audio;
using Playlog.Xna;

namespace Microsoft.Xna.Framework.GamerServices
{
    public sealed class SignedInGamer : Gamer
    {
        static readonly Dictionary<uint, SignedInGamer> all = new Dictionary<uint, SignedInGamer>();
        static EventHandler<SignedInEventArgs> signedIn;

        SignedInGamer(Playlog.Gamer plain) : base(plain.Gamertag, plain.DisplayName)
        {
            Plain = plain;
            PlayerIndex = (PlayerIndex)plain.Player;
            GameDefaults = new GameDefaults(plain);
            Presence = new GamerPresence(plain);
            Privileges = new GamerPrivileges(plain);
        }

        /// <summary>A new handler hears at once of each gamer who is signed in.</summary>
        public static event EventHandler<SignedInEventArgs> SignedIn
        {
            add
            {
                lock (all) signedIn += value;
                foreach (SignedInGamer gamer in SignedInGamers.Items.ToArray())
                    value?.Invoke(null, new SignedInEventArgs(gamer));
            }
            remove
            {
                lock (all) signedIn -= value;
            }
        }

        public static event EventHandler<SignedOutEventArgs> SignedOut;

        /// <summary>The same gamer in playlog's own API, which has stats, for one.</summary>
        public Playlog.Gamer Plain { get; }

        public PlayerIndex PlayerIndex { get; }
        public bool IsGuest => Plain.IsGuest;
        public bool IsSignedInToLive => Plain.IsOnline;
        public int PartySize => Plain.PartySize;
        public GameDefaults GameDefaults { get; }
        public GamerPresence Presence { get; }
        public GamerPrivileges Privileges { get; }

        internal override Playlog.Gamer Here => Plain;

        /// <summary>The latest rating that the writer has sent, or null.</summary>
        internal Playlog.Operation LastRating { get; private set; }

        public void AwardAchievement(string achievementKey) =>
            Plain.Award(Errors.NotNull(achievementKey, nameof(achievementKey)));

        public IAsyncResult BeginAwardAchievement(
            string achievementKey, AsyncCallback callback, object state)
        {
            var award = Plain.BeginAward(Errors.NotNull(achievementKey, nameof(achievementKey)));
            return new AsyncCall<bool>(
                nameof(AwardAchievement), award, () => true, callback, state);
        }

        public void EndAwardAchievement(IAsyncResult result) =>
            AsyncCall<bool>.End(nameof(AwardAchievement), result);

        public AchievementCollection GetAchievements() =>
            EndGetAchievements(BeginGetAchievements(null, null));

        public IAsyncResult BeginGetAchievements(AsyncCallback callback, object asyncState)
        {
            var read = Plain.BeginGetAchievements();
            return new AsyncCall<AchievementCollection>(nameof(GetAchievements), read,
                () => new AchievementCollection(read.Wait(), Plain), callback, asyncState);
        }

        public AchievementCollection EndGetAchievements(IAsyncResult result) =>
            AsyncCall<AchievementCollection>.End(nameof(GetAchievements), result);

        public FriendCollection GetFriends() => new FriendCollection(Plain.GetFriends());

        public bool IsFriend(Gamer gamer)
        {
            // XNA checks this gamer before the argument.
            bool isFriend = Plain.IsFriend(gamer?.Gamertag ?? Gamertag);
            GamertagOf(gamer, nameof(gamer));
            return isFriend;
        }

        /// <summary>No microphone belongs to one player on a computer.</summary>
        public bool IsHeadset(Microphone microphone)
        {
            Errors.NotNull(microphone, nameof(microphone));
            return false;
        }

        /// <summary>The one object of this sign-in.</summary>
        internal static SignedInGamer Of(Playlog.Gamer plain)
        {
            var made = new SignedInGamer(plain);
            lock (all)
            {
                if (!all.ContainsKey(plain.Id)) all.Add(plain.Id, made);
                return all[plain.Id];
            }
        }

        internal static void SubmitRatings(bool mayPostpone)
        {
            foreach (SignedInGamer gamer in SignedInGamers)
                gamer.LeaderboardWriter.SubmitChanged(mayPostpone);
        }

        internal void OnSignedIn()
        {
            List<SignedInGamer> gamers = SignedInGamers.Items;
            gamers.Insert(gamers.FindLastIndex(it => it.PlayerIndex < PlayerIndex) + 1, this);
            signedIn?.Invoke(null, new SignedInEventArgs(this));
        }

        internal void OnSignedOut()
        {
            IsDisposed = true;
            SignedInGamers.Items.Remove(this);
            SignedOut?.Invoke(null, new SignedOutEventArgs(this));
        }

        // An account's row is on the server, and XNA's entries start empty there too.
        internal override Playlog.Entry ReadRow(LeaderboardIdentity board)
        {
            if (Plain.IsAccount || IsGuest) return null;
            var query = new Playlog.Query(board.Key, board.GameMode)
            {
                Scope = Playlog.Scope.List,
                Gamertags = new[] { Gamertag },
                Gamer = Plain,
            };
            var rows = Services.Client.BeginReadBoard(query).Wait().Entries;
            return rows.Count > 0 ? rows[0] : null;
        }

        internal override bool MayRepeat(LeaderboardIdentity board) =>
            Services.Client.BoardKeepsLatest(board.Key);

        // The game has no call in which it could catch a refusal.
        internal override void Submit(Playlog.Rating rating)
        {
            Action<Exception> report = error => Services.Report(
                $"{Gamertag}'s rating on {rating.Board} was not saved: {error.Message}");
            try
            {
                Playlog.Operation rate = LastRating = Plain.BeginRate(rating);
                rate.Then(() =>
                {
                    if (rate.Failure != null) report(rate.Failure);
                });
            }
            catch (Exception error) when (Errors.ResultOf(error) != Playlog.Result.Ok)
            {
                report(error);
            }
        }
    }
}
