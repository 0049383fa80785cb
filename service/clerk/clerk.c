#include "service/clerk/clerk.h"

#include "io/system.h"
#include "service/clerk/outside.h"

#include <stdlib.h>

enum {
    DRAFT_SIZE_ENOUGH = 1 << 20
};

static playlog_result load(struct clerk *clerk, struct history *history, playlog_error *error)
{
    struct state *state = &clerk->state;
    state_free(state);
    names_free(&clerk->usernames);
    TRY(history_load(history, LOG_END, state, error));
    if (!state->service && state->position > 0)
        return fail(error, PLAYLOG_INVALID_OPERATION, "%s is a game's store, not a server's",
                    log_directory(clerk->log));
    if (!state->service) state->service = service_create();
    if (!state->service) return fail_no_memory(error);

    uint64_t seed = 0;
    random_bytes(&seed, sizeof seed);
    tables_reseed(clerk_tables(clerk), seed);
    clerk->is_stale = false;
    return PLAYLOG_OK;
}

playlog_result clerk_open(struct clerk *clerk, struct log *log, struct rule_limits limits,
                          playlog_error *error)
{
    *clerk = (struct clerk){
        .log = log,
        .limits = limits,
        .is_stale = true,
        .appender.log = log,
        .intake = {.find_username = find_username, .context = clerk},
    };
    random_bytes(&clerk->appender.session, sizeof clerk->appender.session);
    struct history history = {.log = log, .uses_snapshots = true};
    TRY(load(clerk, &history, error));
    upkeep_init(&clerk->upkeep, history, clerk->state.position);
    return PLAYLOG_OK;
}

static void end_session(struct clerk *clerk, void *context)
{
    (void)context;
    struct event end = {.type = EVENT_session_end, .time = clerk->time};
    clerk->has_failed = !clerk_outside.record(clerk, &end);
    clerk->state.position++;
}

void clerk_close(struct clerk *clerk)
{
    playlog_error error; /* It would lose only the mark of a clean end. */
    if (clerk->written > 0) clerk_take_turn(clerk, end_session, NULL, &error);
    upkeep_finish(&clerk->upkeep, clerk->is_stale ? NULL : &clerk->state);
    state_free(&clerk->state);
    appender_free(&clerk->appender);
    draft_free(&clerk->draft);
    names_free(&clerk->usernames);
    liveness_free(&clerk->liveness);
    call_space_free(&clerk->space);
    intake_free(&clerk->intake);
    log_close(clerk->log);
}

struct turn_order {
    struct clerk *clerk;
    clerk_work *work;
    void *context;
    playlog_error *error;
};

/* Folds what other clerks have written. */
static playlog_result catch_up(struct clerk *clerk, struct transaction *turn, playlog_error *error)
{
    struct state *state = &clerk->state;
    struct log_cursor cursor = {.position = state->position};
    struct batch batch = {0};
    playlog_result result = PLAYLOG_OK;
    while (result == PLAYLOG_OK && cursor.position < turn_position(turn)) {
        result = turn_read(turn, &cursor, &batch);
        for (uint32_t i = 0; result == PLAYLOG_OK && i < batch.commits.count; i++) {
            result = state_fold_commit(state, &batch.commits.items[i], LOG_END);
            if (result != PLAYLOG_OK)
                result = fail_at_event(clerk->log, result, state->position + 1, error);
        }
    }
    batch_free(&batch);
    return result;
}

static playlog_result take(struct transaction *turn, void *context)
{
    const struct turn_order *order = context;
    struct clerk *clerk = order->clerk;
    TRY(catch_up(clerk, turn, order->error));
    clerk->turn = turn;
    clerk->time = clock_now_shifted();
    clerk->now = unix_seconds(clerk->time);
    clerk->has_failed = false;
    order->work(clerk, order->context);
    clerk->turn = NULL;
    return clerk->has_failed ? fail_no_memory(order->error) : PLAYLOG_OK;
}

playlog_result clerk_take_turn(struct clerk *clerk, clerk_work *work, void *context,
                               playlog_error *error)
{
    if (clerk->is_stale)
        TRY(load(clerk, &(struct history){.log = clerk->log, .uses_snapshots = true}, error));
    struct turn_order order = {clerk, work, context, error};
    playlog_result result = log_take_turn(&clerk->appender, &clerk->draft, take, &order, error);
    if (result == PLAYLOG_OK) {
        clerk->written += clerk->draft.events.count;
        upkeep_consider(&clerk->upkeep, clerk->state.position);
    } else {
        /* A commit that failed may yet be in the log, so its numbers cannot be used again. */
        random_bytes(&clerk->appender.session, sizeof clerk->appender.session);
        clerk->written = 0;
        clerk->is_stale = true;
    }
    draft_clear(&clerk->draft);
    return result;
}

playlog_result clerk_insist(struct clerk *clerk, clerk_work *work, void *context,
                            playlog_error *error)
{
    playlog_result result = PLAYLOG_QUEUE_FULL;
    while (result == PLAYLOG_QUEUE_FULL)
        result = clerk_take_turn(clerk, work, context, error);
    return result;
}

bool clerk_is_full(const struct clerk *clerk)
{
    return clerk->has_failed || clerk->draft.events.bytes.size >= DRAFT_SIZE_ENOUGH;
}

const struct title_event *clerk_find_title(const struct clerk *clerk, struct span id)
{
    return first_row(SOME_ROWS(clerk_tables(clerk), title, by_id, .id = id));
}

struct call *clerk_begin_call(struct clerk *clerk, const struct operation *operation,
                              struct request_event request)
{
    clerk->proven_verifier = 0;
    clerk->call = (struct call){
        .state = &clerk->state,
        .space = &clerk->space,
        .outside = &clerk_outside,
        .context = clerk,
        .operation = operation,
        .request = request,
        .time = clerk->time,
    };
    call_prepare(&clerk->call);
    return &clerk->call;
}

enum wire_code clerk_run_call(struct clerk *clerk)
{
    enum wire_code code = clerk->has_failed ? CODE_INTERNAL_ERROR : call_run(&clerk->call);
    clerk->has_failed |= clerk->call.has_failed;
    return code;
}

enum wire_code clerk_command(struct clerk *clerk, const char *operation, struct span title,
                             const struct offered *offered)
{
    const struct title_event *row = clerk_find_title(clerk, title);
    struct request_event request = {.title = row ? row->number : 0};
    const struct call *call = clerk_begin_call(clerk, operation_named(span_of(operation)), request);
    intake_read(&clerk->intake, call, offered);
    return clerk_run_call(clerk);
}

struct span clerk_read_note(struct clerk *clerk, uint64_t note)
{
    struct span text = {0};
    if (note_read(clerk->turn, &clerk->draft.notes, note, &text) != PLAYLOG_OK) return span_of("");
    return text;
}

void clerk_put_result(struct clerk *clerk, struct span result, struct buffer *out)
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
            json_put_string(&json, clerk_read_note(clerk, number));
        else
            json_put_string(&json, names_get(&clerk->state.gamers, (gamer_id)number));
    }
    put_bytes(out, result.data + copied, result.size - copied);
}
