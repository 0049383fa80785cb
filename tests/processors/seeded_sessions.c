/*
 * Plays the same hundred sessions wherever it runs. For each it prints the state hash, and a hash
 * of all that the game was told, so builds for two processors must print the same. It writes a
 * title into the working directory.
 */
#include "engine/client/client.h"
#include "engine/history/history.h"
#include "io/simulation/simulation.h"
#include "io/system.h"
#include "tests/history/random_game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SESSIONS = 100,
    FRAMES = 150,
    FRAME_NS = 100 * 1000 * 1000,
};

static void must(playlog_result result, const playlog_error *error)
{
    if (result == PLAYLOG_OK) return;
    (void)fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

/* Returns a number of any width and either sign. */
static int64_t roll_integer(struct dice *dice)
{
    uint32_t shift = 1 + roll_below(dice, 63);
    int64_t size = (int64_t)(roll(dice) >> shift);
    return one_in(dice, 3) ? -size : size;
}

/* Dividing by a power of two is exact, so this program does no rounding of its own. */
static double roll_real(struct dice *dice)
{
    int64_t digits = roll_integer(dice) % (INT64_C(1) << 53);
    return (double)digits / (double)(INT64_C(1) << roll_below(dice, 50));
}

static void note(struct random_game *game, playlog_result result, double value)
{
    put_varint(&game->trace, result);
    put_bytes(&game->trace, &value, sizeof value);
}

/* Rounding, and 64-bit arithmetic on a 32-bit processor, are where builds could part. */
static void report_stats(struct random_game *game, playlog_gamer gamer)
{
    static const char *const names[] = {"sum", "most", "least", "latest", "mean"};
    playlog_stat_kind kind = (playlog_stat_kind)roll_below(&game->seed, COUNT_OF(names));
    double value = roll_real(&game->seed);
    double weight = roll_real(&game->seed);
    note(game, playlog_report_real_stat(game->client, gamer, names[kind], kind, value), value);
    note(game, playlog_report_average(game->client, gamer, "weighted", value, weight), weight);
    playlog_result result = playlog_get_real_stat(game->client, gamer, names[kind], &value);
    note(game, result, value);
    result = playlog_get_real_stat(game->client, gamer, "weighted", &value);
    note(game, result, value);
}

/* Text past ASCII sorts differently where `char` has no sign. */
static void rate_with_columns(struct random_game *game, playlog_gamer gamer)
{
    static const char *const boards[] = {"total", "zoo", "\xc3\xa9t\xc3\xa9", "\xe6\xb5\xb7"};
    playlog_column columns[] = {
        {.name = "\xc3\xbc", .type = PLAYLOG_COLUMN_SINGLE},
        {.name = "double", .type = PLAYLOG_COLUMN_DOUBLE},
        {.name = "long", .type = PLAYLOG_COLUMN_INT64},
        {.name = "text", .type = PLAYLOG_COLUMN_STRING, .data = "\xf0\x9f\x8f\x81"},
    };
    playlog_rating rating = {.columns = columns, .column_count = COUNT_OF(columns)};
    columns[0].real = roll_real(&game->seed);
    columns[1].real = roll_real(&game->seed);
    columns[2].integer = roll_integer(&game->seed);
    rating.board = boards[roll_below(&game->seed, COUNT_OF(boards))];
    rating.mode = roll_between(&game->seed, -1, 1);
    rating.rating = roll_integer(&game->seed);
    note(game, playlog_begin_rate(game->client, gamer, &rating, NULL, NULL, NULL), 0);
}

/* A browser's store commits in its own time, so the log is in memory: no folder is below a file. */
static const playlog_options unsaved = {
    .size = sizeof unsaved,
    .flags = PLAYLOG_PLAY_ON_UNSAVED,
    .title_directory = ".",
    .store_directory = "GamerServices/Achievements.json/store",
    .language = "en",
};

static void play(uint32_t seed)
{
    struct random_game game = {.seed = {seed}, .noise = {~(uint64_t)seed}};
    playlog_error error;
    simulation_start(seed);
    simulation_set_time(SECOND_NS, PLAYLOG_TICKS_UNIX_EPOCH);
    must(random_game_write_title(seed, &error), &error);
    must(random_game_open(&game, unsaved, &error), &error);
    while (game.frame < FRAMES) {
        simulation_set_time(SECOND_NS + (int64_t)game.frame * FRAME_NS, PLAYLOG_TICKS_UNIX_EPOCH);
        random_game_frame(&game);
        playlog_gamer gamer = playlog_player_gamer(game.client, (int32_t)game.frame % 2);
        report_stats(&game, gamer);
        rate_with_columns(&game, gamer);
    }
    must(playlog_flush(game.client), playlog_last_error(game.client));

    struct state *state = &game.client->session.stored;
    struct digest hash;
    struct digest told = digest_of(buffer_span(&game.trace));
    must(state_hash(state, &hash, &error), &error);
    printf("seed %" PRIu32 " events %" PRIu64 " state %s told %.16s\n", seed, state->position,
           digest_hex(&hash).text, digest_hex(&told).text);
    (void)playlog_close(game.client);
    buffer_free(&game.trace);
}

int main(void)
{
    playlog_error error;
    must(system_start(&error), &error);
    for (uint32_t seed = 1; seed <= SESSIONS; seed++)
        play(seed);
    return EXIT_SUCCESS;
}
