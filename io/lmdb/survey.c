#include "io/lmdb/survey.h"

#include "io/lmdb/page.h"

#include <stdlib.h>

struct survey {
    const struct data_file *file;
    const struct lmdb_meta *meta;
    const struct survey_options *options;
    playlog_error *error;
    bool *is_claimed; /* by page */

    /* Of the tree that is being walked: */
    bool is_free_list;
    size_t entries;
    struct lmdb_page path[LMDB_DEPTH_MAX]; /* by height above the leaves */
    struct buffer value;
};

/* A page's keys are at least `low` and less than `high`. An empty span is no limit. */
struct key_limits {
    struct span low;
    struct span high;
};

static size_t load_word(const char *bytes)
{
    size_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static playlog_result claim(struct survey *survey, page_number first, size_t length)
{
    page_number last = survey->meta->last_page;
    if (first > last || length > last - first + 1)
        return fail_page(survey->error, first, "is out of bounds");
    for (page_number page = first; page < first + length; page++) {
        if (survey->is_claimed[page]) return fail_page(survey->error, page, "is used twice");
        survey->is_claimed[page] = true;
    }
    return PLAYLOG_OK;
}

static playlog_result use(struct survey *survey, struct lmdb_run run)
{
    const struct survey_options *options = survey->options;
    TRY(claim(survey, run.first, run.length));
    if (page_offset(survey->file, run.first + run.length) > survey->file->size)
        return fail_page(survey->error, run.first + run.length - 1, "is missing");
    return options->visit ? options->visit(options->context, run) : PLAYLOG_OK;
}

static bool is_permanent(const struct survey *survey, struct span key)
{
    return !survey->is_free_list && span_compare(key, survey->options->first_permanent) >= 0 &&
           span_compare(key, survey->options->last_permanent) <= 0;
}

static playlog_result survey_overflow(struct survey *survey, const struct lmdb_node *node)
{
    const struct data_file *file = survey->file;
    struct lmdb_page_header header;
    uint64_t size = sizeof header + (uint64_t)node->value.size;
    struct lmdb_run run = {.first = node->page,
                           .length = (size_t)((size + file->page_size - 1) / file->page_size),
                           .gap_start = (size_t)size};

    if (run.first <= survey->meta->last_page && !is_permanent(survey, node->key)) {
        TRY(data_file_read(file, page_offset(file, run.first), &header, sizeof header,
                           survey->error));
        /* A value that was overwritten by a shorter one keeps its pages. */
        if (header.number != run.first || header.kind != LMDB_OVERFLOW ||
            header.run_length < run.length)
            return fail_page(survey->error, run.first, "has a bad header");
        run.length = header.run_length;
    }
    run.gap_end = run.length * file->page_size;
    return use(survey, run);
}

/* The value is a count, then that many page numbers in falling order. */
static playlog_result survey_freed(struct survey *survey, const struct lmdb_page *leaf,
                                   const struct lmdb_node *node)
{
    TRY(lmdb_value_read(survey->file, node, &survey->value, survey->error));
    const char *words = survey->value.data;
    size_t word_count = survey->value.size / sizeof(page_number);
    if (word_count == 0 || load_word(words) >= word_count)
        return fail_page(survey->error, leaf->header.number, "has a bad list of free pages");

    page_number previous = LMDB_NO_PAGE;
    for (size_t i = 1; i <= load_word(words); i++) {
        page_number page = load_word(words + i * sizeof page);
        if (page >= previous)
            return fail_page(survey->error, leaf->header.number, "lists free pages out of order");
        TRY(claim(survey, page, 1));
        previous = page;
    }
    return PLAYLOG_OK;
}

static playlog_result survey_leaf(struct survey *survey, const struct lmdb_page *leaf)
{
    for (uint32_t i = 0; i < leaf->node_count; i++) {
        struct lmdb_node node = lmdb_page_node(leaf, i);
        if (node.overflows) TRY(survey_overflow(survey, &node));
        if (survey->is_free_list) TRY(survey_freed(survey, leaf, &node));
    }
    survey->entries += leaf->node_count;
    return PLAYLOG_OK;
}

/* The free list's keys are transaction ids. */
static bool is_key(const struct survey *survey, struct span key)
{
    if (!survey->is_free_list) return key.size > 0;
    return key.size == sizeof(size_t) && load_word(key.data) > 0 &&
           load_word(key.data) <= survey->meta->transaction;
}

static bool precedes(const struct survey *survey, struct span a, struct span b)
{
    return survey->is_free_list ? load_word(a.data) < load_word(b.data) : span_compare(a, b) < 0;
}

static bool keys_are_in_order(const struct survey *survey, const struct lmdb_page *page,
                              struct key_limits limits)
{
    struct span previous = {0};
    /* A branch's first child takes all that is below the second's key. */
    for (uint32_t i = page->header.kind == LMDB_BRANCH ? 1 : 0; i < page->node_count; i++) {
        struct span key = lmdb_page_node(page, i).key;
        if (!is_key(survey, key)) return false;
        if (previous.size > 0 && !precedes(survey, previous, key)) return false;
        if (limits.low.size > 0 && precedes(survey, key, limits.low)) return false;
        if (limits.high.size > 0 && !precedes(survey, key, limits.high)) return false;
        previous = key;
    }
    return true;
}

static playlog_result survey_page(struct survey *survey, page_number number, uint32_t height,
                                  struct key_limits limits)
{
    struct lmdb_page *page = &survey->path[height];
    enum lmdb_page_kind kind = height > 0 ? LMDB_BRANCH : LMDB_LEAF;
    TRY(lmdb_page_load(survey->file, number, kind, page, survey->error));
    TRY(use(survey, (struct lmdb_run){number, 1, page->header.gap_start, page->header.gap_end}));
    if (!keys_are_in_order(survey, page, limits))
        return fail_page(survey->error, number, "has keys out of order");
    if (kind == LMDB_LEAF) return survey_leaf(survey, page);

    /* LMDB asserts this. */
    if (page->node_count < 2 && !survey->is_free_list)
        return fail_page(survey->error, number, "is a branch with one child");
    for (uint32_t i = 0; i < page->node_count; i++) {
        struct lmdb_node node = lmdb_page_node(page, i);
        struct key_limits child = limits;
        if (i > 0) child.low = node.key;
        if (i + 1 < page->node_count) child.high = lmdb_page_node(page, i + 1).key;
        TRY(survey_page(survey, node.page, height - 1, child));
    }
    return PLAYLOG_OK;
}

static playlog_result survey_tree(struct survey *survey, const struct lmdb_tree *tree)
{
    page_number meta_page = survey->meta->header.number;
    bool is_empty = tree->root == LMDB_NO_PAGE;
    if (is_empty != (tree->depth == 0) || tree->depth > LMDB_DEPTH_MAX)
        return fail_page(survey->error, meta_page, "gives a tree a bad depth");

    survey->is_free_list = tree == &survey->meta->free_list;
    survey->entries = 0;
    if (!is_empty) TRY(survey_page(survey, tree->root, tree->depth - 1U, (struct key_limits){0}));
    if (survey->entries == tree->entries) return PLAYLOG_OK;
    return fail_page(survey->error, meta_page, "miscounts the entries of a tree");
}

static playlog_result survey_all(struct survey *survey)
{
    TRY(claim(survey, 0, LMDB_META_PAGES));
    TRY(survey_tree(survey, &survey->meta->records));
    TRY(survey_tree(survey, &survey->meta->free_list));
    for (page_number page = 0; page <= survey->meta->last_page; page++) {
        if (!survey->is_claimed[page])
            return fail_page(survey->error, page, "is neither used nor free");
    }
    return PLAYLOG_OK;
}

playlog_result lmdb_survey(const struct data_file *file, const struct lmdb_meta *meta,
                           const struct survey_options *options, playlog_error *error)
{
    struct survey survey = {file, meta, options, error,
                            .is_claimed = calloc(meta->last_page + 1, sizeof(bool))};
    playlog_result result = survey.is_claimed ? survey_all(&survey) : fail_no_memory(error);
    free(survey.is_claimed);
    for (size_t i = 0; i < COUNT_OF(survey.path); i++)
        buffer_free(&survey.path[i].bytes);
    buffer_free(&survey.value);
    return result;
}
