/* Making a bug report of a session: its bundle, a summary of how it ended, and its upload. */
#ifndef ENGINE_REPLAY_REPORT_H
#define ENGINE_REPLAY_REPORT_H

#include "events/protocol.h"
#include "events/remote_names.h"
#include "io/log/files/data_tape.h"

#include <playlog/reports.h>

struct report_name {
    char text[PROTOCOL_IDENTIFIER_SIZE_MAX + 1];
};

/* Returns the name for the files of a report that is made at this time. */
struct report_name report_name_of(playlog_ticks now, const struct session_id *session);

/* It borrows nothing but the log and the tape, so that a thread can take it. */
struct report_request {
    struct log *log;
    struct session_id session;
    uint64_t position; /* The game had folded so far. A later erasure cancels the report. */

    /* These are zero unless the session runs in this process. */
    uint64_t base;    /* It started from this position. */
    uint64_t through; /* The report ends with this event, at which the player consented. */
    struct data_tape *data_tape;

    struct report_name name;
    struct remote_name account; /* If it is empty, the report is not to be sent. */
    char description[PLAYLOG_DESCRIPTION_MAX + 1];
};

/*
 * Writes the report's files, and queues its upload. Blocks. `error` says why the report failed, or
 * was only saved although it has an account, and is otherwise PLAYLOG_OK.
 */
playlog_report_state report_make(const struct report_request *request, playlog_error *error);

#endif
