/* Appending turns a session's events into a durable commit. */
#ifndef IO_LOG_APPEND_H
#define IO_LOG_APPEND_H

#include "events/codec.h"
#include "events/util/names.h"
#include "io/log/erasure/late_text.h"
#include "io/log/notes.h"

/* A write batch holds consecutive events that are not yet written. A zeroed one is empty. */
struct write_batch {
    uint64_t sequence;   /* Its first event has this number in the session. */
    bool has_end;        /* Its last event is the session's end. */
    bool has_appearance; /* See is_appearance. */
    bool has_text;       /* See may_have_text. */
    bool has_keyboard;   /* It opens the Guide's keyboard. */
    struct encoder events;
    /* These are new gamertags. The events name the nth as GAMER_PROVISIONAL + n. */
    struct names new_gamertags;
    struct note_changes notes;
    ARRAY(struct write_batch) earlier; /* These become commits before it, in one transaction. */
    uint64_t earlier_events;
};

/* Adds an event. Pass `gamertag` if its gamer is provisional, else NULL. False means no memory. */
bool write_batch_add(struct write_batch *batch, uint64_t sequence, const struct event *event,
                     const struct span *gamertag);

/* Lets log_transact write more than fits in one commit. False means no memory. */
bool write_batch_cut_if_large(struct write_batch *batch);

static inline uint64_t write_batch_count(const struct write_batch *batch)
{
    return batch->earlier_events + batch->events.count;
}

/* Empties the batch, and keeps its memory. */
void write_batch_clear(struct write_batch *batch);
void write_batch_free(struct write_batch *batch);

/* One session's writer keeps this between commits. Set the first three members. */
struct appender {
    struct log *log;
    struct session_id session;
    gamer_id known_gamers;     /* The session never sends a gamer up to this id as provisional. */
    struct names later_gamers; /* These are the gamers after it, as far as they have been read. */
    struct late_text_filter late_text;
};

/* Gives the commit a new salt. */
void commit_add_salt(struct commit *commit);

/* Commits the batch durably. Errors: PLAYLOG_STORAGE, PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY. */
playlog_result log_append(struct appender *appender, const struct write_batch *batch,
                          playlog_error *error);
void appender_free(struct appender *appender);

/* log_append ends with this. Call it again once a deferred commit of the batch is durable. */
void appender_read_new_gamers(struct appender *appender, const struct write_batch *batch);

/*
 * Appends commits of another log as they are, but for their positions, in one transaction. The
 * gamers that one introduces must be the next in this log too.
 */
playlog_result log_copy(struct log *log, const struct commit *commits, uint32_t count,
                        playlog_error *error);

/* Adds a row of the side table that no commit introduces, to a log that starts late. */
playlog_result log_add_gamers(struct log *log, const struct names *gamers, playlog_error *error);

/* Blanks a gamer's name and salt in the side table. Copies may linger in the file until a scrub. */
playlog_result log_erase_gamer(struct log *log, gamer_id gamer, playlog_error *error);

#endif
