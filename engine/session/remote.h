/* What a session knows of its server: the latest answer to each kind of call, for each account. */
#ifndef ENGINE_SESSION_REMOTE_H
#define ENGINE_SESSION_REMOTE_H

#include "engine/session/session.h"

enum {
    REMOTE_CALLS_MAX = 256
};

struct latest {
    struct encoder rows;    /* In these, a gamer is a number in session.gamertags. */
    bool has_come;          /* An answer has succeeded. */
    uint32_t waiting;       /* calls that have no answer yet */
    playlog_result outcome; /* of the last answer */
    enum wire_code code;
};

struct remote {
    bool is_reachable;
    bool is_arriving; /* between an arrival and its delivery */
    playlog_ticks clock_error;
    struct latest latest[PLAYLOG_PLAYERS_MAX][CALL_COUNT];
    struct encoder incoming;      /* the rows of the next answer */
    bool has_kept_rows;           /* among them */
    struct encoder replaced;      /* by the last answer; empty unless that had rows */
    uint32_t signing_in;          /* calls that have no answer yet */
    ARRAY(struct pending) posted; /* durable in the outbox, and waiting for their receipts */
};

void remote_free(struct remote *remote);

static inline bool seat_is_account(const struct seat *seat)
{
    return seat && seat->kind == SEAT_ACCOUNT;
}

/* Empty unless the seat is an account that is signed in. */
const struct latest *remote_latest(const struct session *session, uint32_t seat,
                                   enum service_call request);

/* for (struct decoder rows = remote_rows(...); decoder_next(&rows, &row);) */
static inline struct decoder remote_rows(const struct session *session, uint32_t seat,
                                         enum service_call request)
{
    return decoder_of(buffer_span(&remote_latest(session, seat, request)->rows.bytes));
}

/* The time to compare with those that the server gives, whatever this machine's clock says. */
static inline playlog_ticks remote_now(const struct session *session)
{
    return session->now + session->remote->clock_error;
}

/* The gamertag that a row names. It has no NUL after it. */
struct span row_gamertag(const struct session *session, const struct event *row);

/* The seat of the lowest player who is an account, or 0. */
uint32_t remote_first_account(const struct session *session);

/* The seat of the account with this gamertag, in any case of letters, or 0. */
uint32_t remote_find_account(const struct session *session, struct span gamertag);

/* The seat of the account whose guest has this name, or 0. */
uint32_t remote_sponsor(const struct session *session, struct span name);

/* Who leaves next when this seat signs out: its guests, and then itself. 0 once it has. */
uint32_t next_to_sign_out(const struct session *session, uint32_t seat);

/* The same for everyone, in every session and any case of letters. Never 0. */
static inline uint32_t portrait_of_name(struct span gamertag)
{
    uint32_t portrait = 0;
    for (size_t i = 0; i < gamertag.size; i++)
        portrait = hash_number((uint64_t)portrait << 8 | (uint8_t)ascii_lower(gamertag.data[i]));
    return portrait ? portrait : 1;
}

/* Whether so many calls have no answer yet that another must wait. */
bool remote_is_full(const struct session *session);

playlog_privileges seat_privileges(const struct session *session, uint32_t seat);

/* The event that would leave an account's preferences as they are. */
struct event seat_preferences(const struct session *session, uint32_t seat);

/* For session.c and decide.c. */

static inline bool is_remote_event(const struct event *event)
{
    return event_family(event) == FAMILY_ONLINE || event_family(event) == FAMILY_ROW ||
           event->type == EVENT_match_signal;
}

playlog_result remote_decide(const struct session *session, struct event *event);

/* Does all of the fold that can fail. False if memory ran out. */
bool remote_prepare(struct session *session, const struct input *made);

/* Sees every accepted event. */
void remote_fold(struct session *session, const struct event *event);

#endif
