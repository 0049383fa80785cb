/* Records and transactions in LMDB. */
#include "io/log/environment.h"

#include <errno.h>

/* The kind's letter, then the number big-endian, so that keys sort as records do. */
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
    transaction->is_out_of_room = code == MDB_MAP_FULL;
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

static playlog_result seek(struct transaction *transaction, struct record *record)
{
    struct key key = key_of(record->kind, record->number);
    return move_cursor(transaction, (MDB_val){KEY_SIZE, key.bytes}, MDB_SET_RANGE, record);
}

static playlog_result next(struct transaction *transaction, struct record *record)
{
    return move_cursor(transaction, (MDB_val){0}, MDB_NEXT, record);
}

static playlog_result put(struct transaction *transaction, struct record record, bool is_last)
{
    struct key key = key_of(record.kind, record.number);
    /* Appending fills each page, where inserting would leave it half empty. */
    int code = mdb_cursor_put(transaction->cursor, &(MDB_val){KEY_SIZE, key.bytes},
                              &(MDB_val){record.value.size, (void *)record.value.data},
                              is_last ? MDB_APPEND : MDB_NOOVERWRITE);
    return check(transaction, code, "write to");
}

static playlog_result remove_record(struct transaction *transaction)
{
    return check(transaction, mdb_cursor_del(transaction->cursor, 0), "write to");
}

/* Doubles the map, or takes over a larger size that another process has set. */
static playlog_result grow(struct log *log, playlog_error *error)
{
    struct environment *environment = environment_of(log);
    int code = ENOMEM;
    shared_lock_own(&environment->map);
    if (environment->is_mapped) {
        MDB_envinfo info;
        mdb_env_info(environment->handle, &info);
        code = mdb_env_set_mapsize(environment->handle, 2 * info.me_mapsize);
    }
    /* LMDB unmaps first, and after a failure must not be used again. */
    environment->is_mapped = code == MDB_SUCCESS;
    shared_lock_release(&environment->map);
    return code == MDB_SUCCESS ? PLAYLOG_OK : fail_lmdb(log, code, "map", error);
}

static void end(struct transaction *transaction)
{
    if (transaction->cursor) mdb_cursor_close(transaction->cursor);
    if (transaction->handle) mdb_txn_abort(transaction->handle);
    transaction->cursor = NULL;
    transaction->handle = NULL;
    shared_lock_release(&environment_of(transaction->log)->map);
}

static int open_cursor(struct transaction *transaction, bool writes)
{
    struct environment *environment = environment_of(transaction->log);
    if (!environment->is_mapped) return ENOMEM;
    MDB_txn *handle = NULL;
    int code = mdb_txn_begin(environment->handle, NULL, writes ? 0 : MDB_RDONLY, &handle);
    if (code != MDB_SUCCESS) return code;
    transaction->handle = handle;
    transaction->id = mdb_txn_id(handle);

    MDB_dbi table = 0;
    MDB_cursor *cursor = NULL;
    code = mdb_dbi_open(handle, NULL, 0, &table);
    if (code == MDB_SUCCESS) code = mdb_cursor_open(handle, table, &cursor);
    transaction->cursor = cursor;
    return code;
}

static playlog_result begin(struct transaction *transaction, bool writes)
{
    for (;;) {
        shared_lock_share(&environment_of(transaction->log)->map);
        int code = open_cursor(transaction, writes);
        if (code == MDB_SUCCESS) return PLAYLOG_OK;
        end(transaction);
        if (code != MDB_MAP_RESIZED) return check(transaction, code, writes ? "write to" : "read");
        TRY(grow(transaction->log, transaction->error));
    }
}

static playlog_result commit(struct transaction *transaction)
{
    mdb_cursor_close(transaction->cursor);
    int code = mdb_txn_commit(transaction->handle);
    transaction->cursor = NULL;
    transaction->handle = NULL;
    return check(transaction, code, "write to");
}

const struct backend lmdb_backend = {
    .begin = begin,
    .commit = commit,
    .end = end,
    .grow = grow,
    .seek = seek,
    .next = next,
    .put = put,
    .remove = remove_record,
    .close = environment_release,
};
