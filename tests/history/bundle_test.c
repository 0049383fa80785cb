#include "engine/history/walk.h"
#include "engine/replay/excerpt.h"
#include "io/log/files/bundle.h"
#include "tests/history/random_game.h"
#include "tests/history/store.h"
#include "tests/support/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

SANDBOXED_SUITE(bundle);

enum {
    FRAMES = 12
};

static playlog_error error;

static void bundle_from(const char *session, const char *history_of, bool from_checkpoint)
{
    struct history history = {.uses_snapshots = true};
    struct session_summary summary;
    struct names gamers = {0};
    assert_ok(log_open("store", LOG_EXISTING, &history.log, &error));
    assert_ok(log_read_gamers(history.log, 0, &gamers, &error));
    assert_ok(sessions_find(history.log, session, &summary, &error));
    gamer_id gamer = history_of ? names_find(&gamers, span_of(history_of)) : 0;
    cr_assert_eq(bundle_save(&history, &summary,
                             (struct bundle_request){gamer, .from_checkpoint = from_checkpoint},
                             "bug", NULL, &error),
                 PLAYLOG_OK, "%s", error.message);
    names_free(&gamers);
    log_close(history.log);
}

static void bundle_from_store(const char *session, const char *history_of)
{
    bundle_from(session, history_of, false);
}

static void assert_bundle_replays(const char *path)
{
    struct log *log = NULL;
    cr_assert_eq(bundle_open(path, &log, &error), PLAYLOG_OK, "%s", error.message);
    assert_replays(log, NULL);
    log_close(log);
}

static playlog_client *open_replay(const char *path)
{
    playlog_options options = {.size = sizeof options, .replay_file = path};
    playlog_client *client = NULL;
    cr_assert_eq(playlog_open(&options, &client, &error), PLAYLOG_OK, "%s", error.message);
    return client;
}

/* Returns whether the replay started at a checkpoint. */
static bool assert_game_replays(const char *path, uint64_t seed, const struct buffer *trace)
{
    struct random_game again = {.seed = {seed}, .noise = {~seed}};
    assert_ok(random_game_open(
        &again, (playlog_options){.size = sizeof(playlog_options), .replay_file = path}, &error));
    while (again.frame < FRAMES)
        random_game_frame(&again);
    cr_assert_eq(playlog_close(again.client), PLAYLOG_OK, "seed %" PRIu64, seed);
    struct span expected = {trace->data + again.skipped, trace->size - again.skipped};
    cr_assert(span_equal(expected, buffer_span(&again.trace)), "seed %" PRIu64, seed);
    buffer_free(&again.trace);
    return again.skipped > 0;
}

/* Any part of a session, decided afresh, is a session that replays. */
static void assert_part_replays(uint64_t seed)
{
    rerun_bundle("bug", &seed, "part");
    assert_bundle_replays("part");
}

/* Two games share the store, at times with different versions of the title. */
static bool check_random_session(uint64_t seed)
{
    const playlog_options options = {
        .size = sizeof options, .store_directory = "store", .title_directory = "."};
    struct random_game game = {.seed = {seed}, .noise = {seed}};
    struct random_game other = {.seed = {~seed}, .noise = {seed}};
    if (seed % 10 == 0) directory_remove_tree("store");
    assert_ok(random_game_write_title((uint32_t)(seed / 3), &error));
    assert_ok(random_game_open(&game, options, &error));
    assert_ok(random_game_write_title((uint32_t)(seed / 3 + (seed % 7 == 0)), &error));
    assert_ok(random_game_open(&other, options, &error));
    while (game.frame < FRAMES) {
        random_game_frame(&game);
        random_game_frame(&other);
    }
    struct hex session = game.client->session_text;
    assert_ok(playlog_close(game.client));
    assert_ok(playlog_close(other.client));

    bundle_from_store(session.text, seed % 5 == 0 ? "Ada" : NULL);
    assert_bundle_replays("bug");
    assert_game_replays("bug", seed, &game.trace);
    if (seed % 4 == 0) assert_part_replays(seed);
    if (seed % 4 == 1) {
        rerun_bundle("bug", NULL, "again");
        assert_game_replays("again", seed, &game.trace);
    }
    bundle_from(session.text, NULL, true);
    bool has_skipped = assert_game_replays("bug", seed, &game.trace);
    buffer_free(&game.trace);
    buffer_free(&other.trace);
    return has_skipped;
}

/* The sessions are split into four tests, which run side by side. */
#define RANDOM_SESSIONS(first)                                                 \
    Test(bundle, random_sessions_replay_in_the_tool_and_the_game_from_##first) \
    {                                                                          \
        uint32_t from_checkpoints = 0;                                         \
        for (uint64_t seed = (first); seed < (first) + 250; seed++)            \
            from_checkpoints += check_random_session(seed);                    \
        cr_assert_gt(from_checkpoints, 100);                                   \
    }
RANDOM_SESSIONS(0)
RANDOM_SESSIONS(250)
RANDOM_SESSIONS(500)
RANDOM_SESSIONS(750)

static void expect_others_spelling(playlog_client *client)
{
    playlog_gamer_info info = {.size = sizeof info};
    assert_ok(playlog_mark(client, "before"));
    assert_ok(playlog_flush(client));
    assert_ok(playlog_get_gamer(client, sign_in(client, "Ada"), &info));
    cr_expect_str_eq(info.gamertag, "ada");
    assert_ok(playlog_close(client));
}

Test(bundle, a_rerun_keeps_a_name_that_another_process_only_signed_in)
{
    playlog_client *client = open_store("store");
    struct hex session = client->session_text;
    playlog_client *other = open_store("store");
    sign_in(other, "ada");
    assert_ok(playlog_close(other));
    expect_others_spelling(client);
    bundle_from_store(session.text, NULL);
    rerun_bundle("bug", NULL, "again");
    expect_others_spelling(open_replay("again"));
}

static void save_short_session(void)
{
    playlog_client *client = open_store("store");
    playlog_gamer ada = sign_in(client, "Ada");
    playlog_update(client);
    assert_ok(playlog_award(client, ada, "gold"));
    assert_ok(playlog_save_bundle(client, "bug", 0));
    assert_ok(playlog_close(client));
    directory_remove_tree("store");
}

Test(bundle, a_running_game_saves_one_that_replays_with_no_store)
{
    save_short_session();
    assert_bundle_replays("bug");
    playlog_client *client = open_replay("bug");
    playlog_gamer ada = sign_in(client, "Ada");
    playlog_update(client);
    assert_ok(playlog_award(client, ada, "gold"));
    assert_ok(playlog_save_bundle(client, "again", 0));
    assert_result(playlog_award(client, ada, "silver"), PLAYLOG_REPLAY_ENDED);
    assert_ok(playlog_close(client));

    struct listing files;
    assert_ok(directory_list(".", &files, &error));
    cr_assert_eq(files.names.count, 1, "a replay writes nothing");
    listing_free(&files);
}

Test(bundle, a_different_call_is_reported_with_what_was_expected)
{
    save_short_session();
    playlog_client *client = open_replay("bug");
    playlog_gamer ada = sign_in(client, "Ada");
    playlog_update(client);
    assert_result(playlog_award(client, ada, "silver"), PLAYLOG_REPLAY_DIFFERS);
    const char *message = playlog_last_error(client)->message;
    assert_contains(message, "position 4, update 1");
    assert_contains(strstr(message, "expected"), "\"key\":\"gold\"");
    assert_contains(strstr(message, "actual"), "\"key\":\"silver\"");
    assert_result(playlog_close(client), PLAYLOG_REPLAY_DIFFERS);
}

static playlog_ticks tick(void *now)
{
    return ++*(playlog_ticks *)now;
}

static void sign_in_unheard_before_closing(playlog_client *client)
{
    assert_ok(playlog_flush(client));
    sign_in(client, "Ada");
    playlog_page *page = NULL;
    assert_ok(playlog_read_board(client, &(playlog_query){sizeof(playlog_query), .board = "daily"},
                                 &page));
    playlog_free(page);
    assert_ok(playlog_close(client));
}

/* The read looks at the clock and records nothing, just before the delivery that closing makes. */
Test(bundle, a_delivery_at_the_close_replays)
{
    assert_ok(random_game_write_title(0, &error));
    playlog_ticks now = PLAYLOG_TICKS_UNIX_EPOCH;
    playlog_options options = {.size = sizeof options,
                               .store_directory = "store",
                               .title_directory = ".",
                               .clock = tick,
                               .clock_user = &now};
    playlog_client *client = NULL;
    assert_ok(playlog_open(&options, &client, NULL));
    sign_in_unheard_before_closing(client);
    bundle_from_store(NULL, NULL);
    sign_in_unheard_before_closing(open_replay("bug"));
}

Test(bundle, a_call_that_is_left_out_is_a_difference)
{
    save_short_session();
    playlog_client *client = open_replay("bug");
    playlog_update(client);
    assert_contains(playlog_last_error(client)->message, "\"type\":\"signIn\"");
    assert_result(playlog_close(client), PLAYLOG_REPLAY_DIFFERS);
}

static int status_of_child(int (*run)(int))
{
    return wait_for_process(spawn_function(run, 0));
}

static int replay_up_to_the_award(int unused)
{
    (void)unused;
    playlog_client *client = open_replay("bug");
    playlog_gamer ada = sign_in(client, "Ada");
    playlog_update(client);
    playlog_award(client, ada, "gold");
    return 0;
}

Test(bundle, a_replay_traps_at_the_position_that_is_asked_for)
{
    save_short_session();
    setenv("PLAYLOG_BREAK_AT", "4", 1);
    cr_assert_eq(status_of_child(replay_up_to_the_award), 128 + SIGTRAP);
    setenv("PLAYLOG_BREAK_AT", "400", 1);
    cr_assert_eq(status_of_child(replay_up_to_the_award), 0);
}

static int die_before_any_commit(int unused)
{
    (void)unused;
    playlog_client *client = open_store("store");
    playlog_set_presence(client, sign_in(client, "Newcomer"), PLAYLOG_PRESENCE_PAUSED, 0);
    die_suddenly();
}

Test(bundle, a_session_that_left_only_its_tape_bundles_too)
{
    play_award("store", "Ada", "gold");
    cr_assert_eq(status_of_child(die_before_any_commit), 128 + SIGKILL);
    bundle_from_store(NULL, NULL);
    assert_bundle_replays("bug");

    playlog_client *client = open_replay("bug");
    assert_ok(
        playlog_set_presence(client, sign_in(client, "Newcomer"), PLAYLOG_PRESENCE_PAUSED, 0));
    assert_ok(playlog_close(client));
}

static uint32_t count_awards_in_bundle(const char *gamertag)
{
    struct log *log = NULL;
    struct walk walk;
    uint32_t count = 0;
    assert_ok(bundle_open("bug", &log, &error));
    assert_ok(walk_start(&walk, log, 0, &error));
    for (const struct logged_event *logged;
         walk_next(&walk, &logged, &error) == PLAYLOG_OK && logged;)
        count += logged->event.type == EVENT_award &&
                 span_equal(names_get(&walk.gamers, logged->event.award.gamer), span_of(gamertag));
    walk_free(&walk);
    log_close(log);
    return count;
}

Test(bundle, it_has_no_earlier_events_but_those_of_the_gamer_asked_for)
{
    play_award("store", "Ada", "one");
    play_award("store", "Bo", "one");
    play_award("store", "Ada", "two");
    play_award("store", "Ada", "three");
    bundle_from_store(NULL, NULL);
    cr_assert(count_awards_in_bundle("Ada") == 1 && count_awards_in_bundle("Bo") == 0);
    bundle_from_store(NULL, "Ada");
    cr_assert(count_awards_in_bundle("Ada") == 3 && count_awards_in_bundle("Bo") == 0);
}

Test(bundle, one_that_is_cut_or_changed_is_refused_or_unharmed)
{
    save_short_session();
    struct buffer file = {0};
    assert_ok(file_read("bug", SIZE_MAX, &file, &error));
    for (size_t at = 0; at < file.size; at++) {
        struct log *log = NULL;
        assert_result(bundle_unpack("cut", (struct span){file.data, at}, &log, &error),
                      PLAYLOG_DAMAGED);
        file.data[at] ^= 0x10;
        if (bundle_unpack("changed", buffer_span(&file), &log, &error) == PLAYLOG_OK)
            assert_replays(log, NULL);
        file.data[at] ^= 0x10;
        log_close(log);
    }
    buffer_free(&file);
}
