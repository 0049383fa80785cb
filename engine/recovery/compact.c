#include "engine/recovery/compact.h"

#include "engine/history/history.h"

static playlog_result pack_all(struct log *log, uint64_t *packed_events, playlog_error *error)
{
    struct log_head before;
    struct log_head after;
    TRY(log_read_head(log, &before, error));
    TRY(log_pack(log, true, error));
    TRY(log_read_head(log, &after, error));
    *packed_events = after.packed_through - before.packed_through;
    return PLAYLOG_OK;
}

/* Folds the log without any snapshot, so that the new one also replaces a wrong one. */
static playlog_result renew_snapshot(struct log *log, uint64_t *position, playlog_error *error)
{
    struct history history = {.log = log};
    struct state state = {0};
    playlog_result result = history_load(&history, LOG_END, &state, error);
    if (result == PLAYLOG_OK && state.position > 0)
        result = history_save_snapshot(&history, &state, error);
    *position = history.snapshot_position;
    state_free(&state);
    return result;
}

playlog_result compact_store(struct log *log, struct erasures erasures,
                             struct compaction *compaction, playlog_error *error)
{
    *compaction = (struct compaction){0};
    /* This reads every commit, so no stale copy is wiped that salvage might yet need. */
    TRY(renew_snapshot(log, &compaction->snapshot_position, error));
    TRY(pack_all(log, &compaction->packed_events, error));

    TRY(finish_erasures(log, &erasures, error));
    if (!erasures.has_deleted_snapshots) return PLAYLOG_OK;
    return renew_snapshot(log, &compaction->snapshot_position, error);
}
