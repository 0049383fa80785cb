/* LMDB trusts its file, so these checks come before it follows any pointer. */
#include "io/lmdb/map.h"
#include "io/lmdb/page.h"
#include "io/lmdb/tree_check.h"
#include "io/log/disk/environment.h"

playlog_result add_store_to_error(const struct log *log, playlog_result result,
                                  playlog_error *error)
{
    if (result == PLAYLOG_DAMAGED) return fail_damaged(log, error, "%s", error->message);
    return result == PLAYLOG_NEWER_FORMAT ? fail_newer_format(log_directory(log), error) : result;
}

static playlog_result decode_head(struct span value, struct log_head *head, playlog_error *error)
{
    struct frame frame;
    playlog_result result = frame_open(value, &frame);
    if (result == PLAYLOG_NEWER_FORMAT) return fail(error, result, "its format is a later one");
    if (result == PLAYLOG_OK && head_decode(&frame, head)) return PLAYLOG_OK;
    return fail(error, PLAYLOG_DAMAGED, "its head record fails its checksum");
}

static playlog_result read_head_of(const struct data_file *file, const struct lmdb_meta *meta,
                                   struct log_head *head, playlog_error *error)
{
    struct record_key key = record_key_of(RECORD_HEAD, 0);
    struct buffer value = {0};
    playlog_result result = lmdb_record_read(file, meta, record_key_span(&key), &value, error);
    if (result == PLAYLOG_OK) result = decode_head(buffer_span(&value), head, error);
    buffer_free(&value);
    return result;
}

static playlog_result fail_transaction(const struct lmdb_meta *meta, playlog_error *error)
{
    return fail_page(error, meta->header.number, "names the wrong transaction");
}

playlog_result find_newest_head(struct data_file *file, struct log_head *head, playlog_error *error)
{
    const struct lmdb_meta *newer = &file->newer;
    const struct lmdb_meta *older = &file->older;
    TRY(data_file_read_metas(file, error));
    TRY(read_head_of(file, newer, head, error));
    if (head->transaction != newer->transaction || newer->transaction % 2 != newer->header.number)
        return fail_transaction(newer, error);
    if (older->transaction + 1 != newer->transaction) return fail_transaction(older, error);

    /*
     * One flipped bit can make the newer meta page pass for the older, but its head shows that. An
     * older head that cannot be read is harmless, as nothing needs its pages any more.
     */
    struct log_head older_head;
    playlog_result result = read_head_of(file, older, &older_head, error);
    if (result == PLAYLOG_OK && older_head.transaction != older->transaction)
        return fail_transaction(older, error);
    return result == PLAYLOG_DAMAGED ? PLAYLOG_OK : result;
}

bool file_has_history(const struct data_file *file, const struct log_head *head,
                      const struct log_head *earlier)
{
    if (earlier->position == 0) return true;
    if (earlier->position > head->position) return false;
    if (earlier->position == head->position) return digest_equal(&earlier->hash, &head->hash);

    struct record_key key = record_key_of(RECORD_COMMITS, earlier->position);
    struct buffer value = {0};
    struct frame frame;
    struct digest last;
    playlog_error error;
    bool has_it =
        lmdb_record_read(file, &file->newer, record_key_span(&key), &value, &error) == PLAYLOG_OK &&
        frame_open(buffer_span(&value), &frame) == PLAYLOG_OK &&
        find_commit_hash(&frame, earlier->position, &last) == PLAYLOG_OK &&
        digest_equal(&last, &earlier->hash);
    buffer_free(&value);
    return has_it;
}

bool file_lacks_commit(struct data_file *file, uint64_t transaction)
{
    struct log_head head;
    playlog_error error;
    playlog_result result = data_file_read_metas(file, &error);
    if (result == PLAYLOG_OK && !is_native(file)) return true;
    if (result == PLAYLOG_OK) result = read_head_of(file, &file->newer, &head, &error);
    return result == PLAYLOG_OK ? head.transaction < transaction : result == PLAYLOG_DAMAGED;
}

playlog_result check_trees(struct data_file *file, uint64_t visible_transaction,
                           playlog_error *error)
{
    struct log_head head;
    TRY(find_newest_head(file, &head, error));
    struct record_key first_segment = record_key_of(RECORD_COMMITS, 1);
    struct record_key last_segment = record_key_of(RECORD_COMMITS, head.packed_through);
    struct tree_check_options options = {.first_permanent = record_key_span(&first_segment),
                                         .last_permanent = record_key_span(&last_segment)};

    /* Readers stay with the older meta page if a writer died at the very end of its commit. */
    if (visible_transaction == file->older.transaction)
        TRY(lmdb_check_trees(file, &file->older, &options, error));
    return lmdb_check_trees(file, &file->newer, &options, error);
}

/* Checks the pages that a commit will change: the free list, and the end of each kind of record. */
static playlog_result check_ends(struct data_file *file, playlog_error *error)
{
    static const enum record_kind kinds[] = {RECORD_NAMES, RECORD_NOTE};
    struct log_head head;
    struct buffer value = {0};
    playlog_result result = find_newest_head(file, &head, error);
    for (size_t i = 0; i < COUNT_OF(kinds) && result == PLAYLOG_OK; i++) {
        struct record_key end = record_key_of(kinds[i], UINT64_MAX);
        result = lmdb_record_read(file, &file->newer, record_key_span(&end), &value, error);
    }
    buffer_free(&value);
    TRY(result);
    struct tree_check_options options = {.skips_records = true};
    return lmdb_check_trees(file, &file->newer, &options, error);
}

/*
 * Where opening pads the file with zeros, that would change a damaged file and hide that it was cut
 * short, so it is checked first. A writer would pad it too, so if the size holds, none has run.
 */
static playlog_result check_before_lengthening(struct data_file *file, playlog_error *error)
{
    uint64_t size = file->size;
    if (!map_would_lengthen(size)) return PLAYLOG_OK;
    playlog_result result = check_trees(file, file->newer.transaction, error);
    return file_status(file->path).size == size ? result : PLAYLOG_OK;
}

playlog_result check_before_opening(const struct log *log, struct data_file *file,
                                    playlog_error *error)
{
    TRY(add_store_to_error(log, data_file_read_metas(file, error), error));

    /* With no transaction open, what looks like damage may be a page that is being reused. */
    struct log_head head;
    playlog_result result = read_head_of(file, &file->newer, &head, error);
    if (result != PLAYLOG_DAMAGED) TRY(add_store_to_error(log, result, error));
    return add_store_to_error(log, check_before_lengthening(file, error), error);
}

/* Beginning a transaction follows no pointer, and keeps writers from reusing the checked pages. */
static playlog_result check_in_transaction(struct log *log, struct data_file *file, bool locks,
                                           playlog_error *error)
{
    struct transaction transaction = {.log = log, .error = error};
    TRY(log->backend->begin(&transaction, locks));
    uint64_t visible = locks ? transaction.id - 1 : transaction.id;
    playlog_result result = environment_of(log)->checks_only_ends
                                ? check_ends(file, error)
                                : check_trees(file, visible, error);
    log->backend->end(&transaction);
    return add_store_to_error(log, result, error);
}

playlog_result check_pages(struct environment *environment, struct data_file *file,
                           playlog_error *error)
{
    playlog_result result = check_in_transaction(&environment->log, file, false, error);
    if (result != PLAYLOG_DAMAGED || environment->write_refusal != 0) return result;

    /* A commit may have been changing the meta pages, so check again under the write lock. */
    return check_in_transaction(&environment->log, file, true, error);
}

playlog_result log_finish_checking(struct log *log, playlog_error *error)
{
    struct environment *environment = environment_of(log);
    struct data_file file;
    if (!environment->checks_only_ends) return PLAYLOG_OK;
    environment->checks_only_ends = false;
    TRY(data_file_open(&file, environment->data_path.text, OPEN_TO_READ, error));
    playlog_result result = check_pages(environment, &file, error);
    data_file_close(&file);
    return result;
}
