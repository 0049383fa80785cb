#include "tests/bench/sides/game.h"

#include "tests/bench/harness/scratch.h"

#include <inttypes.h>

void title_write_board(const char *keep)
{
    FILE *file = text_create(TITLE "/GamerServices/Leaderboards.json");
    text_print(file, "[{\"key\": \"" BOARD_KEY "\", \"keep\": \"%s\"}]\n", keep);
    text_close(file);
}

void title_write_catalog(uint32_t achievements)
{
    FILE *file = text_create(TITLE "/GamerServices/Achievements.json");
    text_print(file, "[");
    for (uint32_t i = 0; i < achievements; i++) {
        text_print(file,
                   "%s\n{\"key\": \"%s\", \"score\": %" PRIu32 ", \"picture\": \"" PICTURE "\", "
                   "\"name\": \"" ACHIEVEMENT_NAME "\", "
                   "\"description\": \"" ACHIEVEMENT_DESCRIPTION "\"}",
                   i > 0 ? "," : "", subject_name(i).text, i % SCORE_LIMIT);
    }
    text_print(file, "]\n");
    text_close(file);
}

playlog_options game_options(void)
{
    playlog_options options = PLAYLOG_OPTIONS("bench");
    options.store_directory = STORE;
    options.title_directory = TITLE;
    return options;
}

struct game game_open_with(const playlog_options *options)
{
    struct game game = {0};
    MUST(playlog_open(options, &game.client, &failure));
    return game;
}

struct game game_open(void)
{
    playlog_options options = game_options();
    return game_open_with(&options);
}

playlog_gamer game_sign_in(struct game *game, uint32_t gamer)
{
    playlog_gamer signed_in = 0;
    MUST(playlog_sign_in(game->client, PLAYLOG_ANY_PLAYER, gamer_name(gamer).text, &signed_in));
    if (gamer == PLAYER) game->player = signed_in;
    return signed_in;
}

/* A game asks to hear of completions, so that cost is part of a begin call. */
static void completed(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client;
    (void)user;
    MUST(completion->result);
}

void game_begin(struct game *game, const struct action *action)
{
    playlog_client *client = game->client;
    playlog_gamer player = game->player;
    switch (action->kind) {
    case ACTION_AWARD:
        MUST(playlog_begin_award(client, player, action->name.text, completed, NULL, NULL));
        break;
    case ACTION_RATING: {
        playlog_rating rating = {.board = BOARD_KEY, .rating = action->value};
        MUST(playlog_begin_rate(client, player, &rating, completed, NULL, NULL));
        break;
    }
    case ACTION_STAT:
        MUST(playlog_report_stat(client, player, action->name.text, PLAYLOG_STAT_SUM,
                                 action->value));
        break;
    case ACTION_PRESENCE:
        MUST(playlog_set_presence(client, player, PLAYLOG_PRESENCE_SCORE, (int32_t)action->value));
        break;
    case ACTION_VISIT:
        MUST(playlog_sign_out(client, game_sign_in(game, action->subject)));
        break;
    }
}

static void submit_score(playlog_client *client, struct score score)
{
    struct name name = gamer_name(score.gamer);
    struct input input = {.event.type = EVENT_imported_rating, .gamertag = name_span(&name)};
    input.event.imported_rating = (struct imported_rating_event){
        .gamer = session_gamer(&client->session, input.gamertag),
        .board = span_of(BOARD_KEY),
        .mode = score.mode,
        .rating = score.rating,
        .columns = score.columns,
        .written_ticks = client->session.now,
    };
    MUST(client_submit(client, &input).result);
}

void game_ingest(struct game *game, const struct work *work, uint32_t first, uint32_t count)
{
    playlog_client *client = game->client;
    playlog_operation previous = 0;
    for (uint32_t i = 0; i < count; i++) {
        submit_score(client, work_score(work, first + i));
        if ((i + 1) % RATINGS_PER_COMMIT != 0) continue;
        /* One commit goes to the disk while the last is folded and the next is filled. */
        playlog_operation latest = 0;
        MUST(playlog_begin_flush(client, NULL, NULL, &latest));
        log_writer_wake(client->live.writer);
        if (previous) MUST(playlog_wait(client, previous, NULL));
        previous = latest;
    }
    if (previous) MUST(playlog_wait(client, previous, NULL));
    MUST(playlog_flush(client));
}

void game_create_store(const struct work *work, uint32_t ratings)
{
    title_write_board("best");
    struct game game = game_open();
    game_ingest(&game, work, 0, ratings);
    MUST(playlog_close(game.client));
}
