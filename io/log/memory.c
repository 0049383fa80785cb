#include "io/log/memory.h"

#include "io/log/record_table.h"
#include "io/system.h"
#include "io/thread.h"

#include <stdlib.h>

struct memory_log {
    struct table_log base;
    struct excerpt excerpt;
    struct mutex mutex;
    uint64_t committed;
};

static struct memory_log *memory_of(const struct transaction *transaction)
{
    return (struct memory_log *)transaction->log;
}

static playlog_result begin(struct transaction *transaction, bool writes)
{
    struct memory_log *memory = memory_of(transaction);
    mutex_lock(&memory->mutex);
    transaction->id = memory->committed + writes;
    return PLAYLOG_OK;
}

static playlog_result commit(struct transaction *transaction)
{
    struct memory_log *memory = memory_of(transaction);
    memory->committed = transaction->id;
    record_table_keep(&memory->base.table);
    return PLAYLOG_OK;
}

static void end(struct transaction *transaction)
{
    struct memory_log *memory = memory_of(transaction);
    record_table_undo(&memory->base.table);
    mutex_unlock(&memory->mutex);
}

static playlog_result remove_record(struct transaction *transaction)
{
    const struct record_table *table = &memory_of(transaction)->base.table;
    enum record_kind kind = table->records.items[transaction->place].kind;
    if (kind == RECORD_NOTE || kind == RECORD_HEAD) return table_log_remove(transaction);
    return fail(transaction->error, PLAYLOG_NOT_SUPPORTED,
                "%s is not a store, and cannot be edited", log_directory(transaction->log));
}

static void close_memory(struct log *log)
{
    struct memory_log *memory = (struct memory_log *)log;
    record_table_free(&memory->base.table);
    for (uint32_t i = 0; i < memory->excerpt.keyframes.count; i++)
        buffer_free(&memory->excerpt.keyframes.items[i].image);
    free(memory->excerpt.keyframes.items);
    for (int kind = 0; kind < TAPE_KINDS; kind++)
        event_buffer_free(&memory->excerpt.tapes[kind]);
    mutex_destroy(&memory->mutex);
    free(memory);
}

static const struct backend memory_backend = {
    .begin = begin,
    .commit = commit,
    .end = end,
    .seek = table_log_seek,
    .next = table_log_next,
    .put = table_log_put,
    .remove = remove_record,
    .close = close_memory,
};

playlog_result log_open_memory(const char *name, uint64_t start, struct log **log,
                               playlog_error *error)
{
    *log = NULL;
    TRY(system_start(error));
    struct memory_log *memory = calloc(1, sizeof *memory);
    if (!memory) return fail_no_memory(error);
    mutex_init(&memory->mutex);
    memory->base.log.backend = &memory_backend;
    memory->base.log.start = start;
    memory->base.log.excerpt = &memory->excerpt;
    memory->excerpt.base = start;

    playlog_result result = path_format(&memory->base.log.directory, error, "%s", name);
    if (result == PLAYLOG_OK) result = log_format(&memory->base.log, error);
    if (result == PLAYLOG_OK)
        *log = &memory->base.log;
    else
        close_memory(&memory->base.log);
    return result;
}

playlog_result excerpt_add_keyframe(struct excerpt *excerpt, uint64_t position, struct span image,
                                    playlog_error *error)
{
    if (!array_reserve(&excerpt->keyframes, 1)) return fail_no_memory(error);
    struct keyframe keyframe = {.position = position};
    put_bytes(&keyframe.image, image.data, image.size);
    if (keyframe.image.failed) return fail_no_memory(error);
    array_push(&excerpt->keyframes, keyframe);
    return PLAYLOG_OK;
}
