/* An environment is a log in LMDB. Only io/log/ uses this header. */
#ifndef IO_LOG_DISK_ENVIRONMENT_H
#define IO_LOG_DISK_ENVIRONMENT_H

#include "io/lmdb/data_file.h"
#include "io/log/changes.h"
#include "io/log/disk/claims.h"
#include "io/log/disk/spare.h"
#include "io/log/disk/watch.h"
#include "io/log/transaction.h"
#include "io/thread.h"

#include <lmdb.h>
#include <stdatomic.h>

/* These codes are ours, among those of LMDB. */
enum {
    FILES_CHANGED = MDB_LAST_ERRCODE + 1,
    USED_BY_OTHER_WORD_SIZE,
};

struct environment {
    struct log log;
    struct environment *next; /* The environments that are open form a list. */
    uint32_t users;
    struct path data_path;
    unsigned flags;
    bool is_served;
    bool checks_only_ends;  /* See log_open_briefly. */
    int write_refusal;      /* If it is open only for reading, this code says why. */
    MDB_env *handle;        /* It is NULL after a failure that LMDB does not recover from. */
    struct shared_lock map; /* Transactions share it; moving or reopening the map owns it. */
    _Atomic(const char *) last_evicted; /* It points into the present map, or is NULL. */

    /* Writers queue here, without the map, so that a stalled process holds up no reader. */
    struct mutex writers;
    struct byte_lock write_lock; /* Its handle keeps the data file, even if that is deleted. */
    file_handle store_lock;      /* See lmdb_lock_store. */
    bool has_store_lock;
    struct watch watch;
    struct spare spare;
    struct store_claims claims;
};

/* A key is the kind's letter, then the number in big-endian, so that keys sort as records do. */
enum {
    RECORD_KEY_SIZE = 9
};

struct record_key {
    uint8_t bytes[RECORD_KEY_SIZE];
};

struct record_key record_key_of(enum record_kind kind, uint64_t number);

/* Decodes a record of LMDB's. Returns false if its key is not one of ours. */
bool record_of(MDB_val key, MDB_val value, struct record *record);

static inline struct span record_key_span(const struct record_key *key)
{
    return (struct span){(const char *)key->bytes, sizeof key->bytes};
}

/*
 * These open and close LMDB's handle. Opening returns an LMDB code, a failure of io/system/, or
 * FILES_CHANGED if the watched file has lost its name.
 */
int environment_connect(struct environment *environment, unsigned flags);
void environment_disconnect(struct environment *environment);

/* Returns the number in the newer meta page. The handle must be open. */
uint64_t environment_newest_transaction(const struct environment *environment);

static inline struct environment *environment_of(struct log *log)
{
    return (struct environment *)log;
}

extern const struct backend lmdb_backend;

/* These make an environment that is not connected yet, or NULL, and close and free one. */
struct environment *environment_allocate(const struct path *directory,
                                         const struct path *data_path);
void environment_destroy(struct environment *environment);

/* Drops one user of the environment, and closes it after the last. */
void environment_release(struct log *log);

/* Reports an LMDB code, or a failure of io/system/. */
playlog_result fail_lmdb(const struct log *log, int code, const char *action, playlog_error *error);

/*
 * These check the data file: the first before mdb_env_open, and the second after it, while other
 * processes may be writing. Errors: PLAYLOG_DAMAGED, PLAYLOG_NEWER_FORMAT, PLAYLOG_STORAGE.
 */
playlog_result check_before_opening(const struct log *log, struct data_file *file,
                                    playlog_error *error);
playlog_result check_pages(struct environment *environment, struct data_file *file,
                           playlog_error *error);

/* Reads the newer meta page's head, if both pages agree with their heads on which is newer. */
playlog_result find_newest_head(struct data_file *file, struct log_head *head,
                                playlog_error *error);

/* Checks all pages that LMDB may follow. No writer may reuse them meanwhile. */
playlog_result check_trees(struct data_file *file, uint64_t visible_transaction,
                           playlog_error *error);

/* Returns whether a file, whose newest head is `head`, is known to have had `earlier` as its head.
 */
bool file_has_history(const struct data_file *file, const struct log_head *head,
                      const struct log_head *earlier);

/* Returns whether a transaction that has just been committed cannot be read back. */
bool file_lacks_commit(struct data_file *file, uint64_t transaction);

#define fail_overwritten(log, error)                                                              \
    fail((error), PLAYLOG_STORAGE,                                                                \
         "the data file of the store %s was overwritten while in use, so nothing more is saved; " \
         "start again to use what it now holds",                                                  \
         log_directory(log))

/* Rewords an error of io/lmdb/ so that it names the store. */
playlog_result add_store_to_error(const struct log *log, playlog_result result,
                                  playlog_error *error);

#endif
