/* Matches, their members and their invitations. A machine has no row apart from its members. */
#ifndef SERVICE_RULES_MATCHES_MATCHES_H
#define SERVICE_RULES_MATCHES_MATCHES_H

#include "events/match_rules.h"
#include "service/rules/accounts/accounts.h"

enum {
    INVITATION_SECONDS = 900,
    TICKET_FAMILIES_SIZE = PROTOCOL_PARTICIPANTS_MAX * VARINT_SIZE_MAX,
};

enum invitation_status {
    INVITATION_PENDING,
    INVITATION_ACCEPTED,
    INVITATION_USED,
    INVITATION_DISMISSED,
};

/* These follow the order of the words that the argument `kind` accepts. */
enum match_kind {
    MATCH_PLAYER,
    MATCH_RANKED,
};

/* A roster lists who is in a match. */
struct match_roster {
    const struct member_event *by_ordinal[PROTOCOL_MATCH_GAMERS_MAX];
    uint32_t members; /* This and the next have a bit for each ordinal. */
    uint32_t in_private_slots;
};

/* These list a match's members, and count those on one machine. */
struct match_roster match_roster_of(const struct request_context *context, struct span match);
uint32_t count_on_machine(const struct match_roster *roster, struct span machine);

static inline struct match_slots slots_of(const struct match_event *match,
                                          const struct match_roster *roster)
{
    return (struct match_slots){match->max_gamers, match->private_slots, roster->members,
                                roster->in_private_slots};
}

/* Returns the match that the argument `session` names in the request's title, or NULL. */
const struct match_event *named_match(const struct request_context *context);

/* Returns the gamer's membership of this match, or NULL. */
const struct member_event *member_of(const struct request_context *context,
                                     const struct match_event *match, gamer_id gamer);

/* Returns the gamer's match in this title if anyone could join it, or NULL. */
const struct match_event *joinable_match_of(const struct request_context *context, gamer_id gamer);

/* These guard the argument `session`. The caller must be what the name says in that match. */
handler require_match;
handler require_member;
handler require_machine_owner;
handler require_host;

/* Guards the argument `invite`, which must name a current invitation to the caller. */
handler require_recipient;

/* Returns whether the argument `participants` names exactly the gamers on this machine. */
bool are_participants_the_machine(const struct request_context *context,
                                  const struct match_event *match, struct span machine);

/*
 * Adds the participants to a machine, for which there must be room. The caller, if added, owns it.
 */
void add_participants(struct request_context *context, const struct match_event *match,
                      struct span machine, bool private_first);

/* Records the match with its next revision. Returns false if that was its last, which ends it. */
bool revise_match(struct request_context *context, struct match_event match);

/* Removes a machine; without its host a match migrates or ends. Returns whether the match ended. */
bool drop_machine(struct request_context *context, const struct match_event *match,
                  struct span machine);

/* Removes a match with its members, ejections, invitations and tickets. */
void end_match(struct request_context *context, const struct match_event *match);

/* Takes a gamer out of their match in a title, with their machine if they own one. */
void drop_gamer(struct request_context *context, uint32_t title, gamer_id gamer);

/* These add the members of the protocol's Listing, and of the caller's Snapshot, to the result. */
void result_listing(struct request_context *context, const struct match_event *match,
                    const struct match_roster *roster);
enum wire_code result_snapshot(struct request_context *context, struct span id);

static inline bool is_expired(const struct request_context *context,
                              const struct invitation_event *invitation)
{
    return row_age(context->tables, invitation, invitation->created, context->now) >=
           INVITATION_SECONDS;
}

/* Records the invitation with this status, unless it has that already. */
void set_invitation_status(struct request_context *context,
                           const struct invitation_event *invitation,
                           enum invitation_status status);

/* Returns whether a ticket's gamers are still signed in and on its machine. It ignores leases. */
bool grant_holds(const struct tables *tables, const struct relay_ticket_event *ticket, int64_t now);

#endif
