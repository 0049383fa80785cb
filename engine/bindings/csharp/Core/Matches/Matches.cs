using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    /// <summary>The calls of playlog/matches.h. A client has one match at a time.</summary>
    public sealed unsafe partial class Matches
    {
        public const int MembersMax = 31;
        public const int PropertyCount = 8;

        readonly Client client;
        [AllowNull, MaybeNull] MatchInfo current;

        internal Matches(Client client)
        {
            this.client = client;
        }

        /// <summary>The open match, or null. It is one object until it changes.</summary>
        [MaybeNull]
        public MatchInfo Current
        {
            get
            {
                using (var call = client.Enter())
                {
                    playlog_match* it;
                    Result result = Native.playlog_get_match(call.Client, &it);
                    if (result == Result.InvalidOperation) return null;
                    call.Check(result);
                    if (current == null || !current.IsSameAs(it))
                        current = new MatchInfo(client, it);
                    Native.playlog_free(it);
                    return current;
                }
            }
        }

        /// <summary>Opens a match in its lobby, as its host.</summary>
        public Operation BeginCreate(MatchOptions options) => BeginCreate(options, it => true);

        /// <summary>Finds matches of this kind that have each property that is set.</summary>
        public Operation<IReadOnlyList<Listing>> BeginFind(MatchOptions options)
        {
            using (var call = client.Enter())
                return call.Begun(
                    Native.playlog_begin_find_matches(
                        call.Client, options.ToNative(call), Operation.Done, call.User, call.Id),
                    it => ListingsOf((playlog_listings*)it->@object), WaitsFor.Network);
        }

        /// <summary>
        /// Joins a listing's match, or with null the one whose invitation was last accepted. It
        /// reads only who comes along and the addresses.
        /// </summary>
        public Operation BeginJoin(
            [AllowNull] string id, [AllowNull] MatchOptions options = null) =>
            BeginJoin(id, options ?? new MatchOptions(), it => true);

        /// <summary>Leaves at once, also a match that has ended.</summary>
        public void Leave()
        {
            using (var call = client.Enter()) call.Check(Native.playlog_leave_match(call.Client));
        }

        /// <summary>Reads the member of a notice or a packet, even one who has left.</summary>
        public Member GetMember(uint id)
        {
            using (var call = client.Enter())
            {
                playlog_member_info* info;
                call.Check(Native.playlog_get_member(call.Client, id, &info));
                return Native.Take(info, it => new Member(client, (playlog_member_info*)it));
            }
        }

        public void Add(Gamer gamer)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_add_to_match(call.Client, gamer.Id));
        }

        public void SetReady(Gamer gamer, bool isReady)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_set_ready(call.Client, gamer.Id, Native.Bool(isReady)));
        }

        public void ResetReady()
        {
            using (var call = client.Enter()) call.Check(Native.playlog_reset_ready(call.Client));
        }

        public void StartGame()
        {
            using (var call = client.Enter()) call.Check(Native.playlog_start_game(call.Client));
        }

        public void EndGame()
        {
            using (var call = client.Enter()) call.Check(Native.playlog_end_game(call.Client));
        }

        /// <summary>Replaces all the settings.</summary>
        public void Change(MatchOptions options)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_change_match(call.Client, options.ToNative(call)));
        }

        /// <summary>Removes a member of another machine, and all others on that machine.</summary>
        public void Eject(uint member)
        {
            using (var call = client.Enter()) call.Check(Native.playlog_eject(call.Client, member));
        }

        /// <summary>
        /// Holds a rating until the game ends. Call it during the game: by the time that a handler
        /// hears a notice to write, the game is over.
        /// </summary>
        public void Rate(uint member, Rating rating)
        {
            using (var call = client.Enter())
            {
                playlog_rating native = rating.ToNative(call);
                call.Check(Native.playlog_match_rate(call.Client, member, &native));
            }
        }

        /// <summary>Does the same for an arbitrated board, in a Ranked match.</summary>
        public void Report(uint member, Rating rating)
        {
            using (var call = client.Enter())
            {
                playlog_rating native = rating.ToNative(call);
                call.Check(Native.playlog_match_report(call.Client, member, &native));
            }
        }

        /// <summary>`opened` runs inside the callback, before any later notice is heard.</summary>
        internal Operation<T> BeginCreate<T>(MatchOptions options, Operation<T>.Reader opened)
        {
            using (var call = client.Enter())
                return call.Begun(
                    Native.playlog_begin_create_match(
                        call.Client, options.ToNative(call), Operation.Done, call.User, call.Id),
                    opened, WaitsFor.Network);
        }

        internal Operation<T> BeginJoin<T>(
            [AllowNull] string id, MatchOptions options, Operation<T>.Reader opened)
        {
            using (var call = client.Enter())
                return call.Begun(
                    Native.playlog_begin_join_match(call.Client, call.Text(id),
                        options.ToNative(call), Operation.Done, call.User, call.Id),
                    opened, WaitsFor.Network);
        }

        /// <summary>For Client.Heard, which holds the lock.</summary>
        internal bool DeferWrites() => Native.playlog_defer_writes(client.Handle) != 0;

        internal void FinishWrites()
        {
            using (var call = client.Enter()) call.Check(Native.playlog_finish_writes(call.Client));
        }

        static IReadOnlyList<Listing> ListingsOf(playlog_listings* found) =>
            Native.List(found->items, found->count, it => new Listing((playlog_listing*)it));
    }
}
