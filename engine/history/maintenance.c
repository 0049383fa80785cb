#include "engine/history/maintenance.h"

#include "io/background.h"

enum {
    ROUND_EVENTS = 1 << 18,
    /* A snapshot here costs a second fold beside the game's, and only bounds a crash's cost. */
    SNAPSHOT_ROUNDS = 16,
};

void maintenance_init(struct maintenance *maintenance, struct history history, uint64_t position)
{
    maintenance->history = history;
    maintenance->round_events = ROUND_EVENTS;
    maintenance->due_at = position + maintenance->round_events;
    atomic_init(&maintenance->is_done, false);
}

static void *run(void *argument)
{
    struct maintenance *maintenance = argument;
    struct history *history = &maintenance->history;
    playlog_error error;
    log_pack(history->log, false, &error);
    if (maintenance->update_index) maintenance->update_index(history->log);

    uint64_t overdue = history->snapshot_position + SNAPSHOT_ROUNDS * maintenance->round_events;
    if (maintenance->due_at > overdue && history_wants_snapshot(history, maintenance->due_at)) {
        struct state state = {0};
        if (history_load(history, LOG_END, &state, &error) == PLAYLOG_OK)
            history_save_snapshot(history, &state, &error);
        state_free(&state);
    }
    if (history->release_memory) history->release_memory();
    atomic_store(&maintenance->is_done, true);
    return NULL;
}

static void join(struct maintenance *maintenance)
{
    if (maintenance->has_thread) thread_join(&maintenance->thread);
    maintenance->has_thread = false;
}

void maintenance_consider(struct maintenance *maintenance, uint64_t position)
{
    if (position < maintenance->due_at) return;
    if (maintenance->has_thread && !atomic_load(&maintenance->is_done)) return;
    join(maintenance);

    playlog_error error;
    maintenance->due_at = position + maintenance->round_events;
    if (!background_has_threads()) return; /* A round would hold up the game, and can wait. */
    atomic_store(&maintenance->is_done, false);
    maintenance->has_thread =
        thread_start(&maintenance->thread, run, maintenance, &error) == PLAYLOG_OK;
}

void maintenance_finish(struct maintenance *maintenance, struct state *state)
{
    join(maintenance);
    if (!state) return;
    playlog_error error;
    log_pack(maintenance->history.log, false, &error);
    history_keep_snapshot(&maintenance->history, state);
}
