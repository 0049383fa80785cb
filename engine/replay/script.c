#include "engine/replay/script.h"

#include "io/json/event_json.h"

void difference_free(struct difference *difference)
{
    buffer_free(&difference->expected);
    buffer_free(&difference->actual);
}

static struct span gamertag_of_input(const void *input, gamer_id gamer)
{
    (void)gamer;
    return ((const struct input *)input)->gamertag;
}

void put_event_text(struct buffer *out, const struct input *input)
{
    struct json_writer json = {.out = out};
    json_begin_object(&json);
    json_put_event_members(&json, &input->event,
                           (struct gamertag_lookup){gamertag_of_input, input});
    json_end_object(&json);
    put_byte(out, 0);
}

static playlog_result read_batch(void *context, struct batch *batch, playlog_error *error)
{
    struct script *script = context;
    return scan_read_batch(&script->scan, batch, error);
}

playlog_result script_open(struct script *script, struct history *history,
                           const struct session_summary *summary, struct session *session,
                           struct log_reader *reader, playlog_error *error)
{
    *script = (struct script){.session = session, .reader = reader};
    TRY(recording_open(&script->recording, history->log, summary, error));
    TRY(history_load(history, script->recording.base, &session->stored, error));
    script->scan = scan_after(history->log, session->stored.position);
    script->scan.leader = &script->recording.walk.scan;
    session->id = summary->id;
    *reader = (struct log_reader){.log = history->log, .source = read_batch, .context = script};
    return PLAYLOG_OK;
}

void script_free(struct script *script)
{
    recording_free(&script->recording);
    scan_free(&script->scan);
    difference_free(&script->difference);
}

void script_differ(struct script *script, const struct recorded *expected,
                   const struct input *actual)
{
    struct difference *difference = &script->difference;
    script->is_over = true;
    difference->verdict = REPLAY_DIFFERS;
    difference->position = expected->position;
    difference->sequence = script->matched + 1;
    difference->update = expected->input.event.update;
    put_event_text(&difference->expected, &expected->input);
    if (actual) put_event_text(&difference->actual, actual);
    if (difference->expected.failed || difference->actual.failed)
        error_format(&script->error, PLAYLOG_NO_MEMORY, "out of memory");
}

const struct recorded *script_peek(struct script *script)
{
    if (script->is_over) return NULL;
    if (script->has_next) return &script->next;

    script->has_next = true;
    if (recording_next(&script->recording, &script->next, &script->error) != PLAYLOG_OK ||
        script->next.sequence == 0) {
        script->is_over = true;
    } else if (script->next.sequence != script->matched + 1) {
        script_differ(script, &script->next, NULL);
        script->difference.verdict = REPLAY_GAP;
    } else if (is_lost_to_erasure(&script->next.input)) {
        script->is_over = true;
        error_format(&script->error, PLAYLOG_NOT_AVAILABLE,
                     "session %s cannot be replayed: a gamer who took part in it has been erased",
                     session_id_hex(&script->recording.session.id).text);
    }
    return script->is_over ? NULL : &script->next;
}

static bool is_same(const struct input *recorded, const struct input *made)
{
    /* The writer may have found a new profile's name stored in another case. */
    bool is_same_name = is_profile_name(made->gamertag)
                            ? span_equal_ignoring_case(recorded->gamertag, made->gamertag)
                            : span_equal(recorded->gamertag, made->gamertag);
    if (!is_same_name) return false;
    if (event_equal(&recorded->event, &made->event)) return true;
    /* The writer gave the name its id after the event was decided. */
    struct event renumbered = made->event;
    event_set_gamer(&renumbered, event_gamer(&recorded->event));
    return event_equal(&recorded->event, &renumbered);
}

playlog_result script_compare(void *context, uint64_t sequence, const struct input *made)
{
    struct script *script = context;
    const struct recorded *expected = script_peek(script);
    if (expected && is_same(&expected->input, made)) {
        script->has_next = false;
        script->matched = sequence;
        script->matched_on_tape += expected->position == 0;
        return PLAYLOG_OK;
    }
    if (expected) script_differ(script, expected, made);
    return script->difference.verdict == REPLAY_DIFFERS ? PLAYLOG_REPLAY_DIFFERS
                                                        : PLAYLOG_REPLAY_ENDED;
}

void script_set_time(struct session *session, const struct event *recorded)
{
    session->now = recorded->time;
    session->update = recorded->update;
    if (recorded->type == EVENT_delivery) session->turn = recorded->delivery.turn;
    if (recorded->type == EVENT_change_over) session->turn = recorded->change_over.turn;
    if (recorded->type == EVENT_timer) session->turn = recorded->timer.turn;
    if (recorded->type == EVENT_arrival) session->turn = recorded->arrival.turn;
    if (recorded->type == EVENT_guide_action) session->turn = recorded->guide_action.turn;
    if (recorded->type == EVENT_voice_activity) session->turn = recorded->voice_activity.turn;
}

/* Brings stored state to where the recorded session had it at this event. */
static playlog_result fold_for(struct script *script, const struct event *event)
{
    struct log_reader *reader = script->reader;
    struct session *session = script->session;
    if (event->type == EVENT_delivery)
        return log_reader_fold(reader, session, event->delivery.through, &script->error);
    if (event->type != EVENT_change_over) return PLAYLOG_OK;
    TRY(log_reader_fold(reader, session, event->change_over.through, &script->error));
    return history_settle(reader->log, &session->stored, &script->error);
}

void script_supply(struct script *script)
{
    struct session *session = script->session;
    struct input input = script->next.input;
    uint64_t sequence = session->sequence;
    enum event_origin origin = event_infos[input.event.type].origin;
    script_set_time(session, &input.event);
    if (fold_for(script, &input.event) != PLAYLOG_OK) {
        script->is_over = true;
        return;
    }
    if ((origin == ORIGIN_CALL || origin == ORIGIN_INPUT) &&
        session_submit(session, &input).result == PLAYLOG_NO_MEMORY &&
        input.event.refusal == PLAYLOG_OK) {
        (void)fail_no_memory(&script->error);
        script->is_over = true;
    }
    if (session->sequence == sequence && !script->is_over)
        script_differ(script, &script->next, NULL);
}
