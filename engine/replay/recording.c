#include "engine/replay/recording.h"

static playlog_result read_logged(struct recording *recording, playlog_error *error)
{
    if (recording->logged || recording->is_log_done) return PLAYLOG_OK;
    TRY(walk_next(&recording->walk, &recording->logged, error));
    recording->is_log_done =
        !recording->logged || recording->logged->position >= recording->session.last_position;
    return PLAYLOG_OK;
}

playlog_result recording_open(struct recording *recording, struct log *log,
                              const struct session_summary *session, playlog_error *error)
{
    *recording = (struct recording){.session = *session, .is_log_done = session->events == 0};
    struct hex id = session_id_hex(&session->id);
    if (session->is_merged)
        return fail(error, PLAYLOG_NOT_AVAILABLE,
                    "session %s ran on another copy of the store and was merged into this one; "
                    "replay it there",
                    id.text);
    TRY(tape_load(log, &session->id, &recording->tape, error));
    recording->on_tape = event_buffer_reader_of(&recording->tape);
    TRY(walk_start(&recording->walk, log, session->first_position - 1, error));
    /* The tape may name gamers whom the log introduces only after the session's last commit. */
    TRY(log_read_gamers(log, 0, &recording->walk.gamers, error));
    recording->walk.only = &recording->session.id;
    TRY(read_logged(recording, error));

    const struct event_buffer_entry *taped = event_buffer_seek(&recording->on_tape, 1);
    const struct event *start = taped && taped->number == 1 ? &taped->event : NULL;
    if (recording->logged && recording->logged->sequence == 1) start = &recording->logged->event;
    if (!start || start->type != EVENT_session_start ||
        start->session_start.base >= session->first_position)
        return fail(error, PLAYLOG_NOT_AVAILABLE, "the start of session %s is not in %s", id.text,
                    log_directory(log));
    recording->base = start->session_start.base;
    return PLAYLOG_OK;
}

void recording_free(struct recording *recording)
{
    walk_free(&recording->walk);
    event_buffer_free(&recording->tape);
}

playlog_result recording_next(struct recording *recording, struct recorded *recorded,
                              playlog_error *error)
{
    TRY(read_logged(recording, error));
    const struct logged_event *logged = recording->logged;
    struct input *input = &recorded->input;
    uint64_t wanted = recording->sequence + 1;
    bool log_has_it = logged && logged->sequence == wanted;
    const struct event_buffer_entry *taped =
        log_has_it ? NULL : event_buffer_seek(&recording->on_tape, wanted);
    if (taped && taped->number == wanted) {
        *input = (struct input){taped->event, taped->gamertag};
        recorded->sequence = wanted;
        recorded->position = 0;
    } else if (logged) {
        input->event = logged->event;
        input->gamertag = (struct span){0};
        recorded->sequence = logged->sequence;
        recorded->position = logged->position;
        recording->logged = NULL;
    } else {
        recorded->sequence = 0;
        return PLAYLOG_OK;
    }
    gamer_id gamer = event_gamer(&input->event);
    if (input->gamertag.size == 0) input->gamertag = names_get(&recording->walk.gamers, gamer);
    recording->sequence = recorded->sequence;
    return PLAYLOG_OK;
}
