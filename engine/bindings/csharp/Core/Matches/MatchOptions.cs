using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    [NativeEnum("PLAYLOG_MATCH_")]
    public enum MatchKind
    {
        Local, LocalWithLeaderboards, Player, Ranked, SystemLink
    }

    /// <summary>C's playlog_match_options. Each call says which members it reads.</summary>
    public sealed unsafe class MatchOptions
    {
        const int GamersMax = 4;

        public MatchOptions(MatchKind kind = MatchKind.Local)
        {
            Kind = kind;
        }

        internal MatchOptions(playlog_match_options* it) : this(it->kind)
        {
            MaxLocalGamers = (int)it->max_local_gamers;
            MaxGamers = (int)it->max_gamers;
            PrivateSlots = (int)it->private_slots;
            AllowJoinInProgress = it->allow_join_in_progress != 0;
            AllowHostMigration = it->allow_host_migration != 0;
            Properties = ReadProperties(it->properties_set, it->properties);
        }

        public MatchKind Kind { get; }

        /// <summary>Who comes along, the host first. Default: everyone but guests.</summary>
        public List<Gamer> Gamers { get; } = new List<Gamer>();

        public int MaxLocalGamers { get; set; } = GamersMax;
        public int MaxGamers { get; set; } = Matches.MembersMax;
        public int PrivateSlots { get; set; }
        public bool AllowJoinInProgress { get; set; }
        public bool AllowHostMigration { get; set; }
        public int?[] Properties { get; private set; } = new int?[Matches.PropertyCount];

        /// <summary>For a search. 0 is the library's default.</summary>
        public int MaxListings { get; set; }

        /// <summary>For SystemLink: computers to ask besides those a broadcast reaches.</summary>
        [AllowNull, MaybeNull] public string Addresses { get; set; }

        internal static int?[] ReadProperties(uint set, int* values)
        {
            var properties = new int?[Matches.PropertyCount];
            for (int i = 0; i < properties.Length; i++) properties[i] = Property(set, values, i);
            return properties;
        }

        /// <summary>The copy shares its gamers.</summary>
        internal MatchOptions Copy()
        {
            var copy = (MatchOptions)MemberwiseClone();
            copy.Properties = (int?[])Properties.Clone();
            return copy;
        }

        internal bool HasSettingsOf(playlog_match_options* it)
        {
            for (int i = 0; i < Properties.Length; i++)
            {
                if (Properties[i] != Property(it->properties_set, it->properties, i)) return false;
            }
            return MaxGamers == it->max_gamers && PrivateSlots == it->private_slots &&
                AllowJoinInProgress == (it->allow_join_in_progress != 0) &&
                AllowHostMigration == (it->allow_host_migration != 0);
        }

        internal playlog_match_options* ToNative(Call call)
        {
            if (Gamers.Count > GamersMax)
                throw new ArgumentOutOfRangeException(nameof(Gamers), "At most 4 come along.");
            var it = (playlog_match_options*)call.Allocate(sizeof(playlog_match_options));
            *it = new playlog_match_options
            {
                size = (UIntPtr)sizeof(playlog_match_options),
                kind = Kind,
                max_local_gamers = Count(MaxLocalGamers),
                max_gamers = Count(MaxGamers),
                private_slots = (uint)PrivateSlots,
                allow_join_in_progress = Native.Bool(AllowJoinInProgress),
                allow_host_migration = Native.Bool(AllowHostMigration),
                max_listings = (uint)MaxListings,
                addresses = call.Text(Addresses),
            };
            for (int i = 0; i < Gamers.Count; i++) it->gamers[i] = Gamers[i].Id;
            for (int i = 0; i < Properties.Length; i++)
            {
                if (Properties[i].HasValue) it->properties_set |= 1U << i;
                it->properties[i] = Properties[i] ?? 0;
            }
            return it;
        }

        static int? Property(uint set, int* values, int index) =>
            (set >> index & 1) != 0 ? values[index] : (int?)null;

        // The library would take 0 for its default, and not refuse it.
        static uint Count(int count) => count == 0 ? uint.MaxValue : (uint)count;
    }
}
