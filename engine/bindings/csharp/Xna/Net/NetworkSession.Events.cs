// A session queues the library's notices, and raises them in its Update.
using System;
using System.Collections.Generic;
using Playlog;

namespace Microsoft.Xna.Framework.Net
{
    public sealed partial class NetworkSession
    {
        readonly Queue<Notice> heard = new Queue<Notice>();
        EventHandler<GamerJoinedEventArgs> gamerJoined;
        EventHandler<GameStartedEventArgs> gameStarted;

        /// <summary>A new handler is called at once for each gamer who is there.</summary>
        public event EventHandler<GamerJoinedEventArgs> GamerJoined
        {
            add
            {
                gamerJoined += value;
                foreach (NetworkGamer gamer in AllGamers.Items.ToArray())
                    value?.Invoke(this, new GamerJoinedEventArgs(gamer));
            }
            remove { gamerJoined -= value; }
        }

        /// <summary>A new handler is called at once if a game is on.</summary>
        public event EventHandler<GameStartedEventArgs> GameStarted
        {
            add
            {
                gameStarted += value;
                if (SessionState == NetworkSessionState.Playing)
                    value?.Invoke(this, new GameStartedEventArgs());
            }
            remove { gameStarted -= value; }
        }

        public event EventHandler<GamerLeftEventArgs> GamerLeft;
        public event EventHandler<GameEndedEventArgs> GameEnded;
        public event EventHandler<HostChangedEventArgs> HostChanged;
        public event EventHandler<NetworkSessionEndedEventArgs> SessionEnded;

        public void Update()
        {
            CheckUsable();
            HoldRatings();
            Follow();
            if (!IsDisposed && FinishWrites()) Follow();
        }

        static NetworkSessionEndReason EndReasonOf(Result result)
        {
            switch (result)
            {
                case Result.SignedOut: return NetworkSessionEndReason.ClientSignedOut;
                case Result.NotFound: return NetworkSessionEndReason.HostEndedSession;
                case Result.RemovedByHost: return NetworkSessionEndReason.RemovedByHost;
                default: return NetworkSessionEndReason.Disconnected;
            }
        }

        // This runs inside the native listener.
        void Hear(Notice notice)
        {
            heard.Enqueue(notice);
            if (IsWrite(notice) && Matches.DeferWrites()) defersWrites = true;
        }

        Notice NextHeard()
        {
            lock (client.Gate) return heard.Count > 0 ? heard.Dequeue() : null;
        }

        void Follow()
        {
            client.Pump();
            traffic = null;
            match = OpenMatch;
            for (int i = 0; i < match.Members.Count; i++)
                FindMember(match.Members[i].Id)?.ShowReady(match.Members[i].IsReady);
            for (Notice notice; !IsDisposed && (notice = NextHeard()) != null;) Raise(notice);
        }

        // The first members and state come from the match itself, so a notice may be no news.
        void Raise(Notice notice)
        {
            NetworkGamer gamer = FindMember(notice.Member);
            switch (notice.Kind)
            {
                case NoticeKind.MemberJoined:
                    if (gamer != null) return;
                    gamer = Add(Matches.GetMember(notice.Member));
                    gamerJoined?.Invoke(this, new GamerJoinedEventArgs(gamer));
                    return;
                case NoticeKind.MemberLeft:
                    if (gamer == null) return;
                    Remove(gamer);
                    GamerLeft?.Invoke(this, new GamerLeftEventArgs(gamer));
                    return;
                case NoticeKind.HostChanged:
                    if (gamer == null || gamer == Host) return;
                    var change = new HostChangedEventArgs(Host, gamer);
                    Host = gamer;
                    requested = null;
                    HostChanged?.Invoke(this, change);
                    return;
                case NoticeKind.GameStarted:
                    if (Enter(NetworkSessionState.Playing))
                        gameStarted?.Invoke(this, new GameStartedEventArgs());
                    return;
                case NoticeKind.GameEnded:
                    if (Enter(NetworkSessionState.Lobby))
                        GameEnded?.Invoke(this, new GameEndedEventArgs());
                    return;
                case NoticeKind.MatchEnded:
                    var end = new NetworkSessionEndedEventArgs(EndReasonOf(notice.Result));
                    if (Enter(NetworkSessionState.Ended)) SessionEnded?.Invoke(this, end);
                    return;
                case NoticeKind.Problem:
                    requested = null; // It may be the refusal of a change.
                    return;
                default:
                    if (IsWrite(notice)) RaiseWrite(notice);
                    return;
            }
        }

        bool Enter(NetworkSessionState state)
        {
            if (state == SessionState) return false;
            SessionState = state;
            foreach (NetworkGamer gamer in AllGamers) gamer.LeaderboardWriter.Clear();
            return true;
        }
    }
}
