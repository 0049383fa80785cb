#include "engine/history/history.h"

#include "io/log/read.h"
#include "io/log/snapshot.h"
#include "projections/image.h"

static playlog_result fold_log(struct log *log, uint64_t through, struct state *state,
                               playlog_error *error)
{
    struct scan scan = scan_after(log, state->position);
    playlog_result result = PLAYLOG_OK;
    while (result == PLAYLOG_OK && state->position < through) {
        const struct commit *commit = NULL;
        result = scan_next(&scan, &commit, error);
        if (!commit) break;
        result = state_fold_commit(state, commit, through);
        if (result != PLAYLOG_OK) result = fail_at_event(log, result, state->position + 1, error);
    }
    scan_free(&scan);
    return result;
}

playlog_result history_settle_boards(struct log *log, struct state *state, playlog_error *error)
{
    if (!state->boards.needs_history) return PLAYLOG_OK;

    struct state again = {.boards = {.rules_are_final = true}};
    playlog_result result =
        rules_set(&again.boards.rules, buffer_span(&state->boards.rules.encoded));
    result = result == PLAYLOG_OK ? fold_log(log, state->position, &again, error)
                                  : fail_no_memory(error);
    if (result == PLAYLOG_OK && state->boards.keeps_ranks && !boards_keep_ranks(&again.boards))
        result = fail_no_memory(error);
    if (result == PLAYLOG_OK) {
        struct boards outdated = state->boards;
        state->boards = again.boards;
        state->boards.rules_are_final = false;
        again.boards = outdated;
    }
    state_free(&again);
    return result;
}

playlog_result history_advance(struct log *log, uint64_t through, struct state *state,
                               playlog_error *error)
{
    TRY(fold_log(log, through, state, error));
    return history_settle_boards(log, state, error);
}

playlog_result history_load(struct history *history, uint64_t through, struct state *state,
                            playlog_error *error)
{
    struct buffer image = {0};
    uint64_t position = history->uses_snapshots ? snapshot_read(history->log, through, &image) : 0;
    if (position > 0 && image_decode(buffer_span(&image), state) == PLAYLOG_OK) {
        state->position = position;
        history->snapshot_position = position;
        history->snapshot_size = image.size;
    }
    buffer_free(&image);
    return history_advance(history->log, through, state, error);
}

bool history_wants_snapshot(const struct history *history, uint64_t position)
{
    enum {
        EVENTS_MIN = 256,
        IMAGE_BYTES_PER_EVENT = 16
    };
    return history->uses_snapshots &&
           position >= history->snapshot_position + EVENTS_MIN +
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
    }
    buffer_free(&image);
    return result;
}

playlog_result state_hash(struct state *state, struct digest *hash, playlog_error *error)
{
    struct buffer image = {0};
    bool complete = image_encode(state, &image);
    if (complete) *hash = digest_of(buffer_span(&image));
    buffer_free(&image);
    return complete ? PLAYLOG_OK : fail_no_memory(error);
}
