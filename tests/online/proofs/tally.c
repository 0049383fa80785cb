#include "tests/online/proofs/tally.h"

static bool fetch_leaders_ghost(playlog_client *client)
{
    playlog_page *page = NULL;
    playlog_ghost *ghost = NULL;
    playlog_query query = {.size = sizeof query, .board = TALLY_BOARD};
    bool is_fetched = playlog_read_board(client, &query, &page) == PLAYLOG_OK && page->count > 0 &&
                      playlog_fetch_ghost(client, playlog_player_gamer(client, 0),
                                          page->entries[0]->ghost, &ghost) == PLAYLOG_OK;
    playlog_free(ghost);
    playlog_free(page);
    return is_fetched;
}

bool tally_frame(struct tally_game *game, int32_t step)
{
    playlog_update(game->client);
    if (playlog_replayable(game->client, "step", &step, sizeof step) != PLAYLOG_OK) return false;
    if (step == TALLY_RACE) return fetch_leaders_ghost(game->client);
    game->total += step;
    if (step != 0) return true;

    const playlog_column columns[] = {
        {"pace", PLAYLOG_COLUMN_SINGLE, .real = 0.1},
        {"crew", PLAYLOG_COLUMN_STRING, .data = "Tern"},
        {"laps", PLAYLOG_COLUMN_INT32, .integer = game->column},
    };
    playlog_rating rating = {game->board ? game->board : TALLY_BOARD, 0, game->total + game->bonus,
                             columns, sizeof columns / sizeof *columns};
    playlog_begin_rate(game->client, playlog_player_gamer(game->client, 0), &rating, NULL, NULL,
                       NULL);
    return true;
}
