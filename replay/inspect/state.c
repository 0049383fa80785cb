/* The command state. It shows what is stored, so --title has no part in it. */
#include "projections/service/service.h"
#include "replay/commands.h"
#include "replay/output/output.h"
#include "replay/store/reading.h"

#include <inttypes.h>

struct census {
    uint32_t gamers;
    uint32_t awards;
    uint32_t stats;
    uint64_t rows; /* of all boards, modes and seasons */
};

static void count_progress(const struct state *state, struct census *census)
{
    census->stats += state->stats.all.count;
    for (uint32_t i = 0; i < state->awards.all.count; i++)
        census->awards += !state->awards.all.items[i].is_revoked;
    for (uint32_t i = 0; i < state->boards.all.count; i++)
        census->rows += state->boards.all.items[i].rows.count;
}

static struct census census_of(const struct state *state)
{
    struct census census = {.gamers = names_count(&state->gamers) - state->erased.count};
    count_progress(state, &census);
    for (uint32_t i = 0; state->service && i < state->service->titles.count; i++)
        count_progress(&state->service->titles.items[i], &census);
    return census;
}

static void put_state(const struct store *store, const struct digest *hash)
{
    struct census census = census_of(&store->state);
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_text(json_key(json, "store"), log_directory(store->history.log));
    json_put_uint(json_key(json, "position"), store->state.position);
    json_put_text(json_key(json, "stateHash"), digest_hex(hash).text);
    json_put_uint(json_key(json, "gamers"), census.gamers);
    json_put_uint(json_key(json, "awards"), census.awards);
    json_put_uint(json_key(json, "stats"), census.stats);
    json_put_uint(json_key(json, "rows"), census.rows);
    json_end_object(json);
    end_document();
}

static void print_state(const struct store *store, const struct digest *hash)
{
    struct census census = census_of(&store->state);
    print_fact("Store", "%s", log_directory(store->history.log));
    print_fact("Position", "%" PRIu64 " of %" PRIu64, store->state.position, store->head.position);
    print_fact("State hash", "%s", digest_hex(hash).text);
    print_fact("Gamers", "%" PRIu32, census.gamers);
    print_fact("Awards", "%" PRIu32, census.awards);
    print_fact("Stats", "%" PRIu32, census.stats);
    print_fact("Board rows", "%" PRIu64, census.rows);
}

static playlog_result show_state(const struct invocation *call, struct store *store,
                                 playlog_error *error)
{
    struct digest hash;
    TRY((call->options.game ? store_load : store_fold)(&call->options, store, error));
    TRY(state_hash(&store->state, &hash, error));
    if (call->options.json)
        put_state(store, &hash);
    else
        print_state(store, &hash);
    return PLAYLOG_OK;
}

playlog_result command_state(const struct invocation *call, playlog_error *error)
{
    return read_store(call, show_state, error);
}
