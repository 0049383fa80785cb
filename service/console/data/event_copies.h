/*
 * Compact copies of some of a log's events, in memory. One player's events are spread over the
 * whole log, and unpacking a segment for each would take a page seconds.
 */
#ifndef SERVICE_CONSOLE_DATA_EVENT_COPIES_H
#define SERVICE_CONSOLE_DATA_EVENT_COPIES_H

#include "engine/history/walk.h"

/* Each copy is written relative to the one before it. */
struct copy_base {
    uint64_t position;
    playlog_ticks time;
    struct session_id session; /* This is the game's session of the last synced fact. */
};

/* Zero is empty. */
struct event_copies {
    ARRAY(char) bytes;
    uint32_t count;
    struct copy_base last;
};

/* What all copies of one log share. Zero is empty. */
struct event_copier {
    ARRAY(struct commit)
    sessions; /* Each is the bare header of a commit that changed the session. */
    struct encoder encoder;
    struct buffer record;
};

void event_copier_free(struct event_copier *copier);

/* These take each commit, and then any of its events. They return false if memory ran out. */
bool event_copier_enter(struct event_copier *copier, const struct commit *commit);
bool event_copies_add(struct event_copier *copier, struct event_copies *copies, uint32_t title,
                      const struct logged_event *logged);

void event_copies_clear(struct event_copies *copies);

/* Set the first two members, and leave the rest zero. */
struct copy_reader {
    const struct event_copier *copier;
    const struct event_copies *copies;
    size_t offset;
    struct copy_base last;
    struct span session;
    uint32_t commit;
};

/*
 * Gets the next event that is of this title or of none, or returns false. It lasts until the copier
 * takes something more.
 */
bool copy_reader_next(struct copy_reader *reader, uint32_t title, struct logged_event *logged);

#endif
