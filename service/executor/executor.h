/*
 * A clerk keeps a server's state in step with its log, and puts requests to the rules. The server
 * has one, and so has each operator's command: they take turns at the head of the log.
 */
#ifndef SERVICE_EXECUTOR_EXECUTOR_H
#define SERVICE_EXECUTOR_EXECUTOR_H

#include "engine/history/maintenance.h"
#include "io/log/head_transaction.h"
#include "service/executor/liveness.h"
#include "service/wire/intake.h"

struct executor {
    struct log *log;
    struct rule_limits limits;
    struct state state;
    bool is_stale; /* The state is not the fold of the log, and must be loaded. */
    struct maintenance maintenance;
    struct appender appender;
    uint64_t written; /* events of its session */
    struct write_batch write_batch;
    struct names usernames; /* numbered by gamer_id, as far as they have been read */
    struct liveness liveness;
    struct call_space space;
    struct intake intake;

    /* During a turn. */
    struct transaction *turn;
    playlog_ticks time;
    int64_t now;
    struct call call;
    uint64_t proven_verifier; /* the note that this call's password is known to match, or 0 */
    bool has_failed;
};

/*
 * Takes the log, and loads its state. Close the clerk in any case.
 * Errors: as history_load; PLAYLOG_INVALID_OPERATION for a game's store.
 */
playlog_result executor_open(struct executor *executor, struct log *log, struct rule_limits limits,
                             playlog_error *error);
void executor_close(struct executor *executor);

/* Optional, before a turn that looks up a username: spares others the wait while all are read. */
void executor_read_usernames(struct executor *executor);

typedef void executor_work(struct executor *executor, void *context);

/*
 * Runs `work` on the newest state. Success means that all it changed is durable. After a failure
 * all that it saw is void.
 * Errors: as log_transact. PLAYLOG_QUEUE_FULL only asks for another try.
 */
playlog_result executor_transact(struct executor *executor, executor_work *work, void *context,
                                 playlog_error *error);

/* The same, tried again for as long as it asks for that. */
playlog_result executor_transact_retrying(struct executor *executor, executor_work *work,
                                          void *context, playlog_error *error);

/* The rest is for a turn's work. */

static inline struct tables *executor_tables(const struct executor *executor)
{
    return executor->state.service->tables;
}

static inline bool executor_has_written(const struct executor *executor)
{
    return executor->write_batch.events.count > 0;
}

/* Whether further requests should wait for the next turn. */
bool executor_is_full(const struct executor *executor);

/* NULL if there is none. */
const struct title_event *executor_find_title(const struct executor *executor, struct span id);

/* Makes `clerk->call` a new one, which has no arguments yet. */
struct call *executor_begin_call(struct executor *executor, const struct operation *operation,
                                 struct request_event request);

/* Decides that call. Its result and its hints are left in `clerk->space`. */
enum wire_code executor_run_call(struct executor *executor);

/* All three steps, for an operation that is not on the wire. An unknown title becomes 0. */
enum wire_code executor_command(struct executor *executor, const char *operation, struct span title,
                                const struct offered *offered);

/* Appends a result, with the names and notes that it refers to. */
void executor_put_result(struct executor *executor, struct span result, struct buffer *out);

/* Empty if it is gone. It lasts until the next call is run. */
struct span executor_read_note(struct executor *executor, uint64_t note);

#endif
