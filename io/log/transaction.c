#include "io/log/transaction.h"

#include "io/log/replica.h"

#include <inttypes.h>

playlog_result record_seek(struct transaction *transaction, enum record_kind kind, uint64_t number,
                           struct record *record)
{
    *record = (struct record){.kind = kind, .number = number};
    playlog_result result = transaction->log->backend->seek(transaction, record);
    transaction->found = *record;
    return result;
}

playlog_result record_next(struct transaction *transaction, struct record *record)
{
    return transaction->log->backend->next(transaction, record);
}

playlog_result record_open(struct transaction *transaction, const struct record *record,
                           struct frame *frame)
{
    const struct log *log = transaction->log;
    playlog_error *error = transaction->error;
    playlog_result result = frame_open(record->value, frame);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    if (result == PLAYLOG_NEWER_FORMAT) return fail_newer_format(log->directory.text, error);
    if (record->kind == RECORD_HEAD)
        return fail_damaged(log, error, "%s", "its head record fails its checksum");
    if (record->kind == RECORD_NOTE)
        return fail_damaged(log, error, "note %" PRIu64 " fails its checksum", record->number);
    return fail_damaged(log, error, "the %s %" PRIu64 " fails its checksum",
                        record->kind == RECORD_NAMES ? "row of names that starts with gamer"
                                                     : "commit that ends at position",
                        record->number);
}

playlog_result record_put(struct transaction *transaction, enum record_kind kind, uint64_t number)
{
    const struct buffer *frame = &transaction->frame;
    if (frame->failed) return fail_no_memory(transaction->error);
    bool is_last =
        kind == RECORD_HEAD || (kind == RECORD_COMMITS && number > transaction->head.position);
    struct record record = {kind, number, buffer_span(frame)};
    if (transaction->change) change_add(transaction->change, record);
    return transaction->log->backend->put(transaction, record, is_last);
}

playlog_result record_delete(struct transaction *transaction)
{
    /* Any other record is deleted only to be replaced. */
    if (transaction->change && transaction->found.kind == RECORD_NOTE)
        change_delete_note(transaction->change, transaction->found.number);
    return transaction->log->backend->remove(transaction);
}

bool head_decode(const struct frame *frame, struct log_head *head)
{
    struct reader body = reader_of(frame->body);
    head->position = frame->first - 1;
    head->hash = frame->previous;
    head->transaction = get_varint(&body);
    head->stamp = (playlog_ticks)get_bounded(&body, INT64_MAX - 1);
    head->gamers = (gamer_id)get_bounded(&body, GAMER_PROVISIONAL - 1);
    head->packed_through = get_bounded(&body, head->position);
    head->loose_bytes = get_varint(&body);
    head->scrubs = body.left > 0 ? get_varint(&body) : 0;
    head->replica = (struct replica_head){0};
    if (body.left > 0) {
        head->replica.cluster = get_varint(&body);
        head->replica.version = get_varint(&body);
        head->replica.erasures = get_varint(&body);
        head->replica.unscrubbed = get_varint(&body);
    }
    return frame->kind == FRAME_HEAD && !body.failed;
}

static playlog_result accept_head(struct transaction *transaction)
{
    const struct backend *backend = transaction->log->backend;
    return backend->accept_head ? backend->accept_head(transaction) : PLAYLOG_OK;
}

static playlog_result read_head(struct transaction *transaction)
{
    struct record record;
    struct frame frame;
    TRY(record_seek(transaction, RECORD_HEAD, 0, &record));
    TRY(record_open(transaction, &record, &frame));
    if (!head_decode(&frame, &transaction->head))
        return fail_damaged(transaction->log, transaction->error, "%s",
                            "its head record is malformed");
    return accept_head(transaction);
}

void frame_of_head(struct buffer *out, const struct log_head *head, uint64_t transaction)
{
    frame_begin(out, FRAME_HEAD, head->position + 1, &head->hash);
    put_varint(out, transaction);
    put_varint(out, (uint64_t)head->stamp);
    put_varint(out, head->gamers);
    put_varint(out, head->packed_through);
    put_varint(out, head->loose_bytes);
    if (head->scrubs > 0 || head->replica.cluster != 0) put_varint(out, head->scrubs);
    if (head->replica.cluster != 0) {
        put_varint(out, head->replica.cluster);
        put_varint(out, head->replica.version);
        put_varint(out, head->replica.erasures);
        put_varint(out, head->replica.unscrubbed);
    }
    frame_end(out);
}

static playlog_result commit_with_head(struct transaction *transaction)
{
    frame_of_head(&transaction->frame, &transaction->head, transaction->id);
    TRY(record_put(transaction, RECORD_HEAD, 0));
    TRY(transaction->log->backend->commit(transaction));
    transaction->head.transaction = transaction->id;
    return accept_head(transaction);
}

/*
 * A writer with a new lock file does not see a reader, and may reuse its pages. So damage counts
 * only if the files are as they were. That is asked before the end, after which others may mend
 * them.
 */
static playlog_result end_transaction(struct transaction *transaction, playlog_result result)
{
    struct log *log = transaction->log;
    if (result == PLAYLOG_DAMAGED && log->backend->has_changed && log->backend->has_changed(log))
        result = fail(transaction->error, PLAYLOG_STORAGE,
                      "the files of the store %s changed while in use", log_directory(log));
    log->backend->end(transaction);
    buffer_free(&transaction->frame);
    return result;
}

playlog_result log_inspect(struct log *log, transaction_work *work, void *context,
                           playlog_error *error)
{
    for (int recoveries = 0;; recoveries++) {
        struct transaction transaction = {.log = log, .error = error};
        TRY(log->backend->begin(&transaction, false));
        playlog_result result = read_head(&transaction);
        if (result == PLAYLOG_OK) result = work(&transaction, context);
        result = end_transaction(&transaction, result);
        if (!transaction.must_recover || recoveries == RECOVERIES_MAX) return result;
    }
}

static playlog_result write_once(struct transaction *transaction, transaction_work *prepare,
                                 transaction_work *work, void *context, struct log_change *change)
{
    TRY(read_head(transaction));
    if (change->is_stored) {
        /* Running the work again would draw other salts than those that the upstream has. */
        prepare = change_make_room;
        work = change_write;
        context = change;
    } else if (transaction->head.replica.cluster != 0) {
        change->before = transaction->head;
        buffer_rewind(&change->records, 0);
        transaction->change = change;
    }
    if (prepare) {
        struct record head;
        TRY(prepare(transaction, context));
        if (transaction->is_needless) return PLAYLOG_OK;
        TRY(record_seek(transaction, RECORD_HEAD, 0, &head));
    }
    transaction->has_missed_scrub = transaction->head.scrubs != transaction->log->scrubs;
    if (transaction->has_missed_scrub) return PLAYLOG_OK;
    TRY(record_delete(transaction)); /* The head makes way, so that a commit can be appended. */
    TRY(work(transaction, context));
    if (transaction->is_needless) return PLAYLOG_OK;
    if (transaction->change) TRY(change_send(transaction));
    return commit_with_head(transaction);
}

playlog_result log_writing(struct log *log, transaction_work *work, void *context,
                           playlog_error *error)
{
    return log_preparing_and_writing(log, NULL, work, context, error);
}

static playlog_result write_retrying(struct log *log, transaction_work *prepare,
                                     transaction_work *work, void *context,
                                     struct log_change *change, playlog_error *error)
{
    for (int recoveries = 0;;) {
        struct transaction transaction = {.log = log, .error = error};
        TRY(log->backend->begin(&transaction, true));
        playlog_result result = write_once(&transaction, prepare, work, context, change);
        result = end_transaction(&transaction, result);
        if (transaction.is_overtaken) continue;
        if (transaction.must_recover && recoveries++ < RECOVERIES_MAX) continue;
        if (transaction.has_missed_scrub)
            TRY(log->backend->reopen(log, transaction.head.scrubs, error));
        else if (transaction.is_out_of_room)
            TRY(log->backend->grow(log, error));
        else if (result == PLAYLOG_OK && !transaction.is_needless && log->backend->confirm)
            return log->backend->confirm(log, error);
        else
            return result;
    }
}

playlog_result log_preparing_and_writing(struct log *log, transaction_work *prepare,
                                         transaction_work *work, void *context,
                                         playlog_error *error)
{
    struct log_change change = {0};
    playlog_result result = write_retrying(log, prepare, work, context, &change, error);
    buffer_free(&change.records);
    return result;
}

playlog_result log_format(struct log *log, playlog_error *error)
{
    struct transaction transaction = {.log = log, .error = error};
    TRY(log->backend->begin(&transaction, true));
    transaction.head.position = log->start;
    playlog_result result = commit_with_head(&transaction);
    return end_transaction(&transaction, result);
}

/* Every writer that sees the new count drops its old page buffers before it writes. */
static playlog_result count_scrub(struct transaction *transaction, void *context)
{
    (void)context;
    transaction->head.scrubs++;
    return PLAYLOG_OK;
}

playlog_result log_count_scrub(struct log *log, playlog_error *error)
{
    return log_writing(log, count_scrub, NULL, error);
}

static playlog_result copy_head(struct transaction *transaction, void *head)
{
    *(struct log_head *)head = transaction->head;
    return PLAYLOG_OK;
}

playlog_result log_read_head(struct log *log, struct log_head *head, playlog_error *error)
{
    return log_inspect(log, copy_head, head, error);
}

void log_close(struct log *log)
{
    if (log) log->backend->close(log);
}

const char *log_directory(const struct log *log)
{
    return log->directory.text;
}

bool log_is_copy(const struct log *log)
{
    return log->is_copy;
}

const struct deferral *log_deferral(const struct log *log)
{
    return log->backend->deferral;
}

struct excerpt *log_excerpt(const struct log *log)
{
    return log->excerpt;
}
