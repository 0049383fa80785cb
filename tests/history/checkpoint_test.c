/* Checkpoints, tapes that fill or lose files, and what a bundle then says and replays. */
#include "engine/replay/excerpt.h"
#include "tests/history/store.h"
#include "tests/recovery/search.h"
#include "tests/replay/tool.h"

#include <signal.h>
#include <stdlib.h>

SANDBOXED_SUITE(checkpoints);

enum {
    FRAMES_PER_SECOND = 60,
    FRAMES_PER_HOUR = 3600 * FRAMES_PER_SECOND,
    SMALL_BUDGET = 2 << 20,
    NOISE_SIZE = 8 << 10, /* About 200 frames of this fill the small budget. */
};

static playlog_error error;

/* A game whose every call depends on all of its input so far. */
struct walker {
    playlog_client *client;
    uint64_t budget;
    uint32_t checkpoint_frames; /* It takes none if this is 0. */
    bool is_noisy;
    uint64_t noise;
    uint32_t frames_played;
    uint32_t problems;
    playlog_error stop;
    struct {
        playlog_gamer gamer;
        uint32_t frame;
        uint64_t hash;
    } state;
};

static playlog_ticks walker_clock(void *user)
{
    const struct walker *walker = user;
    return PLAYLOG_TICKS_UNIX_EPOCH +
           walker->state.frame * PLAYLOG_TICKS_PER_SECOND / FRAMES_PER_SECOND;
}

static void on_notice(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    struct walker *walker = user;
    walker->problems += notice->result == PLAYLOG_LIMIT_EXCEEDED;
}

static void walker_open(struct walker *walker, const char *bundle)
{
    playlog_options options = {sizeof options,         .store_directory = "store",
                               .title_directory = ".", .clock = walker_clock,
                               .clock_user = walker,   .tape_budget = walker->budget,
                               .replay_file = bundle};
    cr_assert_eq(playlog_open(&options, &walker->client, &error), PLAYLOG_OK, "%s", error.message);
    assert_ok(playlog_subscribe(walker->client, on_notice, walker));
}

static void walker_start(struct walker *walker, const char *bundle)
{
    walker_open(walker, bundle);
    const void *state = NULL;
    size_t size = 0;
    assert_ok(playlog_restore(walker->client, &state, &size));
    if (state) {
        cr_assert_eq(size, sizeof walker->state);
        memcpy(&walker->state, state, size);
    } else {
        walker->state.gamer = sign_in(walker->client, "Ada");
    }
}

static bool walker_frame(struct walker *walker)
{
    static uint64_t input[NOISE_SIZE / sizeof(uint64_t)];
    size_t size = walker->is_noisy ? sizeof input : 32;
    /* A player changes the controls a few times a second. */
    for (size_t i = 0; i < size / sizeof *input && (walker->is_noisy || i == 0); i++) {
        if (walker->is_noisy || walker->state.frame % 16 == 0)
            input[i] = next_random(&walker->noise);
    }
    playlog_client *client = walker->client;
    playlog_update(client);
    if (playlog_replayable(client, "input", input, size) != PLAYLOG_OK) {
        walker->stop = *playlog_last_error(client);
        return false;
    }
    walker->frames_played++;
    walker->state.hash = walker->state.hash * 31 + input[0];
    uint32_t frame = ++walker->state.frame;
    if (frame % 50 == 0)
        playlog_report_stat(client, walker->state.gamer, "steps", PLAYLOG_STAT_SUM,
                            (int64_t)(walker->state.hash % 100));
    if (walker->checkpoint_frames && frame % walker->checkpoint_frames == 0)
        assert_ok(playlog_checkpoint(client, &walker->state, sizeof walker->state));
    return true;
}

static void walker_play(struct walker *walker, uint32_t frames)
{
    for (uint32_t i = 0; i < frames; i++) {
        if (!walker_frame(walker)) cr_assert_fail("%s", walker->stop.message);
    }
}

static struct walker play_session(struct walker walker, uint32_t frames)
{
    walker_start(&walker, NULL);
    walker_play(&walker, frames);
    assert_ok(playlog_close(walker.client));
    return walker;
}

/* Replays so many frames at most, and asserts that there is no difference. */
static struct walker replay_bundle(struct walker walker, uint32_t last_frame)
{
    walker.noise = 99;
    walker_start(&walker, "bug");
    while (walker.state.frame < last_frame && walker_frame(&walker))
        continue;
    cr_assert_eq(playlog_close(walker.client), PLAYLOG_OK, "%s", walker.stop.message);
    return walker;
}

static struct bundle_report bundle_of(const char *session, struct bundle_request request)
{
    struct history history = {0};
    struct session_summary summary;
    struct bundle_report report;
    assert_ok(log_open("store", LOG_EXISTING, &history.log, &error));
    assert_ok(sessions_find(history.log, session, &summary, &error));
    assert_ok(bundle_save(&history, &summary, request, "bug", &report, &error));
    log_close(history.log);
    return report;
}

static const struct bundle_request whole = {0};
static const struct bundle_request latest = {.from_checkpoint = true};

/* Returns the path of the tape's file with this ending and this number among such, from 0. */
static struct path tape_file(const char *ending, int number)
{
    struct listing files;
    struct path path = {""};
    assert_ok(directory_list("store/tapes", &files, &error));
    for (uint32_t i = 0; i < files.names.count; i++) {
        const char *name = files.names.items[i];
        if (strcmp(strrchr(name, '.'), ending) == 0 && number-- == 0)
            assert_ok(path_format(&path, &error, "store/tapes/%s", name));
    }
    listing_free(&files);
    cr_assert(path.text[0]);
    return path;
}

static uint64_t bytes_of_tapes(void)
{
    struct listing files;
    uint64_t bytes = 0;
    assert_ok(directory_list("store/tapes", &files, &error));
    for (uint32_t i = 0; i < files.names.count; i++) {
        struct path path;
        assert_ok(path_format(&path, &error, "store/tapes/%s", files.names.items[i]));
        bytes += file_status(path.text).size;
    }
    listing_free(&files);
    return bytes;
}

Test(checkpoints, ten_hours_fit_the_default_budget_and_replay_from_the_last_one_at_once)
{
    const struct walker game = {.checkpoint_frames = FRAMES_PER_HOUR / 4};
    const uint32_t frames = 10 * FRAMES_PER_HOUR + 130;
    struct walker played = play_session(game, frames);
    cr_assert_eq(played.problems, 0);
    cr_assert_lt(bytes_of_tapes(), 8 << 20, "69 MB of input are compressed");

    struct bundle_report report = bundle_of(NULL, latest);
    cr_assert(report.starts_at_checkpoint && !report.is_incomplete);
    cr_assert_eq(report.first_update, 10 * FRAMES_PER_HOUR);
    struct walker again = replay_bundle(game, frames);
    cr_assert_eq(again.frames_played, 130);
    cr_assert_eq(again.state.hash, played.state.hash);
}

Test(checkpoints, a_replay_of_the_whole_session_passes_them_at_any_moments)
{
    struct walker played = play_session((struct walker){.checkpoint_frames = 70}, 400);
    cr_assert_not(bundle_of(NULL, whole).starts_at_checkpoint);
    struct walker again = replay_bundle((struct walker){.checkpoint_frames = 33}, 400);
    cr_assert(again.frames_played == 400 && again.state.hash == played.state.hash);
}

Test(checkpoints, a_bundle_through_an_event_starts_at_the_last_one_before_it)
{
    struct walker walker = {.checkpoint_frames = 100};
    walker_start(&walker, NULL);
    walker_play(&walker, 250);
    assert_ok(playlog_mark(walker.client, "here"));
    uint64_t mark = walker.client->session.sequence;
    walker_play(&walker, 250);
    assert_ok(playlog_close(walker.client));

    struct bundle_report report =
        bundle_of(NULL, (struct bundle_request){.from_checkpoint = true, .through = mark});
    cr_assert(!report.is_incomplete && report.first_update == 200);
    struct walker again = {0};
    walker_start(&again, "bug");
    walker_play(&again, 50);
    assert_ok(playlog_mark(again.client, "here"));
    cr_assert_not(walker_frame(&again));
    assert_contains(again.stop.message, "the recording has ended");
    assert_ok(playlog_close(again.client));
}

Test(checkpoints, a_game_that_does_not_restore_is_told_to)
{
    play_session((struct walker){.checkpoint_frames = 100}, 150);
    bundle_of(NULL, latest);
    struct walker again = {0};
    walker_open(&again, "bug");
    again.state.gamer = sign_in(again.client, "Ada");
    cr_assert_not(walker_frame(&again));
    cr_assert_eq(again.stop.result, PLAYLOG_REPLAY_ENDED);
    assert_contains(again.stop.message, "playlog_restore");
    assert_ok(playlog_close(again.client));
}

static void checkpoint_in_callback(playlog_client *client, const playlog_completion *done,
                                   void *user)
{
    (void)done;
    *(playlog_result *)user = playlog_checkpoint(client, "x", 1);
}

Test(checkpoints, one_is_refused_while_a_callback_is_outstanding_or_past_the_limit)
{
    playlog_client *client = open_store("store");
    playlog_result inside = PLAYLOG_OK;
    assert_ok(playlog_begin_award(client, sign_in(client, "Ada"), "gold", checkpoint_in_callback,
                                  &inside, NULL));
    assert_result(playlog_checkpoint(client, "x", 1), PLAYLOG_NOT_AVAILABLE);
    assert_ok(playlog_flush(client));
    cr_assert_eq(inside, PLAYLOG_NOT_AVAILABLE);
    assert_result(playlog_checkpoint(client, "x", (size_t)PLAYLOG_CHECKPOINT_MAX + 1),
                  PLAYLOG_LIMIT_EXCEEDED);
    assert_result(playlog_checkpoint(client, NULL, 1), PLAYLOG_INVALID_ARGUMENT);
    assert_ok(playlog_close(client));
    cr_assert_not(bundle_of(NULL, latest).starts_at_checkpoint);
}

Test(checkpoints, the_largest_is_kept_whatever_the_budget)
{
    uint64_t *state = calloc(PLAYLOG_CHECKPOINT_MAX, 1);
    cr_assert(state);
    uint64_t seed = 1;
    for (size_t i = 0; i < PLAYLOG_CHECKPOINT_MAX / sizeof *state; i += 16)
        state[i] = next_random(&seed);
    struct walker walker = {.budget = SMALL_BUDGET};
    walker_start(&walker, NULL);
    walker_play(&walker, 10);
    assert_ok(playlog_checkpoint(walker.client, state, PLAYLOG_CHECKPOINT_MAX));
    assert_ok(playlog_close(walker.client));

    cr_assert_not(bundle_of(NULL, latest).is_incomplete);
    const void *restored = NULL;
    size_t size = 0;
    walker_open(&walker, "bug");
    assert_ok(playlog_restore(walker.client, &restored, &size));
    cr_assert(size == PLAYLOG_CHECKPOINT_MAX && memcmp(restored, state, size) == 0);
    assert_ok(playlog_close(walker.client));
    free(state);
}

/* The game has a save at its start, and loads another later. */
static void load_and_play(playlog_client *client, const char *on_disk)
{
    for (int load = 0; load < 2; load++) {
        const void *save = NULL;
        size_t size = 0;
        assert_ok(playlog_restore(client, &save, &size));
        if (!save) {
            save = on_disk + load;
            assert_ok(playlog_checkpoint(client, save, strlen(save) + 1));
        }
        assert_ok(playlog_mark(client, save));
        playlog_update(client);
    }
}

static int load_and_die(int unused)
{
    (void)unused;
    load_and_play(open_store("store"), "the player's save");
    die_suddenly();
}

Test(checkpoints, a_replay_gets_each_save_that_was_loaded_even_just_before_a_crash)
{
    cr_assert_eq(wait_for_process(spawn_function(load_and_die, 0)), 128 + SIGKILL);
    cr_assert_not(bundle_of(NULL, whole).is_incomplete);
    struct walker again = {0};
    walker_open(&again, "bug");
    load_and_play(again.client, "the developer's save");
    assert_ok(playlog_close(again.client));
}

Test(checkpoints, a_torn_one_gives_way_to_the_one_before)
{
    struct walker played = play_session((struct walker){.checkpoint_frames = 100}, 350);
    struct path last = tape_file(".checkpoint", 2);
    struct buffer content = {0};
    assert_ok(file_read(last.text, SIZE_MAX, &content, &error));
    write_file(last.text, (struct span){content.data, content.size - 5});
    buffer_free(&content);

    struct bundle_report report = bundle_of(NULL, latest);
    cr_assert(!report.is_incomplete && report.first_update == 200);
    cr_assert_eq(replay_bundle((struct walker){0}, 350).state.hash, played.state.hash);
}

Test(checkpoints, a_full_tape_drops_its_oldest_part)
{
    const struct walker game = {.budget = SMALL_BUDGET, .checkpoint_frames = 40, .is_noisy = true};
    struct walker played = play_session(game, 1000);
    cr_assert_eq(played.problems, 0);
    cr_assert_leq(bytes_of_tapes(), SMALL_BUDGET);

    struct bundle_report report = bundle_of(NULL, whole);
    cr_assert(report.is_incomplete && report.first_update > 600 && report.first_update < 960);
    assert_contains(report.lack.message, "oldest data");
    cr_assert_eq(replay_bundle(game, 1000).state.hash, played.state.hash);
    cr_assert_not(bundle_of(NULL, latest).is_incomplete);
}

Test(checkpoints, without_any_a_full_tape_ends_the_replay_with_no_difference)
{
    const struct walker game = {.budget = SMALL_BUDGET, .is_noisy = true};
    cr_assert_eq(play_session(game, 1000).problems, 1);
    assert_contains(tool_output("bundle", "--store", "store", "-o", "bug"),
                    "It is incomplete: the game's own data ends early");
    struct walker again = replay_bundle(game, 1000);
    cr_assert(again.frames_played > 150 && again.frames_played < 500);
    cr_assert_eq(again.stop.result, PLAYLOG_REPLAY_ENDED);
    assert_contains(again.stop.message, "no more of the game's own data");
}

Test(checkpoints, a_full_tape_records_again_from_the_next_one)
{
    const struct walker game = {.budget = SMALL_BUDGET, .checkpoint_frames = 600, .is_noisy = true};
    struct walker played = play_session(game, 700);
    cr_assert_eq(played.problems, 1);
    cr_assert_not(bundle_of(NULL, latest).is_incomplete);
    cr_assert_eq(replay_bundle(game, 700).state.hash, played.state.hash);
}

/* Fills its tape, and again after a checkpoint. It crashes unless the folder has grown too large.
 */
static int overfill_tape(int budget)
{
    const uint64_t minimum = 4 << 20;
    struct walker walker = {.budget = (uint64_t)budget, .is_noisy = true};
    uint64_t bound = 2 * (walker.budget > minimum ? walker.budget : minimum);
    walker_start(&walker, NULL);
    for (uint32_t fills = 1; fills <= 2; fills++) {
        assert_ok(playlog_checkpoint(walker.client, &walker.state, sizeof walker.state));
        for (int i = 0; i < 150; i++) {
            walker_play(&walker, 10);
            if (bytes_of_tapes() > bound) return EXIT_FAILURE;
        }
    }
    if (walker.problems == 0) return EXIT_FAILURE;
    die_suddenly();
}

Test(checkpoints, crashes_and_a_running_session_take_at_most_twice_the_budget_from_4_mib_up)
{
    const int budgets[] = {100000, 4 << 20, 5000000, 8 << 20};
    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        directory_remove_tree("store");
        for (int session = 0; session < 2; session++)
            cr_expect_eq(wait_for_process(spawn_function(overfill_tape, budgets[i])), 128 + SIGKILL,
                         "session %d with a budget of %d", session, budgets[i]);
    }
}

Test(checkpoints, a_damaged_segment_ends_the_replay_with_no_difference)
{
    const struct walker game = {.is_noisy = true};
    play_session(game, 200);
    struct path second = tape_file(".data", 1);
    struct buffer content = {0};
    assert_ok(file_read(second.text, SIZE_MAX, &content, &error));
    content.data[content.size / 2] ^= 1;
    write_file(second.text, buffer_span(&content));
    buffer_free(&content);

    cr_assert(bundle_of(NULL, whole).is_incomplete);
    cr_assert_eq(replay_bundle(game, 200).frames_played, 48);
}

Test(checkpoints, bundle_says_when_the_data_is_gone)
{
    play_session((struct walker){0}, 10);
    expect_json(tool_json("bundle", "--store", "store", "-o", "bug"), "complete", "true");
    directory_remove_tree("store/tapes");
    const struct json *made = tool_json("bundle", "--store", "store", "-o", "bug");
    expect_json(made, "complete", "false");
    assert_contains(json_text_at(made, "lack"), "no longer in the store");
    struct walker again = replay_bundle((struct walker){0}, 10);
    assert_contains(again.stop.message, "none of the game's own data");
}

static int play_and_die(int frames)
{
    struct walker walker = {.budget = SMALL_BUDGET, .is_noisy = true};
    walker_start(&walker, NULL);
    walker_play(&walker, (uint32_t)frames);
    write_text("session", walker.client->session_text.text);
    die_suddenly();
}

Test(checkpoints, a_crash_loses_no_frame_and_its_tapes_outlast_clean_sessions)
{
    const struct walker game = {.budget = SMALL_BUDGET, .is_noisy = true};
    cr_assert_eq(wait_for_process(spawn_function(play_and_die, 190)), 128 + SIGKILL);
    for (int i = 0; i < 3; i++)
        play_session(game, 190);
    cr_assert_leq(bytes_of_tapes(), 2 * SMALL_BUDGET);

    char *crashed = read_text("session");
    cr_assert_not(bundle_of(crashed, whole).is_incomplete);
    cr_assert_eq(replay_bundle(game, UINT32_MAX).frames_played, 190);
    free(crashed);
}

Test(checkpoints, forget_finds_a_name_in_packed_data_and_checkpoints)
{
    char name[4096] = "a rival called Marlowe, and Marlowe again";
    play_award("store", "Marlowe", "gold");
    playlog_client *client = open_store("store");
    assert_ok(playlog_replayable(client, "rival", name, sizeof name));
    assert_ok(playlog_checkpoint(client, name, sizeof name));
    assert_ok(playlog_close(client));
    cr_assert(file_holding("store/tapes", "Marlowe"));
    tool_output("forget", "Marlowe", "--yes", "--store", "store");
    cr_assert_null(file_holding("store", "Marlowe"));
}

static void note_result(playlog_client *client, const playlog_completion *done, void *user)
{
    struct walker *walker = user;
    walker->stop = done->result == PLAYLOG_OK ? (playlog_error){0} : *playlog_last_error(client);
    walker->state.hash += walker->state.frame;
    playlog_mark(client, "saved");
}

/* The first bundle cannot be written, and the session goes on for as long as that takes. */
static void save_twice(struct walker *walker)
{
    playlog_operation saving = 0;
    walker_play(walker, 120);
    assert_ok(playlog_begin_save_bundle(walker->client, "no/such/folder", 0, PLAYLOG_FROM_START,
                                        note_result, walker, &saving));
    assert_result(
        playlog_begin_save_bundle(walker->client, "other", 0, PLAYLOG_FROM_START, NULL, NULL, NULL),
        PLAYLOG_INVALID_OPERATION);
    walker->checkpoint_frames = 0;
    walker_play(walker, 5);
    assert_result(playlog_wait(walker->client, saving, NULL), PLAYLOG_STORAGE);
    walker_play(walker, 5);
    assert_ok(
        playlog_begin_save_bundle(walker->client, "bug", 0, PLAYLOG_FROM_START, NULL, NULL, NULL));
}

Test(checkpoints, a_bundle_is_saved_beside_the_game_and_is_not_listed_as_crashed)
{
    struct walker walker = {.checkpoint_frames = 100};
    walker_start(&walker, NULL);
    save_twice(&walker);
    assert_contains(walker.stop.message, "no/such/folder");
    uint64_t hash = walker.state.hash;
    walker_play(&walker, 20);
    assert_ok(playlog_close(walker.client));
    expect_json(tool_json("sessions", "--store", "bug"), "0.status", "'running'");

    struct walker again = {0};
    walker_start(&again, "bug");
    save_twice(&again);
    cr_assert_eq(again.state.hash, hash);
    cr_assert_not(walker_frame(&again));
    assert_ok(playlog_close(again.client));
}
