/* Matches, their members and their invitations. A machine is no row of its own: it is its members.
 */
#ifndef SERVICE_RULES_MATCHES_MATCHES_H
#define SERVICE_RULES_MATCHES_MATCHES_H

#include "service/rules/accounts/accounts.h"

enum {
    MATCH_GAMERS_MAX = 31,
    INVITATION_SECONDS = 900,
    TICKET_FAMILIES_SIZE = PARTICIPANTS_MAX * VARINT_SIZE_MAX,
};

enum invitation_status {
    INVITATION_PENDING,
    INVITATION_ACCEPTED,
    INVITATION_USED,
    INVITATION_DISMISSED,
};

enum match_kind {
    MATCH_PLAYER,
    MATCH_RANKED,
};

extern const struct vocabulary match_kind_words;

/* Who is in a match. */
struct roll {
    const struct member_event *by_ordinal[MATCH_GAMERS_MAX];
    uint32_t public_count;
    uint32_t private_count;
};

struct roll roll_of(const struct call *call, struct span match);
uint32_t count_on_machine(const struct roll *roll, struct span machine);

static inline uint32_t open_public_slots(const struct match_event *match, const struct roll *roll)
{
    return match->max_gamers - match->private_slots - roll->public_count;
}

static inline uint32_t open_private_slots(const struct match_event *match, const struct roll *roll)
{
    return match->private_slots - roll->private_count;
}

static inline bool admits_joiners(const struct match_event *match)
{
    return !match->is_playing || (!match->is_ranked && match->joins_in_progress);
}

/* That of the argument `session`, in the call's title. NULL if there is none. */
const struct match_event *named_match(const struct call *call);

/* The gamer's place in this match; NULL if they have none. */
const struct member_event *member_of(const struct call *call, const struct match_event *match,
                                     gamer_id gamer);

/* The match of this title that the gamer is in, if anyone could join it. */
const struct match_event *joinable_match_of(const struct call *call, gamer_id gamer);

/* To admit a call on the named match. Each makes the checks of those before it. */
handler admit_to_match;
handler admit_member;
handler admit_owner;

bool are_participants_the_machine(const struct call *call, const struct match_event *match,
                                  struct span machine);

/* Seats the participants on a machine, for which there is room. One of them may own it. */
void seat_participants(struct call *call, const struct match_event *match, struct span machine,
                       bool private_first);

/* Records the match with its next revision. False if that has ended it. */
bool revise_match(struct call *call, struct match_event match);

/* Takes a machine out, and passes the match on or ends it if that was the host. True if it ended.
 */
bool drop_machine(struct call *call, const struct match_event *match, struct span machine);

void end_match(struct call *call, const struct match_event *match);

/* Takes a gamer out of their match in a title, with their machine if they own one. */
void drop_gamer(struct call *call, uint32_t title, gamer_id gamer);

/* The members of a Listing, and of the caller's Snapshot of the match with this id. */
void result_listing(struct call *call, const struct match_event *match, const struct roll *roll);
enum wire_code result_snapshot(struct call *call, struct span id);

static inline bool is_expired(const struct call *call, const struct invitation_event *invitation)
{
    return call->now - invitation->created >= INVITATION_SECONDS;
}

void set_invitation_status(struct call *call, const struct invitation_event *invitation,
                           enum invitation_status status);

/* Whether what a ticket was issued for still holds. Leases are the desk's to watch. */
bool grant_holds(const struct tables *tables, const struct relay_ticket_event *ticket, int64_t now);

#endif
