/* A scan reads a commit at a time. A long one checks and unpacks its next batch on a thread. */
#include "io/background.h"
#include "io/log/read.h"
#include "io/thread.h"

#include <stdlib.h>

enum {
    FULL_BATCHES_BEFORE_READING_AHEAD = 4
};

struct read_ahead {
    struct thread thread;
    bool is_running;
    struct log *log;
    struct log_cursor cursor;
    struct batch batch;
};

static void swap_batches(struct batch *a, struct batch *b)
{
    struct batch kept = *a;
    *a = *b;
    *b = kept;
}

/* A failure leaves the batch empty. The scan then reads there itself, and gets the error. */
static void *read_ahead(void *argument)
{
    struct read_ahead *ahead = argument;
    playlog_error error;
    log_read(ahead->log, &ahead->cursor, &ahead->batch, &error);
    return NULL;
}

static void start_reading_ahead(struct scan *scan)
{
    if (!background_has_threads()) return;
    if (!scan->ahead) scan->ahead = calloc(1, sizeof *scan->ahead);
    struct read_ahead *ahead = scan->ahead;
    if (!ahead) return;
    playlog_error error;
    ahead->log = scan->log;
    ahead->cursor = scan->cursor;
    ahead->is_running = thread_start(&ahead->thread, read_ahead, ahead, &error) == PLAYLOG_OK;
}

/* Waits for the thread, and returns whether it has read a batch. */
static bool finish_reading_ahead(struct read_ahead *ahead)
{
    if (!ahead || !ahead->is_running) return false;
    thread_join(&ahead->thread);
    ahead->is_running = false;
    return ahead->batch.commits.count > 0;
}

/* The leader's first batch will not do, as its link to the batch before was not checked. */
static bool leader_has_next_batch(const struct scan *scan)
{
    const struct scan *leader = scan->leader;
    return leader && leader->full_batches > 1 && leader->batch.commits.count > 0 &&
           leader->batch.commits.items[0].position == scan->cursor.position + 1;
}

playlog_result scan_read_batch(struct scan *scan, struct batch *batch, playlog_error *error)
{
    if (leader_has_next_batch(scan)) {
        finish_reading_ahead(scan->ahead);
        if (!batch_copy(batch, &scan->leader->batch)) return fail_no_memory(error);
        scan->cursor = scan->leader->cursor;
        return PLAYLOG_OK;
    }
    if (finish_reading_ahead(scan->ahead)) {
        swap_batches(batch, &scan->ahead->batch);
        scan->cursor = scan->ahead->cursor;
    } else {
        TRY(log_read(scan->log, &scan->cursor, batch, error));
    }
    if (batch->bodies.size >= BATCH_BYTES &&
        ++scan->full_batches >= FULL_BATCHES_BEFORE_READING_AHEAD)
        start_reading_ahead(scan);
    return PLAYLOG_OK;
}

playlog_result scan_next(struct scan *scan, const struct commit **commit, playlog_error *error)
{
    *commit = NULL;
    if (scan->next == scan->batch.commits.count) {
        scan->next = 0;
        TRY(scan_read_batch(scan, &scan->batch, error));
    }
    if (scan->next < scan->batch.commits.count) *commit = &scan->batch.commits.items[scan->next++];
    return PLAYLOG_OK;
}

void scan_free(struct scan *scan)
{
    finish_reading_ahead(scan->ahead);
    if (scan->ahead) batch_free(&scan->ahead->batch);
    free(scan->ahead);
    scan->ahead = NULL;
    batch_free(&scan->batch);
}
