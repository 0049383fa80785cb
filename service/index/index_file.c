#include "service/index/index_file.h"

#include "projections/service/buckets.h"

enum {
    SERIAL_SIZE = 8,
    CHECKSUM_SIZE = 4,
    SEAL_SIZE = 16,
};

static MDB_val value_of(struct span bytes)
{
    return (MDB_val){bytes.size, (void *)bytes.data};
}

static struct span bytes_in(MDB_val value)
{
    return (struct span){value.mv_data, value.mv_size};
}

/* The seal goes at once, in case the caller does not survive what it has read. */
static bool fail_file(struct index_file *file)
{
    if (!file->rows.has_failed) file_remove(file->seal_path.text);
    file->rows.has_failed = true;
    return false;
}

static bool must(struct index_file *file, int code)
{
    return code == MDB_SUCCESS || fail_file(file);
}

/* Returns whether the cursor has found a record. */
static bool move(struct index_file *file, MDB_cursor *cursor, MDB_val *key, MDB_val *value,
                 MDB_cursor_op operation)
{
    if (file->rows.has_failed) return false;
    int code = mdb_cursor_get(cursor, key, value, operation);
    return code != MDB_NOTFOUND && must(file, code);
}

static uint64_t checksum_of(struct span key, struct span content)
{
    return (uint32_t)hash_bytes(hash_bytes(0, key), content);
}

/* Each row and value starts with a checksum, which also covers its key. */
static void put_checked(struct index_file *file, MDB_cursor *cursor, struct span key,
                        struct span content, unsigned flags)
{
    MDB_val key_bytes = value_of(key);
    MDB_val room = {CHECKSUM_SIZE + content.size, NULL};
    if (file->rows.has_failed ||
        !must(file, mdb_cursor_put(cursor, &key_bytes, &room, flags | MDB_RESERVE)))
        return;
    store_fixed(room.mv_data, checksum_of(key, content), CHECKSUM_SIZE);
    if (content.size > 0) memcpy((char *)room.mv_data + CHECKSUM_SIZE, content.data, content.size);
}

static bool get_checked(struct index_file *file, MDB_cursor *cursor, MDB_cursor_op operation,
                        struct span *key, struct span *content)
{
    MDB_val key_bytes = value_of(*key);
    MDB_val value;
    if (!move(file, cursor, &key_bytes, &value, operation)) return false;
    if (value.mv_size < CHECKSUM_SIZE) return fail_file(file);
    *key = bytes_in(key_bytes);
    *content =
        (struct span){(const char *)value.mv_data + CHECKSUM_SIZE, value.mv_size - CHECKSUM_SIZE};
    return load_fixed(value.mv_data, CHECKSUM_SIZE) == checksum_of(*key, *content) ||
           fail_file(file);
}

struct span index_file_get(struct index_file *file, struct span key)
{
    struct span value;
    return get_checked(file, file->value_cursor, MDB_SET_KEY, &key, &value) ? value
                                                                            : (struct span){0};
}

void index_file_set(struct index_file *file, struct span key, struct span value)
{
    if (value.data)
        put_checked(file, file->value_cursor, key, value, 0);
    else if (index_file_get(file, key).data)
        must(file, mdb_cursor_del(file->value_cursor, 0));
}

bool index_file_seek(struct index_file *file, struct span *key, struct span *value)
{
    return get_checked(file, file->value_cursor, MDB_SET_RANGE, key, value);
}

/* A serial number goes high byte first, so that LMDB keeps the numbers in order. */
struct serial_key {
    char bytes[SERIAL_SIZE];
};

static struct span serial_key_of(struct serial_key *key, uint64_t serial)
{
    for (size_t i = SERIAL_SIZE; i-- > 0; serial >>= 8)
        key->bytes[i] = (char)serial;
    return (struct span){key->bytes, SERIAL_SIZE};
}

static uint64_t serial_in(struct span key)
{
    uint64_t serial = 0;
    for (size_t i = 0; i < key.size; i++)
        serial = serial << 8 | (uint8_t)key.data[i];
    return serial;
}

/* A name that is too long for a key goes by its hash. */
static MDB_val list_key_of(struct span name, struct digest *room)
{
    if (name.size <= INDEX_KEY_SIZE_MAX) return value_of(name);
    *room = digest_of(name);
    return (MDB_val){sizeof room->bytes, room->bytes};
}

static bool find_neighbour(struct index_file *file, MDB_val list, bool is_backwards,
                           uint64_t serial, MDB_val *found)
{
    struct serial_key room;
    MDB_cursor *cursor = file->list_cursor;
    *found = value_of(serial_key_of(&room, is_backwards ? serial : serial + 1));
    bool has_later = move(file, cursor, &list, found, MDB_GET_BOTH_RANGE);
    if (!is_backwards && !has_later) return false;
    if (!is_backwards) return move(file, cursor, &list, found, MDB_GET_CURRENT);
    if (has_later) return move(file, cursor, &list, found, MDB_PREV_DUP);
    return move(file, cursor, &list, found, MDB_SET) &&
           move(file, cursor, &list, found, MDB_LAST_DUP);
}

static bool step(struct row_store *store, struct span list, bool is_backwards, uint64_t *serial,
                 struct event *row)
{
    struct index_file *file = (struct index_file *)store;
    struct digest room;
    MDB_val found;
    if (!find_neighbour(file, list_key_of(list, &room), is_backwards, *serial, &found))
        return false;
    struct span key = bytes_in(found);
    struct span content;
    *serial = serial_in(key);
    if (!get_checked(file, file->row_cursor, MDB_SET, &key, &content)) return fail_file(file);
    struct decoder decoder = decoder_of(content);
    return decoder_next(&decoder, row) || fail_file(file);
}

static uint32_t count(struct row_store *store, struct span list)
{
    struct index_file *file = (struct index_file *)store;
    struct digest room;
    MDB_val key = list_key_of(list, &room);
    MDB_val first;
    size_t total = 0;
    if (move(file, file->list_cursor, &key, &first, MDB_SET))
        must(file, mdb_cursor_count(file->list_cursor, &total));
    return (uint32_t)total;
}

static void set_row(struct row_store *store, uint64_t serial, const struct event *row)
{
    struct index_file *file = (struct index_file *)store;
    struct serial_key room;
    struct span key = serial_key_of(&room, serial);
    struct span content;
    encoder_reset(&file->scratch);
    if (row && encoder_put(&file->scratch, row))
        put_checked(file, file->row_cursor, key, buffer_span(&file->scratch.bytes), MDB_APPEND);
    else if (!row && get_checked(file, file->row_cursor, MDB_SET, &key, &content))
        must(file, mdb_cursor_del(file->row_cursor, 0));
    else
        fail_file(file);
}

static void set_listed(struct row_store *store, struct span list, uint64_t serial, bool is_listed)
{
    struct index_file *file = (struct index_file *)store;
    struct digest name_room;
    struct serial_key serial_room;
    MDB_val key = list_key_of(list, &name_room);
    MDB_val number = value_of(serial_key_of(&serial_room, serial));
    MDB_cursor *cursor = file->list_cursor;
    if (store->has_failed) return;
    if (is_listed)
        must(file, mdb_cursor_put(cursor, &key, &number, MDB_APPENDDUP));
    else if (must(file, mdb_cursor_get(cursor, &key, &number, MDB_GET_BOTH)))
        must(file, mdb_cursor_del(cursor, 0));
}

/* Whatever writes to the file changes its time, and a copy of the store has other times too. */
static struct span seal_of(const struct index_file *file, char seal[SEAL_SIZE])
{
    struct file_status status = file_status(file->data_path.text);
    store_fixed(seal, status.size, 8);
    store_fixed(seal + 8, (uint64_t)status.modified_exactly, 8);
    return (struct span){seal, status.kind == FILE_REGULAR ? SEAL_SIZE : 0};
}

static bool is_sealed(const struct index_file *file)
{
    char room[SEAL_SIZE];
    struct buffer seal = {0};
    playlog_error error;
    bool is_same = file_read(file->seal_path.text, SEAL_SIZE, &seal, &error) == PLAYLOG_OK &&
                   seal.size > 0 && span_equal(buffer_span(&seal), seal_of(file, room));
    buffer_free(&seal);
    return is_same;
}

static bool open_cursor(struct index_file *file, const char *name, unsigned flags,
                        MDB_cursor **cursor)
{
    MDB_dbi table = 0;
    return must(file, mdb_dbi_open(file->transaction, name, flags | MDB_CREATE, &table)) &&
           must(file, mdb_cursor_open(file->transaction, table, cursor));
}

/* The map only takes addresses, and has room for the largest import. */
static bool connect_to(struct index_file *file, const struct log *log)
{
    uint64_t size =
        file_status(file->data_path.text).size + 8 * log_size(log) + (UINT64_C(2) << 30);
    return must(file, mdb_env_create(&file->environment)) &&
           must(file, mdb_env_set_maxdbs(file->environment, 3)) &&
           must(file, mdb_env_set_mapsize(file->environment,
                                          size < SIZE_MAX / 4 ? (size_t)size : SIZE_MAX / 4)) &&
           must(file, mdb_env_open(file->environment, file->data_path.text,
                                   MDB_NOSUBDIR | MDB_NOLOCK | MDB_NORDAHEAD, 0600)) &&
           must(file, mdb_txn_begin(file->environment, NULL, 0, &file->transaction)) &&
           open_cursor(file, "rows", 0, &file->row_cursor) &&
           open_cursor(file, "lists", MDB_DUPSORT | MDB_DUPFIXED, &file->list_cursor) &&
           open_cursor(file, "values", 0, &file->value_cursor);
}

static playlog_result lock_folder(struct index_file *file, struct log *log,
                                  enum index_opening opening, playlog_error *error)
{
    struct path folder;
    struct path lock;
    TRY(path_format(&folder, error, "%s/" INDEX_FOLDER, log_directory(log)));
    TRY(path_format(&lock, error, "%s.lock", folder.text));
    TRY(path_format(&file->data_path, error, "%s/rows.mdb", folder.text));
    TRY(path_format(&file->seal_path, error, "%s/seal", folder.text));
    if (opening == INDEX_NEW) TRY(directory_create(folder.text, error));
    if (file_status(folder.text).kind != FILE_DIRECTORY) return PLAYLOG_NOT_FOUND;
    return opening == INDEX_EXISTING_IF_FREE ? file_try_lock(lock.text, &file->lock, error)
                                             : file_lock(lock.text, &file->lock, error);
}

bool index_file_open(struct index_file *file, struct log *log, enum index_opening opening)
{
    playlog_error error;
    file->rows = (struct row_store){step, count, set_row, .set_listed = set_listed};
    file->is_locked = lock_folder(file, log, opening, &error) == PLAYLOG_OK;
    if (!file->is_locked) return false;
    if (opening == INDEX_NEW) {
        file_remove(file->seal_path.text);
        file_remove(file->data_path.text);
    } else if (!is_sealed(file)) {
        return fail_file(file);
    }
    return connect_to(file, log);
}

void index_file_commit(struct index_file *file)
{
    if (file->rows.has_failed) return;
    int code = mdb_txn_commit(file->transaction);
    file->transaction = NULL;
    char room[SEAL_SIZE];
    playlog_error error; /* Without its seal, the file is only built again. */
    if (must(file, code)) file_replace(file->seal_path.text, seal_of(file, room), UNSYNCED, &error);
}

void index_file_close(struct index_file *file)
{
    if (file->transaction) mdb_txn_abort(file->transaction);
    if (file->environment) mdb_env_close(file->environment);
    buffer_free(&file->scratch.bytes);
    if (!file->is_locked) return;
    if (file->rows.has_failed) file_remove(file->data_path.text);
    file_unlock(&file->lock);
}
