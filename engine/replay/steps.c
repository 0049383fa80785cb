#include "engine/replay/steps.h"

#include "engine/replay/game_data.h"
#include "engine/replay/recording.h"

#include <stdlib.h>

struct input input_at(const struct buffer *inputs, size_t offset)
{
    return input_next(inputs, &offset);
}

void steps_free(struct steps *steps)
{
    free(steps->all.items);
    free(steps->events.items);
    buffer_free(&steps->inputs);
}

struct step_reader {
    struct steps *steps;
    playlog_error *error;
    struct recording recording;
    struct event_buffer_reader data;
    uint64_t next_data; /* a record's number */
    struct walk others;
    uint64_t others_taken; /* a position */
};

static playlog_result add_step(struct step_reader *reader, struct step step,
                               const struct input *input)
{
    struct steps *steps = reader->steps;
    if (step.kind != STEP_DATA && event_rewrites_history(&input->event)) {
        step.is_fixed = true;
        if (step.position != LOG_END && step.position > steps->last_keyframe)
            steps->last_keyframe = step.position;
    }
    step.offset = steps->inputs.size;
    put_input(&steps->inputs, input);
    if (steps->inputs.failed || !array_reserve(&steps->all, 1))
        return fail_no_memory(reader->error);
    array_push(&steps->all, step);
    return PLAYLOG_OK;
}

/* The game's replay skips all that came before its checkpoint, and counts on the outcome. */
static void fix_all(struct steps *steps)
{
    for (uint32_t i = 0; i < steps->all.count; i++)
        steps->all.items[i].is_fixed = true;
}

static playlog_result add_data_before(struct step_reader *reader, uint64_t sequence)
{
    for (const struct event_buffer_entry *entry;
         (entry = event_buffer_seek(&reader->data, reader->next_data));) {
        bool is_checkpoint = entry->event.type == EVENT_checkpoint;
        if (!is_checkpoint && entry->event.type != EVENT_game_data) break;
        if (data_place(&entry->event) >= sequence || entry->number == UINT64_MAX) break;
        reader->next_data = entry->number + 1;
        if (is_starting_checkpoint(entry)) fix_all(reader->steps);
        struct step step = {STEP_DATA, is_checkpoint, entry->event.update,
                            .sequence = entry->number};
        TRY(add_step(reader, step, &(struct input){.event = entry->event}));
    }
    return PLAYLOG_OK;
}

/* A sign-in may introduce a gamer, and so settle how their name is spelt. */
static bool affects_others(const struct event *event)
{
    return event_is_fact(event) || (event->type == EVENT_sign_in && event->refusal == PLAYLOG_OK);
}

static playlog_result add_others_through(struct step_reader *reader, uint64_t through,
                                         uint64_t update)
{
    while (reader->others_taken < through) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(&reader->others, &logged, reader->error));
        if (!logged) break;
        reader->others_taken = logged->position;
        const struct commit *commit = logged->commit;
        /* Merged commits count only from the `merge` after them, whose keyframe has them. */
        if (session_id_equal(&commit->session, &reader->steps->session) || commit->is_merged ||
            !affects_others(&logged->event))
            continue;

        struct step step = {STEP_FOREIGN, .update = update, .position = logged->position,
                            .sequence = logged->sequence, .session = commit->session};
        struct span gamertag = names_get(&reader->others.gamers, event_gamer(&logged->event));
        TRY(add_step(reader, step, &(struct input){logged->event, gamertag}));
    }
    return PLAYLOG_OK;
}

static bool is_fixed(const struct event *event)
{
    switch (event->type) {
    case EVENT_session_start:
    case EVENT_session_end:
    case EVENT_delivery:
    case EVENT_change_over:
    case EVENT_auto_sign_in:
    case EVENT_going_online:
    case EVENT_arrival:
    case EVENT_catalog:
    case EVENT_guide_hiding:
    case EVENT_earlier_crash:
    case EVENT_xna_port:
    case EVENT_crash:
        return true;
    default:
        return is_roster_event(event) || is_bundle_note(event);
    }
}

static playlog_result add_own(struct step_reader *reader, const struct recorded *recorded)
{
    const struct event *event = &recorded->input.event;
    struct steps *steps = reader->steps;
    struct original_event original = {recorded->position ? recorded->position : LOG_END,
                                      event_infos[event->type].origin == ORIGIN_DERIVED};
    if (!array_reserve(&steps->events, 1)) return fail_no_memory(reader->error);
    array_push(&steps->events, original);
    if (original.is_derived) return PLAYLOG_OK; /* A fresh run derives its own. */

    if (event->type == EVENT_delivery)
        TRY(add_others_through(reader, event->delivery.through, event->update));
    if (event->type == EVENT_change_over)
        TRY(add_others_through(reader, event->change_over.through, event->update));
    struct step step = {STEP_OWN,          is_fixed(event),    event->update,
                        original.position, recorded->sequence, .session = steps->session};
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
        TRY(add_data_before(reader, steps->events.count + 1U));
        /* No replay goes past events that were lost. */
        if (recorded.sequence != steps->events.count + 1U) return PLAYLOG_OK;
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
