#include "engine/replay/replay.h"

struct replay {
    struct session session;
    struct script script;
    struct log_reader reader;
    uint64_t until;
    struct inspector inspector;
    struct replay_report *report;
    playlog_error *error;
};

static void replay_input(struct replay *replay, const struct event *event)
{
    struct replay_report *report = replay->report;
    report->updates = event->update;
    if (event->type == EVENT_session_start) {
        struct span version = event->session_start.library_version;
        put_bytes(&report->library_version, version.data, version.size);
        put_byte(&report->library_version, 0);
    }
    if (event->type == EVENT_delivery) report->callbacks += event->delivery.callbacks;
    script_supply(&replay->script);
}

static playlog_result run(struct replay *replay, struct history *history,
                          const struct session_summary *summary)
{
    struct script *script = &replay->script;
    TRY(script_open(script, history, summary, &replay->session, &replay->reader, replay->error));
    for (const struct recorded *recorded; (recorded = script_peek(script));) {
        if ((recorded->position ? recorded->position : LOG_END) > replay->until) break;
        replay_input(replay, &recorded->input.event);
    }
    if (script->error.result != PLAYLOG_OK) {
        *replay->error = script->error;
        return script->error.result;
    }
    if (replay->report->library_version.failed) return fail_no_memory(replay->error);
    if (replay->inspector.inspect && script->difference.verdict == REPLAY_IDENTICAL)
        TRY(replay->inspector.inspect(&replay->session, replay->inspector.context, replay->error));
    uint64_t end = summary->last_position < replay->until ? summary->last_position : replay->until;
    return history_advance(history->log, end, &replay->session.stored, replay->error);
}

playlog_result replay_session(struct history *history, const struct session_summary *session,
                              uint64_t until, decider *rules, struct replay_report *report,
                              playlog_error *error)
{
    return replay_and_inspect(history, session, until, rules, (struct inspector){0}, report, error);
}

playlog_result replay_and_inspect(struct history *history, const struct session_summary *session,
                                  uint64_t until, decider *rules, struct inspector inspector,
                                  struct replay_report *report, playlog_error *error)
{
    *report = (struct replay_report){0};
    struct replay replay = {
        .session = {.decide = rules, .record = script_compare},
        .until = until,
        .inspector = inspector,
        .report = report,
        .error = error,
    };
    replay.session.record_context = &replay.script;
    playlog_result result = run(&replay, history, session);

    report->events = replay.script.matched;
    report->tape_events = replay.script.matched_on_tape;
    report->difference = replay.script.difference;
    report->state = replay.session.stored;
    replay.script.difference = (struct difference){0};
    replay.session.stored = (struct state){0};
    session_free(&replay.session);
    script_free(&replay.script);
    batch_free(&replay.reader.batch);
    return result;
}

void replay_report_free(struct replay_report *report)
{
    difference_free(&report->difference);
    buffer_free(&report->library_version);
    state_free(&report->state);
}
