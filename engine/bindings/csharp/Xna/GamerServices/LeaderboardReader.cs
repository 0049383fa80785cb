using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Linq;
using Playlog.Xna;
using Query = Playlog.Query;

namespace Microsoft.Xna.Framework.GamerServices
{
    public sealed class LeaderboardReader : IDisposable
    {
        Playlog.Page page;
        Playlog.Operation turn;

        LeaderboardReader(LeaderboardIdentity board, Playlog.Page first)
        {
            LeaderboardIdentity = board;
            Show(first);
        }

        public LeaderboardIdentity LeaderboardIdentity { get; }
        public ReadOnlyCollection<LeaderboardEntry> Entries { get; private set; }
        public int PageStart => page.Start;
        public int TotalLeaderboardSize => page.Total;
        public bool CanPageUp => page.Above != null;
        public bool CanPageDown => page.Below != null;
        public bool IsDisposed { get; private set; }

        public static LeaderboardReader Read(
            LeaderboardIdentity leaderboardId, int pageStart, int pageSize) =>
            EndRead(BeginRead(leaderboardId, pageStart, pageSize, null, null));

        public static LeaderboardReader Read(
            LeaderboardIdentity leaderboardId, Gamer pivotGamer, int pageSize) =>
            EndRead(BeginRead(leaderboardId, pivotGamer, pageSize, null, null));

        public static LeaderboardReader Read(LeaderboardIdentity leaderboardId,
            IEnumerable<Gamer> gamers, Gamer pivotGamer, int pageSize) =>
            EndRead(BeginRead(leaderboardId, gamers, pivotGamer, pageSize, null, null));

        public static IAsyncResult BeginRead(LeaderboardIdentity leaderboardId, int pageStart,
            int pageSize, AsyncCallback callback, object asyncState)
        {
            Query query = NewQuery(leaderboardId, pageSize);
            if (pageStart < 0) throw new ArgumentOutOfRangeException(nameof(pageStart));
            query.Start = pageStart;
            return BeginRead(leaderboardId, query, callback, asyncState);
        }

        public static IAsyncResult BeginRead(LeaderboardIdentity leaderboardId, Gamer pivotGamer,
            int pageSize, AsyncCallback callback, object asyncState)
        {
            Query query = NewQuery(leaderboardId, pivotGamer, pageSize);
            return BeginRead(leaderboardId, query, callback, asyncState);
        }

        public static IAsyncResult BeginRead(LeaderboardIdentity leaderboardId,
            IEnumerable<Gamer> gamers, Gamer pivotGamer, int pageSize, AsyncCallback callback,
            object asyncState)
        {
            Query query = NewQuery(leaderboardId, pivotGamer, pageSize);
            query.Scope = Playlog.Scope.List;
            query.Gamertags = Errors.NotNull(gamers, nameof(gamers))
                .Select(gamer => Gamer.GamertagOf(gamer, nameof(gamers))).ToList();
            return BeginRead(leaderboardId, query, callback, asyncState);
        }

        public static LeaderboardReader EndRead(IAsyncResult result) =>
            AsyncCall<LeaderboardReader>.End(nameof(Read), result);

        public void PageUp() => EndPageUp(BeginPageUp(null, null));
        public void PageDown() => EndPageDown(BeginPageDown(null, null));

        public IAsyncResult BeginPageUp(AsyncCallback callback, object asyncState) =>
            BeginTurn(nameof(PageUp), page.Above, callback, asyncState);

        public IAsyncResult BeginPageDown(AsyncCallback callback, object asyncState) =>
            BeginTurn(nameof(PageDown), page.Below, callback, asyncState);

        public void EndPageUp(IAsyncResult result) => AsyncCall<bool>.End(nameof(PageUp), result);

        public void EndPageDown(IAsyncResult result) =>
            AsyncCall<bool>.End(nameof(PageDown), result);

        public void Dispose() => IsDisposed = true;

        static Query NewQuery(LeaderboardIdentity leaderboardId, int pageSize)
        {
            leaderboardId.Check(nameof(leaderboardId));
            if (pageSize < 1) throw new ArgumentOutOfRangeException(nameof(pageSize));
            return new Query(leaderboardId.Key, leaderboardId.GameMode) { PageSize = pageSize };
        }

        // A local profile's boards are the store's, even while an account is signed in.
        static Query NewQuery(LeaderboardIdentity leaderboardId, Gamer pivotGamer, int pageSize)
        {
            Query query = NewQuery(leaderboardId, pageSize);
            query.Around = Gamer.GamertagOf(pivotGamer, nameof(pivotGamer));
            if (pivotGamer.Here?.IsGuest == false) query.Gamer = pivotGamer.Here;
            return query;
        }

        static IAsyncResult BeginRead(
            LeaderboardIdentity board, Query query, AsyncCallback callback, object state)
        {
            // A game that rates and then reads expects its own row.
            SignedInGamer.SubmitRatings(mayPostpone: false);
            var ratings = Gamer.SignedInGamers.Select(gamer => gamer.LastRating).ToList();
            var read = new Lazy<Playlog.Operation<Playlog.Page>>(
                () => Services.Client.BeginReadBoard(query));
            return new AsyncCall<LeaderboardReader>(nameof(Read), ratings, () => read.Value,
                () => new LeaderboardReader(board, read.Value.Wait()), callback, state);
        }

        IAsyncResult BeginTurn(string name, Query query, AsyncCallback callback, object state)
        {
            Errors.CheckNotDisposed(this, IsDisposed);
            if (turn?.HasEnded == false)
                throw new InvalidOperationException("Another page is being read.");
            if (query == null) throw new InvalidOperationException($"Can{name} is false.");
            var read = Services.Client.BeginReadBoard(query);
            turn = read;
            return new AsyncCall<bool>(name, read, () => Show(read.Wait()), callback, state);
        }

        bool Show(Playlog.Page shown)
        {
            page = shown;
            Entries = shown.Entries.Select(EntryOf).ToList().AsReadOnly();
            return true;
        }

        LeaderboardEntry EntryOf(Playlog.Entry row)
        {
            Gamer gamer = row.Gamer != null
                ? (Gamer)SignedInGamer.Of(row.Gamer)
                : new OtherGamer(row.Gamertag, row.DisplayName);
            return new LeaderboardEntry(gamer, LeaderboardIdentity, row);
        }
    }
}
