#include "tests/online/proofs/tally.h"

bool tally_frame(struct tally_game *game, int32_t step)
{
    playlog_update(game->client);
    if (playlog_replayable(game->client, "step", &step, sizeof step) != PLAYLOG_OK) return false;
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
