#include "io/lmdb/tree_check.h"

#include <stdlib.h>

struct tree_check {
    const struct data_file *file;
    const struct lmdb_meta *meta;
    const struct tree_check_options *options;
    playlog_error *error;
    bool *is_claimed; /* It is indexed by page. */

    /* The rest describes the tree that is being walked. */
    bool is_free_list;
    size_t entries;
    struct lmdb_page path[LMDB_DEPTH_MAX]; /* It is indexed by height above the leaves. */
    struct buffer value;
};

/* A page's keys are at least `low` and less than `high`. An empty span is no limit. */
struct key_limits {
    struct span low;
    struct span high;
};

/* The free list's keys are transaction ids. */
static size_t transaction_of(const struct tree_check *check, struct span key)
{
    struct reader reader = reader_of(key);
    return get_word(&reader, check->file);
}

static playlog_result claim(struct tree_check *check, page_number first, size_t length)
{
    page_number last = check->meta->last_page;
    if (first > last || length > last - first + 1)
        return fail_page(check->error, first, "is out of bounds");
    for (page_number page = first; page < first + length; page++) {
        if (check->is_claimed[page]) return fail_page(check->error, page, "is used twice");
        check->is_claimed[page] = true;
    }
    return PLAYLOG_OK;
}

static playlog_result use(struct tree_check *check, struct lmdb_run run)
{
    const struct tree_check_options *options = check->options;
    TRY(claim(check, run.first, run.length));
    if (page_offset(check->file, run.first + run.length) > check->file->size)
        return fail_page(check->error, run.first + run.length - 1, "is missing");
    return options->visit ? options->visit(options->context, run) : PLAYLOG_OK;
}

static bool is_permanent(const struct tree_check *check, struct span key)
{
    return !check->is_free_list && span_compare(key, check->options->first_permanent) >= 0 &&
           span_compare(key, check->options->last_permanent) <= 0;
}

static playlog_result check_overflow(struct tree_check *check, const struct lmdb_node *node)
{
    const struct data_file *file = check->file;
    uint64_t size = page_header_size(file) + (uint64_t)node->value.size;
    struct lmdb_run run = {.first = node->page,
                           .length = (size_t)((size + file->page_size - 1) / file->page_size),
                           .gap_start = (size_t)size};

    if (run.first <= check->meta->last_page && !is_permanent(check, node->key)) {
        char bytes[2 * sizeof(uint64_t)];
        TRY(data_file_read(file, page_offset(file, run.first), bytes, sizeof bytes, check->error));
        struct reader reader = reader_of((struct span){bytes, sizeof bytes});
        struct lmdb_page_header header = get_page_header(&reader, file);
        /* A value that was overwritten by a shorter one keeps its pages. */
        if (header.number != run.first || header.kind != LMDB_OVERFLOW ||
            header.run_length < run.length)
            return fail_page(check->error, run.first, "has a bad header");
        run.length = header.run_length;
    }
    run.gap_end = run.length * file->page_size;
    return use(check, run);
}

/* Claims a free list's value, which is a count and then so many page numbers in falling order. */
static playlog_result check_freed(struct tree_check *check, const struct lmdb_page *leaf,
                                  const struct lmdb_node *node)
{
    TRY(lmdb_value_read(check->file, node, &check->value, check->error));
    struct reader words = reader_of(buffer_span(&check->value));
    size_t count = get_word(&words, check->file);
    if (words.failed || count > words.left / check->file->word_size)
        return fail_page(check->error, leaf->header.number, "has a bad list of free pages");

    page_number previous = LMDB_NO_PAGE;
    for (size_t i = 0; i < count; i++) {
        page_number page = get_word(&words, check->file);
        if (page >= previous)
            return fail_page(check->error, leaf->header.number, "lists free pages out of order");
        TRY(claim(check, page, 1));
        if (check->options->visit_free)
            check->options->visit_free(check->options->context, page,
                                       transaction_of(check, node->key));
        previous = page;
    }
    return PLAYLOG_OK;
}

static playlog_result check_leaf(struct tree_check *check, const struct lmdb_page *leaf)
{
    for (uint32_t i = 0; i < leaf->node_count; i++) {
        struct lmdb_node node = lmdb_page_node(leaf, i);
        if (node.overflows) TRY(check_overflow(check, &node));
        if (check->is_free_list)
            TRY(check_freed(check, leaf, &node));
        else if (check->options->visit_record)
            TRY(check->options->visit_record(check->options->context, &node));
    }
    check->entries += leaf->node_count;
    return PLAYLOG_OK;
}

static bool is_key(const struct tree_check *check, struct span key)
{
    if (!check->is_free_list) return key.size > 0;
    return key.size == check->file->word_size && transaction_of(check, key) > 0 &&
           transaction_of(check, key) <= check->meta->transaction;
}

static bool precedes(const struct tree_check *check, struct span a, struct span b)
{
    return check->is_free_list ? transaction_of(check, a) < transaction_of(check, b)
                               : span_compare(a, b) < 0;
}

static bool keys_are_in_order(const struct tree_check *check, const struct lmdb_page *page,
                              struct key_limits limits)
{
    struct span previous = {0};
    /* A branch's first child takes all that is below the second's key. */
    for (uint32_t i = page->header.kind == LMDB_BRANCH ? 1 : 0; i < page->node_count; i++) {
        struct span key = lmdb_page_node(page, i).key;
        if (!is_key(check, key)) return false;
        if (previous.size > 0 && !precedes(check, previous, key)) return false;
        if (limits.low.size > 0 && precedes(check, key, limits.low)) return false;
        if (limits.high.size > 0 && !precedes(check, key, limits.high)) return false;
        previous = key;
    }
    return true;
}

static playlog_result check_page(struct tree_check *check, page_number number, uint32_t height,
                                 struct key_limits limits)
{
    const bool *is_skipped = check->options->is_skipped;
    if (is_skipped && number <= check->meta->last_page && is_skipped[number]) return PLAYLOG_OK;
    struct lmdb_page *page = &check->path[height];
    enum lmdb_page_kind kind = height > 0 ? LMDB_BRANCH : LMDB_LEAF;
    TRY(lmdb_page_load(check->file, number, kind, page, check->error));
    TRY(use(check, (struct lmdb_run){number, 1, page->header.gap_start, page->header.gap_end}));
    if (!keys_are_in_order(check, page, limits))
        return fail_page(check->error, number, "has keys out of order");
    if (kind == LMDB_LEAF) return check_leaf(check, page);

    /* LMDB asserts this. */
    if (page->node_count < 2 && !check->is_free_list)
        return fail_page(check->error, number, "is a branch with one child");
    for (uint32_t i = 0; i < page->node_count; i++) {
        struct lmdb_node node = lmdb_page_node(page, i);
        struct key_limits child = limits;
        if (i > 0) child.low = node.key;
        if (i + 1 < page->node_count) child.high = lmdb_page_node(page, i + 1).key;
        TRY(check_page(check, node.page, height - 1, child));
    }
    return PLAYLOG_OK;
}

static playlog_result check_tree(struct tree_check *check, const struct lmdb_tree *tree)
{
    page_number meta_page = check->meta->header.number;
    bool is_empty = tree->root == LMDB_NO_PAGE;
    if (is_empty != (tree->depth == 0) || tree->depth > LMDB_DEPTH_MAX)
        return fail_page(check->error, meta_page, "gives a tree a bad depth");

    check->is_free_list = tree == &check->meta->free_list;
    check->entries = 0;
    if (!is_empty) TRY(check_page(check, tree->root, tree->depth - 1U, (struct key_limits){0}));
    if (check->entries == tree->entries || check->options->is_skipped) return PLAYLOG_OK;
    return fail_page(check->error, meta_page, "miscounts the entries of a tree");
}

static playlog_result check_all(struct tree_check *check)
{
    TRY(claim(check, 0, LMDB_META_PAGES));
    if (check->options->skips_records) return check_tree(check, &check->meta->free_list);
    TRY(check_tree(check, &check->meta->records));
    TRY(check_tree(check, &check->meta->free_list));
    if (check->options->is_skipped) return PLAYLOG_OK;
    for (page_number page = 0; page <= check->meta->last_page; page++) {
        if (!check->is_claimed[page])
            return fail_page(check->error, page, "is neither used nor free");
    }
    return PLAYLOG_OK;
}

playlog_result lmdb_check_trees(const struct data_file *file, const struct lmdb_meta *meta,
                                const struct tree_check_options *options, playlog_error *error)
{
    struct tree_check check = {file, meta, options, error,
                               .is_claimed = calloc(meta->last_page + 1, sizeof(bool))};
    playlog_result result = check.is_claimed ? check_all(&check) : fail_no_memory(error);
    free(check.is_claimed);
    for (size_t i = 0; i < COUNT_OF(check.path); i++)
        buffer_free(&check.path[i].bytes);
    buffer_free(&check.value);
    return result;
}
