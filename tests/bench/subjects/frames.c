/* The longest that an update holds up a frame while much else goes on. */
#include "tests/bench/harness/process.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/sides/stored.h"
#include "tests/bench/subjects/subjects.h"

#include <stdlib.h>

/* Frames are far shorter than a game's, or a million events would take half a minute. */
enum {
    FRAME_PAUSE_US = 250
};

#define PATIENCE_NS 120e9

struct frames {
    int64_t start_ns;
    double worst_ns;
};

static void run_frame(struct frames *frames, struct game *game)
{
    int64_t start_ns = clock_steady_ns();
    playlog_update(game->client);
    double elapsed_ns = ns_since(start_ns);
    if (elapsed_ns > frames->worst_ns) frames->worst_ns = elapsed_ns;
    if (ns_since(frames->start_ns) > PATIENCE_NS) die("the work beside the game never ended");
    sleep_us(FRAME_PAUSE_US);
}

static bool has_arrived(struct state *stored, struct score score)
{
    const struct board *board = boards_find(&stored->boards, span_of(BOARD_KEY), score.mode, 0);
    gamer_id gamer = names_find(&stored->gamers, span_of(gamer_name(score.gamer).text));
    uint32_t row = board && gamer ? board_find(board, gamer) : NO_ITEM;
    return row != NO_ITEM && board_rating(board, row) == score.rating;
}

/* An LMDB environment must not cross a fork, so this comes before the game opens the store. */
static pid_t start_writer(const struct work *work)
{
    pid_t writer = process_fork();
    if (writer > 0) return writer;
    while (file_status("game is open").kind == FILE_MISSING)
        sleep_us(FRAME_PAUSE_US);
    struct game game = game_open();
    game_ingest(&game, work, 0, work->count);
    MUST(playlog_close(game.client));
    _Exit(EXIT_SUCCESS);
}

/* What the game has folded on the way must equal what a new one reads from the store. */
static void close_if_agreed(const struct game *game, const struct work *work)
{
    struct game later = game_open();
    must_agree("the board", stored_boards(&game->client->session.stored, work),
               stored_boards(&later.client->session.stored, work));
    MUST(playlog_close(later.client));
    MUST(playlog_close(game->client));
}

static double worst_during_arrivals(const struct work *work)
{
    game_create_store(work, 0);
    pid_t writer = start_writer(work);
    struct game game = game_open();
    struct state *stored = &game.client->session.stored;
    text_close(text_create("game is open"));

    struct frames frames = {.start_ns = clock_steady_ns()};
    while (!has_arrived(stored, work_score(work, work->count - 1)) && !process_has_failed(writer))
        run_frame(&frames, &game);
    if (!process_wait(writer).succeeded) die("the writer failed");

    close_if_agreed(&game, work);
    return frames.worst_ns;
}

void measure_arrivals(struct trial *trial)
{
    while (trial_wants_sample(trial)) {
        scratch_enter_empty();
        trial_record(trial, worst_during_arrivals(&trial->work), 0);
    }
}

struct snapshotting {
    struct history history;
    atomic_bool is_done;
};

/* What the client's maintenance thread does, without the millions of events that it waits for. */
static void *take_snapshot(void *argument)
{
    struct snapshotting *snapshotting = argument;
    struct state state = {0};
    MUST(history_load(&snapshotting->history, LOG_END, &state, &failure));
    MUST(history_save_snapshot(&snapshotting->history, &state, &failure));
    state_free(&state);
    atomic_store(&snapshotting->is_done, true);
    return NULL;
}

void measure_snapshot(struct trial *trial)
{
    const struct work *work = &trial->work;
    game_create_store(work, work_rows(work));
    struct game game = game_open();
    game_sign_in(&game, PLAYER);
    for (uint32_t frame = 0; trial_wants_sample(trial);) {
        struct snapshotting snapshotting = {
            .history = {.log = game.client->reader.log, .uses_snapshots = true}};
        struct thread thread;
        MUST(thread_start(&thread, take_snapshot, &snapshotting, &failure));
        struct frames frames = {.start_ns = clock_steady_ns()};
        do {
            struct action action = work_action(work, ACTION_RATING, frame++);
            game_begin(&game, &action);
            run_frame(&frames, &game);
        } while (!atomic_load(&snapshotting.is_done));
        thread_join(&thread);
        trial_record(trial, frames.worst_ns, 0);
    }
    MUST(playlog_close(game.client));
}

/* It writes no snapshot, which would spare the game its refold. */
static pid_t start_rule_changer(const char *keep)
{
    pid_t changer = process_fork();
    if (changer > 0) return changer;
    while (file_status("game is open").kind == FILE_MISSING)
        sleep_us(FRAME_PAUSE_US);
    title_write_board(keep);
    playlog_options options = game_options();
    options.flags |= PLAYLOG_NO_SNAPSHOTS;
    MUST(playlog_close(game_open_with(&options).client));
    _Exit(EXIT_SUCCESS);
}

/* The frames go on until the game has changed over, and has freed its old state. */
static double worst_during_refold(const struct work *work, enum board_keep keep)
{
    pid_t changer = start_rule_changer(keep_words.words[keep]);
    struct game game = game_open();
    struct state *stored = &game.client->session.stored;
    game_sign_in(&game, PLAYER);
    text_close(text_create("game is open"));

    struct frames frames = {.start_ns = clock_steady_ns()};
    for (uint32_t frame = 0; rules_rule(&stored->boards.rules, span_of(BOARD_KEY)).keep != keep ||
                             game.client->live.refolder.step != REFOLD_IDLE;
         frame++) {
        if (process_has_failed(changer)) break;
        struct action action = work_action(work, ACTION_RATING, frame);
        game_begin(&game, &action);
        run_frame(&frames, &game);
    }
    if (!process_wait(changer).succeeded) die("the rule was not changed");
    file_remove("game is open");

    MUST(playlog_flush(game.client));
    close_if_agreed(&game, work);
    return frames.worst_ns;
}

void measure_refold(struct trial *trial)
{
    game_create_store(&trial->work, trial->work.count);
    for (bool keeps_best = false; trial_wants_sample(trial); keeps_best = !keeps_best)
        trial_record(trial, worst_during_refold(&trial->work, keeps_best ? KEEP_BEST : KEEP_LATEST),
                     0);
}
