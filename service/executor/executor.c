#include "service/executor/executor.h"

#include "io/system.h"
#include "service/executor/outside.h"

#include <stdlib.h>

enum {
    WRITE_BATCH_SIZE_ENOUGH = 1 << 20
};

static playlog_result load(struct executor *executor, struct history *history, playlog_error *error)
{
    struct state *state = &executor->state;
    state_free(state);
    names_free(&executor->usernames);
    TRY(history_load(history, LOG_END, state, error));
    if (!state->service && state->position > 0)
        return fail(error, PLAYLOG_INVALID_OPERATION, "%s is a game's store, not a server's",
                    log_directory(executor->log));
    if (!state->service) state->service = service_create();
    if (!state->service) return fail_no_memory(error);

    uint64_t seed = 0;
    random_bytes(&seed, sizeof seed);
    tables_reseed(executor_tables(executor), seed);
    executor->is_stale = false;
    return PLAYLOG_OK;
}

playlog_result executor_open(struct executor *executor, struct log *log, struct rule_limits limits,
                             playlog_error *error)
{
    *executor = (struct executor){
        .log = log,
        .limits = limits,
        .is_stale = true,
        .appender.log = log,
        .intake = {.find_username = find_username, .context = executor},
    };
    random_bytes(&executor->appender.session, sizeof executor->appender.session);
    struct history history = {.log = log, .uses_snapshots = true};
    TRY(load(executor, &history, error));
    maintenance_init(&executor->maintenance, history, executor->state.position);
    return PLAYLOG_OK;
}

static void end_session(struct executor *executor, void *context)
{
    (void)context;
    struct event end = {.type = EVENT_session_end, .time = executor->time};
    executor->has_failed = !executor_outside.record(executor, &end);
    executor->state.position++;
}

void executor_close(struct executor *executor)
{
    playlog_error error; /* It would lose only the mark of a clean end. */
    if (executor->written > 0) executor_transact(executor, end_session, NULL, &error);
    maintenance_finish(&executor->maintenance, executor->is_stale ? NULL : &executor->state);
    state_free(&executor->state);
    appender_free(&executor->appender);
    write_batch_free(&executor->write_batch);
    names_free(&executor->usernames);
    liveness_free(&executor->liveness);
    call_space_free(&executor->space);
    intake_free(&executor->intake);
    log_close(executor->log);
}

struct turn_order {
    struct executor *executor;
    executor_work *work;
    void *context;
    playlog_error *error;
};

/* Folds what other clerks have written. */
static playlog_result catch_up(struct executor *executor, struct transaction *turn,
                               playlog_error *error)
{
    struct state *state = &executor->state;
    struct log_cursor cursor = {.position = state->position};
    struct batch batch = {0};
    playlog_result result = PLAYLOG_OK;
    while (result == PLAYLOG_OK && cursor.position < head_transaction_position(turn)) {
        result = head_transaction_read(turn, &cursor, &batch);
        for (uint32_t i = 0; result == PLAYLOG_OK && i < batch.commits.count; i++) {
            result = state_fold_commit(state, &batch.commits.items[i], LOG_END);
            if (result != PLAYLOG_OK)
                result = fail_at_event(executor->log, result, state->position + 1, error);
        }
    }
    batch_free(&batch);
    return result;
}

static playlog_result take(struct transaction *turn, void *context)
{
    const struct turn_order *order = context;
    struct executor *executor = order->executor;
    TRY(catch_up(executor, turn, order->error));
    executor->turn = turn;
    executor->time = clock_now_shifted();
    executor->now = unix_seconds(executor->time);
    executor->has_failed = false;
    order->work(executor, order->context);
    executor->turn = NULL;
    return executor->has_failed ? fail_no_memory(order->error) : PLAYLOG_OK;
}

playlog_result executor_transact(struct executor *executor, executor_work *work, void *context,
                                 playlog_error *error)
{
    if (executor->is_stale)
        TRY(load(executor, &(struct history){.log = executor->log, .uses_snapshots = true}, error));
    struct turn_order order = {executor, work, context, error};
    playlog_result result =
        log_transact(&executor->appender, &executor->write_batch, take, &order, error);
    if (result == PLAYLOG_OK) {
        executor->written += executor->write_batch.events.count;
        maintenance_consider(&executor->maintenance, executor->state.position);
    } else {
        /* A commit that failed may yet be in the log, so its numbers cannot be used again. */
        random_bytes(&executor->appender.session, sizeof executor->appender.session);
        executor->written = 0;
        executor->is_stale = true;
    }
    write_batch_clear(&executor->write_batch);
    return result;
}

playlog_result executor_transact_retrying(struct executor *executor, executor_work *work,
                                          void *context, playlog_error *error)
{
    playlog_result result = PLAYLOG_QUEUE_FULL;
    while (result == PLAYLOG_QUEUE_FULL)
        result = executor_transact(executor, work, context, error);
    return result;
}

bool executor_is_full(const struct executor *executor)
{
    return executor->has_failed ||
           executor->write_batch.events.bytes.size >= WRITE_BATCH_SIZE_ENOUGH;
}

const struct title_event *executor_find_title(const struct executor *executor, struct span id)
{
    return first_row(SOME_ROWS(executor_tables(executor), title, by_id, .id = id));
}

struct call *executor_begin_call(struct executor *executor, const struct operation *operation,
                                 struct request_event request)
{
    executor->proven_verifier = 0;
    executor->call = (struct call){
        .state = &executor->state,
        .space = &executor->space,
        .outside = &executor_outside,
        .context = executor,
        .operation = operation,
        .request = request,
        .time = executor->time,
    };
    call_prepare(&executor->call);
    return &executor->call;
}

enum wire_code executor_run_call(struct executor *executor)
{
    enum wire_code code = executor->has_failed ? CODE_INTERNAL_ERROR : call_run(&executor->call);
    executor->has_failed |= executor->call.has_failed;
    return code;
}

enum wire_code executor_command(struct executor *executor, const char *operation, struct span title,
                                const struct offered *offered)
{
    const struct title_event *row = executor_find_title(executor, title);
    struct request_event request = {.title = row ? row->number : 0};
    const struct call *call =
        executor_begin_call(executor, operation_named(span_of(operation)), request);
    intake_read(&executor->intake, call, offered);
    return executor_run_call(executor);
}

struct span executor_read_note(struct executor *executor, uint64_t note)
{
    struct span text = {0};
    if (note_read(executor->turn, &executor->write_batch.notes, note, &text) != PLAYLOG_OK)
        return span_of("");
    return text;
}

void executor_put_result(struct executor *executor, struct span result, struct buffer *out)
{
    size_t copied = 0;
    for (size_t at = 1; at < result.size; at++) {
        char mark = result.data[at];
        if (mark != MARK_GAMERTAG && mark != MARK_NOTE) continue;
        put_bytes(out, result.data + copied, at - 1 - copied);
        uint64_t number = 0;
        while (++at < result.size && result.data[at] != '"')
            number = 10 * number + (uint64_t)(result.data[at] - '0');
        copied = at < result.size ? at + 1 : at;

        struct json_writer json = json_writer_of(out, JSON_COMPACT);
        if (mark == MARK_NOTE)
            json_put_string(&json, executor_read_note(executor, number));
        else
            json_put_string(&json, names_get(&executor->state.gamers, (gamer_id)number));
    }
    put_bytes(out, result.data + copied, result.size - copied);
}
