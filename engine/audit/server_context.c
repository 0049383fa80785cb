#include "engine/audit/audit.h"
#include "projections/service/service.h"

#include <stdlib.h>

void server_context_free(struct server_context *server)
{
    free(server->clock.jumps.items);
    free(server->is_off_boards.items);
    tables_free(server->proofs);
    *server = (struct server_context){0};
}

static bool copy_table(const struct tables *from, enum table_id table, struct tables *to)
{
    const void *row = NULL;
    FOR_EACH_ROW (row, table_walk(from, table)) {
        struct event event = row_as_event(table, row);
        if (!tables_put(to, &event)) return false;
    }
    return true;
}

static bool keep_context(struct server_context *server, const struct state *state)
{
    const struct tables *tables = state->service->tables;
    server->clock = *tables_clock(tables);
    *tables_clock(tables) = (struct server_clock){0};
    uint32_t gamers = names_count(&state->gamers);
    if (!array_reserve(&server->is_off_boards, gamers + 1)) return false;
    for (gamer_id gamer = 0; gamer <= gamers; gamer++) {
        const struct account_event *account = FIND_ROW(tables, account, .gamer = gamer);
        array_push(&server->is_off_boards, account && account->is_off_boards);
    }
    server->proofs = tables_create();
    return server->proofs && copy_table(tables, TABLE_proof, server->proofs) &&
           copy_table(tables, TABLE_claim, server->proofs) &&
           copy_table(tables, TABLE_player_reset, server->proofs) &&
           copy_table(tables, TABLE_upload, server->proofs);
}

bool choose_title_to_audit(struct state *state, uint32_t title, struct server_context *server)
{
    return keep_context(server, state) && service_choose_title(state, title);
}
