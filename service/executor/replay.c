#include "service/executor/replay.h"

#include "service/executor/conformance.h"
#include "service/rules/call.h"

struct rerun {
    struct replay_report *report;
    struct call_space space;
    const struct commit *commit;
    struct decoder recorded; /* at the next event that is expected */
    uint64_t position;       /* of that event */
};

static bool is_identical(const struct rerun *rerun)
{
    return rerun->report->difference.verdict == REPLAY_IDENTICAL;
}

static void put_named_event(struct buffer *out, const struct state *state,
                            const struct event *event)
{
    if (event)
        put_event_text(out, &(struct input){*event, names_get(&state->gamers, event_gamer(event))});
}

/* Either event may be NULL. */
static void differ(struct rerun *rerun, const struct event *expected, const struct event *actual)
{
    struct difference *difference = &rerun->report->difference;
    difference->verdict = REPLAY_DIFFERS;
    difference->position = rerun->position;
    difference->sequence = origin_sequence((struct origin){rerun->commit, rerun->position});
    put_named_event(&difference->expected, &rerun->report->state, expected);
    put_named_event(&difference->actual, &rerun->report->state, actual);
}

static bool compare(void *context, const struct event *actual)
{
    struct rerun *rerun = context;
    struct event expected;
    bool has_expected = decoder_next(&rerun->recorded, &expected);
    if (!has_expected || !event_equal(&expected, actual)) {
        differ(rerun, has_expected ? &expected : NULL, actual);
        return false;
    }
    rerun->position++;
    rerun->report->events++;
    return true;
}

/* All that the rules asked of the outside is in the reply. */
static struct span senses_after(struct decoder recorded)
{
    for (struct event event; decoder_next(&recorded, &event);) {
        if (event.type == EVENT_reply) return event.reply.sensed;
    }
    return (struct span){0};
}

/* The rules trust the desk to have authenticated. An altered log might not have. */
static bool is_admissible(const struct call *call)
{
    if (!call->operation) return false;
    if (call->operation->access == FOR_OPERATORS)
        return call->title <= call->state->service->titles.count;
    if (!service_title(call->state->service, call->title) ||
        !(call->operation->flags & (RECORDED | WRITES)))
        return false;
    return call->operation->access == FOR_SIGNING_IN ||
           FIND_ROW(call->tables, account, .gamer = call->caller);
}

static playlog_result rerun_request(struct rerun *rerun, const struct event *request)
{
    static const struct outside recorded_outside = {.record = compare};
    struct call call = {
        .state = &rerun->report->state,
        .space = &rerun->space,
        .outside = &recorded_outside,
        .context = rerun,
        .operation = operation_named(request->request.operation),
        .request = request->request,
        .time = request->time,
        .recorded_senses = reader_of(senses_after(rerun->recorded)),
    };
    call_prepare(&call);
    if (!is_admissible(&call) ||
        !arguments_decode(&rerun->space.arguments, request->request.arguments) ||
        !arguments_conform(&rerun->space.arguments, call.operation))
        return PLAYLOG_DAMAGED;
    call_run(&call);
    if (!is_identical(rerun)) return PLAYLOG_OK;
    if (call.has_failed) return PLAYLOG_NO_MEMORY;
    if (!call.has_begun) differ(rerun, request, NULL);
    return PLAYLOG_OK;
}

/* The one fact that no request has decided: salvage records it. */
static bool is_note_lost(const struct commit *commit, const struct event *event)
{
    return commit_is_filler(commit) && event->type == EVENT_note && event->note.gone;
}

static playlog_result fold_as_recorded(struct rerun *rerun, const struct event *event)
{
    struct outcome outcome;
    struct origin origin = {rerun->commit, rerun->position};
    compare(rerun, event);
    return state_fold(&rerun->report->state, event, origin, &outcome);
}

static playlog_result rerun_commit(struct rerun *rerun, const struct commit *commit, uint64_t last)
{
    struct state *state = &rerun->report->state;
    TRY(gamers_add(&state->gamers, commit));
    rerun->commit = commit;
    rerun->recorded = decoder_of(commit->events);
    rerun->position = commit->position;
    while (is_identical(rerun) && rerun->position <= commit_last_position(commit) &&
           rerun->position <= last) {
        struct decoder ahead = rerun->recorded;
        struct event event;
        if (!decoder_next(&ahead, &event)) return PLAYLOG_DAMAGED;
        if (event.type == EVENT_request)
            TRY(rerun_request(rerun, &event));
        else if (is_note_lost(commit, &event))
            TRY(fold_as_recorded(rerun, &event));
        else if (event_is_fact(&event))
            differ(rerun, &event, NULL);
        else
            state->position += compare(rerun, &event);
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

    struct rerun rerun = {.report = report};
    struct scan scan = scan_after(history->log, state->position);
    playlog_result result = PLAYLOG_OK;
    while (result == PLAYLOG_OK && is_identical(&rerun) && state->position < last) {
        const struct commit *commit = NULL;
        result = scan_next(&scan, &commit, error);
        if (!commit) break;
        result = rerun_commit(&rerun, commit, last);
        if (result != PLAYLOG_OK)
            result = fail_at_event(history->log, result, rerun.position, error);
    }
    scan_free(&scan);
    call_space_free(&rerun.space);
    return result;
}
