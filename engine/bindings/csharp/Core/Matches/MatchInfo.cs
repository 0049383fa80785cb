// What reads of matches give.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    [NativeEnum("PLAYLOG_MATCH_")]
    public enum MatchState
    {
        Lobby, Playing, Ended
    }

    /// <summary>A match as it was at one moment.</summary>
    public sealed unsafe class MatchInfo
    {
        readonly MatchOptions options;

        internal MatchInfo(Client client, playlog_match* it)
        {
            options = new MatchOptions(it->options);
            Id = Native.Text(it->id);
            State = it->state;
            IsHost = it->is_host != 0;
            IsEveryoneReady = it->is_everyone_ready != 0;
            Members = Native.List(it->members, it->count,
                item => new Member(client, (playlog_member_info*)item));
            SimulatedLatency = TimeSpan.FromMilliseconds(it->simulated_latency_ms);
            SimulatedLoss = it->simulated_loss;
        }

        /// <summary>Empty for a local match.</summary>
        public string Id { get; }

        public MatchKind Kind => options.Kind;
        public MatchState State { get; }
        public bool IsHost { get; }
        public bool IsEveryoneReady { get; }

        /// <summary>By ordinal.</summary>
        public IReadOnlyList<Member> Members { get; }

        public TimeSpan SimulatedLatency { get; }
        public float SimulatedLoss { get; }

        /// <summary>A copy of the settings, to change and pass to Matches.Change.</summary>
        public MatchOptions GetOptions() => options.Copy();

        internal MatchOptions Options => options;

        // Members' numbers are never reused, so another match cannot pass for this one.
        internal bool IsSameAs(playlog_match* it)
        {
            if (it->count != Members.Count) return false;
            for (int i = 0; i < Members.Count; i++)
            {
                if (!Members[i].IsSameAs(it->members[i])) return false;
            }
            return it->state == State && options.HasSettingsOf(it->options) &&
                it->simulated_latency_ms == SimulatedLatency.TotalMilliseconds &&
                it->simulated_loss == SimulatedLoss;
        }
    }

    public sealed unsafe class Member
    {
        internal Member(Client client, playlog_member_info* it)
        {
            Id = it->member;
            Ordinal = (int)it->ordinal;
            Gamertag = Native.Text(it->gamertag);
            Gamer = client.FindGamer(it->gamer);
            IsHost = it->is_host != 0;
            IsReady = it->is_ready != 0;
            HasPrivateSlot = it->has_private_slot != 0;
            IsGuest = it->is_guest != 0;
            Machine = it->machine;
        }

        /// <summary>C's playlog_member: one stay in a match. It is never reused.</summary>
        public uint Id { get; }

        /// <summary>0 to 30, and the same on every machine. It is reused after a leave.</summary>
        public int Ordinal { get; }

        public string Gamertag { get; }

        /// <summary>Null unless the member is on this machine.</summary>
        [AllowNull, MaybeNull] public Gamer Gamer { get; }

        public bool IsHost { get; }
        public bool IsReady { get; }
        public bool HasPrivateSlot { get; }
        public bool IsGuest { get; }

        /// <summary>The members of one machine have the same number.</summary>
        public uint Machine { get; }

        internal bool IsSameAs(playlog_member_info* it) =>
            it->member == Id && (it->is_host != 0) == IsHost && (it->is_ready != 0) == IsReady;
    }

    /// <summary>A match that a search has found.</summary>
    public sealed unsafe class Listing
    {
        internal Listing(playlog_listing* it)
        {
            Id = Native.Text(it->id);
            HostGamertag = Native.Text(it->host_gamertag);
            Gamers = (int)it->gamers;
            OpenPublicSlots = (int)it->open_public_slots;
            OpenPrivateSlots = (int)it->open_private_slots;
            Properties = MatchOptions.ReadProperties(it->properties_set, it->properties);
            RoundTrip = Traffic.Microseconds(it->round_trip_us);
        }

        public string Id { get; }
        public string HostGamertag { get; }
        public int Gamers { get; }
        public int OpenPublicSlots { get; }
        public int OpenPrivateSlots { get; }
        public IReadOnlyList<int?> Properties { get; }
        public TimeSpan RoundTrip { get; }
    }

    public sealed unsafe class Invitation
    {
        internal Invitation(playlog_invitation* it)
        {
            Id = Native.Text(it->id);
            Sender = Native.Text(it->sender);
            Kind = it->kind;
            Sent = new DateTime(it->sent, DateTimeKind.Utc);
        }

        public string Id { get; }
        public string Sender { get; }
        public MatchKind Kind { get; }
        public DateTime Sent { get; }
    }
}
