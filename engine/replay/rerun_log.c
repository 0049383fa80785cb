#include "engine/replay/rerun_log.h"

#include "engine/replay/excerpt.h"
#include "io/log/memory.h"

#include <stdlib.h>

static playlog_result read_batch(void *context, struct batch *batch, playlog_error *error)
{
    struct rerun_log *log = context;
    return log_read(log->log, &log->cursor, batch, error);
}

/* Keyframes name gamers by id, so all who are in one get their ids from the start. */
static playlog_result load_state(const struct rerun_log *log, uint64_t position,
                                 struct state *state)
{
    TRY(history_load(&(struct history){.log = log->steps->log}, position, state, log->error));
    return names_extend(&state->gamers, &log->keyframe_gamers) ? PLAYLOG_OK
                                                               : fail_no_memory(log->error);
}

playlog_result rerun_log_open(struct rerun_log *log, const struct steps *steps,
                              struct session *session, playlog_error *error)
{
    *log = (struct rerun_log){steps, session, .error = error};
    struct state last = {0};
    playlog_result result =
        steps->last_keyframe ? load_state(log, steps->last_keyframe, &last) : PLAYLOG_OK;
    log->keyframe_gamers = last.gamers;
    last.gamers = (struct names){0};
    state_free(&last);
    TRY(result);

    struct state *stored = &session->stored;
    TRY(load_state(log, steps->base, stored));
    /* A log that starts from nothing would refold its own events, and ignore the keyframes. */
    if (steps->last_keyframe && stored->position == 0) stored->position = 1;
    TRY(excerpt_start(stored, &steps->session, &log->log, error));
    log->cursor.position = stored->position;
    log->reader = (struct log_reader){.log = log->log, .source = read_batch, .context = log};
    log->appender =
        (struct appender){.log = log->log, .known_gamers = names_count(&stored->gamers)};
    return PLAYLOG_OK;
}

void rerun_log_free(struct rerun_log *log)
{
    batch_free(&log->reader.batch);
    appender_free(&log->appender);
    write_batch_free(&log->write_batch);
    names_free(&log->keyframe_gamers);
    free(log->unwritten.items);
    buffer_free(&log->inputs);
    log_close(log->log);
}

static bool add_to_tape(struct rerun_log *log, uint64_t sequence, const struct input *input)
{
    struct event_buffer_entry entry = {sequence, input->gamertag, input->event};
    return event_buffer_add(&log_excerpt(log->log)->tapes[TAPE_EVENTS], &entry);
}

bool rerun_log_add(struct rerun_log *log, struct step step, const struct input *input)
{
    /* The recording has no keyframe for an event that never reached its log. */
    log->has_ended |= step.position == LOG_END && event_rewrites_history(&input->event);
    if (step.kind == STEP_OWN && (step.position == POSITION_LOST || log->has_ended))
        return add_to_tape(log, step.sequence, input);
    step.offset = log->inputs.size;
    put_input(&log->inputs, input);
    if (log->inputs.failed || !array_reserve(&log->unwritten, 1)) return false;
    array_push(&log->unwritten, step);
    return true;
}

static playlog_result add_keyframe(struct rerun_log *log, uint64_t recorded_position)
{
    struct state state = {0};
    struct log_head head;
    playlog_result result = log_read_head(log->log, &head, log->error);
    if (result == PLAYLOG_OK) result = load_state(log, recorded_position, &state);
    if (result == PLAYLOG_OK) {
        state.position = head.position;
        result = history_save_snapshot(&(struct history){.log = log->log}, &state, log->error);
    }
    state_free(&state);
    return result;
}

static playlog_result write_step(struct rerun_log *log, const struct step *step)
{
    struct input input = input_at(&log->inputs, step->offset);
    gamer_id gamer = event_gamer(&input.event);
    if (gamer && input.gamertag.size > 0)
        gamer = session_gamer(log->session, input.gamertag);
    else if (gamer > names_count(&log->session->stored.gamers) && step->kind == STEP_FOREIGN)
        return PLAYLOG_OK; /* The gamer has come and been erased since the start. */
    event_set_gamer(&input.event, gamer);

    /* Positions break ties, so later ratings must come after those that the keyframe has. */
    bool needs_keyframe = event_rewrites_history(&input.event);
    if (needs_keyframe) TRY(fill_log(log->log, step->position - 1, false, log->error));
    write_batch_clear(&log->write_batch);
    if (!write_batch_add(&log->write_batch, step->sequence, &input.event,
                         gamer == GAMER_PROVISIONAL ? &input.gamertag : NULL))
        return fail_no_memory(log->error);
    log->appender.session = step->session;
    TRY(log_append(&log->appender, &log->write_batch, log->error));
    return needs_keyframe ? add_keyframe(log, step->position) : PLAYLOG_OK;
}

static int compare_places(const void *left, const void *right)
{
    const struct step *a = left;
    const struct step *b = right;
    if (a->position != b->position) return a->position < b->position ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

playlog_result rerun_log_write(struct rerun_log *log, uint64_t through)
{
    struct step *steps = log->unwritten.items;
    if (log->unwritten.count == 0) return PLAYLOG_OK;
    qsort(steps, log->unwritten.count, sizeof *steps, compare_places);
    uint32_t written = 0;
    while (written < log->unwritten.count && steps[written].position <= through)
        TRY(write_step(log, &steps[written++]));
    log->unwritten.count -= written;
    memmove(steps, steps + written, log->unwritten.count * sizeof *steps);
    return PLAYLOG_OK;
}

playlog_result rerun_log_fold(struct rerun_log *log, uint64_t through)
{
    TRY(rerun_log_write(log, through));
    return log_reader_fold(&log->reader, log->session, LOG_END, log->error);
}
