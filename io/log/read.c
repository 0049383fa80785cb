#include "io/log/read.h"

#include "io/compress.h"
#include "io/log/transaction.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    EVICTED_BYTES_MIN = 64 << 10 /* A record this large is evicted once it is read. */
};

struct read_job {
    struct log_cursor cursor;
    struct batch *batch;
    uint64_t first; /* The batch's bodies start at this position. It is 0 while they are empty. */
};

playlog_result fail_at_event(const struct log *log, playlog_result result, uint64_t position,
                             playlog_error *error)
{
    if (result == PLAYLOG_NO_MEMORY) return fail_no_memory(error);
    return fail_damaged(log, error, "the event at position %" PRIu64 " cannot be read", position);
}

static playlog_result fail_broken_chain(const struct transaction *transaction, uint64_t position)
{
    return fail_damaged(transaction->log, transaction->error,
                        "its chain of commits breaks after position %" PRIu64, position);
}

/* Returns whether a record that starts at `first`, after this hash, follows what was read. */
static bool continues(const struct read_job *job, uint64_t first, const struct digest *previous)
{
    const struct log_cursor *cursor = &job->cursor;
    if (first == cursor->position + 1)
        return !cursor->is_linked || digest_equal(&cursor->link, previous);
    /* A read may start in the middle of a commit or a segment. */
    return job->first == 0 && first > 0 && first <= cursor->position;
}

playlog_result put_commit_bodies(struct buffer *bodies, const struct frame *frame,
                                 struct digest *last)
{
    if (frame->kind == FRAME_COMMIT) {
        struct commit commit = {0};
        if (!commit_get_body(frame->body, &commit)) return PLAYLOG_DAMAGED;
        *last = hash_in_chain(&commit, &frame->previous, &frame->digest);
        put_span(bodies, frame->body);
        return bodies->failed ? PLAYLOG_NO_MEMORY : PLAYLOG_OK;
    }
    if (frame->kind != FRAME_SEGMENT) return PLAYLOG_DAMAGED;
    struct reader body = reader_of(frame->body);
    get_copy(&body, last->bytes, DIGEST_SIZE);
    return put_decompressed(bodies, reader_rest(&body), 2 * (size_t)COMMIT_BYTES_MAX);
}

playlog_result find_commit_hash(const struct frame *frame, uint64_t position, struct digest *hash)
{
    struct buffer bodies = {0};
    struct buffer reframed = {0};
    playlog_result result = put_commit_bodies(&bodies, frame, hash);
    struct reader list = reader_of(buffer_span(&bodies));
    uint64_t next = frame->first;
    *hash = frame->previous;
    while (result == PLAYLOG_OK && next <= position && list.left > 0) {
        struct commit commit = {.position = next};
        if (!commit_get_body(get_span(&list), &commit)) {
            result = PLAYLOG_DAMAGED;
            break;
        }
        struct digest previous = *hash;
        *hash = frame_of_commit(&reframed, &commit, &previous);
        if (reframed.failed) result = PLAYLOG_NO_MEMORY;
        next += commit.count;
    }
    buffer_free(&bodies);
    buffer_free(&reframed);
    return result == PLAYLOG_OK && next != position + 1 ? PLAYLOG_NOT_FOUND : result;
}

static playlog_result take_record(struct transaction *transaction, struct read_job *job,
                                  const struct record *record)
{
    struct frame frame;
    TRY(record_open(transaction, record, &frame));
    if (!continues(job, frame.first, &frame.previous))
        return fail_broken_chain(transaction, job->cursor.position);

    struct digest last = {0};
    playlog_result result = put_commit_bodies(&job->batch->bodies, &frame, &last);
    if (result != PLAYLOG_OK)
        return fail_at_event(transaction->log, result, frame.first, transaction->error);

    const struct backend *backend = transaction->log->backend;
    if (record->value.size >= EVICTED_BYTES_MIN && backend->evict)
        backend->evict(transaction, record->value);
    if (job->first == 0) job->first = frame.first;
    job->cursor = (struct log_cursor){record->number, true, last};
    return PLAYLOG_OK;
}

/* Lists the commits in the batch's bodies that end after `start`. */
static playlog_result list_commits(struct transaction *transaction, const struct read_job *job,
                                   uint64_t start)
{
    struct batch *batch = job->batch;
    struct reader bodies = reader_of(buffer_span(&batch->bodies));
    uint64_t position = job->first;
    while (bodies.left > 0) {
        if (!array_reserve(&batch->commits, 1)) return fail_no_memory(transaction->error);
        struct commit *commit = &batch->commits.items[batch->commits.count];
        commit->position = position;
        commit->names = (struct span){0};
        if (!commit_get_body(get_span(&bodies), commit))
            return fail_at_event(transaction->log, PLAYLOG_DAMAGED, position, transaction->error);
        position += commit->count;
        if (commit_last_position(commit) <= start) continue;

        if (commit_new_gamers(commit) > 0) {
            TRY(names_row_read(transaction, commit->first_gamer, &commit->names));
            put_bytes(&batch->names, commit->names.data, commit->names.size);
        }
        batch->commits.count++;
    }
    if (batch->names.failed) return fail_no_memory(transaction->error);
    if (position != job->cursor.position + 1) return fail_broken_chain(transaction, start);

    /* Only now have the copies of the names stopped moving. */
    struct reader copies = reader_of(buffer_span(&batch->names));
    for (uint32_t i = 0; i < batch->commits.count; i++)
        batch->commits.items[i].names = get_bytes(&copies, batch->commits.items[i].names.size);
    return PLAYLOG_OK;
}

static playlog_result read_batch(struct transaction *transaction, void *context)
{
    struct read_job *job = context;
    const struct log_head *head = &transaction->head;
    uint64_t start = job->cursor.position;
    if (start >= head->position && !job->cursor.is_linked) return PLAYLOG_OK;

    struct record record;
    TRY(record_seek(transaction, RECORD_COMMITS, start + 1, &record));
    while (record.kind == RECORD_COMMITS && job->batch->bodies.size < BATCH_BYTES) {
        TRY(take_record(transaction, job, &record));
        TRY(record_next(transaction, &record));
    }
    bool ends_at_head =
        job->cursor.position == head->position && digest_equal(&job->cursor.link, &head->hash);
    if (record.kind != RECORD_COMMITS && !ends_at_head)
        return fail_broken_chain(transaction, job->cursor.position);
    return job->first ? list_commits(transaction, job, start) : PLAYLOG_OK;
}

static void batch_clear(struct batch *batch)
{
    batch->commits.count = 0;
    buffer_rewind(&batch->bodies, 0);
    buffer_rewind(&batch->names, 0);
}

/* Reads a batch within `transaction`, or within one of its own if that is NULL. */
static playlog_result read_from(struct log *log, struct transaction *transaction,
                                struct log_cursor *cursor, struct batch *batch,
                                playlog_error *error)
{
    batch_clear(batch);
    struct read_job job = {.cursor = *cursor, .batch = batch};
    if (cursor->position < log->start) job.cursor.position = log->start;
    playlog_result result =
        transaction ? read_batch(transaction, &job) : log_inspect(log, read_batch, &job, error);
    if (result == PLAYLOG_OK)
        *cursor = job.cursor;
    else
        batch->commits.count = 0;
    return result;
}

playlog_result log_read(struct log *log, struct log_cursor *cursor, struct batch *batch,
                        playlog_error *error)
{
    return read_from(log, NULL, cursor, batch, error);
}

playlog_result head_transaction_read(struct transaction *transaction, struct log_cursor *cursor,
                                     struct batch *batch)
{
    return read_from(transaction->log, transaction, cursor, batch, transaction->error);
}

uint64_t head_transaction_position(const struct transaction *transaction)
{
    return transaction->head.position;
}

static struct span same_part(struct span part, const struct buffer *from, const struct buffer *to)
{
    return part.size ? (struct span){to->data + (part.data - from->data), part.size} : part;
}

bool batch_copy(struct batch *to, const struct batch *from)
{
    batch_clear(to);
    put_bytes(&to->bodies, from->bodies.data, from->bodies.size);
    put_bytes(&to->names, from->names.data, from->names.size);
    if (to->bodies.failed || to->names.failed || !array_reserve(&to->commits, from->commits.count))
        return false;
    for (uint32_t i = 0; i < from->commits.count; i++) {
        struct commit commit = from->commits.items[i];
        commit.name_hashes = same_part(commit.name_hashes, &from->bodies, &to->bodies);
        commit.events = same_part(commit.events, &from->bodies, &to->bodies);
        commit.names = same_part(commit.names, &from->names, &to->names);
        array_push(&to->commits, commit);
    }
    return true;
}

void batch_free(struct batch *batch)
{
    free(batch->commits.items);
    buffer_free(&batch->bodies);
    buffer_free(&batch->names);
    *batch = (struct batch){0};
}
