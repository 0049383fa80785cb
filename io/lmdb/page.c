#include "io/lmdb/page.h"

static size_t node_offset(const struct lmdb_page *page, uint32_t index)
{
    uint16_t offset = 0;
    memcpy(&offset, page->bytes.data + page_header_size(page->file) + index * sizeof offset,
           sizeof offset);
    return offset;
}

/* Returns the offset after the node, or 0 if it is malformed. */
static size_t parse_node(const struct lmdb_page *page, size_t offset, struct lmdb_node *node)
{
    struct reader reader = reader_of(buffer_span(&page->bytes));
    struct lmdb_node_header header = {0};
    get_bytes(&reader, offset);
    get_copy(&reader, &header, sizeof header);
    *node = (struct lmdb_node){.key = get_bytes(&reader, header.key_size)};

    if (page->header.kind == LMDB_BRANCH) {
        uint64_t high = page->file->word_size > sizeof header.value_size ? header.flags : 0;
        uint64_t child = high << 32 | header.value_size;
        node->page = child < LMDB_NO_PAGE ? (page_number)child : LMDB_NO_PAGE;
    } else if (header.flags == LMDB_VALUE_OVERFLOWS) {
        node->overflows = true;
        node->value.size = header.value_size;
        node->page = get_word(&reader, page->file);
    } else if (header.flags == 0) {
        node->value = get_bytes(&reader, header.value_size);
    } else {
        return 0;
    }
    if (reader.failed || header.key_size > LMDB_KEY_SIZE_MAX) return 0;
    size_t end = page->bytes.size - reader.left;
    return end + end % 2;
}

struct lmdb_node lmdb_page_node(const struct lmdb_page *page, uint32_t index)
{
    struct lmdb_node node;
    parse_node(page, node_offset(page, index), &node);
    return node;
}

static bool has_sound_gap(const struct lmdb_page *page)
{
    const struct lmdb_page_header *header = &page->header;
    return header->gap_start > page_header_size(page->file) && header->gap_start % 2 == 0 &&
           header->gap_start <= header->gap_end && header->gap_end < page->bytes.size;
}

/* LMDB moves nodes by their sizes, so one that overlapped another would spoil the next write. */
static bool nodes_fill_page(const struct lmdb_page *page)
{
    uint8_t starts[LMDB_PAGE_SIZE_MAX / 8] = {0};
    for (uint32_t i = 0; i < page->node_count; i++) {
        size_t offset = node_offset(page, i);
        if (offset >= page->bytes.size) return false;
        starts[offset / 8] |= (uint8_t)(1U << offset % 8);
    }

    uint32_t found = 0;
    for (size_t offset = page->header.gap_end; offset < page->bytes.size; found++) {
        struct lmdb_node node;
        if (!(starts[offset / 8] & 1U << offset % 8)) return false;
        offset = parse_node(page, offset, &node);
        if (offset == 0) return false;
    }
    return found == page->node_count;
}

static playlog_result read_bytes(const struct data_file *file, page_number page, size_t skipped,
                                 size_t size, struct buffer *bytes, playlog_error *error)
{
    if (page >= file->size / file->page_size || size > file->size)
        return fail_page(error, page, "is missing");
    buffer_rewind(bytes, 0);
    if (!buffer_reserve(bytes, size)) return fail_no_memory(error);
    bytes->size = size;
    return data_file_read(file, page_offset(file, page) + skipped, bytes->data, size, error);
}

playlog_result lmdb_page_load(const struct data_file *file, page_number number,
                              enum lmdb_page_kind kind, struct lmdb_page *page,
                              playlog_error *error)
{
    TRY(read_bytes(file, number, 0, file->page_size, &page->bytes, error));
    struct reader reader = reader_of(buffer_span(&page->bytes));
    page->file = file;
    page->header = get_page_header(&reader, file);
    if (page->header.number != number || page->header.kind != kind || !has_sound_gap(page))
        return fail_page(error, number, "has a bad header");
    page->node_count = (uint32_t)(page->header.gap_start - page_header_size(file)) / 2;
    return nodes_fill_page(page) ? PLAYLOG_OK : fail_page(error, number, "has a bad entry");
}

playlog_result lmdb_value_read(const struct data_file *file, const struct lmdb_node *node,
                               struct buffer *value, playlog_error *error)
{
    if (node->overflows)
        return read_bytes(file, node->page, page_header_size(file), node->value.size, value, error);
    buffer_rewind(value, 0);
    put_bytes(value, node->value.data, node->value.size);
    return value->failed ? fail_no_memory(error) : PLAYLOG_OK;
}

/* Returns the last node whose key is not past `key`, or else the first, whose key is ignored. */
static uint32_t first_node_for(const struct lmdb_page *page, struct span key)
{
    uint32_t index = page->node_count - 1;
    while (index > 0 && span_compare(lmdb_page_node(page, index).key, key) > 0)
        index--;
    return index;
}

/* Finds the first record at or after `key` below a page. Errors also: PLAYLOG_NOT_FOUND. */
static playlog_result find_below(const struct data_file *file, page_number number, uint32_t height,
                                 struct span key, struct buffer *value, playlog_error *error)
{
    struct lmdb_page page = {0};
    bool is_leaf = height == 0;
    playlog_result result =
        lmdb_page_load(file, number, is_leaf ? LMDB_LEAF : LMDB_BRANCH, &page, error);
    if (result == PLAYLOG_OK) {
        uint32_t first = first_node_for(&page, key);
        result = PLAYLOG_NOT_FOUND;
        /* If the first child ends before the key, the record starts the second. */
        for (uint32_t i = first;
             result == PLAYLOG_NOT_FOUND && i < page.node_count && i < first + 2; i++) {
            struct lmdb_node node = lmdb_page_node(&page, i);
            if (!is_leaf)
                result = find_below(file, node.page, height - 1, i == first ? key : span_of(""),
                                    value, error);
            else if (span_compare(node.key, key) >= 0)
                result = lmdb_value_read(file, &node, value, error);
        }
    }
    buffer_free(&page.bytes);
    return result;
}

playlog_result lmdb_record_read(const struct data_file *file, const struct lmdb_meta *meta,
                                struct span key, struct buffer *value, playlog_error *error)
{
    const struct lmdb_tree *tree = &meta->records;
    if (tree->depth == 0 || tree->depth > LMDB_DEPTH_MAX)
        return fail_page(error, meta->header.number, "gives a tree a bad depth");
    playlog_result result = find_below(file, tree->root, tree->depth - 1U, key, value, error);
    return result == PLAYLOG_NOT_FOUND ? fail_page(error, tree->root, "lacks a record") : result;
}
