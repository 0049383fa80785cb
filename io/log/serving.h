/* Lock files tell other processes that a server runs, and its session from one that has crashed. */
#ifndef IO_LOG_SERVING_H
#define IO_LOG_SERVING_H

#include "io/log/log.h"

/* The file is empty, and named after the session. A zeroed struct holds no lock. */
struct serving_lock {
    bool is_held;
    struct session_id session;
    struct file_lock lock;
};

/* These take the lock, in place of any other session's, and release it. Failures are ignored. */
void serving_lock_acquire(struct serving_lock *serving, const struct log *log,
                          const struct session_id *session);
void serving_lock_release(struct serving_lock *serving, const struct log *log);

/* Returns whether a server holds the lock of this session. */
bool session_is_serving(const struct log *log, const struct session_id *session);

/* Takes the lock that keeps a second server off a store. Errors: as file_try_lock. */
playlog_result lock_served_store(const char *store, struct file_lock *lock, playlog_error *error);

#endif
