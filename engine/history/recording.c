#include "engine/history/recording.h"

playlog_result recording_open(struct recording *recording, struct log *log,
                              const struct session_summary *session, playlog_error *error)
{
    *recording = (struct recording){.session = *session};
    TRY(walk_start(&recording->walk, log, session->first_position - 1, error));
    recording->walk.only = &recording->session.id;

    /* Most sessions have no tape, and one that is damaged just has nothing to add. */
    playlog_error ignored;
    tape_reader_open(&recording->tape, log_directory(log), &session->id, &ignored);
    return PLAYLOG_OK;
}

void recording_free(struct recording *recording)
{
    walk_free(&recording->walk);
    tape_reader_close(&recording->tape);
}

playlog_result recording_next(struct recording *recording, struct recorded *recorded,
                              playlog_error *error)
{
    if (!recording->logged && !recording->is_log_done) {
        TRY(walk_next(&recording->walk, &recording->logged, error));
        recording->is_log_done =
            !recording->logged || recording->logged->position >= recording->session.last_position;
    }

    const struct logged_event *logged = recording->logged;
    struct input *input = &recorded->input;
    uint64_t wanted = recording->sequence + 1;
    bool log_has_it = logged && logged->sequence == wanted;
    if (!log_has_it && tape_read(&recording->tape, wanted, &input->event, &input->gamertag)) {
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
    if (!(gamer & GAMER_PROVISIONAL)) input->gamertag = names_get(&recording->walk.gamers, gamer);
    recording->sequence = recorded->sequence;
    return PLAYLOG_OK;
}
