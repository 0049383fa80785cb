#include "service/executor/replay.h"

#include "service/executor/conformance.h"
#include "service/rules/context.h"

struct request_replay {
    struct replay_report *report;
    struct request_context context;
    const struct commit *commit;
    struct decoder recorded; /* It is at the event that is expected next. */
    uint64_t position;       /* That event has this position. */
};

static bool is_identical(const struct request_replay *replay)
{
    return replay->report->difference.verdict == REPLAY_IDENTICAL;
}

static void put_named_event(struct buffer *out, const struct state *state,
                            const struct event *event)
{
    if (event)
        put_event_text(out, &(struct input){*event, names_get(&state->gamers, event_gamer(event))});
}

/* Reports a difference. Either event may be NULL. */
static void differ(struct request_replay *replay, const struct event *expected,
                   const struct event *actual)
{
    struct difference *difference = &replay->report->difference;
    difference->verdict = REPLAY_DIFFERS;
    difference->position = replay->position;
    difference->sequence = origin_sequence((struct origin){replay->commit, replay->position});
    put_named_event(&difference->expected, &replay->report->state, expected);
    put_named_event(&difference->actual, &replay->report->state, actual);
}

static bool compare(void *context, const struct event *actual)
{
    struct request_replay *replay = context;
    struct event expected;
    bool has_expected = decoder_next(&replay->recorded, &expected);
    if (!has_expected || !event_equal(&expected, actual)) {
        differ(replay, has_expected ? &expected : NULL, actual);
        return false;
    }
    replay->position++;
    replay->report->events++;
    return true;
}

/* A request's recorded inputs are in its reply. */
static struct reply_event find_reply(struct decoder recorded)
{
    for (struct event event; decoder_next(&recorded, &event);) {
        if (event.type == EVENT_reply) return event.reply;
    }
    return (struct reply_event){0};
}

/* Handlers trust the dispatcher to have authenticated, which an altered log may contradict. */
static bool is_admissible(const struct request_context *context)
{
    if (!context->operation) return false;
    if (context->operation->access == FOR_OPERATORS)
        return context->title <= context->state->service->titles.count;
    if (!service_title(context->state->service, context->title) ||
        !operation_may_write(context->operation))
        return false;
    return context->operation->access == FOR_SIGNING_IN ||
           FIND_ROW(context->tables, account, .gamer = context->caller);
}

static playlog_result replay_request(struct request_replay *replay, const struct event *request)
{
    struct request_context *context = &replay->context;
    context_prepare(context, operation_named(request->request.operation), request->request,
                    request->time);
    context->commit = replay->commit;
    struct reply_event reply = find_reply(replay->recorded);
    context->replayed_inputs = reader_of(reply.sensed);
    put_bytes(&context->sealed_result, reply.result.data, reply.result.size);
    if (!is_admissible(context) ||
        !arguments_decode(&context->arguments, request->request.arguments) ||
        !arguments_conform(&context->arguments, context->operation))
        return PLAYLOG_DAMAGED;
    context_run(context);
    if (!is_identical(replay)) return PLAYLOG_OK;
    if (context->has_failed) return PLAYLOG_NO_MEMORY;
    if (context->progress == RECORDED_NOTHING) differ(replay, request, NULL);
    return PLAYLOG_OK;
}

/* No request decides a redaction, or the loss of a note, which salvage records. */
static bool needs_no_request(const struct commit *commit, const struct event *event)
{
    return commit_is_filler(commit) &&
           (event->type == EVENT_redaction || (event->type == EVENT_note && event->note.gone));
}

static playlog_result fold_as_recorded(struct request_replay *replay, const struct event *event)
{
    struct outcome outcome;
    struct origin origin = {replay->commit, replay->position};
    compare(replay, event);
    return state_fold(&replay->report->state, event, origin, &outcome);
}

static bool is_taken_as_recorded(const struct commit *commit, const struct event *request)
{
    const struct server_operation *operation = operation_named(request->request.operation);
    uint32_t flags = commit_format(commit) == 1 ? COPIED | REVISED : COPIED;
    return commit->is_redacted || (operation && (operation->flags & flags));
}

/* Folds a request, its facts and its reply. */
static playlog_result fold_request_as_recorded(struct request_replay *replay)
{
    struct event event;
    do {
        struct decoder ahead = replay->recorded;
        if (!decoder_next(&ahead, &event)) return PLAYLOG_DAMAGED;
        TRY(fold_as_recorded(replay, &event));
    } while (event.type != EVENT_reply);
    return PLAYLOG_OK;
}

static playlog_result replay_commit(struct request_replay *replay, const struct commit *commit,
                                    uint64_t last)
{
    struct state *state = &replay->report->state;
    TRY(gamers_add(&state->gamers, commit));
    replay->commit = commit;
    replay->recorded = decoder_of(commit->events);
    replay->position = commit->position;
    while (is_identical(replay) && replay->position <= commit_last_position(commit) &&
           replay->position <= last) {
        struct decoder ahead = replay->recorded;
        struct event event;
        if (!decoder_next(&ahead, &event)) return PLAYLOG_DAMAGED;
        if (event.type == EVENT_request && is_taken_as_recorded(commit, &event))
            TRY(fold_request_as_recorded(replay));
        else if (event.type == EVENT_request)
            TRY(replay_request(replay, &event));
        else if (needs_no_request(commit, &event))
            TRY(fold_as_recorded(replay, &event));
        else if (event_is_fact(&event))
            differ(replay, &event, NULL);
        else
            state->position += compare(replay, &event);
    }
    return PLAYLOG_OK;
}

playlog_result replay_requests(struct history *history, uint64_t first, uint64_t last,
                               struct replay_report *report, playlog_error *error)
{
    *report = (struct replay_report){0};
    struct state *state = &report->state;
    TRY(history_load(history, first - 1, state, error));
    if (!state->service) state->service = service_create();
    if (!state->service) return fail_no_memory(error);

    static const struct rule_environment replay_environment = {.record = compare};
    struct request_replay replay = {.report = report,
                                    .context = {state, &replay_environment, .owner = &replay}};
    struct scan scan = scan_after(history->log, state->position);
    playlog_result result = PLAYLOG_OK;
    while (result == PLAYLOG_OK && is_identical(&replay) && state->position < last) {
        const struct commit *commit = NULL;
        result = scan_next(&scan, &commit, error);
        if (!commit) break;
        result = replay_commit(&replay, commit, last);
        if (result != PLAYLOG_OK)
            result = fail_at_event(history->log, result, replay.position, error);
    }
    scan_free(&scan);
    context_free(&replay.context);
    return result == PLAYLOG_OK ? history_settle(history->log, state, error) : result;
}
