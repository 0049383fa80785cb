/* What can be found in a store's data file by its frames alone, however damaged the rest is. */
#ifndef IO_LOG_DISK_WRECK_H
#define IO_LOG_DISK_WRECK_H

#include "io/log/frame.h"
#include "io/log/log.h"

struct wreck {
    struct buffer content;
    /* Every intact one. Among them are stale copies, and the work of transactions that failed. */
    ARRAY(struct frame) frames;
    struct log_head head; /* the latest that was found; zero if there is none */
    bool is_head_certain; /* The meta pages vouch for it, so nothing after it was committed. */
};

/*
 * Takes no lock and changes nothing in the store. Free the wreck in any case.
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_NEWER_FORMAT, PLAYLOG_STORAGE, PLAYLOG_NO_MEMORY.
 */
playlog_result wreck_read(const char *directory, struct wreck *wreck, playlog_error *error);
void wreck_free(struct wreck *wreck);

#endif
