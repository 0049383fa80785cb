/* What a session knows of its server: for each account, the latest answer to each kind of call. */
#ifndef ENGINE_SESSION_REMOTE_H
#define ENGINE_SESSION_REMOTE_H

#include "engine/session/session.h"

struct latest_answer {
    struct encoder rows;    /* In these events, a gamer is a number in session.gamertags. */
    bool has_succeeded;     /* At least one answer has succeeded. */
    uint32_t waiting;       /* So many calls have no answer yet. */
    playlog_result outcome; /* of the last answer */
    enum wire_code code;
};

struct remote {
    bool is_reachable;
    bool allows_profiles; /* Local profiles may sign in beside accounts. */
    playlog_ticks clock_error;
    playlog_sign_out_reason sign_out_reason; /* for the sign-outs of that arrival */
    struct latest_answer latest[PLAYLOG_PLAYERS_MAX][CALL_COUNT];
    bool has_kept_rows;      /* There is a `kept_rows` among the incoming rows. */
    struct encoder replaced; /* The last answer replaced these rows, if it had any. */
    uint32_t signing_in;     /* So many sign-ins have no answer yet. */
    /* From `unanswered_first` on, these are in the outbox, and their calls wait for receipts. */
    ARRAY(struct pending) unanswered;
    uint32_t unanswered_first;
    bool has_new_totals; /* A server's totals have been folded, and no rule has seen them yet. */
};

void remote_free(struct remote *remote);

static inline bool seat_is_account(const struct seat *seat)
{
    return seat && seat->kind == SEAT_ACCOUNT;
}

/* Returns whether local profiles are in use: without a service, or because the game has asked. */
static inline bool session_has_profiles(const struct session *session)
{
    return !session->remote || session->remote->allows_profiles;
}

/* Returns whether this is a local profile that the game takes for an account. */
static inline bool seat_seems_online(const struct session *session, const struct seat *seat)
{
    return session->profiles_seem_online && seat && seat->kind == SEAT_PROFILE;
}

/* Returns whether a seat's boards are the server's. Seat 0 stands for the first account, if any. */
bool seat_reads_server(const struct session *session, uint32_t seat);

/* Returns the latest answer to a kind of call. It is empty unless the seat is a signed-in account.
 */
const struct latest_answer *remote_latest(const struct session *session, uint32_t seat,
                                          enum service_call request);

/* Returns that answer's rows: for (struct decoder rows = ...; decoder_next(&rows, &row);) */
static inline struct decoder remote_rows(const struct session *session, uint32_t seat,
                                         enum service_call request)
{
    return decoder_of(buffer_span(&remote_latest(session, seat, request)->rows.bytes));
}

/* Returns the time by the server's clock, whatever this machine's says. */
static inline playlog_ticks remote_now(const struct session *session)
{
    return session->now + session->remote->clock_error;
}

/* Returns why a gamer who signs out now does so. */
static inline playlog_sign_out_reason remote_sign_out_reason(const struct session *session)
{
    const struct remote *remote = session->remote;
    return remote && session->is_arriving ? remote->sign_out_reason : PLAYLOG_REASON_PLAYER;
}

/* Returns the gamertag that a row names. No NUL follows it. */
struct span row_gamertag(const struct session *session, const struct event *row);

/* Each returns a seat or 0: the first account, the one with this gamertag, or this guest's sponsor.
 */
uint32_t remote_first_account(const struct session *session);
uint32_t remote_find_account(const struct session *session, struct span gamertag);
uint32_t remote_sponsor(const struct session *session, struct span name);

/* Returns who leaves next when this seat signs out: its guests, then the seat itself, and then 0.
 */
uint32_t next_to_sign_out(const struct session *session, uint32_t seat);

/* Returns the place in `unanswered` of the call with this sequence number, or NO_ITEM. */
uint32_t remote_find_unanswered(const struct remote *remote, uint64_t sequence);

/* Returns whether so many calls have no answer yet that another must be refused. */
bool remote_is_full(const struct session *session);

/* Returns what the gamer may do. A guest has its sponsor's privileges, less matches and purchases.
 */
playlog_privileges seat_privileges(const struct session *session, uint32_t seat);

/* Returns the `account_preferences` event that would leave an account's preferences as they are. */
struct event seat_preferences(const struct session *session, uint32_t seat);

/* Submits an input as part of an arrival. The id of its gamer, if it names one, is filled in. */
playlog_result arrival_submit(struct session *session, struct input *input);

/* The rest is for session.c and decide.c. */

static inline bool is_remote_event(const struct event *event)
{
    return event_family(event) == FAMILY_ONLINE || event_family(event) == FAMILY_ROW;
}

/* These decide such an event, and do the part of its fold that can run out of memory. */
playlog_result remote_decide(const struct session *session, struct event *event);
bool remote_prepare(struct session *session, const struct input *made);

/* Folds any accepted event, of whatever family. */
void remote_fold(struct session *session, const struct input *made);

#endif
