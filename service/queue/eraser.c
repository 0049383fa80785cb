#include "service/queue/eraser.h"

#include "engine/corrections/forget.h"
#include "io/log/disk/purge.h"
#include "io/system.h"
#include "io/system/program/memory.h"
#include "service/corrections/copies.h"

#include <stdlib.h>

enum {
    /* A round reads the whole log, so deletions share one, and rounds take little of the time. */
    PAUSE_PER_ROUND = 20,
};

#define RETRY_NS INT64_C(60000000000)

void replace_snapshot(struct log *log)
{
    struct history history = {.log = log, .uses_snapshots = true};
    struct state state = {0};
    playlog_error ignored;
    if (history_load(&history, LOG_END, &state, &ignored) == PLAYLOG_OK)
        history_keep_snapshot(&history, &state);
    state_free(&state);
}

/* A name leaves the side table last, so an erasure is unfinished for as long as it is there. */
static playlog_result finish_if_needed(struct eraser *eraser, struct names *side_table)
{
    if (eraser->erased.count > 0)
        TRY(log_read_gamers(eraser->log, 0, side_table, &eraser->failure));
    bool is_needed = false;
    for (uint32_t i = 0; i < eraser->erased.count; i++)
        is_needed |= names_get(side_table, eraser->erased.items[i]).size > 0;
    if (!is_needed) return eraser->scrubs ? log_scrub(eraser->log, &eraser->failure) : PLAYLOG_OK;
    playlog_error problem = {0};
    playlog_result result =
        finish_erasures_and_copies(eraser->log, &(struct erasures){0}, &problem, &eraser->failure);
    if (problem.result != PLAYLOG_OK)
        error_format(&eraser->copy_problem, problem.result,
                     "a player has deleted their account; %s", problem.message);
    TRY(result);
    replace_snapshot(eraser->log);
    executor_rebuild_index(log_directory(eraser->log));
    return PLAYLOG_OK;
}

static void *run(void *argument)
{
    struct eraser *eraser = argument;
    int64_t began = clock_steady_ns();
    struct names side_table = {0};
    eraser->failure.result = finish_if_needed(eraser, &side_table);
    names_free(&side_table);
    memory_release();
    eraser->took_ns = clock_steady_ns() - began;
    atomic_store(&eraser->is_done, true);
    return NULL;
}

static void report(const struct dispatcher *dispatcher, const playlog_error *problem)
{
    const struct problem_reporter *reporter = &dispatcher->store_reporter;
    if (reporter->report) reporter->report(reporter->context, problem);
}

static void retry_later(struct eraser *eraser, const struct dispatcher *dispatcher)
{
    playlog_error problem;
    error_format(&problem, eraser->failure.result,
                 "deleted text is still in the store's files; trying again in a minute: %s",
                 eraser->failure.message);
    report(dispatcher, &problem);
    eraser->is_scrub_due = true; /* The name may be gone, and only the scrub have failed. */
    eraser->next_round_ns = clock_steady_ns() + RETRY_NS;
}

static playlog_result start_round(struct eraser *eraser, const struct executor *executor)
{
    const struct state *state = &executor->state;
    eraser->erased.count = 0;
    if (!array_reserve(&eraser->erased, state->erased.count))
        return fail_no_memory(&eraser->failure);
    for (uint32_t i = 0; i < state->erased.count; i++)
        array_push(&eraser->erased, state->erased.items[i]);
    eraser->log = executor->log;
    eraser->copy_problem.result = PLAYLOG_OK;
    atomic_store(&eraser->is_done, false);
    return thread_start(&eraser->thread, run, eraser, &eraser->failure);
}

void eraser_poll(struct eraser *eraser, const struct dispatcher *dispatcher)
{
    if (eraser->has_thread) {
        if (!atomic_load(&eraser->is_done)) return;
        thread_join(&eraser->thread);
        eraser->has_thread = false;
        eraser->next_round_ns = clock_steady_ns() + PAUSE_PER_ROUND * eraser->took_ns;
        if (eraser->copy_problem.result != PLAYLOG_OK) report(dispatcher, &eraser->copy_problem);
        if (eraser->failure.result != PLAYLOG_OK) retry_later(eraser, dispatcher);
    }
    if (!(eraser->is_due || eraser->is_scrub_due) || dispatcher->executor.is_stale ||
        (clock_steady_ns() < eraser->next_round_ns && !eraser->is_awaited))
        return;
    if (dispatcher->node && !node_status(dispatcher->node).is_writer) return;
    eraser->scrubs = eraser->is_scrub_due;
    eraser->is_due = eraser->is_scrub_due = eraser->is_awaited = false;
    eraser->has_thread = start_round(eraser, &dispatcher->executor) == PLAYLOG_OK;
    if (!eraser->has_thread) retry_later(eraser, dispatcher);
}

void eraser_close(struct eraser *eraser)
{
    if (eraser->has_thread) thread_join(&eraser->thread);
    free(eraser->erased.items);
}
