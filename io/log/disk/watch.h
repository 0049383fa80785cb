/* The watch notices that an environment's files have changed under it. See io/log/changes.h. */
#ifndef IO_LOG_DISK_WATCH_H
#define IO_LOG_DISK_WATCH_H

#include "io/lmdb/data_file.h"
#include "io/log/transaction.h"
#include "io/system/lmdb_port.h"
#include "io/thread.h"

#include <stdatomic.h>

/* A game or a server keeps the data file's name for its own log, and says so by a lock. */
enum keeper {
    KEEPER_NONE,
    KEEPER_GAME,
    KEEPER_SERVER,
};

struct watch {
    /* The environment's `map` guards this group. */
    bool is_on; /* It is off for a store that is being created. */
    enum keeper keeper;
    unsigned mapping_faults; /* The process had had so many when the file was mapped. */
    struct path lock_path;
    struct file_identity data;
    struct file_identity lock;
    struct file_identity still; /* This file is not whole, and has stopped growing. */
    struct path set_aside;      /* A copy of the data file is in this folder, unless it is empty. */

    atomic_bool is_suspect; /* The data file and the lock file may not belong together. */
    _Atomic uint64_t size;  /* The data file has been this long, and never shrinks. */
    _Atomic int64_t
        moved_since_ns; /* Reads have found the data file gone since then, or it is 0. */
    atomic_uint changes;

    struct mutex mutex;   /* It guards the rest. */
    struct log_head head; /* This is the newest that has been seen. Its transaction is 0 before. */
    playlog_error change;
};

struct environment;

/* Begins to watch the file that the write lock has open. LMDB must open it afterwards. */
void watch_data_file(struct environment *environment);

/* These numbers, taken before a transaction begins, show whether it sees what it should. */
struct transaction_bounds {
    uint64_t known;  /* This process has seen this transaction. */
    uint64_t newest; /* The newer meta page has this one. */
};

struct transaction_bounds watch_bounds(struct environment *environment);

/* These return false if `watch_recover` must come first. The caller holds the map. */
bool watch_allows(struct environment *environment, bool writes);
bool watch_allows_transaction(const struct transaction *transaction,
                              struct transaction_bounds before);
bool watch_allows_commit(struct environment *environment);

/* Makes the file suspect if it was overwritten during a commit, which no other check would show. */
void watch_read_back(struct environment *environment, struct data_file *file, uint64_t transaction);

/* Returns whether the data file has lost its name. */
bool watch_finds_moved(const struct environment *environment);

/* Does what io/log/changes.h describes. The caller holds no lock. Errors: PLAYLOG_STORAGE. */
playlog_result watch_recover(struct environment *environment, bool writes, playlog_error *error);

/* These are the backend's `accept_head`, `confirm` and `has_changed`. */
playlog_result watch_accept_head(struct transaction *transaction);
playlog_result watch_confirm(struct log *log, playlog_error *error);
bool watch_has_changed(struct log *log);

#endif
