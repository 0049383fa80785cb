#include "io/json/reader.h"

#include "events/vocabulary.h"
#include "io/file.h"
#include "io/files/characters.h"
#include "io/json/number.h"
#include "io/json/scan.h"
#include "io/json/writer.h"
#include "io/system.h"

#include <assert.h>
#include <cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <sodium.h>
#include <stdlib.h>

/*
 * A `struct json` is a node of cJSON's tree. A number is a raw node whose string is its token in
 * the source, so no node needs cJSON's two numeric fields. They hold what the scan recorded, which
 * then takes no more memory: `valueint` is the size of the node's content, in bytes of text or in
 * items, and the bytes of `valuedouble` are this struct.
 *
 * Parses need no lock. They share only cJSON's global error position, which nothing here reads.
 */
struct json_origin {
    uint32_t line;
    uint32_t name_size;
};

static_assert(sizeof(struct json_origin) == sizeof(double), "it fills valuedouble");
static_assert(JSON_DEPTH_MAX < CJSON_NESTING_LIMIT, "cJSON takes all that the scan takes");

static cJSON *node_of(const struct json *value)
{
    return (cJSON *)value;
}

static struct json_origin origin_of(const struct json *value)
{
    struct json_origin origin;
    memcpy(&origin, &node_of(value)->valuedouble, sizeof origin);
    return origin;
}

enum json_kind json_kind(const struct json *value)
{
    int type = node_of(value)->type;
    if (type & cJSON_String) return JSON_STRING;
    if (type & cJSON_Object) return JSON_OBJECT;
    if (type & cJSON_Raw) return JSON_NUMBER;
    if (type & cJSON_Array) return JSON_ARRAY;
    return type & cJSON_NULL ? JSON_NULL : JSON_BOOL;
}

uint32_t json_source_line(const struct json *value)
{
    return origin_of(value).line;
}

struct span json_name(const struct json *value)
{
    return (struct span){node_of(value)->string, origin_of(value).name_size};
}

struct span json_text(const struct json *value)
{
    const cJSON *node = node_of(value);
    return (struct span){node->valuestring, node->child ? 0 : (size_t)node->valueint};
}

uint32_t json_count(const struct json *value)
{
    return json_first(value) ? (uint32_t)node_of(value)->valueint : 0;
}

const struct json *json_first(const struct json *value)
{
    return (const struct json *)node_of(value)->child;
}

const struct json *json_next(const struct json *value)
{
    return (const struct json *)node_of(value)->next;
}

bool json_is(const struct json *value, enum json_kind kind)
{
    return value && json_kind(value) == kind;
}

const struct json *json_member(const struct json *object, const char *name)
{
    if (!json_is(object, JSON_OBJECT)) return NULL;
    for (const struct json *member = json_first(object); member; member = json_next(member)) {
        if (json_name(member).data[0] == name[0] && is_word(json_name(member), name)) return member;
    }
    return NULL;
}

static int compare_members(const void *a, const void *b)
{
    return span_compare(json_name(*(const struct json *const *)a),
                        json_name(*(const struct json *const *)b));
}

bool json_sort_members(const struct json *object, json_members *members)
{
    members->count = 0;
    uint32_t count = json_is(object, JSON_OBJECT) ? json_count(object) : 0;
    if (count == 0) return true;
    if (!array_reserve(members, count)) return false;
    for (const struct json *member = json_first(object); member; member = json_next(member))
        array_push(members, member);
    qsort(members->items, members->count, sizeof(const struct json *), compare_members);
    return true;
}

/* A walk visits the nodes of a document in the order of the text, as their tokens are. */
struct json_walk {
    const char *token;    /* of the next node; a deferred object's tokens are not aligned */
    const char *text;     /* in which tokens have their offsets */
    const char *deferred; /* the next deferred object */
};

/* Copies the tokens into a node, those after it, and all below them. Returns the list's length. */
static int annotate(struct json_walk *walk, cJSON *node)
{
    int count = 0;
    for (; node; node = node->next, count++) {
        struct json_token token;
        memcpy(&token, walk->token, sizeof token);
        walk->token += sizeof token;
        struct json_origin origin = {token.line, token.name_size};
        memcpy(&node->valuedouble, &origin, sizeof origin);
        node->valueint = node->child ? annotate(walk, node->child) : (int)token.text_size;
        if (node->type == cJSON_String || token.text_size == 0) continue;

        node->valuestring = (char *)walk->text + token.text_offset;
        if (node->type == cJSON_Object) {
            node->valuestring = (char *)walk->deferred;
            walk->deferred += token.text_size;
        } else if (node->valuestring[0] == '"') {
            node->type = cJSON_String;
            node->valuestring++;
            node->valuestring[token.text_size] = '\0'; /* in place of the closing quote */
        } else if (node->type == cJSON_NULL) {
            node->type = cJSON_Raw;
        }
        node->type |= cJSON_IsReference; /* This keeps cJSON_Delete from freeing the string. */
    }
    return count;
}

/* Returns the first member from `member` on that has this name. There must be one. */
static const struct json *find_member(const struct json *member, struct span name)
{
    while (!span_equal(json_name(member), name))
        member = json_next(member);
    return member;
}

struct repeat_search {
    struct json_scan *scan;
    const struct json_token *token; /* of the next node */
    json_members sorted;
    const struct json *original; /* the first member with a key that `repeat` has too */
    const struct json *repeat;
};

/*
 * Refuses the first object that has a key twice. It compares decoded names, since "a" and "\u0061"
 * are the same. Having found a repeat, it walks on to that member's token, which has its column.
 */
static playlog_result refuse_repeats(struct repeat_search *search, const struct json *value)
{
    const struct json_token *token = search->token++;
    struct json_scan *scan = search->scan;
    if (value == search->repeat) {
        scan->at = scan->text.data + token->offset;
        scan->line = token->line;
        return json_scan_fail(
            scan, "the key %s is given twice, first on line %" PRIu32 "; keep one",
            json_quote(json_name(value)).text, json_source_line(search->original));
    }
    if (!json_sort_members(value, &search->sorted)) return fail_no_memory(scan->error);
    for (uint32_t i = 1; i < search->sorted.count && !search->repeat; i++) {
        struct span name = json_name(search->sorted.items[i]);
        if (!span_equal(name, json_name(search->sorted.items[i - 1]))) continue;
        search->original = find_member(json_first(value), name);
        search->repeat = find_member(json_next(search->original), name);
    }
    for (const struct json *item = json_first(value); item; item = json_next(item))
        TRY(refuse_repeats(search, item));
    return PLAYLOG_OK;
}

static playlog_result build_tree(struct json_scan *scan, struct json_document *document)
{
    /* A key that is repeated before a limit is met is the earlier fault, so the tree is needed. */
    playlog_result scanned = json_scan(scan);
    if (scanned != PLAYLOG_OK && scanned != PLAYLOG_LIMIT_EXCEEDED) return scanned;

    cJSON *root = cJSON_ParseWithLength(scan->masked.data, scan->masked.size);
    if (!root) return fail_no_memory(scan->error); /* The scan has left it no other reason. */
    document->root = (const struct json *)root;

    struct json_walk walk = {(const char *)scan->tokens.items, scan->text.data,
                             scan->deferred->data};
    annotate(&walk, root);
    assert(walk.token == (const char *)(scan->tokens.items + scan->tokens.count));
    if (!scan->may_repeat) return scanned;

    struct repeat_search search = {.scan = scan, .token = scan->tokens.items};
    playlog_result result = refuse_repeats(&search, document->root);
    free(search.sorted.items);
    return result == PLAYLOG_OK ? scanned : result;
}

/* Returns the source without its byte-order mark. */
static struct span text_of(const struct json_document *document)
{
    const struct buffer *source = &document->source;
    size_t skipped = memcmp(source->data, u8"\ufeff", 3) == 0 ? 3 : 0;
    return (struct span){source->data + skipped, source->size - skipped};
}

/* Parses `document->source`. */
static playlog_result parse_source(const char *source_name, struct json_options options,
                                   struct json_document *document, playlog_error *error)
{
    struct buffer *source = &document->source;
    if (source->failed || !buffer_reserve(source, JSON_PADDING)) return fail_no_memory(error);
    memset(source->data + source->size, 0, JSON_PADDING);

    struct json_scan scan = {
        .source_name = source_name,
        .options = options,
        .text = text_of(document),
        .error = error,
        .deferred = &document->deferred,
    };
    /* These never have to grow, as a text has at most one token for each byte. */
    struct json_token tokens[JSON_SHORT_MAX + 1];
    char masked[JSON_MASKED_MAX(JSON_SHORT_MAX)];
    if (scan.text.size <= JSON_SHORT_MAX) {
        scan.tokens.items = tokens;
        scan.tokens.capacity = COUNT_OF(tokens);
        scan.masked = buffer_over(masked, sizeof masked);
    }
    playlog_result result = build_tree(&scan, document);
    memory_wipe(scan.masked.data, scan.masked.size);
    if (scan.masked.data != masked) free(scan.masked.data);
    if (scan.tokens.items != tokens) free(scan.tokens.items);
    return result;
}

static struct json_options with_defaults(struct json_options options)
{
    if (options.size_max == 0 || options.size_max > JSON_SIZE_MAX) options.size_max = JSON_SIZE_MAX;
    if (options.depth_max == 0 || options.depth_max > JSON_DEPTH_MAX)
        options.depth_max = JSON_DEPTH_MAX;
    if (options.members_max == 0) options.members_max = UINT32_MAX;
    if (options.first_line == 0) options.first_line = 1;
    return options;
}

playlog_result json_parse(struct span text, const char *source_name, struct json_options options,
                          struct json_document *document, playlog_error *error)
{
    *document = (struct json_document){0};
    options = with_defaults(options);
    if (text.size > options.size_max)
        return fail(error, PLAYLOG_LIMIT_EXCEEDED, "%s has %zu bytes; the limit is %zu",
                    source_name, text.size, options.size_max);

    buffer_reserve(&document->source, text.size + JSON_PADDING);
    put_bytes(&document->source, text.data, text.size);
    playlog_result result = parse_source(source_name, options, document, error);
    if (result != PLAYLOG_OK) json_document_wipe(document);
    return result;
}

playlog_result json_read_file(const char *path, struct json_options options,
                              struct json_document *document, playlog_error *error)
{
    *document = (struct json_document){0};
    options = with_defaults(options);
    playlog_result result = file_read(path, options.size_max, &document->source, error);
    if (result == PLAYLOG_OK) result = parse_source(path, options, document, error);
    if (result != PLAYLOG_OK) json_document_wipe(document);
    return result;
}

const struct json *json_load(struct json_document *document, const struct json *item)
{
    if (node_of(item)->type != (cJSON_Object | cJSON_IsReference)) return item;
    cJSON_Delete(node_of(document->loaded));
    struct span deferred = json_text(item);
    struct json_walk walk = {.text = text_of(document).data};
    /* The tokens start where cJSON stops reading. */
    cJSON *object = cJSON_ParseWithLengthOpts(deferred.data, deferred.size, &walk.token, false);
    annotate(&walk, object);
    document->loaded = (const struct json *)object;
    return document->loaded;
}

void json_document_free(struct json_document *document)
{
    cJSON_Delete(node_of(document->root));
    cJSON_Delete(node_of(document->loaded));
    free(document->source.data);
    free(document->deferred.data);
    *document = (struct json_document){0};
}

/* Zeroes the names and texts of a value, of those after it, and of all below them. */
static void wipe_values(const struct json *value)
{
    for (; value; value = json_next(value)) {
        memory_wipe(node_of(value)->string, json_name(value).size);
        memory_wipe(node_of(value)->valuestring, json_text(value).size);
        wipe_values(json_first(value));
    }
}

void json_document_wipe(struct json_document *document)
{
    wipe_values(document->root);
    memory_wipe(document->source.data, document->source.size);
    json_document_free(document);
}

bool json_get_bool(const struct json *value, bool *out)
{
    if (!json_is(value, JSON_BOOL)) return false;
    *out = cJSON_IsTrue(node_of(value));
    return true;
}

bool json_get_string(const struct json *value, struct span *out)
{
    if (!json_is(value, JSON_STRING)) return false;
    *out = json_text(value);
    return true;
}

bool json_get_text(const struct json *value, size_t size_max, struct span *out)
{
    return json_is(value, JSON_STRING) && json_text(value).size <= size_max &&
           strlen(json_text(value).data) == json_text(value).size && json_get_string(value, out);
}

bool json_get_identifier(const struct json *value, struct span *out)
{
    return json_is(value, JSON_STRING) && is_identifier(json_text(value)) &&
           json_get_string(value, out);
}

bool json_get_hex(const struct json *value, size_t digits, struct span *out)
{
    return json_is(value, JSON_STRING) && json_text(value).size == digits &&
           is_lower_hex(json_text(value)) && json_get_string(value, out);
}

bool json_get_double(const struct json *value, double *out)
{
    if (!json_is(value, JSON_NUMBER)) return false;
    double real = number_to_double(json_text(value));
    if (!isfinite(real)) return false;
    *out = real;
    return true;
}

bool json_get_plain_int(const struct json *value, int64_t *out)
{
    return json_is(value, JSON_NUMBER) && number_to_int(json_text(value), out);
}

bool json_get_decimal(const struct json *value, struct decimal *out)
{
    return json_is(value, JSON_NUMBER) && number_to_decimal(json_text(value), DECIMAL_EXACT, out);
}

bool json_get_plain_uint(const struct json *value, uint64_t *out)
{
    return json_is(value, JSON_NUMBER) && number_to_uint(json_text(value), out);
}

bool json_get_count(const struct json *value, uint32_t *out)
{
    uint64_t number = 0;
    if (!json_get_plain_uint(value, &number) || number > UINT32_MAX) return false;
    *out = (uint32_t)number;
    return true;
}

bool json_get_int_within(const struct json *value, int64_t min, int64_t max, int64_t *out)
{
    int64_t number = 0;
    if (!json_get_plain_int(value, &number) || number < min || number > max) return false;
    *out = number;
    return true;
}

bool json_get_int(const struct json *value, int64_t *out)
{
    if (!json_is(value, JSON_NUMBER)) return false;
    if (number_to_int(json_text(value), out)) return true;
    if (number_is_plain(json_text(value))) return false;

    double real = number_to_double(json_text(value));
    bool fits = real >= (double)INT64_MIN && real < -(double)INT64_MIN;
    if (!fits || (double)(int64_t)real != real) return false;
    *out = (int64_t)real;
    return true;
}

bool json_get_base64(const struct json *value, size_t size_max, struct buffer *out)
{
    struct span text;
    size_t size = 0;
    if (!json_get_string(value, &text) || !buffer_reserve(out, size_max) ||
        sodium_base642bin((uint8_t *)out->data + out->size, size_max, text.data, text.size, NULL,
                          &size, NULL, sodium_base64_VARIANT_ORIGINAL) != 0)
        return false;
    out->size += size;
    return true;
}
