/* What a game and playlogd must both know to sync an account's facts. */
#ifndef EVENTS_SYNC_H
#define EVENTS_SYNC_H

#include "events/commit.h"
#include "events/vocabulary.h"

enum {
    ACCOUNT_STATS_MAX = 4096, /* A server keeps this many stats of one account. */
    AWARD_BY_RULE = 1,        /* An offered award has this mode if the game's rule gave it. */
};

/* The image and the server's log store these numbers. */
enum outbox_kind {
    OUTBOX_RATING,
    OUTBOX_AWARD,
    OUTBOX_REPORT, /* It is one machine's result of a Ranked game. */
    OUTBOX_STAT,   /* With no name it is a mark, which only moves the server's cursor. */
};

/* On the wire, a fact has its key in the member that its kind names. */
extern const struct vocabulary fact_key_words;

/* What a server did with a fact. Whatever it was, the fact need not be sent again. */
enum sync_status {
    SYNC_OK,
    SYNC_WAITING, /* It counts once its key is provisioned. */
    SYNC_LATE,    /* Its season has closed, so it stays in the history and does not rank. */
    SYNC_OUT_OF_RANGE,
    SYNC_OVERFLOW,
    SYNC_FORBIDDEN,
    SYNC_NOT_FOUND,
    SYNC_LIMIT_EXCEEDED,
    SYNC_MALFORMED,
};

extern const struct vocabulary sync_status_words;

/*
 * Returns the session under which a local profile's facts go to an account. A server takes each
 * session's facts only in rising order, and has perhaps had the account's own from that session.
 * The id begins as the original does, and its end says that the facts were brought.
 */
struct session_id brought_session(struct session_id original, uint8_t mark);
bool is_brought_session(const struct session_id *session);

/* Returns whether two times or offsets differ by no more than a request's delay might. */
bool times_agree(playlog_ticks a, playlog_ticks b);

/* One comparison of a machine's clock with its server's. It is zero if there has been none. */
struct clock_check {
    playlog_ticks server_time;
    playlog_ticks offset; /* Adding this to the machine's time gave the server's. */
};

/* Compares the clocks. A difference as small as a request's delay is taken for no change. */
struct clock_check clock_check_after(struct clock_check previous, playlog_ticks machine_time,
                                     playlog_ticks server_time);

/* Dates, in order, the facts that a machine recorded between two checks. Start `latest` at 0. */
struct dating {
    struct clock_check before;
    struct clock_check after;
    playlog_ticks latest;
};

/* Returns false if no fact from between the checks can have had this time by a working clock. */
bool dating_is_possible(const struct dating *dating, playlog_ticks machine_time);

/*
 * Returns when, by the server's clock, the next fact was earned. For a fact with an impossible
 * time, pass that of the next one that has a possible time, if any, or all after it would be dated
 * now.
 */
playlog_ticks dating_next(struct dating *dating, playlog_ticks machine_time);

#endif
