/* These functions list and find the sessions that a log holds. */
#ifndef ENGINE_HISTORY_SESSIONS_H
#define ENGINE_HISTORY_SESSIONS_H

#include "events/util/names.h"
#include "io/log/log.h"

struct session_summary {
    struct session_id id;
    /* If only a tape has the session, `events` is 0 and the first position is past the last. */
    uint64_t first_position;
    uint64_t last_position;
    uint64_t events;
    playlog_ticks started;
    uint32_t game_version; /* This indexes session_list.versions. It is 0 if the start is lost. */
    bool is_merged;        /* It ran on another copy of the store. */
    bool has_ended;        /* Otherwise it has crashed or is still running. */
};

struct session_list {
    ARRAY(struct session_summary) all; /* They are sorted by first position. */
    struct names ids;
    struct names versions;
};

/* Lists every session that the log or a tape holds. Free the list in any case. */
playlog_result sessions_list(struct log *log, struct session_list *list, playlog_error *error);
void session_list_free(struct session_list *list);

/*
 * Finds a session that began after `position`, by the first hex digits of its id. A NULL `prefix`
 * selects a bundle's own session, or else the newest that ran on this copy of the store.
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_INVALID_ARGUMENT (more than one matches).
 */
playlog_result sessions_find_after(struct log *log, uint64_t position, const char *prefix,
                                   struct session_summary *found, playlog_error *error);

static inline playlog_result sessions_find(struct log *log, const char *prefix,
                                           struct session_summary *found, playlog_error *error)
{
    return sessions_find_after(log, 0, prefix, found, error);
}

#endif
