#include "engine/history/replay.h"

#include "engine/history/follower.h"
#include "engine/history/recording.h"

struct replay {
    struct session session;
    struct recording recording;
    struct follower follower;
    struct log_cursor cursor;
    struct recorded expected;
    bool has_expected; /* It is read only when needed, as reading ends the life of the last. */
    bool is_over;
    playlog_result result;
    playlog_error *error;
    struct replay_report *report;
};

static playlog_result read_batch(void *context, struct batch *batch, playlog_error *error)
{
    struct replay *replay = context;
    return log_read(replay->follower.log, &replay->cursor, batch, error);
}

static void stop(struct replay *replay, enum replay_verdict verdict, const struct event *decided)
{
    struct replay_report *report = replay->report;
    const struct recorded *expected = &replay->expected;
    replay->is_over = true;
    report->verdict = verdict;
    report->position = expected->position;
    report->sequence = replay->session.sequence + 1;
    report->update = expected->input.event.update;
    put_bytes(&report->gamertag, expected->input.gamertag.data, expected->input.gamertag.size);
    if (report->gamertag.failed || !encoder_put(&report->recorded, &expected->input.event) ||
        (decided && !encoder_put(&report->decided, decided)))
        replay->result = fail_no_memory(replay->error);
}

/* False once there is nothing more to compare with. */
static bool expect(struct replay *replay)
{
    if (replay->is_over || replay->has_expected) return !replay->is_over;
    replay->result = recording_next(&replay->recording, &replay->expected, replay->error);
    replay->has_expected = true;
    if (replay->result != PLAYLOG_OK || replay->expected.sequence == 0)
        replay->is_over = true;
    else if (replay->expected.sequence != replay->session.sequence + 1)
        stop(replay, REPLAY_GAP, NULL);
    return !replay->is_over;
}

static bool is_same(const struct input *recorded, const struct input *decided)
{
    if (!span_equal(recorded->gamertag, decided->gamertag)) return false;
    if (event_equal(&recorded->event, &decided->event)) return true;
    /* The writer gave the name its id after the event was decided. */
    struct event renumbered = decided->event;
    event_set_gamer(&renumbered, event_gamer(&recorded->event));
    return event_equal(&recorded->event, &renumbered);
}

/* The session's recorder. */
static playlog_result compare(void *context, uint64_t sequence, const struct input *decided)
{
    struct replay *replay = context;
    if (!expect(replay)) return PLAYLOG_INVALID_OPERATION;
    if (!is_same(&replay->expected.input, decided)) {
        stop(replay, REPLAY_DIFFERS, &decided->event);
        return PLAYLOG_INVALID_OPERATION;
    }
    replay->has_expected = false;
    replay->report->events = sequence;
    replay->report->tape_events += replay->expected.position == 0;
    return PLAYLOG_OK;
}

static playlog_result replay_input(struct replay *replay)
{
    struct session *session = &replay->session;
    struct input input = replay->expected.input;
    session->now = input.event.time;
    session->update = input.event.update;
    replay->report->updates = session->update;
    bool is_delivery = input.event.type == EVENT_delivery;
    if (is_delivery)
        TRY(follow(&replay->follower, session, input.event.delivery.through, replay->error));

    uint64_t sequence = session->sequence;
    enum event_origin origin = event_infos[input.event.type].origin;
    if (origin == ORIGIN_CALL || origin == ORIGIN_INPUT) {
        playlog_result result = session_submit(session, &input).result;
        if (result == PLAYLOG_NO_MEMORY && input.event.refusal == PLAYLOG_OK)
            return fail_no_memory(replay->error);
    }
    if (session->sequence == sequence && !replay->is_over) stop(replay, REPLAY_DIFFERS, NULL);

    if (is_delivery) {
        replay->report->callbacks += session->notices.count;
        session->notices.count = 0;
    }
    return replay->result;
}

static playlog_result run(struct replay *replay, struct history *history,
                          const struct session_summary *summary)
{
    playlog_error *error = replay->error;
    struct state *stored = &replay->session.stored;
    TRY(recording_open(&replay->recording, history->log, summary, error));
    if (!expect(replay)) return replay->result;
    const struct event *start = &replay->expected.input.event;
    if (start->type != EVENT_session_start || start->session_start.base >= summary->first_position)
        return fail_at_event(history->log, PLAYLOG_DAMAGED, summary->first_position, error);

    TRY(history_load(history, start->session_start.base, stored, error));
    replay->cursor.position = stored->position;
    while (expect(replay))
        TRY(replay_input(replay));
    TRY(replay->result);
    if (replay->report->verdict != REPLAY_IDENTICAL) return PLAYLOG_OK;
    return history_advance(history->log, summary->last_position, stored, error);
}

playlog_result replay_session(struct history *history, const struct session_summary *session,
                              decider *rules, struct replay_report *report, playlog_error *error)
{
    *report = (struct replay_report){0};
    struct replay replay = {
        .session = {.id = session->id, .decide = rules, .record = compare},
        .follower = {.log = history->log, .source = read_batch},
        .error = error,
        .report = report,
    };
    replay.session.record_context = &replay;
    replay.follower.context = &replay;
    playlog_result result = run(&replay, history, session);

    report->state = replay.session.stored;
    replay.session.stored = (struct state){0};
    session_free(&replay.session);
    recording_free(&replay.recording);
    batch_free(&replay.follower.batch);
    return result;
}

void replay_report_free(struct replay_report *report)
{
    state_free(&report->state);
    buffer_free(&report->recorded.bytes);
    buffer_free(&report->decided.bytes);
    buffer_free(&report->gamertag);
}
