/*
 * A server decides at the head of the log. Nobody else appends during its transaction, so what it
 * decides there has seen all that comes before. It knows nothing else about how events are ordered.
 */
#ifndef IO_LOG_HEAD_TRANSACTION_H
#define IO_LOG_HEAD_TRANSACTION_H

#include "io/log/append.h"
#include "io/log/read.h"

struct transaction;

/* This runs inside a transaction. An error abandons the transaction. */
typedef playlog_result transaction_work(struct transaction *transaction, void *context);

/*
 * Takes the write lock, runs `decide` to read what is new and fill the batch, and commits the batch
 * durably unless it is empty.
 * Errors: those of `decide` and of log_append; PLAYLOG_QUEUE_FULL if the log had to grow and
 * another writer got in between, so that the batch is void.
 */
playlog_result log_transact(struct appender *appender, const struct write_batch *batch,
                            transaction_work *decide, void *context, playlog_error *error);

/* Runs `work` on the log as it stands, while others may append. The work may only read. */
playlog_result log_inspect(struct log *log, transaction_work *work, void *context,
                           playlog_error *error);

/* Does what log_read does, within a transaction. */
playlog_result head_transaction_read(struct transaction *transaction, struct log_cursor *cursor,
                                     struct batch *batch);

/* Returns the position of the log's last event. */
uint64_t head_transaction_position(const struct transaction *transaction);

#endif
