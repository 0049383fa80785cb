/* A log in an LMDB environment. For io/log/ only. */
#ifndef IO_LOG_ENVIRONMENT_H
#define IO_LOG_ENVIRONMENT_H

#include "io/log/transaction.h"
#include "io/thread.h"

#include <lmdb.h>

struct environment {
    struct log log;
    struct environment *next; /* in the table of those that are open */
    uint32_t users;
    MDB_env *handle;
    struct shared_lock map; /* Transactions share it; growing the map moves it, and owns it. */
    bool is_mapped;
};

static inline struct environment *environment_of(struct log *log)
{
    return (struct environment *)log;
}

extern const struct backend lmdb_backend;

/* The backend's `close`. */
void environment_release(struct log *log);

/* Reports an LMDB or errno code. */
playlog_result fail_lmdb(const struct log *log, int code, const char *action, playlog_error *error);

#endif
