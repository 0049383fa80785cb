/* A game's frames must not wait for the disk, however slow it is. */
#include "io/system.h"
#include "tests/faults/support/game.h"
#include "tests/faults/support/system_calls.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define USAGE "slow_disk held|measured FRAMES"
#define STORE "store"

enum {
    FLUSH_MS = 200,
    FRAME_MS = 4,
    GOAL_NS = 1000 * 1000,
};

static _Thread_local bool is_in_frame;
static atomic_bool holds_flushes;
static atomic_bool is_flush_held;

static bool flushes(const struct system_call *call)
{
    require(!is_in_frame, "a frame has made a system call of kind %d", (int)call->kind);
    return call->kind == SYSTEM_FLUSH || call->is_synchronous;
}

static int hold_flush(const struct system_call *call)
{
    if (!flushes(call)) return 0;
    atomic_store(&is_flush_held, true);
    while (atomic_load(&holds_flushes))
        pause_ms(1);
    return 0;
}

static int slow_flush(const struct system_call *call)
{
    if (flushes(call)) pause_ms(FLUSH_MS);
    return 0;
}

/* The thread's own time leaves out whatever else the machine was doing. */
struct moment {
    int64_t wall_ns;
    int64_t own_ns;
};

static struct moment now(void)
{
    struct timespec own;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &own);
    return (struct moment){clock_steady_ns(), own.tv_sec * INT64_C(1000000000) + own.tv_nsec};
}

struct timing {
    uint32_t calls;
    uint32_t over_goal;
    struct moment worst;
};

static void note_time(struct timing *timing, struct moment start)
{
    int64_t wall_ns = clock_steady_ns() - start.wall_ns;
    int64_t own_ns = now().own_ns - start.own_ns;
    timing->calls++;
    timing->over_goal += wall_ns > GOAL_NS;
    if (wall_ns > timing->worst.wall_ns) timing->worst.wall_ns = wall_ns;
    if (own_ns > timing->worst.own_ns) timing->worst.own_ns = own_ns;
}

static void print_timing(const char *what, const struct timing *timing)
{
    printf("%s: %" PRIu32 " calls, %" PRIu32 " over 1 ms; the worst took %" PRId64
           " us, and in the thread's own time %" PRId64 " us\n",
           what, timing->calls, timing->over_goal, timing->worst.wall_ns / 1000,
           timing->worst.own_ns / 1000);
}

struct play {
    playlog_client *client;
    playlog_gamer gamer;
    uint32_t frames;
    int64_t ratings_begun;
    int64_t ratings_completed;
    struct timing begins;
    struct timing updates;
};

static void count_rating(playlog_client *client, const playlog_completion *completion, void *play)
{
    require_call(client, completion->result);
    ((struct play *)play)->ratings_completed++;
}

static playlog_result begin_rating(struct play *play, const playlog_rating *rating)
{
    TRY(playlog_begin_rate(play->client, play->gamer, rating, count_rating, play, NULL));
    play->ratings_begun++;
    return PLAYLOG_OK;
}

#define TIMED_BEGIN(play, call)               \
    do {                                      \
        struct moment start = now();          \
        require_call((play)->client, (call)); \
        note_time(&(play)->begins, start);    \
    } while (0)

static void play_frame(struct play *play)
{
    playlog_client *client = play->client;
    playlog_gamer gamer = play->gamer;
    uint32_t frame = play->frames++;
    struct name key = numbered("award", frame);
    playlog_query query = {.size = sizeof query, .board = "sum"};
    TIMED_BEGIN(play, begin_rating(play, &one_point));
    TIMED_BEGIN(play, playlog_begin_award(client, gamer, key.text, NULL, NULL, NULL));
    TIMED_BEGIN(play, playlog_begin_read_board(client, &query, NULL, NULL, NULL));
    TIMED_BEGIN(play, playlog_report_stat(client, gamer, "frames", PLAYLOG_STAT_SUM, 1));
    TIMED_BEGIN(play, playlog_set_presence(client, gamer, PLAYLOG_PRESENCE_LEVEL, (int32_t)frame));
    if (frame % 10 == 0) TIMED_BEGIN(play, playlog_begin_flush(client, NULL, NULL, NULL));
    /* A new profile is a write to the roster too. */
    if (frame == 20) TIMED_BEGIN(play, playlog_sign_in(client, 1, "Newcomer", NULL));

    struct moment start = now();
    playlog_update(client);
    note_time(&play->updates, start);
}

static void start_play(struct play *play, const struct watcher *watcher)
{
    *play = (struct play){.client = game_open(STORE)};
    play->gamer = game_sign_in(play->client, "Pell");
    require_call(play->client, playlog_flush(play->client));
    watch_system_calls(watcher);
    is_in_frame = true;
}

static void finish_play(struct play *play)
{
    is_in_frame = false;
    atomic_store(&holds_flushes, false);
    game_close(play->client);
    watch_system_calls(NULL);
    require(play->ratings_completed == play->ratings_begun, "closing left callbacks unrun");

    struct inspection inspection;
    inspection_start(&inspection, STORE, NULL);
    require(stored_sum(&inspection, "Pell") == play->ratings_begun, "closing lost ratings");
    for (uint32_t frame = 0; frame < play->frames; frame++)
        require_award(&inspection, "Pell", numbered("award", frame).text);
    inspection_end(&inspection);
    directory_remove_tree(STORE);
}

/* The flush is released only after the last frame, so a frame that waited for it would hang. */
static void play_while_held(uint32_t frames, const playlog_rating *filler, int64_t fillers_max)
{
    static const struct watcher watcher = {.before = hold_flush};
    struct play play;
    atomic_store(&holds_flushes, true);
    atomic_store(&is_flush_held, false);
    start_play(&play, &watcher);
    play_frame(&play);
    while (!atomic_load(&is_flush_held))
        pause_ms(1);
    while (play.frames < frames)
        play_frame(&play);

    playlog_result result = PLAYLOG_OK;
    while (result == PLAYLOG_OK && play.ratings_begun <= frames + fillers_max)
        result = begin_rating(&play, filler);
    const playlog_error *error = playlog_last_error(play.client);
    require(result == PLAYLOG_QUEUE_FULL && error->result == result && error->message[0],
            "the queue is not bounded: %s", playlog_result_name(result));
    playlog_update(play.client);
    require(play.ratings_completed == 0, "a rating completed before its flush");
    printf("%" PRIu32 " frames ran during one flush; after %" PRId64 " ratings: %s\n", frames,
           play.ratings_begun, error->message);
    finish_play(&play);
}

static void fill_queue_both_ways(uint32_t frames)
{
    enum {
        OPERATIONS_LIMIT = 65536,
        BYTES_LIMIT = 4 << 20,
        NOTE_SIZE = 4096
    };
    static char note[NOTE_SIZE + 1];
    memset(note, 'x', NOTE_SIZE);
    playlog_rating large = one_point;
    large.columns = &(playlog_column){.name = "note", .type = PLAYLOG_COLUMN_STRING, .data = note};
    large.column_count = 1;
    play_while_held(frames, &one_point, OPERATIONS_LIMIT);
    play_while_held(frames, &large, BYTES_LIMIT / NOTE_SIZE);
}

static void measure(uint32_t frames)
{
    static const struct watcher watcher = {.before = slow_flush};
    struct play play;
    start_play(&play, &watcher);
    while (play.frames < frames) {
        trying("frame %" PRIu32, play.frames);
        play_frame(&play);
        pause_ms(FRAME_MS);
    }
    finish_play(&play);
    print_timing("begin calls", &play.begins);
    print_timing("updates", &play.updates);
}

int main(int count, char **arguments)
{
    static const char *const names[] = {"held", "measured", NULL};
    static void (*const runs[])(uint32_t frames) = {fill_queue_both_ways, measure};
    if (count != 3) program_usage(USAGE);
    uint32_t run = word_argument(arguments[1], names, USAGE);
    uint32_t frames = count_argument(arguments[2], USAGE);

    feign_flushes();
    program_start();
    declare_sum_board();
    runs[run](frames);
    return program_finish();
}
