/* The sessions that a log holds. */
#ifndef ENGINE_HISTORY_SESSIONS_H
#define ENGINE_HISTORY_SESSIONS_H

#include "events/util/names.h"
#include "io/log/log.h"

struct session_summary {
    struct session_id id;
    /* If only its tape has it, it has no events, and the first is one past the last. */
    uint64_t first_position;
    uint64_t last_position;
    uint64_t events;
    playlog_ticks started;
    uint32_t game_version; /* its number in session_list.versions; 0 if its start is lost */
    bool is_merged;        /* It ran on another copy of the store. */
    bool has_ended;        /* If not, it has crashed, or tape_is_running. */
};

struct session_list {
    ARRAY(struct session_summary) all; /* by first position */
    struct names ids;
    struct names versions;
};

/* Free the list in any case. */
playlog_result sessions_list(struct log *log, struct session_list *list, playlog_error *error);
void session_list_free(struct session_list *list);

/*
 * One that began after a position, by the start of its id in hex; if that is NULL, a bundle's own
 * or the newest that ran on this copy of the store.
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
