/* No failure here fails a transaction. It only leaves the log without a spare for a while. */
#include "io/log/disk/spare.h"

#include "io/log/disk/environment.h"
#include "io/system.h"

enum {
    STEP_BYTES = 256 << 10,
    FREE_BYTES_MIN = 16 << 20,
    MAP_SIZE_FACTOR = 4, /* The spare's pages may be half empty, and it has free ones too. */
};

#define PAUSE_NS (10000 * MILLISECOND_NS)

/* LMDB's calls return 0 or a code, as do the functions here. */
#define TRY_CODE(call)                              \
    do {                                            \
        int failure = (call);                       \
        if (failure != MDB_SUCCESS) return failure; \
    } while (0)

struct copying {
    struct environment *environment;
    struct spare *spare;
    struct transaction *source;
    struct log_head head;
    MDB_cursor *cursor; /* This is a second cursor of the source. */
    size_t bytes_left;
};

static void abandon_unwritten(struct spare *spare)
{
    if (spare->writing) mdb_txn_abort(spare->writing);
    spare->writing = NULL;
    spare->unwritten_bytes = 0;
    spare->progress = spare->written;
    atomic_store(&spare->is_whole, spare->progress.is_whole);
}

static void discard(struct spare *spare)
{
    spare->written = (struct spare_progress){0};
    abandon_unwritten(spare);
    if (spare->handle) mdb_env_close(spare->handle);
    spare->handle = NULL;
    spare->has_head = false;
}

static file_handle file_of(const struct spare *spare)
{
    file_handle file = NO_FILE_HANDLE;
    mdb_env_get_fd(spare->handle, &file);
    return file;
}

/* The spare must not be what fills the disk, and putting it back takes as much room again. */
static int check_room(const struct environment *environment)
{
    const struct spare *spare = &environment->spare;
    uint64_t room = handle_free_space(environment->write_lock.handle);
    if (spare->handle) room += handle_identify(file_of(spare)).size;
    return room >= 2 * atomic_load(&environment->watch.size) + FREE_BYTES_MIN ? 0 : ENOSPC;
}

static int create(struct environment *environment)
{
    struct spare *spare = &environment->spare;
    struct path path;
    playlog_error ignored;
    TRY_CODE(check_room(environment));
    if (temporary_path(environment->data_path.text, &path, &ignored) != PLAYLOG_OK)
        return ENAMETOOLONG;
    TRY_CODE(mdb_env_create(&spare->handle));
    int code =
        lmdb_open(spare->handle, path.text, path.text, MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC);
    file_remove(path.text);
    return code;
}

static int write_out(struct spare *spare)
{
    int code = spare->writing ? mdb_txn_commit(spare->writing) : MDB_SUCCESS;
    spare->writing = NULL;
    spare->unwritten_bytes = 0;
    spare->written = spare->progress;
    return code;
}

static int begin_writing(struct spare *spare)
{
    if (spare->writing) return MDB_SUCCESS;
    TRY_CODE(mdb_txn_begin(spare->handle, NULL, 0, &spare->writing));
    return mdb_dbi_open(spare->writing, NULL, 0, &spare->table);
}

static size_t map_size_of(MDB_env *handle)
{
    MDB_envinfo info;
    mdb_env_info(handle, &info);
    return info.me_mapsize;
}

/* Writing out comes before copying, as only the newest commit may still fail. */
static int prepare(struct environment *environment)
{
    struct spare *spare = &environment->spare;
    /* The spare must not take the addresses that a 32-bit game and its log need. */
    if (map_size_of(environment->handle) > SIZE_MAX / 8 / MAP_SIZE_FACTOR) return ENOMEM;
    if (!spare->handle) TRY_CODE(create(environment));
    if (spare->unwritten_bytes >= STEP_BYTES) {
        TRY_CODE(check_room(environment));
        TRY_CODE(write_out(spare));
    }
    size_t map_size = MAP_SIZE_FACTOR * map_size_of(environment->handle);
    if (map_size_of(spare->handle) < map_size) {
        TRY_CODE(write_out(spare));
        TRY_CODE(mdb_env_set_mapsize(spare->handle, map_size));
    }
    return begin_writing(spare);
}

/* Finds the first record of this kind at or after `record->number`, or gives MDB_NOTFOUND. */
static int seek(MDB_cursor *cursor, struct record *record)
{
    enum record_kind kind = record->kind;
    struct record_key wanted = record_key_of(kind, record->number);
    MDB_val key = {RECORD_KEY_SIZE, wanted.bytes};
    MDB_val value;
    TRY_CODE(mdb_cursor_get(cursor, &key, &value, MDB_SET_RANGE));
    if (!record_of(key, value, record)) return MDB_CORRUPTED;
    return record->kind == kind ? MDB_SUCCESS : MDB_NOTFOUND;
}

static int put(struct spare *spare, struct record record)
{
    struct record_key key = record_key_of(record.kind, record.number);
    MDB_val key_bytes = {RECORD_KEY_SIZE, key.bytes};
    MDB_val value = {record.value.size, (void *)record.value.data};
    spare->unwritten_bytes += record.value.size;
    int code = mdb_put(spare->writing, spare->table, &key_bytes, &value, MDB_APPEND);
    if (code != MDB_KEYEXIST) return code;
    return mdb_put(spare->writing, spare->table, &key_bytes, &value, 0);
}

/* Deletes the spare's records of one kind, from `first` to `last`, that the source lacks. */
static int delete_stale(struct copying *copying, enum record_kind kind, uint64_t first,
                        uint64_t last)
{
    MDB_cursor *cursor = NULL;
    TRY_CODE(mdb_cursor_open(copying->spare->writing, copying->spare->table, &cursor));
    int code = MDB_SUCCESS;
    for (struct record ours = {kind, first, {0}}; code == MDB_SUCCESS; ours.number++) {
        code = seek(cursor, &ours);
        if (code != MDB_SUCCESS || ours.number > last) break;
        struct record theirs = ours;
        if (seek(copying->cursor, &theirs) != MDB_SUCCESS || theirs.number != ours.number)
            code = mdb_cursor_del(cursor, 0);
    }
    mdb_cursor_close(cursor);
    return code == MDB_NOTFOUND ? MDB_SUCCESS : code;
}

static int copy_run(struct copying *copying, enum spare_run run, enum record_kind kind,
                    uint64_t last)
{
    uint64_t *next = &copying->spare->progress.next[run];
    while (copying->bytes_left > 0 && *next <= last) {
        struct record record = {kind, *next, {0}};
        int code = seek(copying->cursor, &record);
        if (code == MDB_NOTFOUND || record.number > last) break;
        TRY_CODE(code);
        size_t size = record.value.size;
        if (run == SPARE_SEGMENTS) TRY_CODE(delete_stale(copying, kind, *next, record.number));
        TRY_CODE(put(copying->spare, record));
        if (run == SPARE_SEGMENTS) lmdb_backend.evict(copying->source, record.value);
        copying->bytes_left -= size < copying->bytes_left ? size : copying->bytes_left;
        *next = record.number + 1;
    }
    return MDB_SUCCESS;
}

static bool has_as_many_records(const struct copying *copying)
{
    MDB_stat ours = {0};
    MDB_stat theirs = {0};
    mdb_stat(copying->spare->writing, copying->spare->table, &ours);
    mdb_stat(copying->source->handle, mdb_cursor_dbi(copying->cursor), &theirs);
    return ours.ms_entries + 1 == theirs.ms_entries; /* The spare has no head record. */
}

static int delete_notes(struct copying *copying)
{
    for (struct reader list = reader_of(buffer_span(&copying->source->deleted_notes));
         list.left > 0;) {
        uint64_t number = get_varint(&list);
        TRY_CODE(delete_stale(copying, RECORD_NOTE, number, number));
    }
    if (copying->bytes_left == 0 || has_as_many_records(copying)) return MDB_SUCCESS;
    /* Another process has deleted some. */
    TRY_CODE(delete_stale(copying, RECORD_NOTE, 0, UINT64_MAX));
    return has_as_many_records(copying) ? MDB_SUCCESS : MDB_CORRUPTED;
}

static int copy_records(struct copying *copying)
{
    uint64_t *next = copying->spare->progress.next;
    uint64_t packed_through = copying->head.packed_through;
    if (next[SPARE_LOOSE_COMMITS] <= packed_through) next[SPARE_LOOSE_COMMITS] = packed_through + 1;
    TRY_CODE(copy_run(copying, SPARE_NAMES, RECORD_NAMES, copying->head.gamers));
    TRY_CODE(copy_run(copying, SPARE_NOTES, RECORD_NOTE, UINT64_MAX));
    TRY_CODE(copy_run(copying, SPARE_SEGMENTS, RECORD_COMMITS, packed_through));
    TRY_CODE(copy_run(copying, SPARE_LOOSE_COMMITS, RECORD_COMMITS, copying->head.position));
    return delete_notes(copying);
}

/* A whole spare stays whole. Any other gains one step. */
static int copy_changes(struct copying *copying)
{
    struct spare *spare = copying->spare;
    TRY_CODE(prepare(copying->environment));
    TRY_CODE(mdb_cursor_open(copying->source->handle, mdb_cursor_dbi(copying->source->cursor),
                             &copying->cursor));
    copying->bytes_left = spare->progress.is_whole ? SIZE_MAX : STEP_BYTES;
    int code = copy_records(copying);
    mdb_cursor_close(copying->cursor);
    TRY_CODE(code);
    spare->progress.head = copying->head;
    spare->progress.is_whole = copying->bytes_left > 0;
    atomic_store(&spare->is_whole, spare->progress.is_whole);
    return MDB_SUCCESS;
}

/* A write begins a spare, which is whole at once if the log is short. Otherwise it needs filling.
 */
static bool is_due(const struct copying *copying, bool fills)
{
    const struct spare *spare = copying->spare;
    if (!spare->handle)
        return (fills || copying->source->writes) && clock_steady_ns() >= spare->resumes_ns;
    if (!spare->progress.is_whole) return fills;
    return copying->head.transaction > spare->progress.head.transaction;
}

/* Returns whether there is more to fill. */
static bool follow(struct transaction *source, uint64_t transaction, bool fills)
{
    struct environment *environment = environment_of(source->log);
    struct spare *spare = &environment->spare;
    if (!atomic_load(&spare->is_wanted)) return false;
    struct copying copying = {environment, spare, source, .head = source->head};
    copying.head.transaction = transaction;

    mutex_lock(&spare->mutex);
    const struct log_head *followed = &spare->progress.head;
    bool is_behind = transaction < followed->transaction;
    /* What a scrub wipes must not stay here. A spare that has served as a data file is spent. */
    bool begins_again =
        spare->handle && !is_behind && (copying.head.scrubs != followed->scrubs || spare->has_head);
    if (begins_again) discard(spare);
    bool has_failed = !is_behind && is_due(&copying, fills || begins_again) &&
                      copy_changes(&copying) != MDB_SUCCESS;
    /* If the cause is that the source has just been overwritten, the spare is needed. */
    if (has_failed && watch_allows_commit(environment)) {
        discard(spare);
        spare->resumes_ns = clock_steady_ns() + PAUSE_NS;
    }
    bool has_more = spare->handle && !spare->progress.is_whole;
    uint64_t first_lacking = has_more ? 0 : followed->transaction + 1;
    claim_transactions(environment, spare->handle ? first_lacking : CLAIM_END);
    mutex_unlock(&spare->mutex);
    return has_more;
}

void spare_follow(struct transaction *transaction)
{
    follow(transaction, transaction->head.transaction, false);
}

void spare_follow_commit(struct transaction *transaction)
{
    follow(transaction, transaction->id, false);
}

void spare_undo_commit(struct spare *spare)
{
    mutex_lock(&spare->mutex);
    abandon_unwritten(spare);
    if (spare->progress.head.transaction == 0) discard(spare);
    mutex_unlock(&spare->mutex);
}

static playlog_result fill(struct transaction *transaction, void *has_more)
{
    *(bool *)has_more = follow(transaction, transaction->head.transaction, true);
    return PLAYLOG_OK;
}

bool log_fill_spare(struct log *log)
{
    if (log_excerpt(log)) return false;
    const struct spare *spare = &environment_of(log)->spare;
    bool has_more = false;
    playlog_error ignored;
    if (atomic_load(&spare->is_wanted) && !atomic_load(&spare->is_whole))
        log_inspect(log, fill, &has_more, &ignored);
    return has_more;
}

static int add_head(struct spare *spare)
{
    struct buffer frame = {0};
    TRY_CODE(begin_writing(spare));
    frame_of_head(&frame, &spare->progress.head, mdb_txn_id(spare->writing));
    int code =
        frame.failed ? ENOMEM : put(spare, (struct record){RECORD_HEAD, 0, buffer_span(&frame)});
    buffer_free(&frame);
    return code == MDB_SUCCESS ? write_out(spare) : code;
}

bool spare_as_data_file(struct spare *spare, struct data_file *file)
{
    mutex_lock(&spare->mutex);
    if (spare->progress.is_whole && !spare->has_head) {
        spare->has_head = add_head(spare) == MDB_SUCCESS;
        if (!spare->has_head) discard(spare);
    }
    bool has_head = spare->has_head;
    if (has_head) file->handle = file_of(spare);
    mutex_unlock(&spare->mutex);
    return has_head;
}

void spare_discard(struct environment *environment)
{
    struct spare *spare = &environment->spare;
    mutex_lock(&spare->mutex);
    discard(spare);
    claim_transactions(environment, CLAIM_END);
    spare->resumes_ns = 0;
    mutex_unlock(&spare->mutex);
}
