/*
 * Whoever overwrites a data file in place destroys its commits. So a game or a server keeps a
 * spare: a copy of the records in a file that has no name, is never flushed, and ends with the
 * process.
 */
#ifndef IO_LOG_DISK_SPARE_H
#define IO_LOG_DISK_SPARE_H

#include "io/lmdb/data_file.h"
#include "io/log/transaction.h"
#include "io/thread.h"

#include <lmdb.h>
#include <stdatomic.h>

/* Each of these runs of records grows only at its end, until a scrub. */
enum spare_run {
    SPARE_NAMES,
    SPARE_NOTES,
    SPARE_SEGMENTS,
    SPARE_LOOSE_COMMITS,
    SPARE_RUNS,
};

struct spare_progress {
    uint64_t next[SPARE_RUNS]; /* The records from these numbers on are still to be copied. */
    struct log_head head;
    bool is_whole; /* The spare has all of the log up to `head`. */
};

struct spare {
    atomic_bool is_wanted;
    atomic_bool is_whole; /* It repeats that of `progress`, for those who lack the mutex. */

    struct mutex mutex; /* It guards the rest. */
    MDB_env *handle;
    MDB_txn *writing; /* It stays open over many commits, which thus cost no system call. */
    MDB_dbi table;
    size_t unwritten_bytes;
    struct spare_progress progress;
    struct spare_progress written; /* This was the progress when `writing` began. */
    bool has_head;
    int64_t resumes_ns; /* After a failure, no new spare is begun before this time. */
};

struct environment;

/* Copies what others have added. The transaction has just read its head. */
void spare_follow(struct transaction *transaction);

/* These copy what a transaction is about to commit, and take that back if the commit fails. */
void spare_follow_commit(struct transaction *transaction);
void spare_undo_commit(struct spare *spare);

/* Makes the spare a data file, which stays the spare's. Returns false if it is not whole. */
bool spare_as_data_file(struct spare *spare, struct data_file *file);

/* Gives up the spare. The next write begins another. */
void spare_discard(struct environment *environment);

#endif
