/*
 * One open-to-close run of a game, as a pure state machine. Inputs go in; events come out to a
 * recorder, and notices to a handler. Live play and every kind of replay drive the same machine.
 */
#ifndef ENGINE_SESSION_SESSION_H
#define ENGINE_SESSION_SESSION_H

#include "engine/session/notice.h"
#include "projections/state.h"

#include <assert.h>
#include <playlog/gamers.h>

/* An event names its gamer by id. A gamer who is new to the store has none, so the name goes too.
 */
struct input {
    struct event event;
    struct span gamertag;
};

enum seat_kind {
    SEAT_PROFILE,
    SEAT_ACCOUNT,
    SEAT_GUEST,
};

/* One sign-in. Its number is the playlog_gamer that the game holds, and is never used again. */
struct seat {
    enum seat_kind kind;
    char gamertag[PLAYLOG_GAMERTAG_SIZE]; /* as it is shown; see events/remote_names.h */
    uint32_t name_id;                     /* the gamertag's number in session.gamertags */
    gamer_id gamer; /* It is GAMER_PROVISIONAL until the store has given the name an id. */
    uint32_t player;
    bool is_signed_in;
    bool is_erased; /* The store has erased its gamer while the session ran. */
    playlog_sign_out_reason sign_out_reason;
    int32_t presence_mode;
    int32_t presence_value;
    uint32_t status;     /* It is the account's last choice of status_words in this store. */
    uint32_t sponsor;    /* A guest has the seat of the account that brought them. */
    uint32_t voice_mode; /* a playlog_voice_mode */
    struct profile profile;
};

/* An event of this session that is recorded, but not yet known to be durable or lost. */
struct pending {
    uint64_t sequence;
    enum event_type type;
    union {
        uint32_t asked_award; /* for an award: its place in session.asked_awards */
        struct {
            uint32_t entry; /* its place in session.stats */
            struct tally report;
        } stat;
        int64_t rating;                 /* for an account's rating */
        playlog_result earlier_failure; /* for a flush: a write before it has failed */
    };
};

/* It tracks an award that this session has asked for. */
struct asked_award {
    uint64_t sequence; /* It is 0 if the write failed, so that the game may ask again. */
    bool is_settled;
    playlog_ticks repeated; /* The last repeat came then or a little later, or it is 0. */
};

enum {
    STAT_REPORTS_MAX = 8
};

/* A stat's reports, oldest first. Only a failed write leaves more than one. */
struct stat_reports {
    uint32_t count;
    struct tally items[STAT_REPORTS_MAX];
};

/* It holds what this session has reported for one stat and not yet seen stored. */
struct stat_buffer {
    struct stat_reports unwritten;
    struct tally settled;  /* the stored value as the session last saw it */
    struct tally expected; /* The stored value will be this once the events in flight are folded. */
    uint32_t in_flight;
    uint32_t kinds_in_flight; /* It has a bit for the kind of each of those events. */
    bool was_reported;        /* The session has taken a report for it. */
    bool is_listed;           /* It is in session.unwritten_stats. */
    bool can_rise;            /* A threshold, `next_rise`, lies above the last value written. */
    bool can_fall;            /* A threshold, `next_fall`, lies below it. */
    struct decimal next_rise;
    struct decimal next_fall;
};

/* A stat as one of this session's events left it. A later event may take it below a threshold. */
struct settled_stat {
    uint32_t entry; /* its place in session.stats */
    struct tally value;
    struct tally earlier; /* the value before that event */
};

struct session;

/* Fills in the rest of a call's event, or refuses the call. */
typedef playlog_result decider(const struct session *session, struct input *call);

/* Takes the session's next event. If it fails, the event has not happened. */
typedef playlog_result recorder(void *context, uint64_t sequence, const struct input *made);

/* Takes each notice of a delivery, once the recorder has accepted the delivery. */
typedef void notice_handler(void *context, const struct notice *notice);

/* Set the first six members and leave the rest zero. */
struct session {
    struct session_id id;
    struct state stored;
    decider *decide;
    recorder *record;
    void *record_context;
    notice_handler *notify; /* It may be NULL. It gets `record_context` too. */

    /* The driver sets these before each input. */
    playlog_ticks now;
    uint64_t update;
    uint64_t turn;

    struct title_version library_version; /* This version of playlog began the session. */
    uint64_t sequence;                    /* of the last event */
    uint32_t today;                       /* the day of the last event */
    bool has_seasons; /* A board has seasons, in the session's rules or in stored ones. */

    /* The session keeps its own copy of the title, as another process may record another. */
    struct catalog catalog;
    struct rules rules;
    struct roster roster;

    struct names gamertags; /* It interns every name that the session has met. */
    ARRAY(struct seat) seats;
    uint32_t players[PLAYLOG_PLAYERS_MAX]; /* Each is a seat, or 0 if the place is free. */
    struct guide *guide;                   /* It is NULL only before the first event. */
    struct remote *remote;                 /* It is NULL without a service. */
    struct matches *matches;               /* It is NULL until there is a match or an invitation. */
    struct voice_state *voice;             /* It is NULL until the game makes a call about voice. */

    bool is_arriving;        /* An `arrival` has been recorded, and its delivery has not. */
    struct encoder incoming; /* the rows of the next answer, from a server or a LAN */

    uint64_t bundle_call; /* The call with this sequence number waits for its bundle, unless 0. */
    bool has_erased_seat; /* The driver has yet to sign out a gamer who has been erased. */
    bool is_auto_signing_in;
    bool has_crashed; /* The game has said so. */
    bool is_xna_port;
    bool profiles_seem_online; /* The game is told that they are, and is refused nothing for it. */
    bool is_making_report;     /* A bug report has been asked for, and has no outcome yet. */
    bool simulates_trial;
    bool simulated_trial_before; /* This value holds until the update after `trial_changed_in`. */
    uint64_t trial_changed_in;

    ARRAY(struct pending) pending; /* in sequence order; those before `pending_first` are done */
    uint32_t pending_first;
    playlog_result unflushed_failure; /* The next flush reports this. */
    uint64_t flushed_through;         /* the sequence number of the last flush */
    uint64_t failed_through;          /* the last sequence number that could not be written */
    bool has_unflushed;               /* More than deliveries has been recorded since that flush. */
    bool is_failing;                  /* The game has been told, and no write has worked since. */
    bool has_lost_unlocks;            /* Rule awards were lost, and are due once a write works. */
    bool has_stale_stats; /* Stored stats have changed since each `expected` was worked out. */

    struct keyed_index asked_award_keys; /* by name_id and key */
    ARRAY(struct asked_award) asked_awards;
    struct keyed_index stat_names; /* by name_id and the stat's name */
    ARRAY(struct stat_buffer) stats;
    ARRAY(uint32_t) unwritten_stats;
    ARRAY(struct settled_stat) settled_stats; /* Their rules are checked at the next delivery. */
    struct names refusals;                    /* Recent refusals are kept, to tell repeats. */
    struct encoder scratch;

    ARRAY(struct notice) notices;
    struct names awarded_keys;
    struct names report_names;
    bool has_folded_facts; /* The session has folded facts since the last delivery. */
};

void session_free(struct session *session);

struct submit_result {
    playlog_result result;
    uint64_t awaits; /* The call completes with this sequence number; 0 if it is complete. */
};

/* Decides an input. Unless it is a repeat, records and folds it, and all that follows from it. */
struct submit_result session_submit(struct session *session, struct input *input);

/* Folds the next event of the log into stored state, and completes the call that waited for it. */
playlog_result session_fold_stored(struct session *session, const struct event *event,
                                   struct origin origin);

/* Returns whether the event only informs the making of bundles, and changes nothing at all. */
static inline bool is_bundle_note(const struct event *event)
{
    return event->type == EVENT_data_tape || event->type == EVENT_named_gamer;
}

/* Returns whether a delivery is due. */
static inline bool session_has_delivery(const struct session *session)
{
    return session->has_folded_facts || session->notices.count > 0;
}

/* Returns whether a timer can run out: for unwritten stats, or for the end of a day. */
static inline bool session_has_timers(const struct session *session)
{
    return session->unwritten_stats.count > 0 || session->has_seasons;
}

/* If a delivery is due, submits it, which passes the notices to `notify`. */
playlog_result session_deliver(struct session *session);

/* Adds a notice. Folds cannot fail, so room for it was made before the event was recorded. */
static inline void session_notify(struct session *session, struct notice notice)
{
    assert(session->notices.count < session->notices.capacity);
    array_push(&session->notices, notice);
}

/* Counts the events that are pending. */
static inline uint32_t session_in_flight(const struct session *session)
{
    return session->pending.count - session->pending_first;
}

/* Returns the seat with this number, or NULL if the number was never given out. */
static inline const struct seat *session_seat(const struct session *session, uint32_t seat)
{
    return seat > 0 && seat <= session->seats.count ? &session->seats.items[seat - 1] : NULL;
}

/* Returns the name that the store knows a seat's gamer by. It is empty for NULL. */
static inline struct span seat_name(const struct session *session, const struct seat *seat)
{
    return names_get(&session->gamertags, seat ? seat->name_id : 0);
}

/* Returns how a seat's gamer looks. */
static inline struct avatar seat_avatar(const struct seat *seat)
{
    return avatar_shown(&seat->profile.avatar, seat->profile.portrait, span_of(seat->gamertag));
}

/* Returns the seat of whoever is signed in under this name, or 0. */
uint32_t session_find_seat(const struct session *session, struct span gamertag);

/* Returns the stored id of a name, or GAMER_PROVISIONAL, under which the store holds nothing. */
gamer_id session_gamer(const struct session *session, struct span gamertag);

/*
 * These return a name's number in session.gamertags, or 0; the second adds it if need be. Another
 * process may have stored a profile's name in another case, and both spellings have one number.
 */
uint32_t session_find_name(const struct session *session, struct span gamertag);
uint32_t session_intern_name(struct session *session, struct span gamertag);

/* If a board of these rules has seasons, makes each new day a timer input from now on. */
void session_note_seasons(struct session *session, const struct rules *rules);

/*
 * Returns whether this version of playlog, or a later one, began the session. NULL is any version.
 * A recording replays only by the rules that it was made with, so a changed rule asks this.
 */
bool session_is_since(const struct session *session, const char *version);

/* Returns whether a stat or a server's board may have this key. 0.1.0 took only identifiers. */
static inline bool session_allows_key(const struct session *session, struct span key)
{
    return is_identifier(key) || (is_valid_key(key) && session_is_since(session, "0.2.0"));
}

/* Returns whether the game counts as a trial. As in XNA, it does until its first update. */
bool session_is_trial(const struct session *session);

/* Appends an input in a form that stands alone. The second reads one, and moves `offset` past it.
 */
void put_input(struct buffer *inputs, const struct input *input);
struct input input_next(const struct buffer *inputs, size_t *offset);

#endif
