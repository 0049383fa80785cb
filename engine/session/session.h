/*
 * One open-to-close run of a game, as a pure machine: inputs go in, events come out to a recorder,
 * and notices pile up for the dispatcher. Live play and replay drive the same machine.
 */
#ifndef ENGINE_SESSION_SESSION_H
#define ENGINE_SESSION_SESSION_H

#include "projections/state.h"

#include <playlog/gamers.h>

/* Events name a gamer by id, which a new name lacks. So a session goes by the name beside it. */
struct input {
    struct event event;
    struct span gamertag; /* of the event's gamer, if it has one */
};

enum seat_kind {
    SEAT_PROFILE,
    SEAT_ACCOUNT,
    SEAT_GUEST,
};

struct seat {
    enum seat_kind kind;
    char gamertag[PLAYLOG_GAMERTAG_SIZE]; /* as it is shown; see events/remote_names.h */
    uint32_t name_id;                     /* the gamertag's number in session.gamertags */
    gamer_id gamer; /* its stored id once that is known; else GAMER_PROVISIONAL */
    uint32_t player;
    bool is_signed_in;
    int32_t presence_mode;
    int32_t presence_value;
    uint32_t status; /* an account's, in status_words, as it was last chosen in this store */
    struct profile profile;
};

enum notice_kind {
    NOTICE_SIGNED_IN,
    NOTICE_SIGNED_OUT,
    NOTICE_AWARDED,
    NOTICE_PROBLEM,
    NOTICE_COMPLETION,
    NOTICE_ANSWER,     /* The Guide's dialog has closed. The outcome's value sums up the answer. */
    NOTICE_SOCIAL,     /* The outcome's value is the call that reads the list which has changed. */
    NOTICE_CONNECTION, /* The subject is 1 if the server can be reached. */
    NOTICE_MATCH,      /* See engine/session/match/match.h. */
};

/* Something that the game is to be told at the next delivery. */
struct notice {
    enum notice_kind kind;
    /*
     * A seat; the type of event that a problem came of; the sequence number that completed; or for
     * an award its gamer, above the 32 bits of its key's number in session.awarded_keys.
     */
    uint64_t subject;
    struct outcome outcome; /* The value of an award's is its source. */
};

/* An event of this session whose fate the log has yet to tell. */
struct pending {
    uint64_t sequence;
    enum event_type type;
    uint32_t entry; /* in session.asked_awards or session.stats */
    struct tally report;
    playlog_result earlier_failure; /* for a flush: of a write that it should have made durable */
};

/* What became of an award that this session has asked for. */
struct asked_award {
    uint64_t sequence; /* 0 if its write failed, so that it may be asked for again */
    bool is_settled;
};

/* What this session has reported for one stat and not yet seen stored. */
struct stat_buffer {
    struct tally unwritten;
    struct tally settled;  /* the stored value as the session last saw it */
    struct tally expected; /* the stored value once the events in flight are in */
    uint32_t in_flight;
    playlog_stat_kind first_kind; /* of those events */
    bool depends_on_order;        /* Those events set the stat, or are of several kinds. */
    bool is_listed;               /* in session.unwritten_stats */
    bool can_rise; /* There is a threshold above the last value written: `next_rise`. */
    bool can_fall;
    int64_t next_rise;
    int64_t next_fall;
};

/* A stat as one of this session's events left it. A later one may take it back below a threshold.
 */
struct settled_stat {
    uint32_t entry; /* in session.stats */
    struct tally value;
    struct tally earlier;
};

struct session;

/* Fills in the rest of a call's event, or refuses it. */
typedef playlog_result decider(const struct session *session, struct input *call);

/* Takes the session's next event. If it fails, the event has not happened. */
typedef playlog_result recorder(void *context, uint64_t sequence, const struct input *made);

/* Set the first five members and leave the rest zero. */
struct session {
    struct session_id id;
    struct state stored;
    decider *decide;
    recorder *record;
    void *record_context;

    /* The driver sets these before each input. */
    playlog_ticks now;
    uint64_t update;
    uint64_t turn;

    uint64_t sequence; /* of the last event */
    uint32_t today;    /* the day of the last event */
    bool has_seasons;  /* in its own rules, or in any that it has seen stored */

    /* The title as this session has it. Another process may record another version meanwhile. */
    struct catalog catalog;
    struct rules rules;
    struct roster roster;

    struct names gamertags;
    ARRAY(struct seat) seats;
    uint32_t players[PLAYLOG_PLAYERS_MAX]; /* seats; 0 is free */
    struct guide *guide;                   /* NULL only before the first event */

    struct remote *remote;   /* NULL without a service */
    struct matches *matches; /* NULL until there is a match or an invitation */

    bool simulates_trial;
    bool simulated_trial_before; /* until the update after `trial_changed_in` */
    uint64_t trial_changed_in;

    ARRAY(struct pending) pending; /* in sequence order; those before `pending_first` are done */
    uint32_t pending_first;
    playlog_result unflushed_failure; /* for the next flush to report */
    uint64_t flushed_through;         /* the sequence number of the last flush */
    uint64_t failed_through;          /* the last sequence number that could not be written */
    bool has_unflushed;               /* More than deliveries has been recorded since. */
    bool is_failing;                  /* The game has been told, and no write has worked since. */
    bool has_lost_unlocks;            /* They are made again once a write has worked. */
    bool has_stale_stats; /* Stored stats have changed since each `expected` was worked out. */

    struct keyed_index asked_award_keys; /* by person */
    ARRAY(struct asked_award) asked_awards;
    struct keyed_index stat_names; /* by person */
    ARRAY(struct stat_buffer) stats;
    ARRAY(uint32_t) unwritten_stats;
    ARRAY(struct settled_stat) settled_stats; /* whose rules are checked at the delivery */
    struct names refusals;                    /* recent ones, encoded */
    struct encoder scratch;

    ARRAY(struct notice) notices;
    struct names awarded_keys;
    bool has_folded_facts; /* since the last delivery */
};

void session_free(struct session *session);

struct submit_result {
    playlog_result result;
    uint64_t awaits; /* The call completes with this sequence number; 0 if it is complete. */
};

/* Decides an input, and unless it is a repeat, records and folds it and all that follows from it.
 */
struct submit_result session_submit(struct session *session, struct input *input);

/* Folds the next event of the log. */
playlog_result session_fold_stored(struct session *session, const struct event *event,
                                   struct origin origin);

/* Whether a `delivery` should be submitted. The notices are then the driver's to take and clear. */
static inline bool session_has_delivery(const struct session *session)
{
    return session->has_folded_facts || session->notices.count > 0;
}

static inline uint32_t session_in_flight(const struct session *session)
{
    return session->pending.count - session->pending_first;
}

/* NULL for a number that was never given out. */
static inline const struct seat *session_seat(const struct session *session, uint32_t seat)
{
    return seat > 0 && seat <= session->seats.count ? &session->seats.items[seat - 1] : NULL;
}

/* The seat of whoever is signed in under exactly this name, or 0. */
uint32_t session_find_seat(const struct session *session, struct span gamertag);

/* The stored id of a name, or GAMER_PROVISIONAL, under which stored state holds nothing. */
gamer_id session_gamer(const struct session *session, struct span gamertag);

/* If a board has seasons, each new day is a timer input from now on. */
void session_note_seasons(struct session *session, const struct rules *rules);

bool session_is_trial(const struct session *session);

#endif
