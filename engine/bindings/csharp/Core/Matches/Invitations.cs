// Invitations to online matches.
using System.Collections.Generic;

namespace Playlog
{
    public sealed unsafe partial class Matches
    {
        /// <summary>Invites someone to the match that the gamer is in.</summary>
        public Operation BeginInvite(Gamer gamer, string gamertag)
        {
            using (var call = client.Enter())
                return call.Begun(Native.playlog_begin_invite(call.Client, gamer.Id,
                    call.Text(gamertag), Operation.Done, call.User, call.Id));
        }

        /// <summary>Invites each member of the gamer's party who is not in the match.</summary>
        public void InviteParty(Gamer gamer)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_invite_party(call.Client, gamer.Id));
        }

        /// <summary>Asks a friend's match for an invitation, and accepts it.</summary>
        public Operation BeginAskToJoin(Gamer gamer, string gamertag)
        {
            using (var call = client.Enter())
                return call.Begun(Native.playlog_begin_ask_to_join(call.Client, gamer.Id,
                    call.Text(gamertag), Operation.Done, call.User, call.Id));
        }

        /// <summary>An account's invitations as the server last listed them.</summary>
        public IReadOnlyList<Invitation> GetInvitations(Gamer gamer)
        {
            using (var call = client.Enter())
            {
                playlog_invitations* list;
                call.Check(Native.playlog_get_invitations(call.Client, gamer.Id, &list));
                return Native.Take(list, it => InvitationsOf((playlog_invitations*)it));
            }
        }

        /// <summary>Accepting raises NoticeKind.InviteAccepted, as it does in the Guide.</summary>
        public Operation BeginAnswer(Gamer gamer, Invitation invitation, bool accepts)
        {
            using (var call = client.Enter())
                return call.Begun(Native.playlog_begin_answer_invitation(
                    call.Client, gamer.Id, call.Text(invitation.Id), Native.Bool(accepts),
                    Operation.Done, call.User, call.Id));
        }

        static IReadOnlyList<Invitation> InvitationsOf(playlog_invitations* list) =>
            Native.List(list->items, list->count, it => new Invitation((playlog_invitation*)it));
    }
}
