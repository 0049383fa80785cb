using FriendFlags = Playlog.FriendFlags;

namespace Microsoft.Xna.Framework.GamerServices
{
    public sealed class FriendGamer : Gamer
    {
        readonly FriendFlags flags;

        internal FriendGamer(Playlog.Friend friend) : base(friend.Gamertag, friend.Gamertag)
        {
            flags = friend.Flags;
            Presence = friend.PresenceText;
        }

        public string Presence { get; }
        public bool IsOnline => Has(FriendFlags.Online);
        public bool IsPlaying => Has(FriendFlags.Playing);
        public bool IsJoinable => Has(FriendFlags.Joinable);
        public bool IsAway => Has(FriendFlags.Away);
        public bool IsBusy => Has(FriendFlags.Busy);
        public bool HasVoice => Has(FriendFlags.HasVoice);
        public bool FriendRequestSentTo => Has(FriendFlags.RequestSent);
        public bool FriendRequestReceivedFrom => Has(FriendFlags.RequestReceived);
        public bool InviteSentTo => Has(FriendFlags.InviteSent);
        public bool InviteReceivedFrom => Has(FriendFlags.InviteReceived);
        public bool InviteAccepted => Has(FriendFlags.InviteAccepted);
        public bool InviteRejected => Has(FriendFlags.InviteRejected);

        bool Has(FriendFlags flag) => (flags & flag) != 0;
    }
}
