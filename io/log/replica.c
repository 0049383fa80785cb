#include "io/log/replica.h"

enum {
    EXPORTED_BYTES = 4 << 20
};

void records_put(struct buffer *list, struct record record)
{
    put_byte(list, (uint8_t)record.kind);
    put_varint(list, record.number);
    put_span(list, record.value);
}

bool records_next(struct reader *list, struct record *record)
{
    if (list->left == 0) return false;
    record->kind = (enum record_kind)get_fixed(list, 1);
    record->number = get_varint(list);
    record->value = get_span(list);
    return !list->failed;
}

void log_set_upstream(struct log *log, const struct upstream *upstream)
{
    log->upstream = upstream;
}

void change_add(struct log_change *change, struct record record)
{
    if (record.kind != RECORD_HEAD) records_put(&change->records, record);
}

/* A note's number is its position, so only one past the old head can be in the change itself. */
void change_delete_note(struct log_change *change, uint64_t number)
{
    struct buffer *records = &change->records;
    struct reader list = {0};
    if (number > change->before.position) list = reader_of(buffer_span(records));
    size_t start = 0;
    for (struct record record; records_next(&list, &record); start = records->size - list.left) {
        if (record.kind != RECORD_NOTE || record.number != number) continue;
        memmove(records->data + start, list.at, list.left);
        records->size = start + list.left;
        return;
    }
    records_put(records, (struct record){RECORD_NOTE, number, {0}});
}

playlog_result change_send(struct transaction *transaction)
{
    struct log_change *change = transaction->change;
    const struct upstream *upstream = transaction->log->upstream;
    bool has_records = change->records.size > 0;
    bool erases = transaction->head.scrubs != change->before.scrubs;
    if (change->records.failed) return fail_no_memory(transaction->error);
    if (!has_records && !(erases && upstream)) return PLAYLOG_OK;
    if (!upstream)
        return fail(transaction->error, PLAYLOG_NOT_AVAILABLE,
                    "the store %s is a copy that only its cluster may change; playlog backup makes "
                    "a store of it that stands alone",
                    log_directory(transaction->log));

    change->after = transaction->head;
    change->after.replica.version++;
    change->after.replica.erasures += erases;
    playlog_result result = upstream->store(upstream->context, change, transaction->error);
    /* A follower's scrub concerns only its own file. */
    if (result == PLAYLOG_NOT_AVAILABLE && !has_records) return PLAYLOG_OK;
    TRY(result);
    change->is_stored = true;
    transaction->head = change->after;
    return PLAYLOG_OK;
}

static playlog_result remove_range(struct transaction *transaction, enum record_kind kind,
                                   uint64_t first, uint64_t last)
{
    for (;;) {
        struct record record;
        TRY(record_seek(transaction, kind, first, &record));
        if (record.kind != kind || record.number > last) return PLAYLOG_OK;
        TRY(record_delete(transaction));
    }
}

/* Checks that the commits in a frame, which begins by the replica's end, pass through that end. */
static playlog_result check_link(struct transaction *transaction, const struct frame *frame)
{
    const struct log_head *head = &transaction->head;
    struct digest hash = frame->previous;
    playlog_result result = frame->first == head->position + 1
                                ? PLAYLOG_OK
                                : find_commit_hash(frame, head->position, &hash);
    if (result == PLAYLOG_NO_MEMORY) return fail_no_memory(transaction->error);
    if (result == PLAYLOG_OK && digest_equal(&hash, &head->hash)) return PLAYLOG_OK;
    return fail_diverged(transaction->log, transaction->error);
}

playlog_result change_make_room(struct transaction *transaction, void *context)
{
    const struct log_change *change = context;
    const struct log_head *head = &transaction->head;
    transaction->change = NULL;
    transaction->is_needless = head->replica.version >= change->after.replica.version;
    if (transaction->is_needless) return PLAYLOG_OK;

    bool is_linked = digest_equal(&head->hash, &change->after.hash);
    struct reader list = reader_of(buffer_span(&change->records));
    for (struct record record; records_next(&list, &record);) {
        struct frame frame = {.first = record.number};
        if (record.value.size > 0) TRY(record_open(transaction, &record, &frame));
        TRY(remove_range(transaction, record.kind, frame.first, record.number));
        if (is_linked || record.kind != RECORD_COMMITS || record.number <= head->position) continue;
        TRY(check_link(transaction, &frame));
        is_linked = true;
    }
    return is_linked ? PLAYLOG_OK : fail_diverged(transaction->log, transaction->error);
}

static playlog_result put_records(struct transaction *transaction, const struct buffer *records,
                                  bool are_last)
{
    struct reader list = reader_of(buffer_span(records));
    for (struct record record; records_next(&list, &record);) {
        bool is_last = are_last || (record.kind == RECORD_COMMITS &&
                                    record.number > transaction->head.position);
        if (record.value.size > 0)
            TRY(transaction->log->backend->put(transaction, record, is_last));
    }
    return PLAYLOG_OK;
}

playlog_result change_write(struct transaction *transaction, void *context)
{
    const struct log_change *change = context;
    struct log_head old = transaction->head;
    TRY(put_records(transaction, &change->records, false));
    uint64_t erasures = change->after.replica.erasures - old.replica.erasures;
    transaction->head = change->after;
    transaction->head.scrubs = old.scrubs + erasures;
    transaction->head.replica.unscrubbed = old.replica.unscrubbed + erasures;
    return PLAYLOG_OK;
}

playlog_result log_apply(struct log *log, struct log_change *change, playlog_error *error)
{
    if (change->records.failed) return fail_no_memory(error);
    return log_preparing_and_writing(log, change_make_room, change_write, change, error);
}

static playlog_result import_some(struct transaction *transaction, void *context)
{
    const struct log_change *some = context;
    TRY(put_records(transaction, &some->records, true));
    transaction->head = some->after;
    return PLAYLOG_OK;
}

playlog_result log_import(struct log *log, const struct log_change *some, playlog_error *error)
{
    if (some->records.failed) return fail_no_memory(error);
    struct log_change borrowed = *some;
    return log_writing(log, import_some, &borrowed, error);
}

struct export_job {
    records_visitor *visit;
    void *context;
    struct buffer records;
};

static playlog_result export_all(struct transaction *transaction, void *context)
{
    struct export_job *job = context;
    struct record record;
    TRY(record_seek(transaction, RECORD_NAMES, 0, &record));
    while (record.kind != RECORD_HEAD) {
        struct frame frame;
        TRY(record_open(transaction, &record, &frame));
        records_put(&job->records, record);
        if (job->records.failed) return fail_no_memory(transaction->error);
        TRY(record_next(transaction, &record));
        if (job->records.size < EXPORTED_BYTES && record.kind != RECORD_HEAD) continue;
        TRY(job->visit(job->context, buffer_span(&job->records), transaction->error));
        buffer_rewind(&job->records, 0);
    }
    return PLAYLOG_OK;
}

playlog_result log_export(struct log *log, records_visitor *visit, void *context,
                          playlog_error *error)
{
    struct export_job job = {visit, context, {0}};
    playlog_result result = log_inspect(log, export_all, &job, error);
    buffer_free(&job.records);
    return result;
}

static playlog_result set_cluster(struct transaction *transaction, void *cluster)
{
    transaction->head.replica = (struct replica_head){*(const uint64_t *)cluster, .version = 1};
    return PLAYLOG_OK;
}

playlog_result log_become_replica(struct log *log, uint64_t cluster, struct log_head *head,
                                  playlog_error *error)
{
    TRY(log_writing(log, set_cluster, &cluster, error));
    return log_read_head(log, head, error);
}

static playlog_result subtract_scrubbed(struct transaction *transaction, void *erasures)
{
    transaction->head.replica.unscrubbed -= *(const uint64_t *)erasures;
    return PLAYLOG_OK;
}

playlog_result log_note_scrubbed(struct log *log, uint64_t erasures, playlog_error *error)
{
    return log_writing(log, subtract_scrubbed, &erasures, error);
}
