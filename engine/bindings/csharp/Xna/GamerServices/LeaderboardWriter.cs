using System;
using System.Collections.Generic;
using System.Threading;

namespace Microsoft.Xna.Framework.GamerServices
{
    public struct LeaderboardIdentity
    {
        public string Key { get; set; }
        public int GameMode { get; set; }

        public static LeaderboardIdentity Create(LeaderboardKey key) => Create(key, 0);

        public static LeaderboardIdentity Create(LeaderboardKey key, int gameMode) =>
            new LeaderboardIdentity { Key = key.ToString(), GameMode = gameMode };

        internal void Check(string name)
        {
            if (string.IsNullOrEmpty(Key))
                throw new ArgumentException("The leaderboard's Key is empty.", name);
        }
    }

    /// <summary>
    /// XNA has no call that commits an entry, and games set its columns after its rating. So
    /// changed entries are sent later: in the next update, before a read, and at exit.
    /// </summary>
    public sealed class LeaderboardWriter
    {
        readonly Gamer gamer;

        // It is replaced and never changed, so that an update reads it with no lock.
        volatile LeaderboardEntry[] entries = Array.Empty<LeaderboardEntry>();

        internal LeaderboardWriter(Gamer gamer)
        {
            this.gamer = gamer;
        }

        public LeaderboardEntry GetLeaderboard(LeaderboardIdentity leaderboardId)
        {
            gamer.CheckNotDisposed();
            leaderboardId.Check(nameof(leaderboardId));
            if (gamer is OtherGamer || gamer is FriendGamer)
                throw new InvalidOperationException($"{gamer} is not playing here.");
            return Find(leaderboardId) ??
                Add(new LeaderboardEntry(gamer, leaderboardId, gamer.ReadRow(leaderboardId)));
        }

        internal void SubmitChanged(bool mayPostpone = false)
        {
            foreach (LeaderboardEntry entry in entries) entry.SubmitIfChanged(mayPostpone);
        }

        /// <summary>Has all entries start afresh.</summary>
        internal void Clear() => entries = Array.Empty<LeaderboardEntry>();

        LeaderboardEntry Find(LeaderboardIdentity board)
        {
            foreach (LeaderboardEntry entry in entries)
            {
                if (entry.Board.Key == board.Key && entry.Board.GameMode == board.GameMode)
                    return entry;
            }
            return null;
        }

        LeaderboardEntry Add(LeaderboardEntry entry)
        {
            lock (this)
            {
                if (Find(entry.Board) == null)
                    entries = new List<LeaderboardEntry>(entries) { entry }.ToArray();
                return Find(entry.Board);
            }
        }
    }

    public sealed class LeaderboardEntry
    {
        long rating;
        bool hasRating;
        Thread rater;
        volatile bool hasNewRating;

        /// <summary>`row` is what the board holds, or null.</summary>
        internal LeaderboardEntry(Gamer gamer, LeaderboardIdentity board, Playlog.Entry row)
        {
            Gamer = gamer;
            Board = board;
            rating = row?.Rating ?? 0;
            RankingEXT = row?.Rank ?? 0;
            Columns = new PropertyDictionary(row?.Columns);
        }

        public Gamer Gamer { get; }
        public PropertyDictionary Columns { get; }

        /// <summary>The rank, counted from 1. XNA lacks it, and CNA has this name.</summary>
        public int RankingEXT { get; }

        public long Rating
        {
            get
            {
                lock (Columns) return rating;
            }
            set
            {
                lock (Columns)
                {
                    rating = value;
                    rater = Thread.CurrentThread;
                    hasRating = hasNewRating = true;
                }
            }
        }

        internal LeaderboardIdentity Board { get; }

        internal void SubmitIfChanged(bool mayPostpone)
        {
            if (!hasNewRating && !Columns.HasChanged) return;
            Playlog.Rating changed;
            bool isRepeat;
            lock (Columns)
            {
                // Another thread may be just about to set the columns, so it gets a frame.
                bool isTooSoon = rater != null && rater != Thread.CurrentThread;
                rater = null;
                if (mayPostpone && isTooSoon) return;
                isRepeat = !hasNewRating;
                hasNewRating = Columns.HasChanged = false;
                if (!hasRating) return;
                changed = new Playlog.Rating(Board.Key, rating, Board.GameMode);
                Columns.CopyTo(changed);
            }
            if (!isRepeat || Gamer.MayRepeat(Board)) Gamer.Submit(changed);
        }
    }
}
