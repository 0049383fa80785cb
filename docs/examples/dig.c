/*
 * Dig: a console game that replays whole. Type a line of keys: a and d walk, s digs, q quits.
 * An argument picks the mine; without one, the clock does.
 *
 * All that it depends on, the seed and each key, goes through playlog_replayable. So
 * `PLAYLOG_REPLAY=bug.playlog dig` plays a bundle again, with nobody at the keyboard.
 * Built with -DPLANTED_BUG it crashes in its award listener, for docs/bug-reports.md.
 */
#include <playlog/playlog.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    WIDTH = 9,
    BEDROCK = 4
};

struct game {
    playlog_client *client;
    playlog_gamer miner;
    uint32_t seed;
    int column;
    int depths[WIDTH];
    int gems;
};

static const char *banner_for(const char *key)
{
    if (strcmp(key, "first-gem") == 0) return "Shiny!";
#ifndef PLANTED_BUG
    if (strcmp(key, "bedrock") == 0) return "Rock bottom!";
#endif
    return NULL;
}

static void on_notice(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    (void)user;
    if (notice->kind != PLAYLOG_NOTICE_AWARDED) return;
    const char *banner = banner_for(notice->key);
#ifndef PLANTED_BUG
    if (!banner) banner = notice->key;
#endif
    printf("%*s\n", (int)strlen(banner) + WIDTH, banner);
}

static bool has_gem(const struct game *game, int depth)
{
    uint32_t mixed = (game->seed + (uint32_t)(game->column * BEDROCK + depth)) * 2654435761U;
    return mixed >> 30 == 0;
}

static void dig(struct game *game)
{
    int *depth = &game->depths[game->column];
    if (*depth == BEDROCK) return;
    if (has_gem(game, ++*depth)) {
        game->gems++;
        playlog_award(game->client, game->miner, "first-gem");
    }
    if (*depth == BEDROCK) playlog_award(game->client, game->miner, "bedrock");
}

static void draw(const struct game *game)
{
    for (int column = 0; column < WIDTH; column++)
        putchar(column == game->column ? '@' : "_.:oO"[game->depths[column]]);
    printf("  gems: %d\n", game->gems);
    (void)fflush(stdout);
}

/* In a replay the keyboard is left alone, and the end of the recording ends the game. */
static char read_key(playlog_client *client)
{
    int typed = playlog_is_replaying(client) ? 0 : getchar();
    char key = (char)(typed == EOF ? 'q' : typed);
    if (playlog_replayable(client, "key", &key, sizeof key) != PLAYLOG_OK) return 'q';
    return key;
}

static void play(struct game *game)
{
    for (char key = 0; key != 'q';) {
        playlog_update(game->client);
        key = read_key(game->client);
        if (key == 'a' && game->column > 0) game->column--;
        if (key == 'd' && game->column < WIDTH - 1) game->column++;
        if (key == 's') dig(game);
        if (key != '\n') draw(game);
    }
    playlog_rate(game->client, game->miner,
                 &(playlog_rating){.board = "gems", .rating = game->gems});
}

int main(int count, char **arguments)
{
    playlog_options options = PLAYLOG_OPTIONS("dig");
    options.game_version = "1.0";
    struct game game = {.seed = (uint32_t)time(NULL), .column = WIDTH / 2};
    if (count > 1) game.seed = (uint32_t)strtoul(arguments[1], NULL, 10);
    playlog_error error;
    if (playlog_open(&options, &game.client, &error) != PLAYLOG_OK) {
        puts(error.message);
        return 1;
    }
    playlog_subscribe(game.client, on_notice, NULL);
    playlog_sign_in(game.client, PLAYLOG_ANY_PLAYER, "Miner", &game.miner);
    playlog_replayable(game.client, "seed", &game.seed, sizeof game.seed);
    playlog_mark(game.client, "entered the mine");
    play(&game);
    return playlog_close(game.client) != PLAYLOG_OK;
}
