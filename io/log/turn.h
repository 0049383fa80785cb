/*
 * Deciding at the head of the log. Nobody else appends during a turn, so what is decided in it has
 * seen all that comes before. This is all that a server knows of how its events are ordered.
 */
#ifndef IO_LOG_TURN_H
#define IO_LOG_TURN_H

#include "io/log/append.h"
#include "io/log/read.h"

struct transaction;

/* Reads what is new, with turn_read, and then fills the draft. It may leave that empty. */
typedef playlog_result turn_taker(struct transaction *turn, void *context);

/*
 * Success means that the draft is durable.
 * Errors: those of `take` and of log_append; PLAYLOG_QUEUE_FULL if the log had to grow and another
 * writer got in between, so that the draft is void.
 */
playlog_result log_take_turn(struct appender *appender, const struct draft *draft, turn_taker *take,
                             void *context, playlog_error *error);

/* Runs `look` on the log as it stands, while others may append. It may only read. */
playlog_result log_look(struct log *log, turn_taker *look, void *context, playlog_error *error);

/* As log_read. */
playlog_result turn_read(struct transaction *turn, struct log_cursor *cursor, struct batch *batch);

/* The position of the log's last event. */
uint64_t turn_position(const struct transaction *turn);

#endif
