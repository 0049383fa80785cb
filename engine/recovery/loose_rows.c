#include "engine/recovery/loose_rows.h"

#include "io/system.h"
#include "projections/service/service.h"

/* A token may have been revoked in what was lost. Keys alone keep a million within one commit. */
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
static bool end_gatherings(const struct tables *tables, struct encoder *events)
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

static bool put_stand_in(gamer_id gamer, struct encoder *events)
{
    struct session_id drawn; /* An account's id has the same form. */
    random_bytes(&drawn, sizeof drawn);
    struct hex id = session_id_hex(&drawn);
    struct event account = {.type = EVENT_account};
    account.account = (struct account_event){.gamer = gamer, .id = span_of(id.text)};
    return encoder_put(events, &account);
}

bool loose_rows_mend(const struct state *state, struct encoder *events, struct note_losses *losses)
{
    const struct tables *tables = state->service->tables;
    for (gamer_id gamer = 1; gamer <= names_count(&state->gamers); gamer++) {
        struct span gamertag = names_get(&state->gamers, gamer);
        if (state_is_erased(state, gamer) || FIND_ROW(tables, account, .gamer = gamer)) continue;
        if (!put_stand_in(gamer, events)) return false;
        if (gamertag.size > 0 && !names_add(&losses->without_username, gamertag)) return false;
    }
    return sign_everyone_out(tables, events) && end_gatherings(tables, events);
}
