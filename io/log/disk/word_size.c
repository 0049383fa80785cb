#include "io/log/disk/word_size.h"

#include "io/lmdb/map.h"
#include "io/lmdb/page.h"
#include "io/lmdb/tree_check.h"
#include "io/system/entry.h"

enum {
    TRANSACTION_BYTES = 1 << 20, /* A transaction starts over if the map has to grow. */
    /* The other program may be a tool that is about to end, so it is given five seconds. */
    PAUSE_NS = 20 * 1000 * 1000,
    PAUSES_MAX = 250,
};

struct conversion {
    struct data_file source;
    struct log_head head;
    struct log *copy;
    struct buffer batch; /* It holds keys and values by turns. */
    struct buffer value;
    playlog_error *error;
};

/* A reader's copy takes damaged records too, so that `verify` can list them all. */
static playlog_result put_batch(struct transaction *transaction, void *context)
{
    const struct conversion *conversion = context;
    for (struct reader batch = reader_of(buffer_span(&conversion->batch)); batch.left > 0;) {
        struct span key = get_span(&batch);
        struct span value = get_span(&batch);
        struct record record;
        struct frame frame;
        if (!record_of((MDB_val){key.size, (void *)key.data},
                       (MDB_val){value.size, (void *)value.data}, &record))
            return fail_damaged(conversion->copy, transaction->error, "%s",
                                "a key is not playlog's");
        if (record.kind == RECORD_HEAD) continue;
        if (!conversion->copy->is_copy) TRY(record_open(transaction, &record, &frame));
        TRY(lmdb_backend.put(transaction, record, true));
    }
    return PLAYLOG_OK;
}

static playlog_result write_batch(struct conversion *conversion)
{
    if (conversion->batch.failed) return fail_no_memory(conversion->error);
    TRY(log_writing(conversion->copy, put_batch, conversion, conversion->error));
    buffer_rewind(&conversion->batch, 0);
    return PLAYLOG_OK;
}

static playlog_result add_to_batch(void *context, const struct lmdb_node *node)
{
    struct conversion *conversion = context;
    TRY(lmdb_value_read(&conversion->source, node, &conversion->value, conversion->error));
    put_span(&conversion->batch, node->key);
    put_span(&conversion->batch, buffer_span(&conversion->value));
    return conversion->batch.size < TRANSACTION_BYTES ? PLAYLOG_OK : write_batch(conversion);
}

static playlog_result put_head(struct transaction *transaction, void *head)
{
    transaction->head = *(const struct log_head *)head;
    return PLAYLOG_OK;
}

static playlog_result copy_records(struct conversion *conversion)
{
    struct data_file *source = &conversion->source;
    struct log *copy = conversion->copy;
    playlog_error *error = conversion->error;
    playlog_result result = find_newest_head(source, &conversion->head, error);
    if (result == PLAYLOG_OK && page_offset(source, source->newer.last_page) > SIZE_MAX / 2)
        return fail_lmdb(copy, ENOMEM, "open", error);
    if (result == PLAYLOG_OK) result = check_trees(source, source->newer.transaction, error);
    TRY(add_store_to_error(copy, result, error));

    int code = environment_connect(environment_of(copy), MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC);
    if (code != MDB_SUCCESS) return fail_lmdb(copy, code, "convert", error);
    TRY(log_format(copy, error));
    struct tree_check_options options = {.visit_record = add_to_batch, .context = conversion};
    TRY(lmdb_check_trees(source, &source->newer, &options, error));
    TRY(write_batch(conversion));
    return log_writing(copy, put_head, &conversion->head, error);
}

/* Fills a new environment from the data file at `path`, while that file's writers wait. */
static playlog_result copy_file(const char *path, struct environment *copy, playlog_error *error)
{
    struct conversion conversion = {.copy = &copy->log, .error = error};
    struct byte_lock writers = {.number = WRITERS_LOCK};
    TRY(data_file_open(&conversion.source, path, OPEN_TO_READ, error));
    byte_lock_acquire(&writers, path);
    playlog_result result = copy_records(&conversion);
    byte_lock_close(&writers);
    data_file_close(&conversion.source);
    buffer_free(&conversion.batch);
    buffer_free(&conversion.value);
    return result;
}

/* The copy is made in the store if it can be, where an erasure finds one that a crash has left. */
static playlog_result open_copy(struct environment *environment, int write_refusal,
                                playlog_error *error)
{
    struct path original = environment->data_path;
    struct path folder = environment->log.directory;
    struct path name;
    int failure = entry_is_writable(folder.text) ? 0 : entry_scratch_place(&folder);
    if (failure) return fail_system(error, failure, "copy", original.text);
    TRY(path_format(&name, error, "%s/" DATA_FILE, folder.text));
    TRY(temporary_path(name.text, &environment->data_path, error));
    environment->log.is_copy = true;

    /* Unless the system insists, the copy has no name. */
    TRY(copy_file(original.text, environment, error));
    if (!SYSTEM_IS_WINDOWS) file_remove(environment->data_path.text);
    environment->write_refusal = write_refusal;
    return PLAYLOG_OK;
}

/* The new file takes the name once it is durable, so a crash leaves one of the two, and whole. */
static playlog_result convert(const struct environment *store, playlog_error *error)
{
    const char *name = store->data_path.text;
    struct path temporary;
    TRY(path_format(&temporary, error, "%s.converted.tmp", name));
    file_remove(temporary.text);
    struct environment *copy = environment_allocate(&store->log.directory, &temporary);
    if (!copy) return fail_no_memory(error);
    playlog_result result = copy_file(name, copy, error);
    environment_destroy(copy);

    if (result == PLAYLOG_OK) result = file_sync(temporary.text, error);
    int failure = result == PLAYLOG_OK ? entry_replace(temporary.text, name) : 0;
    if (failure) result = fail_system(error, failure, "convert", name);
    if (result == PLAYLOG_OK) return file_sync(log_directory(&store->log), error);
    file_remove(temporary.text);
    return result;
}

/* Sets `*obstacle` to what kept this process from having the store to itself, or to 0. */
static playlog_result convert_if_alone(const struct environment *environment, int *obstacle,
                                       playlog_error *error)
{
    const char *directory = log_directory(&environment->log);
    file_handle lock;
    *obstacle = entry_is_writable(directory) ? lmdb_lock_store(directory, true, &lock) : EACCES;
    if (*obstacle) return PLAYLOG_OK;
    bool is_due = has_other_word_size(environment->data_path.text);
    playlog_result result = is_due ? convert(environment, error) : PLAYLOG_OK;
    handle_close(lock);
    return result;
}

playlog_result word_size_settle(struct environment *environment, enum log_opening opening,
                                playlog_error *error)
{
    int obstacle = EAGAIN;
    for (int pauses = 0; pauses < PAUSES_MAX && (obstacle == EAGAIN || obstacle == 0); pauses++) {
        obstacle = EAGAIN;
        if (word_size_hold(environment)) {
            if (!has_other_word_size(environment->data_path.text)) return PLAYLOG_OK;
            word_size_release(environment);
            if (opening == LOG_READING) return open_copy(environment, EROFS, error);
            TRY(convert_if_alone(environment, &obstacle, error));
        }
        if (obstacle == EAGAIN) thread_pause(PAUSE_NS);
    }
    if (obstacle == EAGAIN || obstacle == 0) obstacle = USED_BY_OTHER_WORD_SIZE;
    if (opening == LOG_CREATE) return fail_lmdb(&environment->log, obstacle, "open", error);
    return open_copy(environment, obstacle, error);
}

bool word_size_hold(struct environment *environment)
{
    if (environment->has_store_lock) return true;
    int failure =
        lmdb_lock_store(log_directory(&environment->log), false, &environment->store_lock);
    environment->has_store_lock = failure == 0;
    return failure != EAGAIN;
}

void word_size_release(struct environment *environment)
{
    if (environment->has_store_lock) handle_close(environment->store_lock);
    environment->has_store_lock = false;
    if (environment->log.is_copy) file_remove(environment->data_path.text);
}
