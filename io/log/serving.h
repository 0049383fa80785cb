/* The sign by which other processes tell a server's running session from one that has crashed. */
#ifndef IO_LOG_SERVING_H
#define IO_LOG_SERVING_H

#include "io/log/log.h"

/* A locked, empty file that is named after the session. Zero is none. */
struct serving_sign {
    bool is_held;
    struct session_id session;
    struct file_lock lock;
};

/* Replaces any other session's, as a store has one server. A failure only leaves it down. */
void serving_sign_show(struct serving_sign *serving, const struct log *log,
                       const struct session_id *session);
void serving_sign_remove(struct serving_sign *serving, const struct log *log);

bool session_is_serving(const struct log *log, const struct session_id *session);

#endif
