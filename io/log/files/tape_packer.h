/* The thread that packs a session's full segments and its checkpoints, and keeps to the budget. */
#ifndef IO_LOG_FILES_TAPE_PACKER_H
#define IO_LOG_FILES_TAPE_PACKER_H

#include "io/log/files/tape_folder.h"
#include "io/thread.h"

struct packing {
    struct tape_file file;
    struct buffer content; /* It is empty if the file has been written, and is packed in place. */
};

struct tape_packer {
    struct path store;
    uint64_t budget;
    uint32_t last_serial; /* It is the highest that has been packed. Only the thread uses it. */
    struct thread thread;
    bool has_thread;

    struct mutex mutex; /* It guards the rest. */
    struct condition has_work;
    struct condition has_progress;
    ARRAY(struct packing) waiting;
    bool is_busy;
    bool is_stopping;
    bool is_full;
    struct buffer spare;
    playlog_error failure;
};

/* Sets the packer up. Its thread starts with the first file. */
void tape_packer_open(struct tape_packer *packer, const struct path *store, uint64_t budget);

/* Packs all that waits, and then `last`, which may be NULL. Frees the packer. */
void tape_packer_close(struct tape_packer *packer, const struct tape_file *last);

/* Returns an empty buffer. It is an earlier checkpoint's, whose pages are quicker to fill. */
struct buffer tape_packer_take_buffer(struct tape_packer *packer);

/*
 * Has a file packed, and takes its content over. It waits only if the disk is many segments behind.
 * A checkpoint that has yet to be written may give way to later ones, which bounds their memory.
 */
void tape_packer_add(struct tape_packer *packer, struct packing packing);

/* Returns whether the packed files leave no room in the budget for another segment. */
bool tape_packer_is_full(struct tape_packer *packer);

/* Returns, once, why a checkpoint could not be written. */
playlog_result tape_packer_take_failure(struct tape_packer *packer, playlog_error *error);

/* Waits until nothing is left to pack. Any thread may call it. */
void tape_packer_await(struct tape_packer *packer);

#endif
