/* Running some of a session's steps afresh, on a log in memory. */
#include "engine/replay/excerpt.h"
#include "engine/replay/script.h"
#include "engine/replay/steps.h"
#include "engine/session/decide.h"
#include "io/log/append.h"
#include "io/log/files/bundle.h"

#include <stdlib.h>

struct rerun {
    const struct steps *steps;
    const bool *keep;
    playlog_error *error;
    struct log *log;
    struct session session;
    struct log_reader reader;
    struct log_cursor cursor;
    struct appender appender;
    struct write_batch write_batch;

    /* Events wait here with the position that they had, so each is delivered when it was before. */
    ARRAY(struct step) unwritten;
    struct buffer inputs;
    uint64_t position; /* of the step being run */

    /* It maps each old seat, from 0, to the new one, or to 0 if there is none. */
    ARRAY(uint32_t) seats;
    uint64_t updates_removed;
    uint64_t owed_through; /* A removed update would have delivered through this position. */
};

static playlog_result queue(struct rerun *rerun, struct step step, const struct input *input)
{
    step.offset = rerun->inputs.size;
    put_input(&rerun->inputs, input);
    if (rerun->inputs.failed || !array_reserve(&rerun->unwritten, 1)) return PLAYLOG_NO_MEMORY;
    array_push(&rerun->unwritten, step);
    return PLAYLOG_OK;
}

static playlog_result record(void *context, uint64_t sequence, const struct input *made)
{
    struct rerun *rerun = context;
    struct step step = {
        .position = rerun->position, .sequence = sequence, .session = rerun->session.id};
    return queue(rerun, step, made);
}

static playlog_result read_batch(void *context, struct batch *batch, playlog_error *error)
{
    struct rerun *rerun = context;
    return log_read(rerun->log, &rerun->cursor, batch, error);
}

static playlog_result write_step(struct rerun *rerun, const struct step *step)
{
    struct input input = input_at(&rerun->inputs, step->offset);
    gamer_id gamer = event_gamer(&input.event) ? session_gamer(&rerun->session, input.gamertag) : 0;
    event_set_gamer(&input.event, gamer);
    write_batch_clear(&rerun->write_batch);
    if (!write_batch_add(&rerun->write_batch, step->sequence, &input.event,
                         gamer == GAMER_PROVISIONAL ? &input.gamertag : NULL))
        return fail_no_memory(rerun->error);
    rerun->appender.session = step->session;
    return log_append(&rerun->appender, &rerun->write_batch, rerun->error);
}

static int compare_places(const void *left, const void *right)
{
    const struct step *a = left;
    const struct step *b = right;
    if (a->position != b->position) return a->position < b->position ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static playlog_result write_through(struct rerun *rerun, uint64_t through)
{
    struct step *steps = rerun->unwritten.items;
    if (rerun->unwritten.count == 0) return PLAYLOG_OK;
    qsort(steps, rerun->unwritten.count, sizeof *steps, compare_places);
    uint32_t written = 0;
    while (written < rerun->unwritten.count && steps[written].position <= through)
        TRY(write_step(rerun, &steps[written++]));
    rerun->unwritten.count -= written;
    memmove(steps, steps + written, rerun->unwritten.count * sizeof *steps);
    return PLAYLOG_OK;
}

static playlog_result deliver(struct rerun *rerun, uint64_t through)
{
    struct session *session = &rerun->session;
    TRY(write_through(rerun, through > rerun->owed_through ? through : rerun->owed_through));
    rerun->owed_through = 0;
    TRY(log_reader_fold(&rerun->reader, session, LOG_END, rerun->error));
    if (session->stored.outbox.needs_history)
        return fail(rerun->error, PLAYLOG_NOT_AVAILABLE,
                    "an account's progress was queued again during the session in %s, which takes "
                    "history that a bundle does not have",
                    log_directory(rerun->steps->log));
    return session_deliver(session) == PLAYLOG_NO_MEMORY ? fail_no_memory(rerun->error)
                                                         : PLAYLOG_OK;
}

static playlog_result run_call(struct rerun *rerun, struct input *input)
{
    struct event *event = &input->event;
    uint32_t *seat = event_seat(event);
    if (seat && *seat > 0 && *seat <= rerun->seats.count) {
        *seat = rerun->seats.items[*seat - 1];
        if (*seat == 0) return PLAYLOG_OK; /* A call is removed with its gamer's sign-in. */
    }
    if (event->type == EVENT_session_start) event->session_start.base = rerun->steps->base;
    if (event->type == EVENT_session_end) event->session_end.updates = rerun->session.update;
    playlog_result result = session_submit(&rerun->session, input).result;
    return result == PLAYLOG_NO_MEMORY ? fail_no_memory(rerun->error) : PLAYLOG_OK;
}

static playlog_result run_data(struct rerun *rerun, struct event event)
{
    struct event_buffer *buffer = &log_excerpt(rerun->log)->tapes[TAPE_DATA];
    event.update = rerun->session.update;
    event.game_data.after = rerun->session.sequence;
    struct event_buffer_entry entry = {.number = buffer->last_number + 1, .event = event};
    return event_buffer_add(buffer, &entry) ? PLAYLOG_OK : fail_no_memory(rerun->error);
}

static playlog_result run_step(struct rerun *rerun, uint32_t number, bool is_update_removed)
{
    const struct step *step = &rerun->steps->all.items[number];
    struct input input = input_at(&rerun->steps->inputs, step->offset);
    bool is_kept = step->kind == STEP_FIXED || rerun->keep[number];
    if (step->kind == STEP_FOREIGN)
        return !is_kept || queue(rerun, *step, &input) == PLAYLOG_OK ? PLAYLOG_OK
                                                                     : fail_no_memory(rerun->error);
    if (step->kind == STEP_DATA) return is_kept ? run_data(rerun, input.event) : PLAYLOG_OK;

    uint64_t update = rerun->session.update;
    script_set_time(&rerun->session, &input.event);
    rerun->session.update = update;
    rerun->position = step->position;
    if (input.event.type == EVENT_delivery) {
        if (!is_update_removed) return deliver(rerun, input.event.delivery.through);
        rerun->owed_through = input.event.delivery.through;
        return PLAYLOG_OK;
    }

    bool took_seat = input.event.type == EVENT_sign_in && input.event.refusal == PLAYLOG_OK;
    if (is_kept) TRY(run_call(rerun, &input));
    if (!took_seat) return PLAYLOG_OK;
    if (!array_reserve(&rerun->seats, 1)) return fail_no_memory(rerun->error);
    array_push(&rerun->seats,
               is_kept && input.event.refusal == PLAYLOG_OK ? input.event.sign_in.seat : 0);
    return PLAYLOG_OK;
}

/* Runs the steps of one update, which start at `*next`. */
static playlog_result run_update(struct rerun *rerun, uint32_t *next)
{
    const struct step *steps = rerun->steps->all.items;
    uint64_t update = steps[*next].update;
    uint32_t end = *next;
    bool had_data = false;
    bool has_data = false;
    bool delivers = false;
    for (; end < rerun->steps->all.count && steps[end].update == update; end++) {
        had_data |= steps[end].kind == STEP_DATA;
        has_data |= steps[end].kind == STEP_DATA && rerun->keep[end];
        struct event event = input_at(&rerun->steps->inputs, steps[end].offset).event;
        delivers |= event.type == EVENT_delivery && event.delivery.turn == 0;
    }
    bool is_removed = update > 0 && had_data && !has_data;
    rerun->updates_removed += is_removed;
    rerun->session.update = update - rerun->updates_removed;
    rerun->session.turn = 0;

    if (rerun->owed_through > 0 && !is_removed && !delivers) TRY(deliver(rerun, 0));
    while (*next < end)
        TRY(run_step(rerun, (*next)++, is_removed));
    return PLAYLOG_OK;
}

static playlog_result run(struct rerun *rerun, const char *path)
{
    const struct steps *steps = rerun->steps;
    struct state *stored = &rerun->session.stored;
    TRY(history_load(&(struct history){.log = steps->log}, steps->base, stored, rerun->error));
    TRY(excerpt_start(stored, &steps->session, &rerun->log, rerun->error));
    rerun->cursor.position = stored->position;
    rerun->reader = (struct log_reader){.log = rerun->log, .source = read_batch, .context = rerun};
    rerun->appender =
        (struct appender){.log = rerun->log, .known_gamers = names_count(&stored->gamers)};

    for (uint32_t next = 0; next < steps->all.count;)
        TRY(run_update(rerun, &next));
    TRY(write_through(rerun, LOG_END));
    struct buffer file = {0};
    playlog_result result = bundle_pack(rerun->log, &file, rerun->error);
    if (result == PLAYLOG_OK) result = file_replace(path, buffer_span(&file), SYNCED, rerun->error);
    buffer_free(&file);
    return result;
}

playlog_result steps_write(const struct steps *steps, const bool *keep, const char *path,
                           playlog_error *error)
{
    struct rerun rerun = {.steps = steps, .keep = keep, .error = error};
    rerun.session = (struct session){
        .id = steps->session, .decide = decide, .record = record, .record_context = &rerun};
    playlog_result result = run(&rerun, path);
    session_free(&rerun.session);
    batch_free(&rerun.reader.batch);
    appender_free(&rerun.appender);
    write_batch_free(&rerun.write_batch);
    free(rerun.unwritten.items);
    buffer_free(&rerun.inputs);
    free(rerun.seats.items);
    log_close(rerun.log);
    return result;
}
