/* The log of a rerun. Each event waits with the position that it had, to be read when it was then.
 */
#ifndef ENGINE_REPLAY_RERUN_LOG_H
#define ENGINE_REPLAY_RERUN_LOG_H

#include "engine/history/log_reader.h"
#include "engine/replay/steps.h"
#include "io/log/append.h"

/* An own event with this position is lost to a failed write, and goes to the tape. */
#define POSITION_LOST 0

struct rerun_log {
    const struct steps *steps;
    struct session *session;
    playlog_error *error;
    struct log *log;
    struct log_reader reader;
    struct log_cursor cursor;
    struct appender appender;
    struct write_batch write_batch;
    struct names keyframe_gamers; /* The recording's last keyframe has these. */
    ARRAY(struct step) unwritten;
    struct buffer inputs;
    bool has_ended; /* The remaining events go to the tape. */
};

/* Loads the session's starting state, and opens a log after it. Free the log in any case. */
playlog_result rerun_log_open(struct rerun_log *log, const struct steps *steps,
                              struct session *session, playlog_error *error);
void rerun_log_free(struct rerun_log *log);

/* Adds an event, with the step's position, sequence number and session. False means no memory. */
bool rerun_log_add(struct rerun_log *log, struct step step, const struct input *input);

/* Writes the events whose recorded positions go up to `through`. */
playlog_result rerun_log_write(struct rerun_log *log, uint64_t through);

/* Does the same, and folds them into the session. */
playlog_result rerun_log_fold(struct rerun_log *log, uint64_t through);

#endif
