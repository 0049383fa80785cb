using System;
using Microsoft.Xna.Framework.GamerServices;
using Playlog;
using Playlog.Xna;

namespace Microsoft.Xna.Framework.Net
{
    /// <summary>
    /// The library's match as the game has been told of it. Any update of the client may change the
    /// match, but the session follows only in its own Update.
    /// </summary>
    public sealed partial class NetworkSession : IDisposable
    {
        public const int MaxSupportedGamers = Matches.MembersMax;
        public const int MaxPreviousGamers = 100;

        readonly Client client = Services.Client;
        MatchInfo match;
        Traffic? traffic;

        // The host reads back what it has set, before the server or the LAN has agreed.
        MatchOptions requested;

        NetworkSession(MatchKind kind)
        {
            match = OpenMatch;
            SessionType = (NetworkSessionType)Array.IndexOf(kinds, kind);
            if (match.State == MatchState.Playing) SessionState = NetworkSessionState.Playing;
            SessionProperties = new NetworkSessionProperties(
                index => Settings.Properties[index],
                (index, value) => Change(it => it.Properties[index] = value));
            foreach (Member member in match.Members)
            {
                NetworkGamer gamer = Add(member);
                if (member.IsHost) Host = gamer;
            }
            client.Heard += Hear;
            client.Closing += HoldRatings;
        }

        public bool IsDisposed { get; private set; }
        public NetworkSessionType SessionType { get; }
        public NetworkSessionState SessionState { get; private set; }
        public NetworkSessionProperties SessionProperties { get; }
        public int BytesPerSecondSent => Traffic.BytesPerSecondSent;
        public int BytesPerSecondReceived => Traffic.BytesPerSecondReceived;

        public int MaxGamers
        {
            get { return Settings.MaxGamers; }
            set { Change(it => it.MaxGamers = value); }
        }

        public int PrivateGamerSlots
        {
            get { return Settings.PrivateSlots; }
            set { Change(it => it.PrivateSlots = value); }
        }

        public bool AllowHostMigration
        {
            get { return Settings.AllowHostMigration; }
            set { Change(it => it.AllowHostMigration = value); }
        }

        public bool AllowJoinInProgress
        {
            get { return Settings.AllowJoinInProgress; }
            set { Change(it => it.AllowJoinInProgress = value); }
        }

        public TimeSpan SimulatedLatency
        {
            get { return match.SimulatedLatency; }
            set { Simulate(value, SimulatedPacketLoss); }
        }

        public float SimulatedPacketLoss
        {
            get { return match.SimulatedLoss; }
            set { Simulate(SimulatedLatency, value); }
        }

        internal Matches Matches => client.Matches;

        // A replay has each reading, so there is one an update, and only if the game asks.
        internal Traffic Traffic =>
            IsDisposed ? default(Traffic) : (traffic ?? (traffic = Matches.GetTraffic())).Value;

        static MatchInfo OpenMatch =>
            Services.Client.Matches.Current ?? throw new ObjectDisposedException("NetworkSession");

        MatchOptions Settings => requested ?? match.Options;

        public void StartGame() => Ask(matches =>
        {
            if (!IsAhead(NetworkSessionState.Lobby)) matches.StartGame();
        });

        public void EndGame() => Ask(matches =>
        {
            if (!IsAhead(NetworkSessionState.Playing)) matches.EndGame();
        });

        public void ResetReady() => Ask(matches =>
        {
            matches.ResetReady();
            foreach (NetworkGamer gamer in AllGamers) gamer.ShowReady(false);
        });

        public void AddLocalGamer(SignedInGamer gamer) =>
            Ask(matches => matches.Add(Errors.NotNull(gamer, nameof(gamer)).Plain));

        public void Dispose()
        {
            if (IsDisposed) return;
            CheckUsable();
            try
            {
                if (!client.IsDisposed) Leave();
            }
            finally
            {
                IsDisposed = true;
                foreach (NetworkGamer gamer in AllGamers) gamer.IsDisposed = true;
                client.Heard -= Hear;
                client.Closing -= HoldRatings;
            }
        }

        internal void CheckUsable()
        {
            Errors.CheckNotDisposed(this, IsDisposed);
            if (writing != null)
                throw new InvalidOperationException(
                    "A handler that writes leaderboards may not use the network.");
        }

        /// <summary>Calls the match, which may have moved on since the last Update.</summary>
        internal void Ask(Action<Matches> call)
        {
            CheckUsable();
            try
            {
                call(Matches);
            }
            catch (Exception error) when (IsExcused(error))
            {
                // The next Update tells the game what has come first.
            }
        }

        /// <summary>Whether a call was refused for what the game cannot know yet.</summary>
        internal bool IsExcused(Exception error)
        {
            Result result = Errors.ResultOf(error);
            if (result == Result.NotFound) return true;
            return result == Result.InvalidOperation && IsAhead(SessionState);
        }

        // Whether the game believes in this state, which the match has left.
        bool IsAhead(NetworkSessionState state) =>
            SessionState == state && (defersWrites || (int)OpenMatch.State != (int)state);

        void Change(Action<MatchOptions> change) => Ask(matches =>
        {
            MatchOptions changed = Settings.Copy();
            change(changed);
            matches.Change(changed);
            requested = changed;
        });

        void Simulate(TimeSpan latency, float loss) => Ask(matches =>
        {
            matches.SimulateNetwork(latency, loss);
            match = OpenMatch;
        });
    }
}
