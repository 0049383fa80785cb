using System;

namespace Microsoft.Xna.Framework.Net
{
    public class GameStartedEventArgs : EventArgs { }

    public class GameEndedEventArgs : EventArgs { }

    public class GamerJoinedEventArgs : EventArgs
    {
        public GamerJoinedEventArgs(NetworkGamer gamer)
        {
            Gamer = gamer;
        }

        public NetworkGamer Gamer { get; }
    }

    public class GamerLeftEventArgs : EventArgs
    {
        public GamerLeftEventArgs(NetworkGamer gamer)
        {
            Gamer = gamer;
        }

        public NetworkGamer Gamer { get; }
    }

    public class HostChangedEventArgs : EventArgs
    {
        public HostChangedEventArgs(NetworkGamer oldHost, NetworkGamer newHost)
        {
            OldHost = oldHost;
            NewHost = newHost;
        }

        public NetworkGamer OldHost { get; }
        public NetworkGamer NewHost { get; }
    }

    public class NetworkSessionEndedEventArgs : EventArgs
    {
        public NetworkSessionEndedEventArgs(NetworkSessionEndReason endReason)
        {
            EndReason = endReason;
        }

        public NetworkSessionEndReason EndReason { get; }
    }

    public sealed class WriteLeaderboardsEventArgs : EventArgs
    {
        internal WriteLeaderboardsEventArgs(NetworkGamer gamer, bool isLeaving)
        {
            Gamer = gamer;
            IsLeaving = isLeaving;
        }

        public NetworkGamer Gamer { get; }
        public bool IsLeaving { get; }
    }
}
