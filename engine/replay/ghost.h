/* A ghost is what a game took from one run's recording: its checkpoint, and its own data. */
#ifndef ENGINE_REPLAY_GHOST_H
#define ENGINE_REPLAY_GHOST_H

#include "events/event.h"

#include <playlog/leaderboards.h>

enum {
    GHOST_FILE_SIZE_MAX = 8 << 20
};

/* A zeroed writer holds a run that begins with its session. */
struct ghost_writer {
    struct buffer checkpoint;
    struct buffer inputs;
    uint64_t update; /* of the last input, or else of the checkpoint */
};

void ghost_writer_free(struct ghost_writer *writer);

/* Starts the run anew from this state. */
void ghost_start(struct ghost_writer *writer, uint64_t update, struct span checkpoint);

/* Adds the bytes of one playlog_replayable. */
void ghost_add(struct ghost_writer *writer, uint64_t update, struct span name, struct span data);

/* Appends the ghost's file, or nothing if that would be too large. */
void ghost_put_file(const struct ghost_writer *writer, struct span game_version,
                    struct buffer *out);

/* Reads a file into one allocation. Errors: PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY. */
playlog_result ghost_read(struct span file, playlog_ghost **ghost);

#endif
