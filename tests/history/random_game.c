#include "tests/history/random_game.h"

#include "events/util/calendar.h"
#include "io/file.h"

#include <inttypes.h>
#include <stdio.h>

#define PICK(game, list) (list)[roll_below(&(game)->seed, COUNT_OF(list))]

static const char *const gamertags[] = {"Ada", "Bo", "Cy", "Di", "Ed", "ada", "no name!"};
static const char *const keys[] = {"a", "b", "c", "d", "rich", "misspelt"};
static const char *const boards[] = {"daily", "total", "plain", ""};

playlog_result random_game_write_title(uint32_t version, playlog_error *error)
{
    char text[512];
    TRY(directory_create("GamerServices", error));
    (void)snprintf(
        text, sizeof text,
        "[{\"key\":\"a\",\"score\":1},{\"key\":\"b\",\"score\":2},{\"key\":\"c\",\"score\":3},"
        "{\"key\":\"d\",\"score\":4},"
        "{\"key\":\"rich\",\"score\":5,\"stat\":\"coins\",\"threshold\":%" PRIu32 "}]",
        60 - 25 * (version % 3));
    TRY(file_replace("GamerServices/Achievements.json", span_of(text), UNSYNCED, error));
    (void)snprintf(
        text, sizeof text,
        "[{\"key\":\"daily\",\"season\":\"daily\",\"keep\":\"best\",\"direction\":\"%s\"},"
        "{\"key\":\"total\",\"keep\":\"sum\",\"minimum\":2}]",
        version % 2 ? "ascending" : "descending");
    return file_replace("GamerServices/Leaderboards.json", span_of(text), UNSYNCED, error);
}

static void note(struct random_game *game, const char *what, int64_t number)
{
    char line[128];
    int size =
        snprintf(line, sizeof line, "%" PRIu32 " %s %" PRId64 "\n", game->frame, what, number);
    put_bytes(&game->trace, line, (size_t)size);
}

/* A bundle has made-up names for those who took no part, so only the others are noted by name. */
static const char *known_name(const struct random_game *game, const char *gamertag)
{
    for (size_t i = 0; i < COUNT_OF(gamertags); i++) {
        if ((game->signed_in >> i & 1) && strcmp(gamertag, gamertags[i]) == 0) return gamertag;
    }
    return "another";
}

static playlog_result sign_in_anyone(struct random_game *game)
{
    uint32_t who = roll_below(&game->seed, COUNT_OF(gamertags));
    game->signed_in |= 1U << who;
    return playlog_sign_in(game->client, PLAYLOG_ANY_PLAYER, gamertags[who], NULL);
}

static void note_page(struct random_game *game, const playlog_page *page)
{
    note(game, "season", page->season_start);
    for (uint32_t i = 0; i < page->count; i++)
        note(game, known_name(game, page->entries[i]->gamertag), page->entries[i]->rating);
}

static void act(struct random_game *game);

static void react(struct random_game *game)
{
    if (game->depth >= 3 || roll_below(&game->seed, 3) > 0) return;
    game->depth++;
    act(game);
    game->depth--;
}

static void on_done(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client;
    note(user, playlog_result_name(completion->result), completion->changed);
    note(user, "rating", completion->rating);
    if (completion->object) note_page(user, completion->object);
    react(user);
}

static void on_notice(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    if (notice->result == PLAYLOG_REPLAY_ENDED) return;
    note(user, known_name(user, notice->gamertag), notice->kind);
    note(user, notice->key, notice->gamer);
    react(user);
}

static playlog_result read_all(struct random_game *game, playlog_gamer gamer)
{
    playlog_achievements *list = NULL;
    playlog_result result = playlog_get_achievements(game->client, gamer, &list);
    for (uint32_t i = 0; list && i < list->count; i++) {
        note(game, list->items[i]->key, list->items[i]->earned_ticks);
        note(game, "stat", list->items[i]->stat_value);
    }
    playlog_free(list);
    note(game, "trial", playlog_is_trial_mode(game->client));
    return result;
}

static playlog_result call(struct random_game *game, uint32_t kind, playlog_gamer gamer)
{
    playlog_client *client = game->client;
    uint8_t small = (uint8_t)roll_below(&game->noise, 12);
    playlog_replayable(client, "roll", &small, sizeof small);
    playlog_rating rating = {.board = PICK(game, boards),
                             .rating = small == 11 ? INT64_MAX : small};
    playlog_query query = {.size = sizeof query, .board = rating.board};
    switch (kind) {
    case 0:
    case 1:
        return sign_in_anyone(game);
    case 2:
        return playlog_sign_out(client, gamer);
    case 3:
        return playlog_award(client, gamer, PICK(game, keys));
    case 4:
        return playlog_begin_award(client, gamer, PICK(game, keys), on_done, game, NULL);
    case 5:
        return playlog_rate(client, gamer, &rating);
    case 6:
    case 7:
        return playlog_begin_rate(client, gamer, &rating, on_done, game, &game->kept);
    case 8: {
        playlog_operation kept = game->kept;
        game->kept = 0;
        return playlog_wait(client, kept, NULL);
    }
    case 9:
    case 10:
        return playlog_report_stat(client, gamer, "coins", PLAYLOG_STAT_SUM, rating.rating);
    case 11:
        return playlog_set_presence(client, gamer, PLAYLOG_PRESENCE_LEVEL, small % 2);
    case 12:
        return playlog_begin_read_board(client, &query, on_done, game, NULL);
    case 13:
        return read_all(game, gamer);
    case 14:
        return playlog_simulate_trial_mode(client, small % 2);
    case 15:
        return small < 2 ? playlog_reset_progress(client, gamer) : playlog_mark(client, "here");
    case 16:
        return small < 6 ? playlog_flush(client) : playlog_begin_flush(client, on_done, game, NULL);
    case 17:
        return playlog_award(client, gamer, NULL);
    default:
        playlog_update(client);
        return PLAYLOG_OK;
    }
}

static void act(struct random_game *game)
{
    uint32_t player = roll_below(&game->seed, 8);
    playlog_gamer gamer = player < 7 ? playlog_player_gamer(game->client, (int32_t)player % 2) : 1;
    uint32_t kind = roll_below(&game->seed, 19);
    note(game, "call", kind);
    note(game, "gave", call(game, kind, gamer));
}

/* This clock advances unevenly, and at times goes back. */
static playlog_ticks read_clock(void *user)
{
    static const playlog_ticks steps[] = {1, 1000, PLAYLOG_TICKS_PER_SECOND, TICKS_PER_DAY / 4,
                                          -TICKS_PER_DAY / 5};
    struct random_game *game = user;
    game->now += steps[roll_below(&game->noise, COUNT_OF(steps))];
    return game->now;
}

playlog_result random_game_open(struct random_game *game, playlog_options options,
                                playlog_error *error)
{
    game->now = PLAYLOG_TICKS_UNIX_EPOCH;
    options.clock = read_clock;
    options.clock_user = game;
    TRY(playlog_open(&options, &game->client, error));
    const void *state = NULL;
    size_t size = 0;
    playlog_result result = playlog_subscribe(game->client, on_notice, game);
    if (result == PLAYLOG_OK) result = playlog_restore(game->client, &state, &size);
    if (result != PLAYLOG_OK) *error = *playlog_last_error(game->client);
    if (!state) return result;
    const struct random_game *saved = state;
    game->seed = saved->seed;
    game->frame = saved->frame;
    game->signed_in = saved->signed_in;
    game->skipped = saved->trace.size;
    return PLAYLOG_OK;
}

void random_game_frame(struct random_game *game)
{
    game->frame++;
    playlog_update(game->client);
    for (uint32_t calls = roll_below(&game->seed, 4); calls > 0; calls--)
        act(game);
    /* The moment is not replayed, and many are refused. */
    if (roll_below(&game->noise, 3) == 0) playlog_checkpoint(game->client, game, sizeof *game);
}
