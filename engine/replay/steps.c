#include "engine/replay/steps.h"

#include "engine/replay/recording.h"
#include "io/log/memory.h"

#include <stdlib.h>

struct input input_at(const struct buffer *inputs, size_t offset)
{
    return input_next(inputs, &offset);
}

void steps_free(struct steps *steps)
{
    free(steps->all.items);
    buffer_free(&steps->inputs);
}

struct step_reader {
    struct steps *steps;
    playlog_error *error;
    struct recording recording;
    struct event_buffer_reader data;
    uint64_t data_taken;
    struct walk others;
    uint64_t others_taken; /* a position */
};

static playlog_result add_step(struct step_reader *reader, struct step step,
                               const struct input *input)
{
    struct steps *steps = reader->steps;
    step.offset = steps->inputs.size;
    put_input(&steps->inputs, input);
    if (steps->inputs.failed || !array_reserve(&steps->all, 1))
        return fail_no_memory(reader->error);
    array_push(&steps->all, step);
    return PLAYLOG_OK;
}

static playlog_result fail_rewritten(const struct step_reader *reader)
{
    return fail(reader->error, PLAYLOG_NOT_AVAILABLE,
                "the boards were ranked anew during the session in %s, which takes history that a "
                "bundle does not have",
                log_directory(reader->steps->log));
}

/* Most rewinds are an account's first, which needs no history. A fresh run finds out which do. */
static bool ranks_anew(const struct event *event)
{
    return event_rewrites_history(event) && event->type != EVENT_outbox_rewind;
}

static playlog_result add_data_before(struct step_reader *reader, uint64_t sequence)
{
    for (const struct event_buffer_entry *entry;
         (entry = event_buffer_seek(&reader->data, reader->data_taken + 1));) {
        if (entry->event.type != EVENT_game_data || entry->event.game_data.after >= sequence) break;
        reader->data_taken = entry->number;
        struct step step = {.kind = STEP_DATA, .update = entry->event.update};
        TRY(add_step(reader, step, &(struct input){.event = entry->event}));
    }
    return PLAYLOG_OK;
}

static playlog_result add_others_through(struct step_reader *reader, const struct event *delivery)
{
    while (reader->others_taken < delivery->delivery.through) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(&reader->others, &logged, reader->error));
        if (!logged) break;
        reader->others_taken = logged->position;
        const struct commit *commit = logged->commit;
        if (session_id_equal(&commit->session, &reader->steps->session)) continue;
        if (!event_is_fact(&logged->event) || logged->position <= reader->steps->base) continue;
        if (ranks_anew(&logged->event) || commit->is_merged) return fail_rewritten(reader);

        struct step step = {STEP_FOREIGN,     delivery->update, logged->position,
                            logged->sequence, commit->session,  0};
        struct span gamertag = names_get(&reader->others.gamers, event_gamer(&logged->event));
        TRY(add_step(reader, step, &(struct input){logged->event, gamertag}));
    }
    return PLAYLOG_OK;
}

static enum step_kind kind_of(enum event_type type)
{
    switch (type) {
    case EVENT_session_start:
    case EVENT_session_end:
    case EVENT_delivery:
    case EVENT_auto_sign_in:
    case EVENT_going_online:
    case EVENT_arrival:
    case EVENT_outbox_rewind:
    case EVENT_catalog:
    case EVENT_board_rules:
    case EVENT_guide_hiding:
    case EVENT_roster_entry:
    case EVENT_roster_preferences:
        return STEP_FIXED;
    default:
        return STEP_CALL;
    }
}

static playlog_result add_own(struct step_reader *reader, const struct recorded *recorded)
{
    const struct event *event = &recorded->input.event;
    struct steps *steps = reader->steps;
    /* A fresh run derives its own events, and in memory no write fails. */
    if (event_infos[event->type].origin == ORIGIN_DERIVED || event->type == EVENT_commit_failure ||
        is_bundle_note(event))
        return PLAYLOG_OK;
    /* Its cause either ends the split or lies before the base, where a fresh run is settled. */
    if (event->type == EVENT_change_over) return PLAYLOG_OK;
    if (event->type == EVENT_board_rules && recorded->position != 0)
        steps->base =
            recorded->position; /* A fresh run starts with the boards in their new order. */
    else if (ranks_anew(event))
        return fail_rewritten(reader);
    if (event->type == EVENT_delivery) TRY(add_others_through(reader, event));

    uint64_t position = recorded->position ? recorded->position : LOG_END;
    struct step step = {kind_of(event->type), event->update,  position,
                        recorded->sequence,   steps->session, 0};
    return add_step(reader, step, &recorded->input);
}

static playlog_result split(struct step_reader *reader)
{
    struct steps *steps = reader->steps;
    struct session_summary summary;
    TRY(sessions_find(steps->log, NULL, &summary, reader->error));
    TRY(recording_open(&reader->recording, steps->log, &summary, reader->error));
    steps->session = summary.id;
    steps->base = reader->recording.base;
    reader->others_taken = steps->base;
    reader->data = event_buffer_reader_of(&log_excerpt(steps->log)->tapes[TAPE_DATA]);
    TRY(walk_start(&reader->others, steps->log, steps->base, reader->error));
    for (;;) {
        struct recorded recorded;
        TRY(recording_next(&reader->recording, &recorded, reader->error));
        if (recorded.sequence == 0) return add_data_before(reader, UINT64_MAX);
        TRY(add_data_before(reader, recorded.sequence));
        TRY(add_own(reader, &recorded));
    }
}

playlog_result steps_read(struct log *bundle, struct steps *steps, playlog_error *error)
{
    *steps = (struct steps){.log = bundle};
    struct step_reader reader = {.steps = steps, .error = error};
    playlog_result result = split(&reader);
    recording_free(&reader.recording);
    walk_free(&reader.others);
    return result;
}
