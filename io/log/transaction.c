#include "io/log/transaction.h"

#include <errno.h>
#include <inttypes.h>

enum {
    KEY_SIZE = 9
};

struct key {
    uint8_t bytes[KEY_SIZE];
};

static struct key key_of(enum record_kind kind, uint64_t number)
{
    struct key key = {{(uint8_t)kind}};
    for (size_t i = KEY_SIZE - 1; i > 0; i--, number >>= 8)
        key.bytes[i] = (uint8_t)number;
    return key;
}

playlog_result fail_lmdb(const struct log *log, int code, const char *action, playlog_error *error)
{
    switch (code) {
    case MDB_NOTFOUND:
    case MDB_KEYEXIST:
        return fail_damaged(log, error, "%s", "a record is missing or out of order");
    case MDB_CORRUPTED:
    case MDB_PAGE_NOTFOUND:
    case MDB_INVALID:
    case MDB_VERSION_MISMATCH:
        return fail_damaged(log, error, "%s", mdb_strerror(code));
    default:
        return fail(error, code == ENOMEM ? PLAYLOG_NO_MEMORY : PLAYLOG_STORAGE,
                    "cannot %s the store %s: %s", action, log->directory.text, mdb_strerror(code));
    }
}

static playlog_result check(struct transaction *transaction, int code, const char *action)
{
    if (code == MDB_SUCCESS) return PLAYLOG_OK;
    transaction->is_map_full = code == MDB_MAP_FULL;
    return fail_lmdb(transaction->log, code, action, transaction->error);
}

static playlog_result move_cursor(struct transaction *transaction, MDB_val key,
                                  MDB_cursor_op operation, struct record *record)
{
    MDB_val value;
    TRY(check(transaction, mdb_cursor_get(transaction->cursor, &key, &value, operation), "read"));
    if (key.mv_size != KEY_SIZE)
        return fail_damaged(transaction->log, transaction->error, "%s", "a key is not playlog's");

    const uint8_t *bytes = key.mv_data;
    *record = (struct record){(enum record_kind)bytes[0], 0, {value.mv_data, value.mv_size}};
    for (size_t i = 1; i < KEY_SIZE; i++)
        record->number = record->number << 8 | bytes[i];
    return PLAYLOG_OK;
}

playlog_result record_seek(struct transaction *transaction, enum record_kind kind, uint64_t number,
                           struct record *record)
{
    struct key key = key_of(kind, number);
    return move_cursor(transaction, (MDB_val){KEY_SIZE, key.bytes}, MDB_SET_RANGE, record);
}

playlog_result record_next(struct transaction *transaction, struct record *record)
{
    return move_cursor(transaction, (MDB_val){0}, MDB_NEXT, record);
}

playlog_result record_open(struct transaction *transaction, const struct record *record,
                           struct frame *frame)
{
    const struct log *log = transaction->log;
    playlog_error *error = transaction->error;
    playlog_result result = frame_open(record->value, frame);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    if (result == PLAYLOG_NEWER_FORMAT)
        return fail(error, result,
                    "the store %s was written by a later version of playlog; "
                    "update the game or the tool to open it",
                    log->directory.text);
    if (record->kind == RECORD_HEAD)
        return fail_damaged(log, error, "%s", "its head record fails its checksum");
    return fail_damaged(log, error, "the %s %" PRIu64 " fails its checksum",
                        record->kind == RECORD_NAMES ? "row of names that starts with gamer"
                                                     : "commit that ends at position",
                        record->number);
}

playlog_result record_put(struct transaction *transaction, enum record_kind kind, uint64_t number,
                          const struct buffer *frame)
{
    if (frame->failed) return fail_no_memory(transaction->error);
    struct key key = key_of(kind, number);
    /* Appending fills each page, where inserting would leave it half empty. */
    bool is_last =
        kind == RECORD_HEAD || (kind == RECORD_COMMITS && number > transaction->head.position);
    int code = mdb_cursor_put(transaction->cursor, &(MDB_val){KEY_SIZE, key.bytes},
                              &(MDB_val){frame->size, frame->data},
                              is_last ? MDB_APPEND : MDB_NOOVERWRITE);
    return check(transaction, code, "write to");
}

playlog_result record_delete(struct transaction *transaction)
{
    return check(transaction, mdb_cursor_del(transaction->cursor, 0), "write to");
}

static playlog_result read_head(struct transaction *transaction)
{
    struct record record;
    struct frame frame;
    TRY(record_seek(transaction, RECORD_HEAD, 0, &record));
    TRY(record_open(transaction, &record, &frame));

    struct log_head *head = &transaction->head;
    struct reader body = reader_of(frame.body);
    head->position = frame.first - 1;
    head->hash = frame.previous;
    head->transaction = get_varint(&body);
    head->stamp = (playlog_ticks)get_bounded(&body, INT64_MAX - 1);
    head->gamers = (gamer_id)get_bounded(&body, GAMER_PROVISIONAL - 1);
    head->packed_through = get_bounded(&body, head->position);
    head->loose_bytes = get_varint(&body);
    if (frame.kind == FRAME_HEAD && !body.failed) return PLAYLOG_OK;
    return fail_damaged(transaction->log, transaction->error, "%s", "its head record is malformed");
}

static playlog_result commit_with_head(struct transaction *transaction)
{
    const struct log_head *head = &transaction->head;
    struct buffer frame = {0};
    frame_begin(&frame, FRAME_HEAD, head->position + 1, &head->hash);
    put_varint(&frame, mdb_txn_id(transaction->handle));
    put_varint(&frame, (uint64_t)head->stamp);
    put_varint(&frame, head->gamers);
    put_varint(&frame, head->packed_through);
    put_varint(&frame, head->loose_bytes);
    frame_end(&frame);
    playlog_result result = record_put(transaction, RECORD_HEAD, 0, &frame);
    buffer_free(&frame);
    TRY(result);

    mdb_cursor_close(transaction->cursor);
    transaction->cursor = NULL;
    int code = mdb_txn_commit(transaction->handle);
    transaction->handle = NULL;
    return check(transaction, code, "write to");
}

static size_t map_size(const struct log *log)
{
    MDB_envinfo info;
    mdb_env_info(log->environment, &info);
    return info.me_mapsize;
}

/* Doubles the map, or takes over a larger size that another process has set. */
static playlog_result grow_map(struct log *log, playlog_error *error)
{
    shared_lock_own(&log->map);
    int code = log->is_mapped ? mdb_env_set_mapsize(log->environment, 2 * map_size(log)) : ENOMEM;
    /* LMDB unmaps first, and after a failure must not be used again. */
    log->is_mapped = code == MDB_SUCCESS;
    shared_lock_release(&log->map);
    return code == MDB_SUCCESS ? PLAYLOG_OK : fail_lmdb(log, code, "map", error);
}

static void end(struct transaction *transaction)
{
    if (transaction->cursor) mdb_cursor_close(transaction->cursor);
    if (transaction->handle) mdb_txn_abort(transaction->handle);
    shared_lock_release(&transaction->log->map);
}

/* On success the caller must call end. */
static playlog_result begin(struct transaction *transaction, unsigned flags)
{
    struct log *log = transaction->log;
    for (;;) {
        shared_lock_share(&log->map);
        MDB_dbi table = 0;
        int code = ENOMEM;
        if (log->is_mapped)
            code = mdb_txn_begin(log->environment, NULL, flags, &transaction->handle);
        if (code == MDB_SUCCESS) code = mdb_dbi_open(transaction->handle, NULL, 0, &table);
        if (code == MDB_SUCCESS)
            code = mdb_cursor_open(transaction->handle, table, &transaction->cursor);
        if (code == MDB_SUCCESS) return PLAYLOG_OK;
        end(transaction);
        if (code != MDB_MAP_RESIZED) return check(transaction, code, flags ? "read" : "write to");
        TRY(grow_map(log, transaction->error));
    }
}

playlog_result log_reading(struct log *log, transaction_work *work, void *context,
                           playlog_error *error)
{
    struct transaction transaction = {.log = log, .error = error};
    TRY(begin(&transaction, MDB_RDONLY));
    playlog_result result = read_head(&transaction);
    if (result == PLAYLOG_OK) result = work(&transaction, context);
    end(&transaction);
    return result;
}

static playlog_result write_once(struct transaction *transaction, transaction_work *work,
                                 void *context)
{
    TRY(read_head(transaction));
    TRY(record_delete(transaction)); /* The head makes way, so that a commit can be appended. */
    TRY(work(transaction, context));
    return transaction->is_needless ? PLAYLOG_OK : commit_with_head(transaction);
}

playlog_result log_writing(struct log *log, transaction_work *work, void *context,
                           playlog_error *error)
{
    for (;;) {
        struct transaction transaction = {.log = log, .error = error};
        TRY(begin(&transaction, 0));
        playlog_result result = write_once(&transaction, work, context);
        end(&transaction);
        if (!transaction.is_map_full) return result;
        TRY(grow_map(log, error));
    }
}

playlog_result log_format(struct log *log, playlog_error *error)
{
    struct transaction transaction = {.log = log, .error = error};
    TRY(begin(&transaction, 0));
    playlog_result result = commit_with_head(&transaction);
    end(&transaction);
    return result;
}

static playlog_result copy_head(struct transaction *transaction, void *head)
{
    *(struct log_head *)head = transaction->head;
    return PLAYLOG_OK;
}

playlog_result log_read_head(struct log *log, struct log_head *head, playlog_error *error)
{
    return log_reading(log, copy_head, head, error);
}
