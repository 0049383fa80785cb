/* The minimizer on sessions of every kind, with a game in this process as the judge of each try. */
#include "io/log/files/bundle.h"
#include "replay/reports/minimizer.h"
#include "tests/history/store.h"
#include "tests/replay/tool.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

SANDBOXED_SUITE(minimize);

static playlog_error error;

/* Each frame it takes a key, and acts on it. The test says which event is its bug. */
struct game {
    playlog_client *client;
    bool has_lost_award;
    bool has_lowest_first;
    struct {
        playlog_gamer gamer;
        uint32_t digs;
    } state;
};

static void rate(struct game *game, int64_t value)
{
    playlog_page *page = NULL;
    playlog_rate(game->client, game->state.gamer, &(playlog_rating){.board = "b", .rating = value});
    assert_ok(playlog_read_board(game->client,
                                 &(playlog_query){sizeof(playlog_query), .board = "b"}, &page));
    game->has_lowest_first |=
        page->count > 1 && page->entries[0]->rating < page->entries[1]->rating;
    playlog_free(page);
}

static bool game_frame(struct game *game, char key)
{
    playlog_client *client = game->client;
    playlog_update(client);
    if (playlog_replayable(client, "key", &key, 1) != PLAYLOG_OK) return false;
    if (key == 'm') playlog_mark(client, "walking");
    if (key == 'd') game->state.digs++;
    if (key == 'r') rate(game, 5);
    if (key == 'c') playlog_checkpoint(client, &game->state, sizeof game->state);
    if (key == 'a')
        game->has_lost_award |= playlog_award(client, game->state.gamer, "gold") == PLAYLOG_STORAGE;
    return true;
}

static void game_open(struct game *game, const char *bundle)
{
    *game = (struct game){0};
    playlog_options options = {sizeof options, .store_directory = "store", .title_directory = ".",
                               .replay_file = bundle};
    assert_ok(playlog_open(&options, &game->client, &error));
    const void *state = NULL;
    size_t size = 0;
    assert_ok(playlog_restore(game->client, &state, &size));
    if (state)
        memcpy(&game->state, state, size);
    else
        playlog_sign_in(game->client, 0, "Ada", &game->state.gamer);
}

static void press(struct game *game, const char *keys)
{
    for (; *keys; keys++)
        cr_assert(game_frame(game, *keys));
}

typedef bool bug_test(const struct game *game);

struct judge {
    bug_test *has_bug;
};

static playlog_result replay(void *context, const char *bundle, bool *fails, playlog_error *unused)
{
    (void)unused;
    const struct judge *judge = context;
    struct game game;
    game_open(&game, bundle);
    while (!judge->has_bug(&game) && game_frame(&game, 0))
        continue;
    *fails =
        judge->has_bug(&game) && playlog_last_error(game.client)->result != PLAYLOG_REPLAY_DIFFERS;
    client_discard(game.client);
    return PLAYLOG_OK;
}

/* Returns the keys that are left, and counts the other inputs of one type. */
static const char *minimize(bug_test *has_bug, enum event_type type, uint32_t *count)
{
    static char keys[64];
    struct log *bundle = NULL;
    struct minimized result;
    struct judge judge = {has_bug};
    assert_ok(bundle_open("bug", &bundle, &error));
    cr_assert_eq(minimize_bundle(bundle, (struct minimizing){replay, &judge, .output = "small"},
                                 &result, &error),
                 PLAYLOG_OK, "%s", error.message);
    cr_assert(result.is_saved && !result.is_stopped);
    size_t size = 0;
    *count = 0;
    for (uint32_t step = 0; step < result.steps.all.count; step++) {
        if (!minimized_has_input(&result, step)) continue;
        struct event event =
            input_at(&result.steps.inputs, result.steps.all.items[step].offset).event;
        *count += event.type == type;
        if (event.type == EVENT_game_data) keys[size++] = event.game_data.data.data[0];
    }
    keys[size] = '\0';
    minimized_free(&result);
    log_close(bundle);

    bool fails = false;
    assert_ok(replay(&judge, "small", &fails, &error));
    cr_assert(fails);
    expect_json(tool_json("replay", "small"), "identical", "true");
    return keys;
}

static void bundle_and_close(struct game *game, playlog_bundle_start start)
{
    struct hex session = game->client->session_text;
    playlog_close(game->client);
    const char *option = start == PLAYLOG_FROM_CHECKPOINT ? "--from-checkpoint" : NULL;
    tool_output("bundle", session.text, "--store", "store", "-o", "bug", option);
}

static void set_disk_full(bool is_full)
{
    struct rlimit limit;
    cr_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && getrlimit(RLIMIT_FSIZE, &limit) == 0);
    limit.rlim_cur = is_full ? 0 : limit.rlim_max;
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

static void play_with_failed_writes(void)
{
    struct game game;
    game_open(&game, NULL);
    press(&game, "mdrm");
    set_disk_full(true);
    press(&game, "rmam");
    set_disk_full(false);
    press(&game, "drmd");
    cr_assert(game.has_lost_award);
    bundle_and_close(&game, PLAYLOG_FROM_START);
}

static bool has_lost_award(const struct game *game)
{
    return game->has_lost_award;
}

static bool has_dug_thrice(const struct game *game)
{
    return game->state.digs == 3;
}

Test(minimize, a_failed_write_stays_only_if_the_failure_needs_it)
{
    uint32_t failures = 0;
    play_with_failed_writes();
    cr_assert_str_eq(minimize(has_lost_award, EVENT_commit_failure, &failures), "a");
    cr_assert_eq(failures, 1);
    cr_assert_str_eq(minimize(has_dug_thrice, EVENT_commit_failure, &failures), "ddd");
    cr_assert_eq(failures, 0);
}

static bool has_lowest_first(const struct game *game)
{
    return game->has_lowest_first;
}

Test(minimize, a_refold_gives_the_boards_that_it_gave_then)
{
    play_rating("store", "Bo", "b", 9);
    struct game game;
    game_open(&game, NULL);
    press(&game, "mrdm");
    write_quoted("GamerServices/Leaderboards.json", "[{'key':'b','direction':'ascending'}]");
    play_rating("store", "Cy", "b", 7);
    press(&game, "a");
    while (game.client->session.stored.boards.rules.definitions.count == 0 ||
           state_needs_history(&game.client->session.stored)) {
        thread_pause(MILLISECOND_NS);
        press(&game, "w");
    }
    press(&game, "mdr");
    cr_assert(game.has_lowest_first);
    bundle_and_close(&game, PLAYLOG_FROM_START);

    uint32_t ratings = 0;
    cr_assert_str_eq(minimize(has_lowest_first, EVENT_rating, &ratings), "r");
    cr_assert_eq(ratings, 1);
}

Test(minimize, a_bundle_from_a_checkpoint_keeps_that)
{
    struct game game;
    game_open(&game, NULL);
    press(&game, "mdarcmrmdmrdm");
    bundle_and_close(&game, PLAYLOG_FROM_CHECKPOINT);
    uint32_t marks = 0;
    cr_assert_str_eq(minimize(has_dug_thrice, EVENT_mark, &marks), "dd");
    cr_assert_eq(marks, 0);
}

/* The command fails in all runs but its third, and stops the tool during its fifth. */
Test(minimize, the_tool_shows_progress_and_keeps_its_best_when_it_is_stopped)
{
    struct game game;
    game_open(&game, NULL);
    press(&game, "mdrmdrmdr");
    bundle_and_close(&game, PLAYLOG_FROM_START);
    for (const char *const *name = WORDS("INT", "TERM"); *name; name++) {
        file_remove("runs");
        const char *script = "echo >>runs; n=$(wc -l <runs); [ $n = 3 ] && exit 0; "
                             "[ $n = 5 ] && kill -$0 $PPID && exec sleep 20; exit 7";
        const struct tool_run *run = run_tool_expecting(
            0, WORDS("minimize", "bug", "-o", *name, "--json", "--", "sh", "-c", script, *name));
        assert_contains(run->err, "Minimizing: 16 of 16 inputs are left");
        const struct json *result = parse_json(run->out);
        expect_json(result, "stopped", "true");
        expect_json(result, "kept", "8");
        expect_json(tool_json("replay", *name), "identical", "true");
    }
}
