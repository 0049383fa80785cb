#include "engine/recovery/found_notes.h"

#include "io/log/notes.h"
#include "projections/service/service.h"

#include <stdlib.h>

enum {
    PORTION_BYTES = 1 << 20 /* for one transaction */
};

struct copying {
    const struct state *state;
    bool *is_copied; /* by number, which is a position in the log */
    struct note_changes changes;
};

/* The log's own hashes tell a note from one that was deleted, or whose commit failed. */
static void consider(struct copying *copying, const struct frame *frame)
{
    if (frame->kind != FRAME_NOTE || frame->first > copying->state->position) return;
    const struct note_event *note =
        FIND_ROW(copying->state->service->tables, note, .number = frame->first);
    if (!note || copying->is_copied[note->number]) return;
    copying->is_copied[note->number] =
        notes_restore(&copying->changes, note->number, frame->body, note->hash);
}

static playlog_result copy_intact(struct copying *copying, const struct salvage_scan *found,
                                  struct log *log, playlog_error *error)
{
    struct buffer *list = &copying->changes.list;
    for (uint32_t i = 0; i < found->frames.count; i++) {
        consider(copying, &found->frames.items[i]);
        if (list->size < PORTION_BYTES) continue;
        TRY(log_write_notes(log, &copying->changes, error));
        buffer_rewind(list, 0);
    }
    return log_write_notes(log, &copying->changes, error);
}

static bool is_lost(const struct copying *copying, uint64_t number)
{
    return number > copying->state->position || !copying->is_copied[number];
}

/* False if memory ran out. */
static bool write_off(const struct copying *copying, struct encoder *events,
                      struct note_losses *losses)
{
    const struct tables *tables = copying->state->service->tables;
    const struct note_event *note = NULL;
    FOR_EACH_ROW (note, ALL_ROWS(tables, note)) {
        if (!is_lost(copying, note->number)) continue;
        struct event gone = {.type = EVENT_note, .note = {.gone = true, .number = note->number}};
        if (!encoder_put(events, &gone)) return false;
        losses->count++;
    }
    const struct account_event *account = NULL;
    FOR_EACH_ROW (account, ALL_ROWS(tables, account)) {
        struct span gamertag = names_get(&copying->state->gamers, account->gamer);
        struct names *list = NULL;
        if (is_lost(copying, account->verifier_note)) list = &losses->without_password;
        if (is_lost(copying, account->username_note)) list = &losses->without_username;
        if (list && gamertag.size > 0 && !names_add(list, gamertag)) return false;
    }
    return true;
}

playlog_result found_notes_copy(const struct salvage_scan *found, struct log *log,
                                const struct state *state, struct encoder *events,
                                struct note_losses *losses, playlog_error *error)
{
    struct copying copying = {state, .is_copied = calloc(state->position + 1, sizeof(bool))};
    if (!copying.is_copied) return fail_no_memory(error);
    playlog_result result = copy_intact(&copying, found, log, error);
    if (result == PLAYLOG_OK && !write_off(&copying, events, losses))
        result = fail_no_memory(error);
    buffer_free(&copying.changes.list);
    free(copying.is_copied);
    return result;
}

void note_losses_free(struct note_losses *losses)
{
    names_free(&losses->without_username);
    names_free(&losses->without_password);
}
