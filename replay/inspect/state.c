/* The command state. It shows what is stored, so --title has no part in it. */
#include "projections/service/service.h"
#include "replay/commands.h"

#include <inttypes.h>

struct state_totals {
    uint32_t gamers;
    uint32_t awards;
    uint32_t stats;
    uint64_t rows; /* of all boards, modes and seasons */
};

static void count_progress(const struct state *state, struct state_totals *totals)
{
    totals->stats += state->stats.all.count;
    for (uint32_t i = 0; i < state->awards.all.count; i++)
        totals->awards += !state->awards.all.items[i].is_revoked;
    for (uint32_t i = 0; i < state->boards.all.count; i++)
        totals->rows += state->boards.all.items[i].rows.count;
}

static struct state_totals totals_of(struct state *state)
{
    struct state_totals totals = {.gamers = names_count(&state->gamers) - state->erased.count};
    totals.gamers -= state->namesakes.all.count;
    if (state->chosen_title) totals.gamers = state_count_players(state);
    count_progress(state, &totals);
    for (uint32_t i = 0; state->service && i < state->service->titles.count; i++)
        count_progress(&state->service->titles.items[i], &totals);
    return totals;
}

playlog_result command_state(const struct invocation *call, struct store *store,
                             playlog_error *error)
{
    struct digest hash;
    TRY((call->options.game ? store_load : store_fold)(&call->options, store, error));
    TRY(state_hash(&store->state, &hash, error));
    struct state_totals totals = totals_of(&store->state);

    print_fact("Store", "%s", log_directory(store->history.log));
    print_fact("Position", "%" PRIu64 " of %" PRIu64, store->state.position, store->head.position);
    print_fact("State hash", "%s", digest_hex(&hash).text);
    print_fact("Gamers", "%" PRIu32, totals.gamers);
    print_fact("Awards", "%" PRIu32, totals.awards);
    print_fact("Stats", "%" PRIu32, totals.stats);
    print_fact("Board rows", "%" PRIu64, totals.rows);

    begin_object(NULL);
    emit(text, "store", log_directory(store->history.log));
    emit(uint, "position", store->state.position);
    emit(text, "stateHash", digest_hex(&hash).text);
    emit(uint, "gamers", totals.gamers);
    emit(uint, "awards", totals.awards);
    emit(uint, "stats", totals.stats);
    emit(uint, "rows", totals.rows);
    end_object();
    return PLAYLOG_OK;
}
