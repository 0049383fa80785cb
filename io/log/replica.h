/*
 * A replica is a node's copy of a log that a cluster keeps in its database. Both hold the same
 * records. A transaction that changes a replica commits only once its upstream has stored the
 * change, and the other nodes then apply that change to theirs.
 */
#ifndef IO_LOG_REPLICA_H
#define IO_LOG_REPLICA_H

#include "io/log/transaction.h"

/* A change takes a log from one head to a later one. Release it with buffer_free(&records). */
struct log_change {
    struct log_head before; /* Only a change that a transaction makes has this. */
    struct log_head after;
    /* A deleted note has an empty value. A segment replaces the commits that it holds. */
    struct buffer records;
    bool is_stored; /* The upstream has it. */
};

/* These write and read a list of records. */
void records_put(struct buffer *list, struct record record);
bool records_next(struct reader *list, struct record *record);

struct upstream {
    /*
     * Stores a change durably. It is called under the log's write lock.
     * Errors: PLAYLOG_NOT_AVAILABLE (it was not stored), PLAYLOG_STORAGE (it may have been).
     */
    playlog_result (*store)(void *context, const struct log_change *change, playlog_error *error);
    void *context;
};

/* Sets the upstream, while no transaction runs. Without one, a replica refuses every change. */
void log_set_upstream(struct log *log, const struct upstream *upstream);

/* Makes a log the first replica of a new cluster, and gives its head. */
playlog_result log_become_replica(struct log *log, uint64_t cluster, struct log_head *head,
                                  playlog_error *error);

typedef playlog_result records_visitor(void *context, struct span records, playlog_error *error);

/* Visits all records but the head, in order and a few megabytes at a time, and checks each. */
playlog_result log_export(struct log *log, records_visitor *visit, void *context,
                          playlog_error *error);

/* Adds the next records, in order, to a log that log_create fills. The head's come last. */
playlog_result log_import(struct log *log, const struct log_change *some, playlog_error *error);

/*
 * Applies what others have changed since the replica's version, or since an earlier one.
 * Errors: PLAYLOG_INVALID_OPERATION (it does not continue this log), and those of log_append.
 */
playlog_result log_apply(struct log *log, struct log_change *change, playlog_error *error);

/* Takes this many from the head's count of erasures that the files may still show. */
playlog_result log_note_scrubbed(struct log *log, uint64_t erasures, playlog_error *error);

#define fail_diverged(log, error)                                                                \
    fail((error), PLAYLOG_INVALID_OPERATION,                                                     \
         "the copy in %s has commits that the database lacks, as after a failover that lost "    \
         "some; keep it with playlog backup if they matter, and give this node an empty folder", \
         log_directory(log))

/* Only transaction.c uses the rest. */

/* These add a record that the transaction puts, or a note that it deletes, to its change. */
void change_add(struct log_change *change, struct record record);
void change_delete_note(struct log_change *change, uint64_t number);

/* Has the upstream store the transaction's change, if it has one, and gives it the next version. */
playlog_result change_send(struct transaction *transaction);

/* These are the two halves of log_apply's transaction. Their context is the change. */
playlog_result change_make_room(struct transaction *transaction, void *context);
playlog_result change_write(struct transaction *transaction, void *context);

#endif
