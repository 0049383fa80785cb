using System;

namespace Microsoft.Xna.Framework.GamerServices
{
    public class SignedInEventArgs : EventArgs
    {
        public SignedInEventArgs(SignedInGamer gamer)
        {
            Gamer = gamer;
        }

        public SignedInGamer Gamer { get; }
    }

    public class SignedOutEventArgs : EventArgs
    {
        public SignedOutEventArgs(SignedInGamer gamer)
        {
            Gamer = gamer;
        }

        public SignedInGamer Gamer { get; }
    }

    public class InviteAcceptedEventArgs : EventArgs
    {
        public InviteAcceptedEventArgs(SignedInGamer gamer, bool isCurrentSession)
        {
            Gamer = gamer;
            IsCurrentSession = isCurrentSession;
        }

        public SignedInGamer Gamer { get; }
        public bool IsCurrentSession { get; }
    }
}
