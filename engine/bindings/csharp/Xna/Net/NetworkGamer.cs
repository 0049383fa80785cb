using System;
using Microsoft.Xna.Framework.GamerServices;
using Playlog;
using Playlog.Xna;

namespace Microsoft.Xna.Framework.Net
{
    /// <summary>One object stands for a member for the whole of its stay.</summary>
    public class NetworkGamer : GamerServices.Gamer
    {
        bool isReady;

        internal NetworkGamer(NetworkSession session, Member member, NetworkMachine machine)
            : base(member.Gamertag, member.Gamertag)
        {
            Session = session;
            Member = member;
            Machine = machine;
            isReady = member.IsReady;
        }

        public NetworkSession Session { get; }
        public NetworkMachine Machine { get; }
        public byte Id => (byte)Member.Ordinal;
        public bool IsHost => Session.Host == this;
        public bool IsLocal => Member.Gamer != null;
        public bool IsGuest => Member.IsGuest;
        public bool IsPrivateSlot => Member.HasPrivateSlot;
        public bool HasLeftSession { get; internal set; }
        public bool HasVoice => HasVoiceFlag(VoiceFlags.Present);
        public bool IsTalking => HasVoiceFlag(VoiceFlags.Talking);
        public bool IsMutedByLocalUser => HasVoiceFlag(VoiceFlags.Muted);

        public TimeSpan RoundtripTime =>
            HasLeftSession ? TimeSpan.Zero : Session.Traffic.RoundTripTo(Member);

        public bool IsReady
        {
            get { return isReady; }
            set
            {
                Session.CheckUsable();
                if (!IsLocal)
                    throw new InvalidOperationException($"{this} is on another machine.");
                if (value != isReady || Session.SessionState != NetworkSessionState.Lobby)
                    SetReady(value);
            }
        }

        /// <summary>As it was when it joined.</summary>
        internal Member Member { get; }

        internal override Playlog.Gamer Here => Member.Gamer;

        internal void ShowReady(bool value) => isReady = value;

        internal override Entry ReadRow(LeaderboardIdentity board)
        {
            if (Session.SessionState == NetworkSessionState.Playing) return null;
            throw new InvalidOperationException("Leaderboards are written only during a game.");
        }

        internal override void Submit(Rating rating) => Session.Hold(this, rating);

        void SetReady(bool value) => Session.Ask(matches =>
        {
            matches.SetReady(Here, value);
            isReady = value;
        });

        bool HasVoiceFlag(VoiceFlags flag) =>
            (Services.Client.Voice.GetFlags(null, Member.Id) & flag) != 0;
    }

    public sealed class NetworkMachine
    {
        readonly NetworkSession session;

        internal NetworkMachine(NetworkSession session)
        {
            this.session = session;
        }

        public GamerCollection<NetworkGamer> Gamers { get; } = new GamerCollection<NetworkGamer>();

        public void RemoveFromSession()
        {
            if (Gamers.Count == 0 || Gamers[0].IsLocal)
                throw new InvalidOperationException("That is no other machine of the session.");
            session.Ask(matches => matches.Eject(Gamers[0].Member.Id));
        }
    }
}
