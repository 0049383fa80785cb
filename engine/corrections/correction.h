/*
 * A session that corrects a store. It appends its events straight to the log, on the caller's
 * thread. They are all inputs that need no decision, so the session replays like a game's.
 */
#ifndef ENGINE_CORRECTIONS_CORRECTION_H
#define ENGINE_CORRECTIONS_CORRECTION_H

#include "engine/history/history.h"
#include "io/log/append.h"
#include "io/log/files/tape.h"

struct correction {
    struct history history;
    struct state state; /* the log's, as of the start or the latest commit */
    playlog_error *error;
    struct appender appender;
    struct write_batch unwritten;
    uint64_t sequence; /* of the latest event */
    bool can_write;    /* True from the session's start until a commit fails. */
    struct tape tape;  /* Its lock tells other processes that the session is running. */
};

/* Loads the state and starts the session. Call correction_end even if this fails. */
playlog_result correction_begin(struct correction *correction, struct history history,
                                const char *game_version, playlog_error *error);

/* Adds an event to the next commit. `new_name` is NULL unless its gamer is GAMER_PROVISIONAL. */
playlog_result correction_add(struct correction *correction, struct event event,
                              const struct span *new_name);

/* Makes the added events durable, and brings the state up to the end of the log. */
playlog_result correction_commit(struct correction *correction);

/* Commits the rest and frees the session. Returns `result` if that is a failure, else its own. */
playlog_result correction_end(struct correction *correction, playlog_result result);

#endif
