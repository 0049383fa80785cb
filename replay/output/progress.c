#include "replay/output/progress.h"

#include "io/system/program/terminal.h"
#include "io/thread.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum {
    BAR_WIDTH = 30,
    SWEEP_WIDTH = 6,
    FRAME_NS = 100000000,
    QUIET_FRAMES = 4
};

static struct {
    const char *label;
    uint64_t total;
    _Atomic uint64_t done;
    bool is_active;
    struct thread thread;
    struct mutex mutex;
    struct condition stop_wanted;
    bool wants_stop;
} progress = {.mutex = MUTEX_INITIALIZER};

static void draw_share(void)
{
    uint64_t done = atomic_load_explicit(&progress.done, memory_order_relaxed);
    double share = done < progress.total ? (double)done / (double)progress.total : 1;
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '=', (size_t)(share * BAR_WIDTH));
    (void)fprintf(stderr, "\r%s [%-*s] %3.0f%%", progress.label, BAR_WIDTH, bar, share * 100);
}

static void draw_sweep(uint64_t frame)
{
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, ' ', BAR_WIDTH);
    for (uint64_t i = 0; i < SWEEP_WIDTH; i++)
        bar[(frame + i) % BAR_WIDTH] = '=';
    (void)fprintf(stderr, "\r%s [%s]", progress.label, bar);
}

static void *animate(void *unused)
{
    uint64_t frame = 0;
    mutex_lock(&progress.mutex);
    for (; !progress.wants_stop; frame++) {
        if (frame >= QUIET_FRAMES && progress.total > 0) draw_share();
        if (frame >= QUIET_FRAMES && progress.total == 0) draw_sweep(frame - QUIET_FRAMES);
        condition_wait(&progress.stop_wanted, &progress.mutex, FRAME_NS);
    }
    mutex_unlock(&progress.mutex);
    if (frame > QUIET_FRAMES) (void)fputs(ERASE_LINE, stderr);
    return unused;
}

void progress_start(const char *label, uint64_t total)
{
    assert(!progress.is_active);
    if (!stream_is_terminal(terminal_stream(STANDARD_ERROR))) return;
    progress.label = label;
    progress.total = total;
    progress.wants_stop = false;
    progress_set(0);
    condition_init(&progress.stop_wanted);
    playlog_error unimportant;
    progress.is_active = thread_start(&progress.thread, animate, NULL, &unimportant) == PLAYLOG_OK;
    if (!progress.is_active) condition_destroy(&progress.stop_wanted);
}

void progress_set(uint64_t done)
{
    atomic_store_explicit(&progress.done, done, memory_order_relaxed);
}

playlog_result progress_stop(playlog_result result)
{
    if (!progress.is_active) return result;
    mutex_lock(&progress.mutex);
    progress.wants_stop = true;
    condition_signal(&progress.stop_wanted);
    mutex_unlock(&progress.mutex);
    thread_join(&progress.thread);
    condition_destroy(&progress.stop_wanted);
    progress.is_active = false;
    return result;
}

bool progress_is_active(void)
{
    return progress.is_active;
}
