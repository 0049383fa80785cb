/* The log's LMDB transactions and records. For io/log/ only. */
#ifndef IO_LOG_TRANSACTION_H
#define IO_LOG_TRANSACTION_H

#include "io/log/frame.h"
#include "io/log/log.h"
#include "io/thread.h"

#include <lmdb.h>

struct log {
    struct log *next;
    uint32_t users;
    struct path directory;
    MDB_env *environment;
    struct shared_lock map; /* Transactions share it; growing the map moves it, and owns it. */
    bool is_mapped;
};

/* The first byte of a key. A big-endian number follows, so keys sort as the numbers do. */
enum record_kind {
    RECORD_NAMES = 'a',   /* by the first gamer in the row */
    RECORD_COMMITS = 'c', /* a commit or a segment, by its last position */
    RECORD_HEAD = 'h',    /* last of all, so that it shares a page with the newest commit */
};

struct record {
    enum record_kind kind;
    uint64_t number;
    struct span value; /* in the map, until the transaction changes or ends */
};

struct transaction {
    struct log *log;
    MDB_txn *handle;
    MDB_cursor *cursor;
    struct log_head head; /* A write transaction stores it again when it commits. */
    bool is_map_full;
    bool is_needless; /* Set by work that finds nothing to write. */
    playlog_error *error;
};

typedef playlog_result transaction_work(struct transaction *transaction, void *context);

playlog_result log_reading(struct log *log, transaction_work *work, void *context,
                           playlog_error *error);

/* Commits durably if `work` succeeds. `work` runs again from the start if the map had to grow. */
playlog_result log_writing(struct log *log, transaction_work *work, void *context,
                           playlog_error *error);

/* The first record at or after the key. There always is one: the head. */
playlog_result record_seek(struct transaction *transaction, enum record_kind kind, uint64_t number,
                           struct record *record);
playlog_result record_next(struct transaction *transaction, struct record *record);

/* Checks the record's frame. */
playlog_result record_open(struct transaction *transaction, const struct record *record,
                           struct frame *frame);

/* Stores a finished frame. */
playlog_result record_put(struct transaction *transaction, enum record_kind kind, uint64_t number,
                          const struct buffer *frame);

/* Deletes the record that was found last. */
playlog_result record_delete(struct transaction *transaction);

/* Writes the head of an empty log into a new LMDB file. */
playlog_result log_format(struct log *log, playlog_error *error);

/* Reports an LMDB or errno code. */
playlog_result fail_lmdb(const struct log *log, int code, const char *action, playlog_error *error);

#endif
