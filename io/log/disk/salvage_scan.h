/* A salvage scan finds the intact frames in a store's data file, however damaged the rest is. */
#ifndef IO_LOG_DISK_SALVAGE_SCAN_H
#define IO_LOG_DISK_SALVAGE_SCAN_H

#include "io/log/frame.h"
#include "io/log/log.h"

struct salvage_scan {
    struct buffer content;
    /* Among these are stale copies, and the work of transactions that failed. */
    ARRAY(struct frame) frames;
    struct log_head head; /* This is the latest that was found, or zero. */
    bool is_head_certain; /* The meta pages vouch for it, so nothing after it was committed. */
};

/*
 * Scans a store's data file. It takes no lock and changes nothing. Free the scan in any case.
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_NEWER_FORMAT, PLAYLOG_STORAGE, PLAYLOG_NO_MEMORY.
 */
playlog_result salvage_scan_read(const char *directory, struct salvage_scan *scan,
                                 playlog_error *error);
void salvage_scan_free(struct salvage_scan *scan);

#endif
