#include "service/executor/overlap.h"

#include "projections/boards/journal.h"
#include "projections/facts.h"
#include "service/executor/executor.h"

#define PAUSE_TICKS_MAX (60 * (playlog_ticks)PLAYLOG_TICKS_PER_SECOND)

void overlap_begin(struct executor *executor)
{
    const struct service *service = executor->state.service;
    for (uint32_t i = 0; executor->overlap.lend && i < service->titles.count; i++)
        boards_begin_journal(&service->titles.items[i].boards);
}

static void undo_boards(struct executor *executor)
{
    const struct service *service = executor->state.service;
    for (uint32_t i = 0; i < service->titles.count; i++)
        executor->overlap.has_failed |= !boards_undo(&service->titles.items[i].boards);
    executor->overlap.has_undone = !executor->overlap.has_undone;
}

void overlap_end(struct executor *executor)
{
    struct commit_overlap *overlap = &executor->overlap;
    const struct service *service = executor->state.service;
    if (!overlap->lend) return;
    if (overlap->is_lent) overlap->reclaim(overlap->context);
    if (overlap->has_undone) undo_boards(executor);
    for (uint32_t i = 0; i < service->titles.count; i++)
        boards_end_journal(&service->titles.items[i].boards);
    executor->is_stale |= overlap->has_failed;
    names_free(&overlap->gamers);
    *overlap =
        (struct commit_overlap){overlap->lend, overlap->reclaim, .context = overlap->context};
}

void overlap_lend(struct executor *executor)
{
    struct commit_overlap *overlap = &executor->overlap;
    if (!overlap->lend) return;
    overlap->is_lent = true;
    overlap->is_prepared = false;
    overlap->lend(overlap->context);
}

/* Returns whether the event's fold changes only rows of tables and of boards. */
static bool is_tracked(const struct event *event)
{
    switch (event->type) {
    case EVENT_title:
    case EVENT_board:
    case EVENT_proof_rule:
    case EVENT_player_reset:
    case EVENT_former_gamertag:
        return false;
    case EVENT_request:
        return !span_equal(event->request.operation, span_of("server.jump"));
    default:
        return is_rating(event) || event->type == EVENT_sync_cursor ||
               table_of(event->type) != TABLE_COUNT;
    }
}

static struct span raw_id(const gamer_id *gamer)
{
    return (struct span){(const char *)gamer, sizeof *gamer};
}

static void describe_batch(struct commit_overlap *overlap, const struct write_batch *batch)
{
    overlap->changes_all = batch->earlier.count > 0;
    struct decoder events = decoder_of(buffer_span(&batch->events.bytes));
    for (struct event event; !overlap->changes_all && decoder_next(&events, &event);) {
        gamer_id gamer = event_gamer(&event);
        overlap->changes_rarities |= is_award(&event) || event.type == EVENT_title_player;
        if (is_award(&event) || event.type == EVENT_synced_stat)
            overlap->changes_all = !names_intern(&overlap->gamers, raw_id(&gamer));
        else
            overlap->changes_all = !is_tracked(&event);
    }
}

static void prepare(struct executor *executor)
{
    struct commit_overlap *overlap = &executor->overlap;
    const struct service *service = executor->state.service;
    overlap->is_prepared = true;
    if (!executor_has_written(executor)) return;
    describe_batch(overlap, &executor->write_batch);
    for (uint32_t i = 0; i < service->titles.count; i++)
        overlap->changes_all |= !boards_can_undo(&service->titles.items[i].boards);
    if (!overlap->changes_all) undo_boards(executor);
}

struct overlapped_work {
    struct executor *executor;
    executor_work *work;
    void *context;
};

static playlog_result work_on_view(struct transaction *view, void *context)
{
    const struct overlapped_work *job = context;
    struct executor *executor = job->executor;
    /* The commit is over, and someone else has written since. */
    if (head_transaction_position(view) > executor->state.position) return PLAYLOG_QUEUE_FULL;
    if (!executor->overlap.is_prepared) prepare(executor);
    if (executor->overlap.has_failed) return PLAYLOG_NO_MEMORY;

    playlog_ticks last_time = executor->time;
    executor_begin_work(executor, view);
    /* A jump of the clock must be recorded before any read depends on it. */
    playlog_ticks passed = executor->time - last_time;
    executor->overlap.changes_all |= passed < 0 || passed > PAUSE_TICKS_MAX;
    executor->context.operation = NULL;
    tables_watch_reads(executor_tables(executor), true);
    job->work(executor, job->context);
    tables_watch_reads(executor_tables(executor), false);
    executor->transaction = NULL;
    executor->overlap.has_failed = executor->has_failed;
    return PLAYLOG_OK;
}

bool overlap_read(struct executor *executor, executor_work *work, void *context)
{
    struct overlapped_work job = {executor, work, context};
    playlog_error error; /* The executor's own thread will meet the same failure, and report it. */
    return !executor->is_stale && !executor->is_provisional &&
           log_inspect(executor->log, work_on_view, &job, &error) == PLAYLOG_OK;
}

static bool has_progress_of(const struct commit_overlap *overlap, int64_t gamer)
{
    return gamer > 0 && names_find(&overlap->gamers, raw_id(&(gamer_id){(gamer_id)gamer})) != 0;
}

/* Awards and stats are in no table, so this goes by what each operation reads of them. */
static bool reads_changed_progress(const struct commit_overlap *overlap,
                                   const struct request_context *context)
{
    if (!context->operation || (names_count(&overlap->gamers) == 0 && !overlap->changes_rarities))
        return false;
    switch (protocol_operation_named(span_of(context->operation->name))) {
    case OP_playlog_achievements:
        return overlap->changes_rarities;
    case OP_achievements_list:
    case OP_playlog_progress:
    case OP_playlog_export:
        return has_progress_of(overlap, context->caller);
    default:
        return has_progress_of(overlap, NUMBER_OF(context, gamertag));
    }
}

bool overlap_has_seen_batch(struct executor *executor)
{
    const struct commit_overlap *overlap = &executor->overlap;
    bool has_seen = tables_watch_reads(executor_tables(executor), true) || overlap->changes_all ||
                    reads_changed_progress(overlap, &executor->context);
    executor->context.operation = NULL;
    return has_seen || executor->has_failed;
}
