#include "io/log/memory.h"

#include "io/log/transaction.h"
#include "io/system.h"
#include "io/thread.h"

#include <stdlib.h>

struct memory_record {
    struct record record; /* It owns the value. */
    uint64_t transaction; /* This transaction added it. */
    bool is_deleted;      /* The open transaction has removed it. */
};

/* A failed transaction is undone by removing its records. Its deletions wait until it ends. */
struct memory_log {
    struct log log;
    struct excerpt excerpt;
    struct mutex mutex;
    ARRAY(struct memory_record) records;
    struct record head;
    uint64_t committed;
    uint32_t uncommitted_records;
    bool has_deletions;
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
    memory->uncommitted_records = 0;
    return PLAYLOG_OK;
}

static void end(struct transaction *transaction)
{
    struct memory_log *memory = memory_of(transaction);
    if (memory->uncommitted_records > 0 || memory->has_deletions) {
        bool is_committed = memory->committed == transaction->id;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < memory->records.count; i++) {
            struct memory_record it = memory->records.items[i];
            bool is_gone = it.is_deleted && is_committed;
            it.is_deleted = false;
            if (it.transaction <= memory->committed && !is_gone)
                memory->records.items[kept++] = it;
            else
                free((void *)it.record.value.data);
        }
        memory->records.count = kept;
        memory->uncommitted_records = 0;
        memory->has_deletions = false;
    }
    mutex_unlock(&memory->mutex);
}

static uint32_t place_of(const struct memory_log *memory, const struct record *key)
{
    uint32_t low = 0;
    for (uint32_t high = memory->records.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const struct record *it = &memory->records.items[middle].record;
        if (it->kind < key->kind || (it->kind == key->kind && it->number < key->number))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static playlog_result move_to(struct transaction *transaction, uint32_t place,
                              struct record *record)
{
    const struct memory_log *memory = memory_of(transaction);
    transaction->place = place;
    *record = place < memory->records.count ? memory->records.items[place].record : memory->head;
    return PLAYLOG_OK;
}

static playlog_result seek(struct transaction *transaction, struct record *record)
{
    return move_to(transaction, place_of(memory_of(transaction), record), record);
}

static playlog_result next(struct transaction *transaction, struct record *record)
{
    return move_to(transaction, transaction->place + 1, record);
}

static playlog_result put(struct transaction *transaction, struct record record, bool is_last)
{
    struct memory_log *memory = memory_of(transaction);
    void *copy = array_reserve(&memory->records, 1) ? malloc(record.value.size) : NULL;
    if (!copy) return fail_no_memory(transaction->error);
    record.value.data = memcpy(copy, record.value.data, record.value.size);
    if (record.kind == RECORD_HEAD) {
        free((void *)memory->head.value.data);
        memory->head = record;
        return PLAYLOG_OK;
    }

    struct memory_record *records = memory->records.items;
    uint32_t place = is_last ? memory->records.count : place_of(memory, &record);
    memmove(records + place + 1, records + place,
            (memory->records.count - place) * sizeof *records);
    records[place] = (struct memory_record){record, transaction->id, false};
    memory->records.count++;
    memory->uncommitted_records++;
    return PLAYLOG_OK;
}

/* The head is replaced when it is put, as the last step of a transaction. */
static playlog_result remove_record(struct transaction *transaction)
{
    struct memory_log *memory = memory_of(transaction);
    if (transaction->place >= memory->records.count) return PLAYLOG_OK;
    struct memory_record *it = &memory->records.items[transaction->place];
    if (it->record.kind == RECORD_NOTE) {
        it->is_deleted = memory->has_deletions = true;
        return PLAYLOG_OK;
    }
    return fail(transaction->error, PLAYLOG_NOT_SUPPORTED,
                "%s is not a store, and cannot be edited", log_directory(transaction->log));
}

static void close_memory(struct log *log)
{
    struct memory_log *memory = (struct memory_log *)log;
    for (uint32_t i = 0; i < memory->records.count; i++)
        free((void *)memory->records.items[i].record.value.data);
    free(memory->records.items);
    free((void *)memory->head.value.data);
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
    .seek = seek,
    .next = next,
    .put = put,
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
    memory->log.backend = &memory_backend;
    memory->log.start = start;
    memory->log.excerpt = &memory->excerpt;
    memory->excerpt.base = start;

    playlog_result result = path_format(&memory->log.directory, error, "%s", name);
    if (result == PLAYLOG_OK) result = log_format(&memory->log, error);
    if (result == PLAYLOG_OK)
        *log = &memory->log;
    else
        close_memory(&memory->log);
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
