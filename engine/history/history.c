#include "engine/history/history.h"

#include "io/log/files/snapshot.h"
#include "io/log/memory.h"
#include "io/log/read.h"
#include "projections/image.h"

#include <inttypes.h>

enum {
    SNAPSHOT_EVENTS_MIN = 256,
    IMAGE_BYTES_PER_EVENT = 16
};

playlog_result history_next_commit(const struct history *history, struct scan *scan,
                                   const struct commit **commit, playlog_error *error)
{
    *commit = NULL;
    if (history->is_cancelled && atomic_load_explicit(history->is_cancelled, memory_order_relaxed))
        return fail(error, PLAYLOG_NOT_AVAILABLE, "the fold was cancelled");
    return scan_next(scan, commit, error);
}

playlog_result history_fold(const struct history *history, uint64_t through, struct state *state,
                            playlog_error *error)
{
    struct log *log = history->log;
    struct scan scan = scan_after(log, state->position);
    playlog_result result = PLAYLOG_OK;
    while (result == PLAYLOG_OK && state->position < through) {
        const struct commit *commit = NULL;
        result = history_next_commit(history, &scan, &commit, error);
        if (!commit) break;
        result = state_fold_commit(state, commit, through);
        if (result != PLAYLOG_OK) result = fail_at_event(log, result, state->position + 1, error);
    }
    scan_free(&scan);
    return result;
}

static void load_snapshot(struct history *history, uint64_t through, struct state *state)
{
    struct buffer image = {0};
    uint64_t position = snapshot_read(history->log, through, &image);
    if (position > 0 && image_decode(buffer_span(&image), state) == PLAYLOG_OK) {
        state->position = position;
        history->snapshot_position = position;
        history->snapshot_size = image.size;
    }
    buffer_free(&image);
}

/* Loads the state of a log that starts late. Its keyframes are all that it has of the past. */
static playlog_result load_from_keyframe(struct log *log, uint64_t through, struct state *state,
                                         playlog_error *error)
{
    if (through < log_base(log))
        return fail(error, PLAYLOG_OUT_OF_RANGE, "%s holds no state before position %" PRIu64,
                    log_directory(log), log_base(log));
    struct history history = {.log = log};
    load_snapshot(&history, through, state);
    if (state->position < log_base(log))
        return fail(error, PLAYLOG_DAMAGED, "the starting state in %s cannot be read",
                    log_directory(log));
    TRY(history_fold(&history, through, state, error));
    if (!state_needs_history(state)) return PLAYLOG_OK;
    return fail(error, PLAYLOG_DAMAGED, "%s lacks the state after a changed rule",
                log_directory(log));
}

static playlog_result settle(const struct history *history, struct state *state,
                             playlog_error *error)
{
    struct log *log = history->log;
    if (!state_needs_history(state)) return PLAYLOG_OK;
    struct state again = {0};
    playlog_result result = log_base(log) > 0
                                ? load_from_keyframe(log, state->position, &again, error)
                                : history_refold(history, state, &again, error);
    if (result == PLAYLOG_OK && state->boards.keeps_ranks && !boards_keep_ranks(&again.boards))
        result = fail_no_memory(error);
    state_free(result == PLAYLOG_OK ? state : &again);
    if (result == PLAYLOG_OK) *state = again;
    return result;
}

playlog_result history_settle(struct log *log, struct state *state, playlog_error *error)
{
    return settle(&(struct history){.log = log}, state, error);
}

playlog_result history_advance(struct log *log, uint64_t through, struct state *state,
                               playlog_error *error)
{
    TRY(history_fold(&(struct history){.log = log}, through, state, error));
    return history_settle(log, state, error);
}

playlog_result history_load(struct history *history, uint64_t through, struct state *state,
                            playlog_error *error)
{
    if (log_base(history->log) > 0) return load_from_keyframe(history->log, through, state, error);
    if (history->uses_snapshots) load_snapshot(history, through, state);
    TRY(history_fold(history, through, state, error));
    return settle(history, state, error);
}

playlog_result history_is_served(struct log *log, bool *is_served, playlog_error *error)
{
    struct state first = {0};
    playlog_result result = log_excerpt(log)
                                ? PLAYLOG_OK
                                : history_fold(&(struct history){.log = log}, 1, &first, error);
    *is_served = first.service != NULL;
    state_free(&first);
    return result;
}

bool history_wants_snapshot(const struct history *history, uint64_t position)
{
    return history->uses_snapshots &&
           position >= history->snapshot_position + SNAPSHOT_EVENTS_MIN +
                           history->snapshot_size / IMAGE_BYTES_PER_EVENT;
}

playlog_result history_save_snapshot(struct history *history, struct state *state,
                                     playlog_error *error)
{
    struct buffer image = {0};
    playlog_result result =
        image_encode(state, &image)
            ? snapshot_write(history->log, state->position, buffer_span(&image), error)
            : fail_no_memory(error);
    if (result == PLAYLOG_OK) {
        history->snapshot_position = state->position;
        history->snapshot_size = image.size;
        state->is_refolded = false;
    }
    buffer_free(&image);
    return result;
}

void history_keep_snapshot(struct history *history, struct state *state)
{
    if (!history->uses_snapshots || state_needs_history(state)) return;
    bool saves_refold = state->is_refolded && state->position >= SNAPSHOT_EVENTS_MIN;
    playlog_error error;
    if (saves_refold || history_wants_snapshot(history, state->position))
        history_save_snapshot(history, state, &error);
}

playlog_result state_hash(struct state *state, struct digest *hash, playlog_error *error)
{
    struct buffer image = {0};
    bool complete = image_encode(state, &image);
    if (complete) *hash = digest_of(buffer_span(&image));
    buffer_free(&image);
    return complete ? PLAYLOG_OK : fail_no_memory(error);
}
