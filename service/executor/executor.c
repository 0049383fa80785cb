#include "service/executor/executor.h"

#include "io/log/changes.h"
#include "io/system.h"
#include "io/system/program/memory.h"
#include "projections/facts.h"
#include "service/executor/turn.h"
#include "service/rules/progress/progress.h"

#include <assert.h>
#include <stdlib.h>

enum {
    WRITE_BATCH_SIZE_ENOUGH = 1 << 20,
    /* A log of this length folds again in a millisecond or two. */
    SHORT_LOG_EVENTS = 8192,
};

static bool reseed(struct state *state)
{
    uint64_t seed = 0;
    random_bytes(&seed, sizeof seed);
    tables_reseed(state->service->tables, seed);
    return expiring_index(&state->service->request_ids, seed);
}

static bool prepare_to_serve(struct state *state)
{
    if (!reseed(state)) return false;
    for (uint32_t i = 0; i < state->service->titles.count; i++) {
        if (!boards_keep_ranks(&state->service->titles.items[i].boards)) return false;
    }
    return true;
}

/* Folds what other executors have written. */
static playlog_result catch_up(struct executor *executor, struct transaction *transaction,
                               uint64_t through, playlog_error *error)
{
    if (through > head_transaction_position(transaction))
        through = head_transaction_position(transaction);
    struct state *state = &executor->state;
    struct log_cursor cursor = {.position = state->position};
    struct batch batch = {0};
    playlog_result result = PLAYLOG_OK;
    executor->transaction = transaction; /* An index reads the usernames as it folds. */
    while (result == PLAYLOG_OK && cursor.position < through) {
        result = head_transaction_read(transaction, &cursor, &batch);
        for (uint32_t i = 0; result == PLAYLOG_OK && i < batch.commits.count; i++) {
            result = state_fold_commit(state, &batch.commits.items[i], through);
            if (result != PLAYLOG_OK)
                result = fail_at_event(executor->log, result, state->position + 1, error);
        }
    }
    executor->transaction = NULL;
    batch_free(&batch);
    return result;
}

static playlog_result follow_log(struct transaction *view, void *executor)
{
    playlog_error error;
    return catch_up(executor, view, LOG_END, &error);
}

static struct username_reader usernames_of(struct executor *executor)
{
    return (struct username_reader){read_username, executor};
}

/* Opens the state on the index, and folds the rest of the log before anyone has to wait for that.
 */
static bool load_index(struct executor *executor, bool waits)
{
    playlog_error error;
    executor->index =
        state_index_open(executor->log, waits, usernames_of(executor), &executor->state);
    if (executor->index && log_inspect(executor->log, follow_log, executor, &error) == PLAYLOG_OK &&
        !state_index_is_outdated(executor->index)) {
        executor->is_stale = false;
        return true;
    }
    state_index_close(executor->index, false);
    executor->index = NULL;
    state_free(&executor->state);
    return false;
}

static playlog_result prepare_for_whole_state(struct executor *executor, playlog_error *error)
{
    struct log_head head;
    TRY(log_finish_checking(executor->log, error));
    TRY(log_read_head(executor->log, &head, error));
    executor->scrubs = head.scrubs;
    return PLAYLOG_OK;
}

static playlog_result load(struct executor *executor, struct history *history, playlog_error *error)
{
    struct state *state = &executor->state;
    state_index_close(executor->index, false);
    state_free(state);
    logins_free(&executor->logins);
    if (executor->prefers_index && load_index(executor, true)) return PLAYLOG_OK;
    if (executor->prefers_index) TRY(prepare_for_whole_state(executor, error));
    TRY(history_load(history, LOG_END, state, error));
    if (!state->service && state->position > 0)
        return fail(error, PLAYLOG_INVALID_OPERATION, "%s is a game's store, not a server's",
                    log_directory(executor->log));
    if (!state->service) state->service = service_create();
    if (!state->service) return fail_no_memory(error);
    if (!reseed(state)) return fail_no_memory(error);
    executor->is_stale = executor->is_provisional = false;
    return PLAYLOG_OK;
}

static void init(struct executor *executor, struct log *log, struct rule_limits limits)
{
    *executor = (struct executor){
        .log = log,
        .limits = limits,
        .is_stale = true,
        .appender.log = log,
        .context = {.state = &executor->state,
                    .environment = &executor_environment,
                    .owner = executor},
        .reader = {find_username, find_subject, .owner = executor},
    };
    random_bytes(&executor->reader.pepper, sizeof executor->reader.pepper);
    random_bytes(&executor->appender.session, sizeof executor->appender.session);
}

/* A server does this now and then, on its thread for maintenance, so that commands have little to
 * fold. */
static void update_index(struct log *log)
{
    struct executor *follower = malloc(sizeof *follower);
    if (!follower) return;
    init(follower, log, DEFAULT_RULE_LIMITS);
    if (load_index(follower, false)) state_index_close(follower->index, true);
    state_free(&follower->state);
    free(follower);
}

static playlog_result start(struct executor *executor, playlog_error *error)
{
    struct history history = {
        .log = executor->log, .uses_snapshots = true, .release_memory = memory_release};
    struct log_head head;
    TRY(log_read_head(executor->log, &head, error));
    executor->is_on_copy = head.replica.cluster != 0;
    TRY(load(executor, &history, error));
    /* A command on the index must not pay for a snapshot. */
    history.uses_snapshots = !executor->index;
    maintenance_init(&executor->maintenance, history, executor->state.position);
    if (!executor->prefers_index) executor->maintenance.update_index = update_index;
    refolder_init(&executor->refolder, history, prepare_to_serve);
    return PLAYLOG_OK;
}

playlog_result executor_open(struct executor *executor, struct log *log, struct rule_limits limits,
                             playlog_error *error)
{
    init(executor, log, limits);
    return start(executor, error);
}

playlog_result executor_open_indexed(struct executor *executor, struct log *log,
                                     playlog_error *error)
{
    init(executor, log, DEFAULT_RULE_LIMITS);
    executor->prefers_index = true;
    return start(executor, error);
}

void executor_rebuild_index(const char *directory)
{
    struct path folder;
    struct log *log = NULL;
    playlog_error error;
    if (path_format(&folder, &error, "%s/" INDEX_FOLDER, directory) != PLAYLOG_OK ||
        file_status(folder.text).kind != FILE_DIRECTORY)
        return;
    struct executor *executor = malloc(sizeof *executor);
    if (executor && log_open(directory, LOG_EXISTING, &log, &error) == PLAYLOG_OK) {
        executor_open_indexed(executor, log, &error);
        executor_close(executor);
    }
    free(executor);
}

static playlog_result write_index(struct transaction *view, void *context)
{
    struct executor *executor = context;
    executor->transaction = view;
    state_index_write(executor->log, executor->scrubs, usernames_of(executor), &executor->state);
    executor->transaction = NULL;
    return PLAYLOG_OK;
}

static bool takes_turns(const struct executor *executor)
{
    return executor->is_on_copy && !executor->is_in_cluster;
}

static void end_session(struct executor *executor, void *context)
{
    (void)context;
    struct event end = {.type = EVENT_session_end, .time = executor->time};
    executor->has_failed = !executor_environment.record(executor, &end);
    executor->state.position++;
}

void executor_end_session(struct executor *executor)
{
    assert(!executor->transaction);
    playlog_error error; /* A failure loses only the mark of a clean end. */
    if (executor->written > 0) executor_transact(executor, end_session, NULL, &error);
    executor->written = 0;
}

void executor_close(struct executor *executor)
{
    playlog_error error;
    executor_end_session(executor);
    refolder_stop(&executor->refolder);
    bool is_exact = !executor->is_stale && !executor->is_provisional;
    if (is_exact && executor->prefers_index && !executor->index &&
        executor->state.position > SHORT_LOG_EVENTS)
        log_inspect(executor->log, write_index, executor, &error);
    state_index_close(executor->index, is_exact);
    bool maintains = is_exact && !takes_turns(executor);
    maintenance_finish(&executor->maintenance, maintains ? &executor->state : NULL);
    buffer_free(&executor->unsaved.bytes);
    state_free(&executor->state);
    appender_free(&executor->appender);
    write_batch_free(&executor->write_batch);
    batch_free(&executor->earlier_commits);
    logins_free(&executor->logins);
    ephemeral_state_free(&executor->ephemeral);
    context_free(&executor->context);
    argument_reader_free(&executor->reader);
    log_close(executor->log);
}

struct pending_work {
    struct executor *executor;
    executor_work *work;
    void *context;
    playlog_error *error;
    uint64_t through;   /* An inspection folds no further. */
    playlog_ticks time; /* Unless it is 0, the work goes by this, and not by the clock. */
    bool may_postpone;
    bool is_postponed; /* The work has not run, as the state must be settled first. */
    bool has_worked;   /* The state is the fold of the log and of the batch. */
};

bool executor_must_settle(const struct executor *executor)
{
    const struct state *state = &executor->state;
    bool can_wait = !executor->refold_reporter.report || state->position <= SHORT_LOG_EVENTS;
    return can_wait && !executor->index && state_needs_history(state);
}

/* A failure leaves the outdated state, as one that is not reseeded would miss request IDs. */
static playlog_result settle(struct executor *executor, playlog_error *error)
{
    struct state again = {0};
    struct history history = {.log = executor->log};
    playlog_result result = history_refold(&history, &executor->state, &again, error);
    if (result == PLAYLOG_OK && !reseed(&again)) result = fail_no_memory(error);
    state_free(result == PLAYLOG_OK ? &executor->state : &again);
    if (result == PLAYLOG_OK) executor->state = again;
    return result;
}

/* Takes the next step of a refold on the thread, and returns whether its state is ready. */
static bool poll_refolder(struct executor *executor)
{
    const struct problem_reporter *reporter = &executor->refold_reporter;
    if (executor->index || executor_must_settle(executor)) return false;
    playlog_error problem;
    bool is_ready = false;
    if (refolder_poll(&executor->refolder, &executor->state, &is_ready, &problem) != PLAYLOG_OK)
        reporter->report(reporter->context, &problem);
    return is_ready;
}

/* Closing such an index deletes it, so the next try has the whole state. */
static playlog_result fail_index(playlog_error *error)
{
    return fail(error, PLAYLOG_QUEUE_FULL, "the index must be built again");
}

void executor_begin_work(struct executor *executor, struct transaction *transaction)
{
    struct clock_reading clock = clock_read_shifted();
    /* A larger difference than this is a jump of the clock, which the rules deal with. */
    playlog_ticks behind = tables_clock(executor_tables(executor))->wall - clock.wall;
    if (executor->is_in_cluster && behind > 0 && behind < CLOCK_JUMP_MIN) clock.wall += behind;
    executor->transaction = transaction;
    executor->time = clock.wall;
    executor->steady_time = clock.steady;
    executor->now = unix_seconds(executor->time);
    executor->has_failed = false;
}

static playlog_result catch_up_and_work(struct transaction *transaction, void *context)
{
    struct pending_work *pending = context;
    struct executor *executor = pending->executor;
    playlog_result caught_up = catch_up(executor, transaction, LOG_END, pending->error);
    if (executor->index && state_index_is_outdated(executor->index))
        return fail_index(pending->error);
    TRY(caught_up);
    pending->is_postponed = pending->may_postpone && executor_must_settle(executor);
    if (pending->is_postponed) return PLAYLOG_OK;

    executor_begin_work(executor, transaction);
    if (pending->time != 0) {
        executor->time = pending->time;
        executor->now = unix_seconds(pending->time);
    }
    uint64_t head = executor->state.position;
    /* The work sees all that is in the log. */
    assert(head >= head_transaction_position(transaction));
    tables_checkpoint(executor_tables(executor));
    overlap_begin(executor);
    pending->work(executor, pending->context);
    pending->has_worked = !executor->has_failed;
    /* Each event that was folded is in the batch, and the last request there has its reply. */
    assert(executor->has_failed ||
           executor->state.position == head + write_batch_count(&executor->write_batch));
    assert(executor->has_failed || executor->context.has_failed ||
           executor->context.progress != RECORDED_REQUEST);
    executor->transaction = NULL;
    if (executor->index && state_index_has_failed(executor->index))
        return fail_index(pending->error);
    if (executor->has_failed) return fail_no_memory(pending->error);
    if (executor_has_written(executor)) overlap_lend(executor);
    return PLAYLOG_OK;
}

/* Without a turn, work that only reads still has the copy. */
static playlog_result work_in_turn(struct pending_work *pending)
{
    struct executor *executor = pending->executor;
    const struct write_batch *batch = &executor->write_batch;
    struct tool_turn turn;
    playlog_error refusal;
    playlog_result taken = turn_take(&turn, executor->log, executor->longest_turn_ns, &refusal);
    pending->time = turn.time;
    playlog_result result = log_inspect(executor->log, catch_up_and_work, pending, pending->error);
    if (result == PLAYLOG_OK && executor_has_written(executor)) {
        uint64_t after = executor->state.position - write_batch_count(batch);
        if (taken != PLAYLOG_OK) *pending->error = refusal;
        result = taken != PLAYLOG_OK ? taken
                                     : turn_end(&turn, executor->log, after, batch, pending->error);
    }
    int64_t took_ns = turn_close(&turn);
    if (took_ns > executor->longest_turn_ns) executor->longest_turn_ns = took_ns;
    return result;
}

static playlog_result work_at_head(struct pending_work *pending)
{
    struct executor *executor = pending->executor;
    if (takes_turns(executor)) return work_in_turn(pending);
    return log_transact(&executor->appender, &executor->write_batch, catch_up_and_work, pending,
                        pending->error);
}

/* A refold never runs inside a transaction, where every other writer would wait for it. */
static playlog_result settle_and_work(struct pending_work *pending)
{
    TRY(work_at_head(pending));
    if (!pending->is_postponed) return PLAYLOG_OK;
    TRY(settle(pending->executor, pending->error));
    pending->may_postpone = false;
    return work_at_head(pending);
}

/* Begins the refold that a transaction has made necessary. The next one retries a failure. */
static void refold_if_outdated(struct executor *executor)
{
    playlog_error error;
    if (executor_must_settle(executor)) settle(executor, &error);
    poll_refolder(executor);
}

/* Rolling the tables back would not undo a change to the gamers' names. */
static bool changes_names(const struct write_batch *batch)
{
    struct decoder events = decoder_of(buffer_span(&batch->events.bytes));
    for (struct event event; decoder_next(&events, &event);) {
        if (event.type == EVENT_former_gamertag || event.type == EVENT_erasure ||
            event.type == EVENT_account_login)
            return true;
    }
    return names_count(&batch->new_gamertags) > 0;
}

/* Lets a server with a long log read on after a failed commit. Returns false if it cannot. */
static bool roll_back(struct executor *executor)
{
    struct state *state = &executor->state;
    struct encoder batch = executor->write_batch.events;
    state->position -= batch.count;
    if (executor->is_provisional || !executor->refold_reporter.report ||
        state->position <= SHORT_LOG_EVENTS || state->service->titles.count == 0 ||
        changes_names(&executor->write_batch) || !tables_roll_back(state->service->tables))
        return false;
    executor->write_batch.events = executor->unsaved;
    executor->unsaved = batch;
    executor->is_provisional = true;
    state->service->titles.items[0].boards.needs_history = true;
    poll_refolder(executor);
    return true;
}

static bool reads_own_progress(const struct server_operation *operation)
{
    enum operation_id id = protocol_operation_named(span_of(operation->name));
    return id == OP_achievements_list || id == OP_playlog_achievements || id == OP_playlog_progress;
}

bool executor_would_read_unsaved(const struct executor *executor)
{
    if (!executor->is_provisional) return false;
    const struct request_context *context = &executor->context;
    struct span board = TEXT_OF(context, key);
    int64_t gamer =
        reads_own_progress(context->operation) ? context->caller : NUMBER_OF(context, gamertag);
    if (gamer <= 0 && board.size == 0) return false;
    struct decoder unsaved = decoder_of(buffer_span(&executor->unsaved.bytes));
    for (struct event event; decoder_next(&unsaved, &event);) {
        if (is_rating(&event) &&
            is_same_board(context, rated_in(&event, (struct origin){0}).board, board))
            return true;
        if ((is_award(&event) || event.type == EVENT_synced_stat) && event_gamer(&event) == gamer)
            return true;
    }
    return false;
}

/* Replaces a state that is stale, or that a refold has overtaken. */
static playlog_result renew_state(struct executor *executor, playlog_error *error)
{
    if (executor->is_stale)
        TRY(load(executor, &(struct history){.log = executor->log, .uses_snapshots = true}, error));
    if (poll_refolder(executor)) {
        /* The caller folds the few events that the new state lacks. */
        refolder_swap(&executor->refolder, &executor->state);
        refolder_discard(&executor->refolder);
        executor->is_provisional = false;
    }
    return PLAYLOG_OK;
}

playlog_result executor_follow(struct executor *executor, playlog_error *error)
{
    assert(!executor->transaction);
    TRY(renew_state(executor, error));
    TRY(history_fold(&(struct history){.log = executor->log}, LOG_END, &executor->state, error));
    refold_if_outdated(executor);
    return PLAYLOG_OK;
}

playlog_result executor_transact(struct executor *executor, executor_work *work, void *context,
                                 playlog_error *error)
{
    assert(!executor->transaction && !executor_has_written(executor));
    TRY(renew_state(executor, error));
    struct pending_work pending = {executor, work, context, error, .may_postpone = true};
    playlog_result result = settle_and_work(&pending);
    overlap_end(executor);
    if (result == PLAYLOG_OK) {
        tables_end_checkpoint(executor_tables(executor));
        /* The events of a turn are in the writer's session, and the node maintains its copy. */
        if (!takes_turns(executor)) {
            executor->written += write_batch_count(&executor->write_batch);
            maintenance_consider(&executor->maintenance, executor->state.position);
        }
        refold_if_outdated(executor);
    } else {
        /* A failed commit may still be in the log, so its session's numbers cannot be reused. */
        random_bytes(&executor->appender.session, sizeof executor->appender.session);
        executor->written = 0;
        executor->is_stale |= !pending.has_worked || result == PLAYLOG_QUEUE_FULL ||
                              takes_turns(executor) || !roll_back(executor);
    }
    write_batch_clear(&executor->write_batch);
    return result;
}

static playlog_result catch_up_and_inspect(struct transaction *view, void *context)
{
    const struct pending_work *pending = context;
    struct executor *executor = pending->executor;
    TRY(catch_up(executor, view, pending->through, pending->error));
    if (executor_must_settle(executor)) return PLAYLOG_QUEUE_FULL;
    executor_begin_work(executor, view);
    pending->work(executor, pending->context);
    assert(!executor_has_written(executor));
    executor->transaction = NULL;
    return executor->has_failed ? fail_no_memory(pending->error) : PLAYLOG_OK;
}

playlog_result executor_inspect(struct executor *executor, uint64_t through, executor_work *work,
                                void *context, playlog_error *error)
{
    assert(!executor->transaction && !executor_has_written(executor));
    TRY(renew_state(executor, error));
    struct pending_work pending = {executor, work, context, error, .through = through};
    playlog_result result = log_inspect(executor->log, catch_up_and_inspect, &pending, error);
    while (result == PLAYLOG_QUEUE_FULL) {
        TRY(settle(executor, error));
        result = log_inspect(executor->log, catch_up_and_inspect, &pending, error);
    }
    executor->is_stale = result != PLAYLOG_OK;
    TRY(result);
    maintenance_consider(&executor->maintenance, executor->state.position);
    poll_refolder(executor);
    return PLAYLOG_OK;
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

struct request_context *executor_begin_request(struct executor *executor,
                                               const struct server_operation *operation,
                                               struct request_event request)
{
    assert(executor->transaction && !executor->is_stale);
    executor->proven_verifier = 0;
    context_prepare(&executor->context, operation, request, executor->time);
    return &executor->context;
}

enum wire_code executor_run_request(struct executor *executor)
{
    assert(executor->transaction);
    enum wire_code code =
        executor->has_failed ? CODE_INTERNAL_ERROR : context_run(&executor->context);
    executor->has_failed |= executor->context.has_failed;
    return code;
}

struct arguments *executor_begin_command(struct executor *executor, const char *operation,
                                         uint32_t title)
{
    const struct server_operation *named = operation_named(span_of(operation));
    assert(named && named->access == FOR_OPERATORS);
    executor_begin_request(executor, named, (struct request_event){.title = title});
    return &executor->context.arguments;
}

enum wire_code executor_command(struct executor *executor, const char *operation, struct span title,
                                const struct raw_arguments *raw)
{
    const struct title_event *row = executor_find_title(executor, title);
    executor_begin_command(executor, operation, row ? row->number : 0);
    read_arguments(&executor->reader, &executor->context, raw);
    return executor_run_request(executor);
}

struct span executor_read_note(struct executor *executor, uint64_t note)
{
    assert(executor->transaction);
    struct span text = {0};
    const struct write_batch *batch = &executor->write_batch;
    /* A note's number is its position, which tells the part of the batch that has it. */
    uint64_t head = head_transaction_position(executor->transaction);
    for (uint32_t i = batch->earlier.count; note > head && note <= head + batch->earlier_events;)
        batch = &executor->write_batch.earlier.items[--i];
    if (note_read(executor->transaction, &batch->notes, note, &text) == PLAYLOG_OK) return text;
    executor->has_missed_note |= note != 0 && head > executor->state.position;
    return span_of("");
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
