/* This backend keeps the log's records in LMDB. */
#include "io/log/disk/environment.h"

#include "io/lmdb/map.h"
#include "io/simulation/simulation.h"
#include "io/system/failure.h"

enum {
    OPENINGS_MAX = 8,
    RECONNECTIONS_MAX = 8, /* Other threads may break the handle again within one transaction. */
};

struct record_key record_key_of(enum record_kind kind, uint64_t number)
{
    struct record_key key = {{(uint8_t)kind}};
    for (size_t i = RECORD_KEY_SIZE - 1; i > 0; i--, number >>= 8)
        key.bytes[i] = (uint8_t)number;
    return key;
}

bool record_of(MDB_val key, MDB_val value, struct record *record)
{
    if (key.mv_size != RECORD_KEY_SIZE) return false;
    const uint8_t *bytes = key.mv_data;
    *record = (struct record){(enum record_kind)bytes[0], 0, {value.mv_data, value.mv_size}};
    for (size_t i = 1; i < RECORD_KEY_SIZE; i++)
        record->number = record->number << 8 | bytes[i];
    return true;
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
    case FILES_CHANGED:
        return fail(error, PLAYLOG_STORAGE, "cannot %s the store %s: its files keep changing",
                    action, log->directory.text);
    case USED_BY_OTHER_WORD_SIZE:
        return fail(error, PLAYLOG_STORAGE,
                    "cannot %s the store %s: a %d-bit program has it open, and this one is %d-bit; "
                    "close that program first",
                    action, log->directory.text, IS_32_BIT ? 64 : 32, IS_32_BIT ? 32 : 64);
    case ENOMEM:
        return fail(error, PLAYLOG_NO_MEMORY, "cannot %s the store %s: %s", action,
                    log->directory.text,
                    IS_32_BIT ? "it does not fit in this 32-bit program's memory; use a 64-bit one"
                              : failure_text(code).text);
    case EAGAIN: /* LMDB locks the byte of its lock file whose offset is the process id. */
        return fail(error, PLAYLOG_STORAGE,
                    "cannot %s the store %s: a process with the same id has it open, as happens in "
                    "two containers; run both in one PID namespace (docker run "
                    "--pid=container:NAME), or give each its own store",
                    action, log->directory.text);
    default:
        return fail(error, PLAYLOG_STORAGE, "cannot %s the store %s: %s", action,
                    log->directory.text, code < 0 ? mdb_strerror(code) : failure_text(code).text);
    }
}

static playlog_result check(struct transaction *transaction, int code, const char *action)
{
    if (code == MDB_SUCCESS) return PLAYLOG_OK;
    transaction->is_out_of_room = code == MDB_MAP_FULL;
    return fail_lmdb(transaction->log, lmdb_failure(code), action, transaction->error);
}

static playlog_result move_cursor(struct transaction *transaction, MDB_val key,
                                  MDB_cursor_op operation, struct record *record)
{
    MDB_val value;
    TRY(check(transaction, mdb_cursor_get(transaction->cursor, &key, &value, operation), "read"));
    if (record_of(key, value, record)) return PLAYLOG_OK;
    return fail_damaged(transaction->log, transaction->error, "%s", "a key is not playlog's");
}

static playlog_result seek(struct transaction *transaction, struct record *record)
{
    struct record_key key = record_key_of(record->kind, record->number);
    return move_cursor(transaction, (MDB_val){RECORD_KEY_SIZE, key.bytes}, MDB_SET_RANGE, record);
}

static playlog_result next(struct transaction *transaction, struct record *record)
{
    return move_cursor(transaction, (MDB_val){0}, MDB_NEXT, record);
}

static playlog_result put(struct transaction *transaction, struct record record, bool is_last)
{
    struct record_key key = record_key_of(record.kind, record.number);
    MDB_val key_bytes = {RECORD_KEY_SIZE, key.bytes};
    MDB_val value = {record.value.size, (void *)record.value.data};
    /* Appending fills each page, where inserting would leave it half empty. */
    int code = mdb_cursor_put(transaction->cursor, &key_bytes, &value,
                              is_last ? MDB_APPEND : MDB_NOOVERWRITE);
    return check(transaction, code, "write to");
}

static playlog_result remove_record(struct transaction *transaction)
{
    struct record record = {0};
    TRY(move_cursor(transaction, (MDB_val){0}, MDB_GET_CURRENT, &record));
    if (record.kind == RECORD_NOTE) put_varint(&transaction->deleted_notes, record.number);
    return check(transaction, mdb_cursor_del(transaction->cursor, 0), "write to");
}

/*
 * Drops a value's pages from memory, or a scan would end with the whole log resident. The system
 * maps a page's neighbours with it, so this also drops what came back of the previous value.
 */
static void evict(struct transaction *transaction, struct span value)
{
    if (transaction->writes) return; /* Its values may be on the heap, which this would wipe. */
    const char *start =
        atomic_exchange(&environment_of(transaction->log)->last_evicted, value.data);
    if (!start || start > value.data) start = value.data;
    mapping_evict((struct span){start, (size_t)(value.data - start) + value.size});
}

static int connect_once(struct environment *environment)
{
    /* With MDB_NOSUBDIR, LMDB's path is that of the data file itself. */
    const char *data_file = environment->data_path.text;
    const char *path =
        environment->flags & MDB_NOSUBDIR ? data_file : environment->log.directory.text;
    int code = mdb_env_create(&environment->handle);
    if (code == MDB_SUCCESS) code = mdb_env_set_maxreaders(environment->handle, READERS_MAX);
    if (code == MDB_SUCCESS)
        code = map_open(environment->handle, path, data_file, environment->flags | MDB_NOTLS);
    if (code != MDB_SUCCESS) environment_disconnect(environment);
    return code;
}

/* LMDB opens whatever has the name by now, and if nothing has, makes a file with no head. */
static int check_opened_file(struct environment *environment)
{
    const char *name = environment->data_path.text;
    file_handle handle;
    mdb_env_get_fd(environment->handle, &handle);
    struct file_identity opened = handle_identify(handle);
    if (is_same_file(opened, environment->watch.data)) return MDB_SUCCESS;
    if (environment_newest_transaction(environment) == 0 &&
        is_same_file(opened, file_identify(name)))
        file_remove(name);
    environment_disconnect(environment);
    return FILES_CHANGED;
}

int environment_connect(struct environment *environment, unsigned flags)
{
    environment->flags = flags | (simulation_is_on() ? MDB_NOSYNC : 0);
    /* On Windows, LMDB's named mutexes are not found if their last user has just closed them. */
    int code = ENOENT;
    for (int tries = 0; code == ENOENT && tries < OPENINGS_MAX; tries++)
        code = connect_once(environment);
    if (!environment->watch.is_on) return code;
    environment->watch.lock = file_identify(environment->watch.lock_path.text);
    if (code != MDB_SUCCESS) return watch_finds_moved(environment) ? FILES_CHANGED : code;
    return check_opened_file(environment);
}

uint64_t environment_newest_transaction(const struct environment *environment)
{
    MDB_envinfo info;
    mdb_env_info(environment->handle, &info);
    return info.me_last_txnid;
}

void environment_disconnect(struct environment *environment)
{
    if (environment->handle) mdb_env_close(environment->handle);
    environment->handle = NULL;
    atomic_store(&environment->last_evicted, NULL);
}

/*
 * Two things call for a new handle. After a failed meta write or remap, LMDB refuses even to read.
 * And it reuses its page buffers without clearing them, so after a scrub the gaps of new pages
 * would bring back what was wiped.
 */
static playlog_result reopen(struct log *log, uint64_t scrubs, playlog_error *error)
{
    struct environment *environment = environment_of(log);
    shared_lock_own(&environment->map);
    environment_disconnect(environment);
    /* If the file has gone, the next transaction recovers. LMDB would make one with no head. */
    int code = watch_finds_moved(environment)
                   ? FILES_CHANGED
                   : environment_connect(environment, environment->flags);
    log->scrubs = scrubs;
    shared_lock_release(&environment->map);
    if (code == MDB_SUCCESS || code == FILES_CHANGED) return PLAYLOG_OK;
    return fail_lmdb(log, code, "open", error);
}

static playlog_result grow(struct log *log, playlog_error *error)
{
    struct environment *environment = environment_of(log);
    int code = MDB_SUCCESS;
    shared_lock_own(&environment->map);
    if (environment->handle) {
        atomic_store(&environment->last_evicted, NULL);
        code = map_grow(environment->handle, environment->data_path.text, environment->flags);
    }
    /* LMDB unmaps first, so after a failure the handle has no map at all. */
    if (code != MDB_SUCCESS) environment_disconnect(environment);
    shared_lock_release(&environment->map);
    return code == MDB_SUCCESS ? PLAYLOG_OK : fail_lmdb(log, code, "map", error);
}

static void enter(struct environment *environment, bool writes)
{
    if (writes) {
        mutex_lock(&environment->writers);
        byte_lock_acquire(&environment->write_lock, environment->data_path.text);
    }
    shared_lock_share(&environment->map);
}

static void end(struct transaction *transaction)
{
    struct environment *environment = environment_of(transaction->log);
    if (transaction->cursor) mdb_cursor_close(transaction->cursor);
    if (transaction->handle) mdb_txn_abort(transaction->handle);
    transaction->cursor = NULL;
    transaction->handle = NULL;
    buffer_free(&transaction->deleted_notes);
    shared_lock_release(&environment->map);
    if (!transaction->writes) return;
    byte_lock_release(&environment->write_lock);
    mutex_unlock(&environment->writers);
}

static int open_cursor(struct transaction *transaction)
{
    if (!watch_allows(environment_of(transaction->log), transaction->writes)) return FILES_CHANGED;
    MDB_env *environment = environment_of(transaction->log)->handle;
    if (!environment) return MDB_PANIC;
    struct transaction_bounds bounds = watch_bounds(environment_of(transaction->log));
    /* A reader that was killed would otherwise keep every later page from being reused. */
    if (transaction->writes) mdb_reader_check(environment, NULL);
    MDB_txn *handle = NULL;
    int code = mdb_txn_begin(environment, NULL, transaction->writes ? 0 : MDB_RDONLY, &handle);
    if (code != MDB_SUCCESS) return code;
    transaction->handle = handle;
    transaction->id = mdb_txn_id(handle);
    if (!watch_allows_transaction(transaction, bounds)) return FILES_CHANGED;

    MDB_dbi table = 0;
    MDB_cursor *cursor = NULL;
    code = mdb_dbi_open(handle, NULL, 0, &table);
    if (code == MDB_SUCCESS) code = mdb_cursor_open(handle, table, &cursor);
    transaction->cursor = cursor;
    return code;
}

static playlog_result begin(struct transaction *transaction, bool writes)
{
    int refusal = environment_of(transaction->log)->write_refusal;
    if (writes && refusal != 0)
        return fail_lmdb(transaction->log, refusal, "write to", transaction->error);
    transaction->writes = writes;
    for (uint32_t reconnections = 0;;) {
        enter(environment_of(transaction->log), writes);
        int code = open_cursor(transaction);
        if (code == MDB_SUCCESS) return PLAYLOG_OK;
        uint64_t scrubs = transaction->log->scrubs; /* The map's lock still guards it here. */
        end(transaction);
        if (code == MDB_MAP_RESIZED)
            TRY(grow(transaction->log, transaction->error));
        else if (code == MDB_PANIC && reconnections++ < RECONNECTIONS_MAX)
            TRY(reopen(transaction->log, scrubs, transaction->error));
        else if (code == FILES_CHANGED && reconnections++ < RECONNECTIONS_MAX)
            TRY(watch_recover(environment_of(transaction->log), writes, transaction->error));
        else
            return check(transaction, code, writes ? "write to" : "read");
    }
}

/* This saves the meta page that a commit is about to overwrite. */
struct displaced_meta {
    struct data_file file;
    uint64_t offset;
    struct lmdb_meta meta;
};

static playlog_result save_meta(const struct transaction *transaction, struct displaced_meta *saved)
{
    MDB_env *handle = environment_of(transaction->log)->handle;
    MDB_stat status;
    mdb_env_stat(handle, &status);
    saved->file = (struct data_file){.path = log_directory(transaction->log)};
    mdb_env_get_fd(handle, &saved->file.handle);
    saved->offset = transaction->id % LMDB_META_PAGES * status.ms_psize;
    return data_file_read(&saved->file, saved->offset, &saved->meta, sizeof saved->meta,
                          transaction->error);
}

/*
 * LMDB undoes a failed meta write by putting back the old transaction's id, but with the new roots.
 * The next opening would take that for damage, so this restores the page before others may write.
 */
static void restore_meta(const struct displaced_meta *saved)
{
    playlog_error ignored;
    struct lmdb_meta left;
    struct span original = {(const char *)&saved->meta, sizeof saved->meta};
    if (data_file_read(&saved->file, saved->offset, &left, sizeof left, &ignored) == PLAYLOG_OK &&
        left.transaction == saved->meta.transaction &&
        !span_equal(original, (struct span){(const char *)&left, sizeof left}))
        data_file_write(&saved->file, saved->offset, original, &ignored);
}

static playlog_result commit(struct transaction *transaction)
{
    struct environment *environment = environment_of(transaction->log);
    transaction->must_recover = !watch_allows_commit(environment);
    if (transaction->must_recover) return check(transaction, FILES_CHANGED, "write to");
    struct displaced_meta saved;
    TRY(save_meta(transaction, &saved));
    spare_follow_commit(transaction);
    mdb_cursor_close(transaction->cursor);
    int code = mdb_txn_commit(transaction->handle);
    transaction->cursor = NULL;
    transaction->handle = NULL;
    if (code == MDB_SUCCESS) {
        atomic_store(&environment->claims.last_commit, transaction->id);
        watch_read_back(environment, &saved.file, transaction->id);
    } else {
        restore_meta(&saved);
        spare_undo_commit(&environment->spare);
    }
    return check(transaction, code, "write to");
}

const struct backend lmdb_backend = {
    .begin = begin,
    .commit = commit,
    .end = end,
    .accept_head = watch_accept_head,
    .confirm = watch_confirm,
    .has_changed = watch_has_changed,
    .grow = grow,
    .reopen = reopen,
    .seek = seek,
    .next = next,
    .put = put,
    .remove = remove_record,
    .evict = evict,
    .close = environment_release,
};

uint64_t log_size(const struct log *log)
{
    return log->excerpt ? 0 : file_status(((const struct environment *)log)->data_path.text).size;
}
