#include "io/log/files/tape_packer.h"

#include "io/background.h"
#include "io/system.h"

#include <stdlib.h>

enum {
    WAITING_BYTES_MAX = 64 << 20,
    WAITING_CHECKPOINTS_MAX = 64,
    BACKLOG_SHARE = 16, /* Segments that wait may take this part of the budget. */
    /* These are one being packed, its packed copy, the open one, and one that a checkpoint closes.
     */
    SEGMENTS_IN_HAND = 4,
    /* A small budget keeps this much for packed files, even if the session then exceeds it. */
    PACKED_BYTES_MIN = 4 * TAPE_SIZE,
};

#define IDLE_NS (3600 * SECOND_NS)
#define RECHECK_NS (2 * MILLISECOND_NS) /* A signal wakes only one of those who wait. */

void tape_packer_open(struct tape_packer *packer, const struct path *store, uint64_t budget)
{
    *packer = (struct tape_packer){.store = *store, .budget = budget};
    mutex_init(&packer->mutex);
    condition_init(&packer->has_work);
    condition_init(&packer->has_progress);
}

/* A file that cannot be packed stays as it is. One that an erasure has deleted stays deleted. */
static playlog_result pack(const struct tape_packer *packer, const struct packing *packing,
                           playlog_error *error)
{
    struct path path;
    TRY(tape_file_path(packer->store.text, &packing->file, &path, error));
    if (packing->content.size > 0)
        return tape_file_pack(path.text, buffer_span(&packing->content), error);
    struct buffer content = {0};
    if (file_read(path.text, SIZE_MAX, &content, error) == PLAYLOG_OK)
        (void)tape_file_pack(path.text, buffer_span(&content), error);
    buffer_free(&content);
    return PLAYLOG_OK;
}

static struct packing take_waiting(struct tape_packer *packer, uint32_t place)
{
    struct packing *items = packer->waiting.items;
    struct packing taken = items[place];
    packer->waiting.count--;
    memmove(items + place, items + place + 1, (packer->waiting.count - place) * sizeof *items);
    return taken;
}

static void recycle(struct tape_packer *packer, struct buffer content)
{
    if (content.capacity > packer->spare.capacity) {
        struct buffer smaller = packer->spare;
        packer->spare = content;
        content = smaller;
    }
    buffer_free(&content);
}

static uint64_t backlog_max(const struct tape_packer *packer)
{
    return packer->budget / BACKLOG_SHARE / TAPE_SIZE;
}

/*
 * A tape is found full only once a segment is packed, so room stays free for those that follow it.
 * There may be one backlog before the checkpoint that frees room, and another after it.
 */
static uint64_t budget_for_packed(const struct tape_packer *packer)
{
    uint64_t reserve = (2 * backlog_max(packer) + SEGMENTS_IN_HAND) * TAPE_SIZE;
    if (packer->budget >= reserve + PACKED_BYTES_MIN) return packer->budget - reserve;
    return packer->budget < PACKED_BYTES_MIN ? packer->budget : PACKED_BYTES_MIN;
}

/* The mutex is held before and after, but not during the work. */
static void pack_next(struct tape_packer *packer)
{
    struct packing packing = take_waiting(packer, 0);
    packer->is_busy = true;
    if (tape_file_is_start(&packing.file)) packer->is_full = false;
    mutex_unlock(&packer->mutex);

    playlog_error error;
    playlog_error ignored;
    playlog_result result = pack(packer, &packing, &error);
    if (packing.file.serial > packer->last_serial) packer->last_serial = packing.file.serial;
    bool fits = tape_folder_trim(packer->store.text, &packing.file.session, packer->last_serial,
                                 budget_for_packed(packer));
    if (packing.file.kind == TAPE_FILE_DATA)
        (void)tape_folder_make_room(packer->store.text, packer->budget, &ignored);

    mutex_lock(&packer->mutex);
    if (result != PLAYLOG_OK) packer->failure = error;
    recycle(packer, packing.content);
    packer->is_full = !fits;
    packer->is_busy = false;
    condition_signal(&packer->has_progress);
}

static void *run(void *argument)
{
    struct tape_packer *packer = argument;
    mutex_lock(&packer->mutex);
    while (packer->waiting.count > 0 || !packer->is_stopping) {
        if (packer->waiting.count > 0)
            pack_next(packer);
        else
            condition_wait(&packer->has_work, &packer->mutex, IDLE_NS);
    }
    mutex_unlock(&packer->mutex);
    return NULL;
}

void tape_packer_close(struct tape_packer *packer, const struct tape_file *last)
{
    mutex_lock(&packer->mutex);
    packer->is_stopping = true;
    condition_signal(&packer->has_work);
    mutex_unlock(&packer->mutex);
    if (packer->has_thread) thread_join(&packer->thread);

    playlog_error ignored;
    if (last) (void)pack(packer, &(struct packing){.file = *last}, &ignored);
    free(packer->waiting.items);
    buffer_free(&packer->spare);
    condition_destroy(&packer->has_progress);
    condition_destroy(&packer->has_work);
    mutex_destroy(&packer->mutex);
}

struct buffer tape_packer_take_buffer(struct tape_packer *packer)
{
    mutex_lock(&packer->mutex);
    struct buffer spare = packer->spare;
    packer->spare = (struct buffer){0};
    mutex_unlock(&packer->mutex);
    buffer_rewind(&spare, 0);
    return spare;
}

static void drop_superseded(struct tape_packer *packer, size_t added)
{
    size_t bytes = added;
    uint32_t count = 1;
    for (uint32_t i = packer->waiting.count; i-- > 0;) {
        size_t size = packer->waiting.items[i].content.size;
        if (packer->waiting.items[i].file.kind != TAPE_FILE_CHECKPOINT) continue;
        bytes += size;
        if (++count > WAITING_CHECKPOINTS_MAX || bytes > WAITING_BYTES_MAX)
            recycle(packer, take_waiting(packer, i).content);
    }
}

static bool is_far_behind(const struct tape_packer *packer)
{
    uint64_t segments = 0;
    for (uint32_t i = 0; i < packer->waiting.count; i++)
        segments += packer->waiting.items[i].file.kind == TAPE_FILE_DATA;
    return segments > backlog_max(packer);
}

void tape_packer_add(struct tape_packer *packer, struct packing packing)
{
    playlog_error ignored;
    if (!packer->has_thread && background_has_threads())
        packer->has_thread = thread_start(&packer->thread, run, packer, &ignored) == PLAYLOG_OK;

    mutex_lock(&packer->mutex);
    if (packing.content.size > 0) drop_superseded(packer, packing.content.size);
    if (array_reserve(&packer->waiting, 1)) {
        array_push(&packer->waiting, packing);
        condition_signal(&packer->has_work);
        if (!packer->has_thread) pack_next(packer);
    } else {
        recycle(packer, packing.content);
        (void)fail_no_memory(&packer->failure);
    }
    while (is_far_behind(packer))
        condition_wait(&packer->has_progress, &packer->mutex, RECHECK_NS);
    mutex_unlock(&packer->mutex);
}

/* A checkpoint that is on its way may yet make room. */
bool tape_packer_is_full(struct tape_packer *packer)
{
    mutex_lock(&packer->mutex);
    bool is_full = packer->is_full;
    for (uint32_t i = 0; i < packer->waiting.count; i++)
        is_full &= !tape_file_is_start(&packer->waiting.items[i].file);
    mutex_unlock(&packer->mutex);
    return is_full;
}

playlog_result tape_packer_take_failure(struct tape_packer *packer, playlog_error *error)
{
    mutex_lock(&packer->mutex);
    playlog_result result = packer->failure.result;
    if (result != PLAYLOG_OK) *error = packer->failure;
    packer->failure.result = PLAYLOG_OK;
    mutex_unlock(&packer->mutex);
    return result;
}

void tape_packer_await(struct tape_packer *packer)
{
    mutex_lock(&packer->mutex);
    while (packer->waiting.count > 0 || packer->is_busy)
        condition_wait(&packer->has_progress, &packer->mutex, RECHECK_NS);
    mutex_unlock(&packer->mutex);
}
