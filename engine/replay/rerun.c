/* Running some of a session's steps afresh, on a log in memory. */
#include "engine/replay/game_data.h"
#include "engine/replay/renumbering.h"
#include "engine/replay/rerun_log.h"
#include "engine/replay/script.h"
#include "engine/session/decide.h"
#include "engine/session/remote.h"
#include "io/log/files/bundle.h"

#include <stdlib.h>

struct rerun {
    const struct steps *steps;
    const bool *keep;
    playlog_error *error;
    struct session session;
    struct rerun_log log;

    uint64_t *positions; /* Each recorded event has one, by its sequence number. */
    uint64_t original;   /* The last new event stood for the recorded one with this number. */
    bool has_made_step;  /* The step that is being run has made its own event. */
    renumbering originals;
    /* It maps each old seat, from 0, to the new one, or to 0 if there is none. */
    ARRAY(uint32_t) seats;

    uint64_t updates_removed;
    uint64_t last_update;  /* of the last new event */
    uint64_t owed_through; /* A removed update would have delivered through this position. */
    bool owes_arrival;     /* It is submitted before the first step that is kept of it, if any. */
};

static bool is_kept(const struct rerun *rerun, uint32_t number)
{
    return rerun->steps->all.items[number].is_fixed || rerun->keep[number];
}

static struct input input_of(const struct rerun *rerun, uint32_t number)
{
    return input_at(&rerun->steps->inputs, rerun->steps->all.items[number].offset);
}

/* A failure that is kept loses its events again. Without it they follow the last that was written.
 */
static bool place_events(struct rerun *rerun)
{
    const struct steps *steps = rerun->steps;
    uint64_t count = steps->events.count;
    uint64_t *positions = rerun->positions = calloc((size_t)count + 1, sizeof *positions);
    if (!positions) return false;
    for (uint64_t sequence = 1; sequence <= count; sequence++)
        positions[sequence] = steps->events.items[sequence - 1].position;

    uint64_t written = steps->base + 1;
    uint64_t sequence = 1;
    for (uint32_t i = 0; i < steps->all.count; i++) {
        struct event event = input_of(rerun, i).event;
        if (steps->all.items[i].kind != STEP_OWN || event.type != EVENT_commit_failure) continue;
        for (; sequence <= event.commit_failure.last_sequence && sequence <= count; sequence++) {
            bool is_lost = is_kept(rerun, i) && sequence >= event.commit_failure.first_sequence;
            if (positions[sequence] != LOG_END)
                written = positions[sequence];
            else
                positions[sequence] = is_lost ? POSITION_LOST : written;
        }
    }
    return true;
}

static playlog_result record(void *context, uint64_t sequence, const struct input *made)
{
    struct rerun *rerun = context;
    const struct steps *steps = rerun->steps;
    bool has_derived =
        rerun->original < steps->events.count && steps->events.items[rerun->original].is_derived;
    if (rerun->has_made_step && has_derived) rerun->original++;
    rerun->has_made_step = true;
    rerun->last_update = made->event.update;

    struct step step = {STEP_OWN, .position = rerun->positions[rerun->original],
                        .sequence = sequence, .session = rerun->session.id};
    if (!array_reserve(&rerun->originals, 1) || !rerun_log_add(&rerun->log, step, made))
        return PLAYLOG_NO_MEMORY;
    array_push(&rerun->originals, rerun->original);
    return PLAYLOG_OK;
}

static playlog_result submit(struct rerun *rerun, struct input *input)
{
    playlog_result result = session_submit(&rerun->session, input).result;
    return result == PLAYLOG_NO_MEMORY ? fail_no_memory(rerun->error) : PLAYLOG_OK;
}

static playlog_result fold_through(struct rerun *rerun, uint64_t through)
{
    if (through < rerun->owed_through) through = rerun->owed_through;
    rerun->owed_through = 0;
    return rerun_log_fold(&rerun->log, through);
}

static playlog_result deliver(struct rerun *rerun, uint64_t through, bool must_record)
{
    TRY(fold_through(rerun, through));
    if (!must_record && !session_has_delivery(&rerun->session)) return PLAYLOG_OK;
    return submit(rerun, &(struct input){.event.type = EVENT_delivery});
}

static playlog_result run_input(struct rerun *rerun, struct input *input)
{
    struct event *event = &input->event;
    struct session *session = &rerun->session;
    uint32_t *seat = event_seat(event);
    if (seat && *seat > 0 && *seat <= rerun->seats.count) {
        *seat = rerun->seats.items[*seat - 1];
        if (*seat == 0) return PLAYLOG_OK; /* A call is removed with its gamer's sign-in. */
    }
    if (!renumber_references(&rerun->originals, &session->id, event)) return PLAYLOG_OK;
    if (event->type == EVENT_session_start) event->session_start.base = session->stored.position;
    if (event->type == EVENT_session_end) event->session_end.updates = session->update;
    if (event->type == EVENT_data_tape)
        event->data_tape.records = log_excerpt(rerun->log.log)->tapes[TAPE_DATA].last_number;
    if (event->type == EVENT_change_over) {
        TRY(rerun_log_fold(&rerun->log, event->change_over.through));
        TRY(history_settle(rerun->log.log, &session->stored, rerun->error));
    }
    return submit(rerun, input);
}

static playlog_result run_data(struct rerun *rerun, const struct step *step, struct event event)
{
    struct event_buffer *tape = &log_excerpt(rerun->log.log)->tapes[TAPE_DATA];
    struct event_buffer_entry entry = {.number = tape->last_number + 1, .event = event};
    if (is_starting_checkpoint(&entry)) entry.number = step->sequence;
    entry.event.update = rerun->session.update;
    if (event.type == EVENT_checkpoint)
        entry.event.checkpoint.after = rerun->session.sequence;
    else
        entry.event.game_data.after = rerun->session.sequence;
    return event_buffer_add(tape, &entry) ? PLAYLOG_OK : fail_no_memory(rerun->error);
}

static playlog_result run_delivery(struct rerun *rerun, const struct delivery_event *it,
                                   bool is_update_removed, bool is_last)
{
    rerun->owes_arrival = false;
    if (!is_update_removed || rerun->session.is_arriving)
        return deliver(rerun, it->through, is_last);
    rerun->owed_through = it->through;
    return PLAYLOG_OK;
}

static playlog_result run_own(struct rerun *rerun, uint32_t number, bool is_update_removed)
{
    struct input input = input_of(rerun, number);
    struct session *session = &rerun->session;
    uint64_t update = session->update;
    script_set_time(session, &input.event);
    session->update = update;
    if (is_update_removed) session->turn = 0;

    enum event_type type = input.event.type;
    bool runs = is_kept(rerun, number);
    if (rerun->owes_arrival && runs && type != EVENT_delivery) {
        rerun->owes_arrival = false;
        TRY(submit(rerun, &(struct input){.event.type = EVENT_arrival}));
    }
    rerun->original = rerun->steps->all.items[number].sequence;
    rerun->has_made_step = false;
    /* The last event stays even if it is empty, since a game may quit where its recording ends. */
    bool is_last = rerun->original == rerun->steps->events.count;
    if (type == EVENT_delivery)
        return run_delivery(rerun, &input.event.delivery, is_update_removed, is_last);
    if (type == EVENT_arrival) {
        rerun->owes_arrival = true;
        return PLAYLOG_OK;
    }

    bool took_seat = type == EVENT_sign_in && input.event.refusal == PLAYLOG_OK;
    if (runs) TRY(run_input(rerun, &input));
    if (!took_seat) return PLAYLOG_OK;
    if (!array_reserve(&rerun->seats, 1)) return fail_no_memory(rerun->error);
    array_push(&rerun->seats,
               runs && input.event.refusal == PLAYLOG_OK ? input.event.sign_in.seat : 0);
    return PLAYLOG_OK;
}

static playlog_result run_step(struct rerun *rerun, uint32_t number, bool is_update_removed)
{
    const struct step *step = &rerun->steps->all.items[number];
    if (step->kind == STEP_OWN) return run_own(rerun, number, is_update_removed);
    if (!is_kept(rerun, number)) return PLAYLOG_OK;
    struct input input = input_of(rerun, number);
    if (step->kind == STEP_DATA) return run_data(rerun, step, input.event);
    return rerun_log_add(&rerun->log, *step, &input) ? PLAYLOG_OK : fail_no_memory(rerun->error);
}

/* An account's sign-in and an automatic one come within an update, as other inputs do. */
static bool is_games_call(const struct event *event)
{
    return event_infos[event->type].origin == ORIGIN_CALL && event->type != EVENT_sign_in;
}

/* It sums up the steps of one update, which end before `end`. */
struct update_plan {
    uint32_t end;
    bool is_removed;
    bool has_call;      /* The game itself makes one of those that are kept. */
    bool can_take_owed; /* A delivery may come first in it, and it has none of its own. */
};

static struct update_plan plan_update(const struct rerun *rerun, uint32_t first)
{
    const struct step *steps = rerun->steps->all.items;
    struct update_plan plan = {first, .can_take_owed = true};
    bool had_data = false;
    bool has_data = false;
    for (; plan.end < rerun->steps->all.count && steps[plan.end].update == steps[first].update;
         plan.end++) {
        had_data |= steps[plan.end].kind == STEP_DATA;
        if (!is_kept(rerun, plan.end)) continue;
        has_data |= steps[plan.end].kind == STEP_DATA;
        if (steps[plan.end].kind != STEP_OWN) continue;
        struct event event = input_of(rerun, plan.end).event;
        plan.has_call |=
            event.type == EVENT_session_end || event.type == EVENT_crash || is_games_call(&event);
        if ((event.type == EVENT_delivery && event.delivery.turn == 0) ||
            event.type == EVENT_timer || event.type == EVENT_guide_action)
            plan.can_take_owed = false;
    }
    plan.is_removed = steps[first].update > 0 && had_data && !has_data;
    return plan;
}

/* Runs the steps of one update, which start at `*next`. */
static playlog_result run_update(struct rerun *rerun, uint32_t *next)
{
    struct update_plan plan = plan_update(rerun, *next);
    struct session *session = &rerun->session;
    rerun->updates_removed += plan.is_removed;
    session->update = rerun->steps->all.items[*next].update - rerun->updates_removed;
    /* What is left of a removed update joins the one before if the game does it, or else the next.
     */
    if (plan.is_removed && !plan.has_call) session->update++;
    if (session->update < rerun->last_update) session->update = rerun->last_update;
    session->turn = 0;

    if (rerun->owed_through > 0 && !plan.is_removed && plan.can_take_owed)
        TRY(deliver(rerun, 0, false));
    while (*next < plan.end)
        TRY(run_step(rerun, (*next)++, plan.is_removed));
    return PLAYLOG_OK;
}

static playlog_result run(struct rerun *rerun, struct buffer *file)
{
    const struct steps *steps = rerun->steps;
    TRY(rerun_log_open(&rerun->log, steps, &rerun->session, rerun->error));
    if (!place_events(rerun)) return fail_no_memory(rerun->error);
    for (uint32_t next = 0; next < steps->all.count;)
        TRY(run_update(rerun, &next));
    TRY(rerun_log_write(&rerun->log, LOG_END));

    struct excerpt *excerpt = log_excerpt(rerun->log.log);
    excerpt->is_running = log_excerpt(steps->log)->is_running;
    excerpt->lacks_data = log_excerpt(steps->log)->lacks_data;
    return bundle_pack(rerun->log.log, file, rerun->error);
}

playlog_result steps_rerun(const struct steps *steps, const bool *keep, struct buffer *file,
                           playlog_error *error)
{
    struct rerun rerun = {.steps = steps, .keep = keep, .error = error};
    rerun.session = (struct session){
        .id = steps->session, .decide = decide, .record = record, .record_context = &rerun};
    playlog_result result = run(&rerun, file);
    session_free(&rerun.session);
    rerun_log_free(&rerun.log);
    free(rerun.positions);
    free(rerun.originals.items);
    free(rerun.seats.items);
    return result;
}
