using System;

namespace Microsoft.Xna.Framework.Net
{
    public enum NetworkSessionType
    {
        Local, SystemLink, PlayerMatch, Ranked, LocalWithLeaderboards
    }

    public enum NetworkSessionState
    {
        Lobby, Playing, Ended
    }

    public enum NetworkSessionEndReason
    {
        ClientSignedOut, HostEndedSession, RemovedByHost, Disconnected
    }

    public enum NetworkSessionJoinError
    {
        SessionNotFound, SessionNotJoinable, SessionFull
    }

    [Flags]
    public enum SendDataOptions
    {
        None = 0, Reliable = 1, InOrder = 2, ReliableInOrder = 3, Chat = 4
    }
}
