#include "engine/history/upkeep.h"

enum {
    ROUND_EVENTS = 1 << 18,
    /* Here a snapshot means a second fold beside the game's, so it only bounds a crash's cost. */
    SNAPSHOT_ROUNDS = 16,
};

void upkeep_init(struct upkeep *upkeep, struct history history, uint64_t position)
{
    upkeep->history = history;
    upkeep->round_events = ROUND_EVENTS;
    upkeep->due_at = position + upkeep->round_events;
    atomic_init(&upkeep->is_done, false);
}

static void pack(struct log *log)
{
    playlog_error error;
    for (bool packed = true; packed;)
        log_pack(log, &packed, &error);
}

static void *run(void *argument)
{
    struct upkeep *upkeep = argument;
    struct history *history = &upkeep->history;
    pack(history->log);

    uint64_t overdue = history->snapshot_position + SNAPSHOT_ROUNDS * upkeep->round_events;
    if (upkeep->due_at > overdue && history_wants_snapshot(history, upkeep->due_at)) {
        struct state state = {0};
        playlog_error error;
        if (history_load(history, LOG_END, &state, &error) == PLAYLOG_OK)
            history_save_snapshot(history, &state, &error);
        state_free(&state);
    }
    atomic_store(&upkeep->is_done, true);
    return NULL;
}

static void join(struct upkeep *upkeep)
{
    if (upkeep->has_thread) thread_join(&upkeep->thread);
    upkeep->has_thread = false;
}

void upkeep_consider(struct upkeep *upkeep, uint64_t position)
{
    if (position < upkeep->due_at) return;
    if (upkeep->has_thread && !atomic_load(&upkeep->is_done)) return;
    join(upkeep);

    playlog_error error;
    upkeep->due_at = position + upkeep->round_events;
    atomic_store(&upkeep->is_done, false);
    upkeep->has_thread = thread_start(&upkeep->thread, run, upkeep, &error) == PLAYLOG_OK;
}

void upkeep_finish(struct upkeep *upkeep, struct state *state)
{
    join(upkeep);
    if (!state) return;
    playlog_error error;
    pack(upkeep->history.log);
    if (history_wants_snapshot(&upkeep->history, state->position) && !state_needs_history(state))
        history_save_snapshot(&upkeep->history, state, &error);
}
