#include "io/steam/tree.h"

#include "io/files/characters.h"
#include "io/json/number.h"

#include <math.h>
#include <stdlib.h>

enum keyvalues_type {
    KEYVALUES_MAP = 0,
    KEYVALUES_TEXT = 1,
    KEYVALUES_INT32 = 2,
    KEYVALUES_FLOAT = 3,
    KEYVALUES_UINT64 = 7,
    KEYVALUES_END = 8,
};

enum {
    DEPTH_MAX = 32,
    NODES_MAX = 1 << 20
};

struct steam_parser {
    struct steam_tree *tree;
    const char *path;
    struct span file;
    struct reader reader;
    playlog_error *error;
};

static playlog_result add_node(struct steam_parser *parser, struct steam_node node)
{
    if (parser->tree->nodes.count == NODES_MAX)
        return fail(parser->error, PLAYLOG_LIMIT_EXCEEDED, "%s has more than %d values",
                    parser->path, NODES_MAX);
    if (!array_reserve(&parser->tree->nodes, 1)) return fail_no_memory(parser->error);
    node.size = 1;
    array_push(&parser->tree->nodes, node);
    return PLAYLOG_OK;
}

static void end_map(struct steam_tree *tree, uint32_t map)
{
    tree->nodes.items[map].size = tree->nodes.count - map;
}

static struct span get_terminated(struct reader *reader)
{
    const uint8_t *end = reader->left > 0 ? memchr(reader->at, 0, reader->left) : NULL;
    struct span text = get_bytes(reader, end ? (size_t)(end - reader->at) : reader->left);
    get_bytes(reader, 1);
    return text;
}

/* Writes the number that a person typed: 0.1, and not the float's 0.100000001. */
static void put_float_token(struct buffer *out, uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    if (!isfinite(value)) {
        put_text(out, "nan");
        return;
    }
    double shortest = value;
    for (int decimals = 9; decimals >= 0; decimals--) {
        double unit = pow(10, decimals);
        double rounded = round(value * unit) / unit;
        if ((float)rounded == value) shortest = rounded;
    }
    put_double_token(out, shortest);
}

static playlog_result read_number(struct steam_parser *parser, uint8_t type,
                                  struct steam_node *node)
{
    struct buffer token = {0};
    uint64_t bits = get_fixed(&parser->reader, type == KEYVALUES_UINT64 ? 8 : 4);
    if (type == KEYVALUES_INT32) put_int_token(&token, (int32_t)bits);
    if (type == KEYVALUES_FLOAT) put_float_token(&token, (uint32_t)bits);
    if (type == KEYVALUES_UINT64) put_uint_token(&token, bits);
    bool is_read = !token.failed && token.size > 0 && token.size < sizeof node->number;
    if (is_read) memcpy(node->number, token.data, token.size);
    buffer_free(&token);
    return is_read ? PLAYLOG_OK : fail_no_memory(parser->error);
}

static playlog_result refuse_at(const struct steam_parser *parser, size_t offset, const char *cause)
{
    return fail(parser->error, PLAYLOG_MALFORMED_MESSAGE, "%s, byte %zu: %s", parser->path, offset,
                cause);
}

/* Reads the entries of the map that was added last. The root's end may be missing. */
static playlog_result read_keyvalues(struct steam_parser *parser, uint32_t depth)
{
    struct reader *reader = &parser->reader;
    uint32_t map = parser->tree->nodes.count - 1;
    while (depth > 0 || reader->left > 0) {
        size_t offset = parser->file.size - reader->left;
        uint8_t type = (uint8_t)get_fixed(reader, 1);
        if (type == KEYVALUES_END) break;
        struct steam_node node = {get_terminated(reader), .is_map = type == KEYVALUES_MAP};
        if (type == KEYVALUES_TEXT)
            node.text = get_terminated(reader);
        else if (type == KEYVALUES_INT32 || type == KEYVALUES_FLOAT || type == KEYVALUES_UINT64)
            TRY(read_number(parser, type, &node));
        else if (!node.is_map)
            return refuse_at(parser, offset, "no schema has a value of this type; it is damaged");
        if (reader->failed) return refuse_at(parser, offset, "the file is cut short");
        if (depth == DEPTH_MAX) return refuse_at(parser, offset, "the maps nest too deeply");
        TRY(add_node(parser, node));
        if (node.is_map) TRY(read_keyvalues(parser, depth + 1));
    }
    end_map(parser->tree, map);
    return PLAYLOG_OK;
}

static playlog_result read_binary(struct steam_parser *parser)
{
    TRY(add_node(parser, (struct steam_node){.is_map = true}));
    TRY(read_keyvalues(parser, 0));
    while (parser->reader.left > 0) {
        size_t offset = parser->file.size - parser->reader.left;
        if (get_fixed(&parser->reader, 1) != KEYVALUES_END)
            return refuse_at(parser, offset, "something follows the end of the schema");
    }
    return PLAYLOG_OK;
}

/* A member that is null counts as absent. */
static playlog_result add_json(struct steam_parser *parser, const struct json *value)
{
    if (json_is(value, JSON_NULL) && json_name(value).size > 0) return PLAYLOG_OK;
    uint32_t index = parser->tree->nodes.count;
    bool is_map = json_is(value, JSON_OBJECT) || json_is(value, JSON_ARRAY);
    TRY(add_node(parser,
                 (struct steam_node){json_name(value), json_text(value), .is_map = is_map}));
    for (const struct json *item = json_first(value); item; item = json_next(item))
        TRY(add_json(parser, item));
    end_map(parser->tree, index);
    return PLAYLOG_OK;
}

playlog_result steam_tree_parse(struct span file, const char *path, struct steam_tree *tree,
                                playlog_error *error)
{
    *tree = (struct steam_tree){0};
    struct steam_parser parser = {tree, path, file, reader_of(file), error};
    if (file.size > 0 && file.data[0] == KEYVALUES_MAP) return read_binary(&parser);
    if (file.size > 0 && file.data[0] == '"')
        return fail(error, PLAYLOG_MALFORMED_MESSAGE,
                    "%s looks like KeyValues as text; give the binary schema or a JSON list", path);
    TRY(json_parse(file, path, (struct json_options){0}, &tree->document, error));
    return add_json(&parser, tree->document.root);
}

void steam_tree_free(struct steam_tree *tree)
{
    free(tree->nodes.items);
    json_document_free(&tree->document);
}

const struct steam_node *steam_next(const struct steam_node *map, const struct steam_node *child)
{
    if (!map) return NULL;
    const struct steam_node *next = child ? child + child->size : map + 1;
    return next < map + map->size ? next : NULL;
}

const struct steam_node *steam_child(const struct steam_node *map, const char *name)
{
    FOR_EACH_CHILD (child, map) {
        if (span_equal_ignoring_case(child->name, span_of(name))) return child;
    }
    return NULL;
}

struct span steam_text(const struct steam_node *node)
{
    if (!node || node->is_map) return span_of("");
    return node->text.size > 0 ? node->text : span_of(node->number);
}

bool steam_is_any_of(struct span text, const char *words)
{
    struct splitter each = splitter_of(span_of(words), " ");
    for (struct span word; split_next(&each, &word);) {
        if (span_equal_ignoring_case(text, word)) return true;
    }
    return false;
}
