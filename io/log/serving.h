/* A lock file lets other processes tell a server's running session from one that has crashed. */
#ifndef IO_LOG_SERVING_H
#define IO_LOG_SERVING_H

#include "io/log/log.h"

/* The file is empty, and named after the session. A zeroed struct holds no lock. */
struct serving_sign {
    bool is_held;
    struct session_id session;
    struct file_lock lock;
};

/* These take the lock, in place of any other session's, and release it. Failures are ignored. */
void serving_sign_show(struct serving_sign *serving, const struct log *log,
                       const struct session_id *session);
void serving_sign_remove(struct serving_sign *serving, const struct log *log);

/* Returns whether a server holds the lock of this session. */
bool session_is_serving(const struct log *log, const struct session_id *session);

#endif
