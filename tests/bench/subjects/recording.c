/* A game that records 32 bytes a frame: its tape, its checkpoints and its bundles. */
#include "tests/bench/harness/process.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/sides/game.h"
#include "tests/bench/subjects/subjects.h"

#include <playlog/replay.h>
#include <stdlib.h>

#define BUNDLE "session.playlog"

enum {
    FRAMES_PER_SECOND = 60,
    CHECKPOINT_FRAMES = 60 * FRAMES_PER_SECOND,
    FRAME_PAUSE_US = 250,
};

struct recorded_game {
    playlog_client *client;
    const struct work *work;
    double worst_ns;
    bool is_saving;
    struct {
        playlog_gamer player;
        uint32_t frame;
        answer inputs;
    } state;
};

static playlog_ticks frame_clock(void *user)
{
    const struct recorded_game *game = user;
    return PLAYLOG_TICKS_UNIX_EPOCH +
           game->state.frame * PLAYLOG_TICKS_PER_SECOND / FRAMES_PER_SECOND;
}

static void open_game(struct recorded_game *game, const struct work *work, const char *bundle)
{
    *game = (struct recorded_game){.work = work};
    playlog_options options = game_options();
    options.clock = frame_clock;
    options.clock_user = game;
    options.replay_file = bundle;
    struct game opened = game_open_with(&options);
    game->client = opened.client;
    const void *state = NULL;
    size_t size = 0;
    MUST(playlog_restore(game->client, &state, &size));
    if (state)
        memcpy(&game->state, state, size);
    else
        game->state.player = game_sign_in(&opened, PLAYER);
}

static void start_game(struct recorded_game *game, const struct work *work)
{
    scratch_enter_empty();
    title_write_board("best");
    open_game(game, work, NULL);
}

/* The frame's time varies in every frame, the sticks often, and the buttons now and then. */
static void run_frame(struct recorded_game *game)
{
    uint32_t frame = game->state.frame;
    uint32_t input[8] = {16600 + work_pick(game->work, frame, 128),
                         work_pick(game->work, frame / 4, 1 << 16),
                         work_pick(game->work, frame / 30, 16)};
    playlog_update(game->client);
    MUST(playlog_replayable(game->client, "input", input, sizeof input));
    game->state.inputs = answer_add(game->state.inputs, input[0] + input[1]);
    if (++game->state.frame % FRAMES_PER_SECOND == 0)
        MUST(playlog_report_stat(game->client, game->state.player, "seconds", PLAYLOG_STAT_SUM, 1));
    if (game->state.frame % CHECKPOINT_FRAMES == 0 && !game->is_saving)
        MUST(playlog_checkpoint(game->client, &game->state, sizeof game->state));
}

static void run_timed_frame(struct recorded_game *game)
{
    int64_t start_ns = clock_steady_ns();
    run_frame(game);
    double elapsed_ns = ns_since(start_ns);
    if (elapsed_ns > game->worst_ns) game->worst_ns = elapsed_ns;
}

static void play(struct recorded_game *game)
{
    while (game->state.frame < game->work->count)
        run_frame(game);
}

void measure_recorded_frame(struct trial *trial)
{
    for (struct recorded_game game; trial_wants_sample(trial); MUST(playlog_close(game.client))) {
        start_game(&game, &trial->work);
        int64_t start_ns = clock_steady_ns();
        play(&game);
        trial_record(trial, ns_since(start_ns) / trial->work.count, 0);
    }
}

void measure_worst_recorded_frame(struct trial *trial)
{
    for (struct recorded_game game; trial_wants_sample(trial); MUST(playlog_close(game.client))) {
        start_game(&game, &trial->work);
        while (game.state.frame < trial->work.count) {
            run_timed_frame(&game);
            /* A game's frames leave time for the library's threads. */
            if (game.state.frame % FRAMES_PER_SECOND == 0) sleep_us(FRAME_PAUSE_US);
        }
        trial_record(trial, game.worst_ns, 0);
    }
}

static uint64_t bytes_of_tapes(void)
{
    struct listing files;
    uint64_t bytes = 0;
    MUST(directory_list(STORE "/tapes", &files, &failure));
    for (uint32_t i = 0; i < files.names.count; i++) {
        struct path path;
        MUST(path_format(&path, &failure, STORE "/tapes/%s", files.names.items[i]));
        bytes += file_status(path.text).size;
    }
    listing_free(&files);
    return bytes;
}

void measure_tape_bytes(struct trial *trial)
{
    for (struct recorded_game game; trial_wants_sample(trial);) {
        start_game(&game, &trial->work);
        play(&game);
        MUST(playlog_close(game.client));
        trial_record(trial, (double)bytes_of_tapes() / trial->work.count, 0);
    }
}

void measure_checkpoint(struct trial *trial)
{
    struct recorded_game game;
    start_game(&game, &trial->work);
    size_t size = trial->work.bytes;
    char *state = must_allocate(size, 1);
    char *copy = must_allocate(size, 1);
    for (size_t i = 0; i < size; i += 8)
        state[i] = (char)work_pick(&trial->work, i, 128);

    /* The first round only brings both sides' memory in. */
    for (bool is_first = true; trial_wants_sample(trial); is_first = false) {
        int64_t start_ns = clock_steady_ns();
        memcpy(copy, state, size);
        double copy_ns = ns_since(start_ns);
        start_ns = clock_steady_ns();
        MUST(playlog_checkpoint(game.client, state, size));
        double checkpoint_ns = ns_since(start_ns);
        data_tape_await(&game.client->live.data_tape);
        if (memcmp(copy, state, size) != 0) die("the copy differs");
        if (!is_first) trial_record(trial, checkpoint_ns, copy_ns);
    }
    MUST(playlog_close(game.client));
    free(copy);
    free(state);
}

void measure_bundling_time(struct trial *trial)
{
    struct recorded_game game;
    start_game(&game, &trial->work);
    play(&game);
    while (trial_wants_sample(trial)) {
        int64_t start_ns = clock_steady_ns();
        MUST(playlog_save_bundle(game.client, BUNDLE, 0));
        trial_record(trial, ns_since(start_ns), 0);
    }
    MUST(playlog_close(game.client));
}

static void note_saved(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client;
    MUST(completion->result);
    ((struct recorded_game *)user)->is_saving = false;
}

void measure_bundling_frame(struct trial *trial)
{
    struct recorded_game game;
    start_game(&game, &trial->work);
    play(&game);
    MUST(playlog_flush(game.client));
    while (trial_wants_sample(trial)) {
        game.is_saving = true;
        int64_t start_ns = clock_steady_ns();
        MUST(playlog_begin_save_bundle(game.client, BUNDLE, 0, PLAYLOG_FROM_START, note_saved,
                                       &game, NULL));
        game.worst_ns = ns_since(start_ns);
        while (game.is_saving) {
            run_timed_frame(&game);
            sleep_us(FRAME_PAUSE_US);
        }
        trial_record(trial, game.worst_ns, 0);
    }
    MUST(playlog_close(game.client));
}

void measure_replay_from_checkpoint(struct trial *trial)
{
    struct recorded_game game;
    start_game(&game, &trial->work);
    play(&game);
    MUST(playlog_begin_save_bundle(game.client, BUNDLE, 0, PLAYLOG_FROM_CHECKPOINT, NULL, NULL,
                                   NULL));
    MUST(playlog_close(game.client));
    for (struct recorded_game again; trial_wants_sample(trial);) {
        int64_t start_ns = clock_steady_ns();
        open_game(&again, &trial->work, BUNDLE);
        play(&again);
        trial_record(trial, ns_since(start_ns), 0);
        must_agree("the game's state", again.state.inputs, game.state.inputs);
        client_discard(again.client);
    }
}
