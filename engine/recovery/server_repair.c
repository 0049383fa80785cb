#include "engine/recovery/server_repair.h"

#include "io/log/notes.h"
#include "io/system.h"
#include "projections/service/service.h"

#include <stdlib.h>

enum {
    TRANSACTION_BYTES = 1 << 20
};

/* The hashes in the log tell a live note from one that was deleted, or whose commit failed. */
static playlog_result copy_intact_notes(const struct server_repair *repair, struct log *log,
                                        bool *is_copied, struct note_changes *changes,
                                        playlog_error *error)
{
    for (uint32_t i = 0; i < repair->scan->frames.count; i++) {
        const struct frame *frame = &repair->scan->frames.items[i];
        if (frame->kind != FRAME_NOTE || frame->first > repair->state->position) continue;
        struct span hash = note_hash(repair->state->service->tables, frame->first);
        if (hash.size == 0 || is_copied[frame->first]) continue;
        is_copied[frame->first] = notes_restore(changes, frame->first, frame->body, hash);
        if (changes->list.size < TRANSACTION_BYTES) continue;
        TRY(log_write_notes(log, changes, error));
        buffer_rewind(&changes->list, 0);
    }
    return log_write_notes(log, changes, error);
}

static bool is_lost(const struct server_repair *repair, const bool *is_copied, uint64_t number)
{
    return number > repair->state->position || !is_copied[number];
}

struct loss_search {
    const struct server_repair *repair;
    const bool *is_copied;
    bool had_memory;
};

static void record_if_lost(void *context, const struct event *row)
{
    struct loss_search *search = context;
    if (!is_lost(search->repair, search->is_copied, row->note.number)) return;
    struct event gone = {.type = EVENT_note, .note = {.gone = true, .number = row->note.number}};
    search->had_memory &= encoder_put(search->repair->events, &gone);
    search->repair->losses->count++;
}

static bool record_lost_notes(const struct server_repair *repair, const bool *is_copied)
{
    struct note_losses *losses = repair->losses;
    const struct tables *tables = repair->state->service->tables;
    struct loss_search search = {repair, is_copied, true};
    table_visit(tables, TABLE_note, record_if_lost, &search);
    if (!search.had_memory) return false;
    const struct account_event *account = NULL;
    FOR_EACH_ROW (account, ALL_ROWS(tables, account)) {
        struct span gamertag = names_get(&repair->state->gamers, account->gamer);
        struct names *list = NULL;
        if (account->verifier_note != 0 && is_lost(repair, is_copied, account->verifier_note))
            list = &losses->without_password;
        if (is_lost(repair, is_copied, account->username_note)) list = &losses->without_username;
        if (list && gamertag.size > 0 && !names_add(list, gamertag)) return false;
    }
    return true;
}

playlog_result server_repair_notes(const struct server_repair *repair, struct log *log,
                                   playlog_error *error)
{
    /* A note's number is a position in the log. */
    uint64_t last = repair->state->position;
    bool *is_copied = last < SIZE_MAX ? calloc((size_t)last + 1, sizeof(bool)) : NULL;
    if (!is_copied) return fail_no_memory(error);
    struct note_changes changes = {0};
    playlog_result result = copy_intact_notes(repair, log, is_copied, &changes, error);
    if (result == PLAYLOG_OK && !record_lost_notes(repair, is_copied))
        result = fail_no_memory(error);
    buffer_free(&changes.list);
    free(is_copied);
    return result;
}

/* A lost event may have revoked a token. */
static bool sign_everyone_out(const struct tables *tables, struct encoder *events)
{
    const struct family_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(tables, family)) {
        struct event gone = {.type = EVENT_family, .family = {.gone = true, .number = it->number}};
        if (!encoder_put(events, &gone)) return false;
    }
    return true;
}

/* The rules trust each of these rows to have the others that it refers to. */
static bool end_matches_and_parties(const struct tables *tables, struct encoder *events)
{
    static const enum table_id ended[] = {
        TABLE_match,        TABLE_member,       TABLE_ejection,         TABLE_invitation,
        TABLE_relay_ticket, TABLE_party_member, TABLE_party_invitation,
    };
    for (size_t i = 0; i < COUNT_OF(ended); i++) {
        const void *row = NULL;
        FOR_EACH_ROW (row, table_walk(tables, ended[i])) {
            struct event gone = row_as_gone(ended[i], row);
            if (!encoder_put(events, &gone)) return false;
        }
    }
    return true;
}

static bool put_placeholder_account(gamer_id gamer, struct encoder *events)
{
    struct session_id random_id; /* An account's id has the same form. */
    random_bytes(&random_id, sizeof random_id);
    struct hex id = session_id_hex(&random_id);
    struct event account = {.type = EVENT_account};
    account.account = (struct account_event){.gamer = gamer, .id = span_of(id.text)};
    return encoder_put(events, &account);
}

bool server_repair_rows(const struct server_repair *repair)
{
    const struct state *state = repair->state;
    struct encoder *events = repair->events;
    const struct tables *tables = state->service->tables;
    for (gamer_id gamer = 1; gamer <= names_count(&state->gamers); gamer++) {
        struct span gamertag = names_get(&state->gamers, gamer);
        if (state_is_erased(state, gamer) || FIND_ROW(tables, account, .gamer = gamer)) continue;
        if (!put_placeholder_account(gamer, events)) return false;
        if (gamertag.size > 0 && !names_add(&repair->losses->without_username, gamertag))
            return false;
    }
    return sign_everyone_out(tables, events) && end_matches_and_parties(tables, events);
}
