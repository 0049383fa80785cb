/*
 * Defines the C library's functions that change files, so that a program sees LMDB's calls as well
 * as playlog's, and can record them, delay them or make them fail.
 */
#ifndef TESTS_FAULTS_SUPPORT_SYSTEM_CALLS_H
#define TESTS_FAULTS_SUPPORT_SYSTEM_CALLS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/uio.h>

enum system_call_kind {
    SYSTEM_WRITE,
    SYSTEM_FLUSH,
    SYSTEM_RESERVE,
    SYSTEM_RESIZE,
    SYSTEM_CREATE, /* This is reported only for a file that is not there. */
    SYSTEM_MAKE_DIRECTORY,
    SYSTEM_LINK,
    SYSTEM_RENAME,
    SYSTEM_REMOVE,
    SYSTEM_MAP,
    SYSTEM_LOCK,
};

struct system_call {
    enum system_call_kind kind;
    int descriptor;
    const char *path;
    const char *new_path;
    uint64_t offset; /* A write starts here, and a reserved or resized file ends here. */
    const struct iovec *parts;
    int part_count;
    bool is_synchronous; /* The write is its own flush, as LMDB's of a meta page is. */
};

/* The functions may be NULL. They run on the caller's thread, and their own calls go unseen. */
struct watcher {
    /* Returns 0 to let the call through, or an errno value to fail it. */
    int (*before)(const struct system_call *call);
    void (*after)(const struct system_call *call, bool succeeded);
};

/* From now on flushes are still watched, but only feigned, which saves a test most of its time. */
void feign_flushes(void);

/* Installs a watcher. NULL stops watching. */
void watch_system_calls(const struct watcher *watcher);

#endif
