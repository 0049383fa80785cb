/* A log in memory holds a bundle that is open or being made, or a game that is not saving. */
#ifndef IO_LOG_MEMORY_H
#define IO_LOG_MEMORY_H

#include "io/log/files/tape.h"

/* A keyframe is the image of the state at a position. It stands in for the history before it. */
struct keyframe {
    uint64_t position;
    struct buffer image;
};

enum tape_kind {
    TAPE_EVENTS, /* the session's events that never reached the log */
    TAPE_DATA,   /* See engine/replay/game_data.h. */
    TAPE_KINDS,
};

/* Such a log is an excerpt of a history, and has this in place of snapshot files and tapes. */
struct excerpt {
    struct session_id session; /* It was made for this session. */
    uint64_t base;             /* State is known from this position on. */
    gamer_id history_of;       /* Up to `base` it holds this gamer's events, if anyone's. */
    bool is_running;           /* The session went on after the excerpt's end. */
    bool lacks_data;           /* The game passed more data than the excerpt has. */
    ARRAY(struct keyframe) keyframes;
    struct event_buffer tapes[TAPE_KINDS];
};

/* Opens an empty log whose first event will be at `start + 1`. Messages call it `name`. */
playlog_result log_open_memory(const char *name, uint64_t start, struct log **log,
                               playlog_error *error);

/* Adds a copy of the image as a keyframe. Keyframes must come in order of position. */
playlog_result excerpt_add_keyframe(struct excerpt *excerpt, uint64_t position, struct span image,
                                    playlog_error *error);

/* Returns the position up to which an excerpt may lack events, or 0 for a whole log. */
static inline uint64_t log_base(const struct log *log)
{
    return log_excerpt(log) ? log_excerpt(log)->base : 0;
}

#endif
