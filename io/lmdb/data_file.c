#include "io/lmdb/data_file.h"

#include <inttypes.h>
#include <lmdb.h>

enum {
    FIRST_VERSION = MDB_VERINT(0, 9, 19),
    FIRST_VERSION_OF_NEXT_LAYOUT = MDB_VERINT(0, 9, 90),
};

_Static_assert(MDB_VERSION_FULL >= FIRST_VERSION && MDB_VERSION_FULL < FIRST_VERSION_OF_NEXT_LAYOUT,
               "playlog needs LMDB 0.9, from 0.9.19 on");

playlog_result lmdb_check_version(playlog_error *error)
{
    int major = 0;
    int minor = 0;
    int patch = 0;
    mdb_version(&major, &minor, &patch);
    int version = MDB_VERINT(major, minor, patch);
    if (version >= FIRST_VERSION && version < FIRST_VERSION_OF_NEXT_LAYOUT) return PLAYLOG_OK;
    return fail(error, PLAYLOG_STORAGE,
                "this program has loaded LMDB %d.%d.%d, which playlog cannot use; install LMDB "
                "0.9, from 0.9.19 to 0.9.89. No store was touched",
                major, minor, patch);
}

static playlog_result measure(struct data_file *file, playlog_error *error)
{
    struct file_status status;
    int failure = handle_status(file->handle, &status);
    if (failure) return fail_system(error, failure, "read", file->path);
    if (status.kind != FILE_REGULAR)
        return fail(error, PLAYLOG_STORAGE, "cannot read %s: it is not a regular file", file->path);
    file->size = status.size;
    return PLAYLOG_OK;
}

playlog_result data_file_open(struct data_file *file, const char *path, enum open_mode mode,
                              playlog_error *error)
{
    *file = (struct data_file){.path = path};
    int failure = handle_open(path, mode, &file->handle);
    if (failure) return fail_system(error, failure, "open", path);
    playlog_result result = measure(file, error);
    if (result != PLAYLOG_OK) data_file_close(file);
    return result;
}

void data_file_close(struct data_file *file)
{
    handle_close(file->handle);
    file->handle = NO_FILE_HANDLE;
}

playlog_result data_file_read(const struct data_file *file, uint64_t offset, void *to, size_t size,
                              playlog_error *error)
{
    size_t got = 0;
    int failure = handle_read_at(file->handle, offset, to, size, &got);
    if (failure) return fail_system(error, failure, "read", file->path);
    if (got == size) return PLAYLOG_OK;
    return fail(error, PLAYLOG_DAMAGED, "its data file is cut short, at %" PRIu64 " bytes",
                file->size);
}

playlog_result data_file_write(const struct data_file *file, uint64_t offset, struct span bytes,
                               playlog_error *error)
{
    int failure = handle_write_at(file->handle, offset, bytes);
    return failure ? fail_system(error, failure, "write", file->path) : PLAYLOG_OK;
}

size_t get_word(struct reader *reader, const struct data_file *file)
{
    if (file->word_size == sizeof(uint32_t)) {
        uint32_t word = 0;
        get_copy(reader, &word, sizeof word);
        return word == UINT32_MAX ? SIZE_MAX : word;
    }
    uint64_t word = 0;
    get_copy(reader, &word, sizeof word);
    return word < SIZE_MAX ? (size_t)word : SIZE_MAX;
}

struct lmdb_page_header get_page_header(struct reader *reader, const struct data_file *file)
{
    struct lmdb_page_header header = {.number = get_word(reader, file)};
    get_copy(reader, &header.unused, sizeof header.unused);
    get_copy(reader, &header.kind, sizeof header.kind);
    get_copy(reader, &header.run_length, sizeof header.run_length);
    return header;
}

static struct lmdb_tree get_tree(struct reader *reader, const struct data_file *file)
{
    struct lmdb_tree tree = {0};
    get_copy(reader, &tree.page_size, sizeof tree.page_size);
    get_copy(reader, &tree.flags, sizeof tree.flags);
    get_copy(reader, &tree.depth, sizeof tree.depth);
    tree.branch_pages = get_word(reader, file);
    tree.leaf_pages = get_word(reader, file);
    tree.overflow_pages = get_word(reader, file);
    tree.entries = get_word(reader, file);
    tree.root = get_word(reader, file);
    return tree;
}

/* This is the start of a meta page, of either word size. */
struct meta_bytes {
    uint32_t words[38];
};

_Static_assert(sizeof(struct meta_bytes) >= sizeof(struct lmdb_meta), "it holds all of a meta");

static struct lmdb_meta decode_meta(const struct meta_bytes *bytes, const struct data_file *file)
{
    struct reader reader = reader_of((struct span){(const char *)bytes, sizeof *bytes});
    struct lmdb_meta meta = {.header = get_page_header(&reader, file)};
    get_copy(&reader, &meta.magic, sizeof meta.magic);
    get_copy(&reader, &meta.version, sizeof meta.version);
    meta.fixed_address = get_word(&reader, file);
    meta.map_size = get_word(&reader, file);
    meta.free_list = get_tree(&reader, file);
    meta.records = get_tree(&reader, file);
    meta.last_page = get_word(&reader, file);
    meta.transaction = get_word(&reader, file);
    return meta;
}

/* The magic number follows the page's header, which has one word. */
static size_t word_size_of(const struct meta_bytes *first)
{
    struct data_file other = {.word_size = sizeof(size_t) == 4 ? 8 : 4};
    struct lmdb_meta meta = decode_meta(first, &other);
    bool is_other = meta.magic == LMDB_MAGIC && meta.version == LMDB_DATA_VERSION;
    return is_other ? other.word_size : sizeof(size_t);
}

bool has_other_word_size(const char *path)
{
    file_handle handle;
    struct meta_bytes first = {0};
    size_t got = 0;
    if (handle_open(path, OPEN_TO_READ, &handle) != 0) return false;
    (void)handle_read_at(handle, 0, &first, sizeof first, &got);
    handle_close(handle);
    return word_size_of(&first) != sizeof(size_t);
}

static bool is_page_size(size_t size)
{
    return size >= LMDB_PAGE_SIZE_MIN && size <= LMDB_PAGE_SIZE_MAX && (size & (size - 1)) == 0;
}

/* Checks the fields of a meta page that no commit changes. */
static bool is_meta(const struct lmdb_meta *meta, page_number page)
{
    /* LMDB also notes here that the file was created under a name of its own. */
    unsigned free_list_flags = meta->free_list.flags & ~(unsigned)MDB_NOSUBDIR;
    return meta->header.number == page && meta->header.kind == LMDB_META &&
           meta->magic == LMDB_MAGIC && meta->version == LMDB_DATA_VERSION &&
           is_page_size(meta->free_list.page_size) && free_list_flags == MDB_INTEGERKEY &&
           meta->records.flags == 0;
}

/* LMDB maps as far as the last page. That can be past the end of the file, if it is free. */
static bool can_be_mapped(const struct data_file *file, const struct lmdb_meta *meta)
{
    enum {
        UNWRITTEN_PAGES_MAX = 1 << 14
    };
    return meta->last_page != LMDB_NO_PAGE &&
           meta->last_page < 2 * (file->size / file->page_size) + UNWRITTEN_PAGES_MAX;
}

/* Tells a sound file of another layout by where its magic number is, and in which byte order. */
static playlog_result fail_meta(const struct data_file *file, const struct meta_bytes *bytes,
                                page_number page, playlog_error *error)
{
    const uint32_t *words = bytes->words;
    bool has_magic = decode_meta(bytes, file).magic == LMDB_MAGIC;
    bool is_foreign = false;
    for (size_t i = 3; page == 0 && !has_magic && i <= 6; i++)
        is_foreign |= words[i] == LMDB_MAGIC || words[i] == LMDB_MAGIC_REVERSED;
    if (!is_foreign) return fail_page(error, page, "is not a meta page");
    return fail(error, PLAYLOG_STORAGE,
                "%s was written with another byte order or version of LMDB, and was left "
                "as it is; open it with the kind of program that wrote it",
                file->path);
}

playlog_result data_file_read_metas(struct data_file *file, playlog_error *error)
{
    struct lmdb_meta metas[LMDB_META_PAGES];
    for (page_number page = 0; page < LMDB_META_PAGES; page++) {
        struct lmdb_meta *meta = &metas[page];
        struct meta_bytes bytes;
        TRY(data_file_read(file, page_offset(file, page), &bytes, sizeof bytes, error));
        if (page == 0) file->word_size = word_size_of(&bytes);
        *meta = decode_meta(&bytes, file);
        if (page == 0) file->page_size = meta->free_list.page_size;
        if (!is_meta(meta, page) || meta->free_list.page_size != file->page_size)
            return fail_meta(file, &bytes, page, error);
    }

    /* The file is measured last, because a commit lengthens it before writing its meta page. */
    TRY(measure(file, error));
    if (file->size < page_offset(file, LMDB_META_PAGES)) return fail_page(error, 1, "is cut short");
    for (page_number page = 0; page < LMDB_META_PAGES; page++) {
        if (!can_be_mapped(file, &metas[page]))
            return fail_page(error, page, "counts far more pages than there are");
    }
    bool is_second_newer = metas[1].transaction > metas[0].transaction;
    file->newer = metas[is_second_newer];
    file->older = metas[!is_second_newer];
    return PLAYLOG_OK;
}
