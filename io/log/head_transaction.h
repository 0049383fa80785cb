/*
 * Deciding at the head of the log. Nobody else appends during a turn, so what is decided in it has
 * seen all that comes before. This is all that a server knows of how its events are ordered.
 */
#ifndef IO_LOG_HEAD_TRANSACTION_H
#define IO_LOG_HEAD_TRANSACTION_H

#include "io/log/append.h"
#include "io/log/read.h"

struct transaction;

/* Reads what is new, with head_transaction_read, and then fills the draft. It may leave that empty.
 */
typedef playlog_result head_work(struct transaction *transaction, void *context);

/*
 * Success means that the draft is durable.
 * Errors: those of `take` and of log_append; PLAYLOG_QUEUE_FULL if the log had to grow and another
 * writer got in between, so that the draft is void.
 */
playlog_result log_transact(struct appender *appender, const struct write_batch *batch,
                            head_work *decide, void *context, playlog_error *error);

/* Runs `look` on the log as it stands, while others may append. It may only read. */
playlog_result log_inspect(struct log *log, head_work *prepare, void *context,
                           playlog_error *error);

/* As log_read. */
playlog_result head_transaction_read(struct transaction *transaction, struct log_cursor *cursor,
                                     struct batch *batch);

/* The position of the log's last event. */
uint64_t head_transaction_position(const struct transaction *transaction);

#endif
