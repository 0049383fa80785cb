// Creating, finding and joining sessions.
using System;
using System.Collections.Generic;
using Microsoft.Xna.Framework.GamerServices;
using Playlog;
using Playlog.Xna;

namespace Microsoft.Xna.Framework.Net
{
    public sealed unsafe partial class NetworkSession
    {
        // By NetworkSessionType.
        static readonly MatchKind[] kinds =
        {
            MatchKind.Local, MatchKind.SystemLink, MatchKind.Player, MatchKind.Ranked,
            MatchKind.LocalWithLeaderboards,
        };

        static EventHandler<InviteAcceptedEventArgs> inviteAccepted;
        static InviteAcceptedEventArgs unheardInvitation;

        /// <summary>It comes in the dispatcher's update, or else to the first handler.</summary>
        public static event EventHandler<InviteAcceptedEventArgs> InviteAccepted
        {
            add
            {
                inviteAccepted += value;
                TellOfInvitation();
            }
            remove { inviteAccepted -= value; }
        }

        public static NetworkSession Create(
            NetworkSessionType sessionType, int maxLocalGamers, int maxGamers) =>
            Create(sessionType, maxLocalGamers, maxGamers, 0, null);

        public static NetworkSession Create(NetworkSessionType sessionType, int maxLocalGamers,
            int maxGamers, int privateGamerSlots, NetworkSessionProperties sessionProperties) =>
            EndCreate(BeginCreate(sessionType, maxLocalGamers, maxGamers, privateGamerSlots,
                sessionProperties, null, null));

        public static NetworkSession Create(NetworkSessionType sessionType,
            IEnumerable<SignedInGamer> localGamers, int maxGamers, int privateGamerSlots,
            NetworkSessionProperties sessionProperties) =>
            EndCreate(BeginCreate(sessionType, localGamers, maxGamers, privateGamerSlots,
                sessionProperties, null, null));

        public static IAsyncResult BeginCreate(NetworkSessionType sessionType, int maxLocalGamers,
            int maxGamers, AsyncCallback callback, object asyncState) =>
            BeginCreate(sessionType, maxLocalGamers, maxGamers, 0, null, callback, asyncState);

        public static IAsyncResult BeginCreate(NetworkSessionType sessionType, int maxLocalGamers,
            int maxGamers, int privateGamerSlots, NetworkSessionProperties sessionProperties,
            AsyncCallback callback, object asyncState) =>
            BeginCreate(Bring(OptionsOf(sessionType, sessionProperties), maxLocalGamers),
                maxGamers, privateGamerSlots, callback, asyncState);

        public static IAsyncResult BeginCreate(NetworkSessionType sessionType,
            IEnumerable<SignedInGamer> localGamers, int maxGamers, int privateGamerSlots,
            NetworkSessionProperties sessionProperties, AsyncCallback callback,
                object asyncState) =>
            BeginCreate(Bring(OptionsOf(sessionType, sessionProperties), localGamers),
                maxGamers, privateGamerSlots, callback, asyncState);

        public static NetworkSession EndCreate(IAsyncResult result) =>
            AsyncCall<NetworkSession>.End(nameof(Create), result);

        public static AvailableNetworkSessionCollection Find(NetworkSessionType sessionType,
            int maxLocalGamers, NetworkSessionProperties searchProperties) =>
            EndFind(BeginFind(sessionType, maxLocalGamers, searchProperties, null, null));

        public static AvailableNetworkSessionCollection Find(NetworkSessionType sessionType,
            IEnumerable<SignedInGamer> localGamers, NetworkSessionProperties searchProperties) =>
            EndFind(BeginFind(sessionType, localGamers, searchProperties, null, null));

        public static IAsyncResult BeginFind(NetworkSessionType sessionType, int maxLocalGamers,
            NetworkSessionProperties searchProperties, AsyncCallback callback, object asyncState) =>
            BeginFind(Bring(OptionsOf(sessionType, searchProperties), maxLocalGamers),
                callback, asyncState);

        public static IAsyncResult BeginFind(NetworkSessionType sessionType,
            IEnumerable<SignedInGamer> localGamers, NetworkSessionProperties searchProperties,
            AsyncCallback callback, object asyncState) =>
            BeginFind(Bring(OptionsOf(sessionType, searchProperties), localGamers),
                callback, asyncState);

        public static AvailableNetworkSessionCollection EndFind(IAsyncResult result) =>
            AsyncCall<AvailableNetworkSessionCollection>.End(nameof(Find), result);

        public static NetworkSession Join(AvailableNetworkSession availableSession) =>
            EndJoin(BeginJoin(availableSession, null, null));

        public static IAsyncResult BeginJoin(
            AvailableNetworkSession availableSession, AsyncCallback callback, object asyncState)
        {
            var search = Errors.NotNull(availableSession, nameof(availableSession)).Search;
            Errors.CheckNotDisposed(search, search.IsDisposed);
            return BeginJoin(
                nameof(Join), availableSession.Listing.Id, search.Options, callback, asyncState);
        }

        public static NetworkSession EndJoin(IAsyncResult result) => EndJoin(nameof(Join), result);

        public static NetworkSession JoinInvited(int maxLocalGamers) =>
            EndJoinInvited(BeginJoinInvited(maxLocalGamers, null, null));

        public static NetworkSession JoinInvited(IEnumerable<SignedInGamer> localGamers) =>
            EndJoinInvited(BeginJoinInvited(localGamers, null, null));

        public static IAsyncResult BeginJoinInvited(
            int maxLocalGamers, AsyncCallback callback, object asyncState) =>
            BeginJoin(nameof(JoinInvited), null, Bring(new MatchOptions(), maxLocalGamers),
                callback, asyncState);

        public static IAsyncResult BeginJoinInvited(
            IEnumerable<SignedInGamer> localGamers, AsyncCallback callback, object asyncState) =>
            BeginJoin(nameof(JoinInvited), null, Bring(new MatchOptions(), localGamers),
                callback, asyncState);

        public static NetworkSession EndJoinInvited(IAsyncResult result) =>
            EndJoin(nameof(JoinInvited), result);

        internal static void OnInviteAccepted(Notice notice)
        {
            unheardInvitation = new InviteAcceptedEventArgs(
                SignedInGamer.Of(notice.Gamer), notice.IsCurrentMatch);
            TellOfInvitation();
        }

        static void TellOfInvitation()
        {
            InviteAcceptedEventArgs invitation = unheardInvitation;
            if (invitation == null || inviteAccepted == null) return;
            unheardInvitation = null;
            if (!invitation.Gamer.IsDisposed) inviteAccepted(null, invitation);
        }

        static MatchOptions OptionsOf(
            NetworkSessionType sessionType, NetworkSessionProperties properties)
        {
            if ((uint)sessionType >= kinds.Length)
                throw new ArgumentOutOfRangeException(nameof(sessionType));
            var options = new MatchOptions(kinds[(int)sessionType]);
            properties?.ToArray().CopyTo(options.Properties, 0);
            return options;
        }

        static MatchOptions Bring(MatchOptions options, int maxLocalGamers)
        {
            options.MaxLocalGamers = maxLocalGamers;
            return options;
        }

        static MatchOptions Bring(MatchOptions options, IEnumerable<SignedInGamer> localGamers)
        {
            foreach (SignedInGamer gamer in Errors.NotNull(localGamers, nameof(localGamers)))
            {
                if (gamer == null)
                    throw new ArgumentException("The list has a null.", nameof(localGamers));
                options.Gamers.Add(gamer.Plain);
            }
            if (options.Gamers.Count > 0) return options;
            throw new ArgumentException("The list is empty.", nameof(localGamers));
        }

        static IAsyncResult BeginCreate(MatchOptions options, int maxGamers, int privateGamerSlots,
            AsyncCallback callback, object state)
        {
            options.MaxGamers = maxGamers;
            options.PrivateSlots = privateGamerSlots;
            // The porting switch may open a local match in place of the kind that was asked for.
            var open = Services.Client.Matches.BeginCreate(
                options, it => new NetworkSession(options.Kind));
            return new AsyncCall<NetworkSession>(nameof(Create), open, open.Wait, callback, state);
        }

        static IAsyncResult BeginFind(MatchOptions options, AsyncCallback callback, object state)
        {
            var find = Services.Client.Matches.BeginFind(options);
            return new AsyncCall<AvailableNetworkSessionCollection>(nameof(Find), find,
                () => new AvailableNetworkSessionCollection(options, find.Wait()), callback, state);
        }

        static IAsyncResult BeginJoin(
            string name, string id, MatchOptions options, AsyncCallback callback, object state)
        {
            var join = Services.Client.Matches.BeginJoin(
                id, options, it => new NetworkSession(OpenMatch.Kind));
            return new AsyncCall<NetworkSession>(name, join, join.Wait, callback, state);
        }

        static NetworkSession EndJoin(string name, IAsyncResult result)
        {
            try
            {
                return AsyncCall<NetworkSession>.End(name, result);
            }
            catch (Exception error) when (JoinErrorOf(error) != null)
            {
                throw new NetworkSessionJoinException(error.Message, error.InnerException)
                {
                    JoinError = JoinErrorOf(error).GetValueOrDefault(),
                };
            }
        }

        static NetworkSessionJoinError? JoinErrorOf(Exception error)
        {
            switch (Errors.ResultOf(error))
            {
                case Result.NotFound: return NetworkSessionJoinError.SessionNotFound;
                case Result.MatchNotJoinable: return NetworkSessionJoinError.SessionNotJoinable;
                case Result.MatchFull: return NetworkSessionJoinError.SessionFull;
                default: return null;
            }
        }
    }
}
