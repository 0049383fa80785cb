#include "io/json/reader.h"

#include "events/vocabulary.h"

#include "io/file.h"
#include "io/json/number.h"
#include "io/json/scan.h"
#include "io/json/writer.h"
#include "io/system.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static struct json_options with_defaults(struct json_options options)
{
    if (options.size_max == 0 || options.size_max > JSON_SIZE_MAX) options.size_max = JSON_SIZE_MAX;
    if (options.depth_max == 0 || options.depth_max > JSON_DEPTH_MAX)
        options.depth_max = JSON_DEPTH_MAX;
    if (options.members_max == 0) options.members_max = UINT32_MAX;
    if (options.first_line == 0) options.first_line = 1;
    return options;
}

static struct span without_byte_order_mark(struct span text)
{
    struct span mark = span_of(u8"\ufeff");
    if (text.size < mark.size || memcmp(text.data, mark.data, mark.size) != 0) return text;
    return (struct span){text.data + mark.size, text.size - mark.size};
}

/* Values are in the order of the source. Returns the one after all that this one holds. */
static struct json *link_items(struct json *value)
{
    const struct json **link = &value->first;
    struct json *item = value + 1;
    for (uint32_t i = 0; i < value->count; i++) {
        *link = item;
        link = &item->next;
        item = link_items(item);
    }
    return item;
}

static int compare_members(const void *a, const void *b)
{
    const struct json *left = *(const struct json *const *)a;
    const struct json *right = *(const struct json *const *)b;
    int order = span_compare(left->name, right->name);
    if (order != 0) return order;
    return (left->offset > right->offset) - (left->offset < right->offset);
}

bool json_sort_members(const struct json *object, json_members *members)
{
    members->count = 0;
    if (!json_is(object, JSON_OBJECT) || object->count == 0) return true;
    if (!array_reserve(members, object->count)) return false;
    for (const struct json *member = object->first; member; member = member->next)
        array_push(members, member);
    qsort(members->items, members->count, sizeof(const struct json *), compare_members);
    return true;
}

static playlog_result refuse_repeats(struct scan *scan, const json_members *sorted)
{
    for (uint32_t i = 1; i < sorted->count; i++) {
        const struct json *first = sorted->items[i - 1];
        const struct json *repeat = sorted->items[i];
        if (!span_equal(first->name, repeat->name)) continue;

        char cause[PLAYLOG_MESSAGE_SIZE];
        (void)snprintf(cause, sizeof cause,
                       "the key %s is given twice, first on line %" PRIu32 "; keep one",
                       json_quote(repeat->name).text, first->line);
        scan->at = repeat->offset;
        scan->line = repeat->line;
        return scan_fail(scan, PLAYLOG_MALFORMED_MESSAGE, cause);
    }
    return PLAYLOG_OK;
}

/* The names of most objects differ in their size or their ends, and so need no sorting. */
static bool may_repeat_a_name(const struct json *object)
{
    uint64_t seen[4] = {0};
    for (const struct json *it = object->kind == JSON_OBJECT ? object->first : NULL; it;
         it = it->next) {
        const uint8_t *name = (const uint8_t *)it->name.data;
        size_t last = it->name.size > 0 ? it->name.size - 1 : 0;
        uint8_t mark = (uint8_t)(it->name.size * 37 + name[0] * 11U + name[last]);
        uint64_t bit = UINT64_C(1) << mark % 64;
        if (seen[mark / 64] & bit) return true;
        seen[mark / 64] |= bit;
    }
    return false;
}

/* Names are compared once decoded, since "a" and "\u0061" are the same. */
static playlog_result check_names(struct scan *scan)
{
    const struct json_document *document = scan->document;
    json_members members = {0};
    playlog_result result = PLAYLOG_OK;
    for (uint32_t i = 0; i < document->values.count && result == PLAYLOG_OK; i++) {
        if (!may_repeat_a_name(&document->values.items[i])) continue;
        bool sorted = json_sort_members(&document->values.items[i], &members);
        result = sorted ? refuse_repeats(scan, &members) : fail_no_memory(scan->error);
    }
    free(members.items);
    return result;
}

/* The earliest fault is the one to report, and the scan cannot see a repeated name. */
static playlog_result check_names_before_limit(const struct scan *scan)
{
    struct buffer beginning = {0};
    struct json_document document = {0};
    scan_put_beginning(scan, &beginning);
    struct json_options options = scan->options;
    options.size_max = beginning.size;
    playlog_result result = beginning.failed
                                ? fail_no_memory(scan->error)
                                : json_parse(buffer_span(&beginning), scan->source_name, options,
                                             &document, scan->error);
    json_document_free(&document);
    buffer_free(&beginning);
    return result;
}

static playlog_result build_values(struct scan *scan)
{
    struct json_document *document = scan->document;
    playlog_result scanned = scan_document(scan);
    if (scanned == PLAYLOG_LIMIT_EXCEEDED) TRY(check_names_before_limit(scan));
    TRY(scanned);

    link_items(document->values.items);
    document->root = document->values.items;
    return check_names(scan);
}

static playlog_result parse_source(const char *source_name, struct json_options options,
                                   struct json_document *document, playlog_error *error)
{
    enum {
        USUAL_VALUES = 32
    };
    struct buffer *source = &document->source;
    if (source->failed || !buffer_reserve(source, source->size + 1) ||
        !array_reserve(&document->values, USUAL_VALUES))
        return fail_no_memory(error);

    struct scan scan = {
        .source_name = source_name,
        .options = options,
        .document = document,
        .text = without_byte_order_mark(buffer_span(source)),
        .strings = source->data + source->size,
        .line = options.first_line,
        .error = error,
    };
    return build_values(&scan);
}

playlog_result json_parse(struct span text, const char *source_name, struct json_options options,
                          struct json_document *document, playlog_error *error)
{
    *document = (struct json_document){0};
    options = with_defaults(options);
    if (text.size > options.size_max)
        return fail(error, PLAYLOG_LIMIT_EXCEEDED, "%s has %zu bytes; the limit is %zu",
                    source_name, text.size, options.size_max);

    buffer_reserve(&document->source, 2 * text.size + 1);
    put_bytes(&document->source, text.data, text.size);
    playlog_result result = parse_source(source_name, options, document, error);
    if (result != PLAYLOG_OK) json_document_free(document);
    return result;
}

playlog_result json_read_file(const char *path, struct json_options options,
                              struct json_document *document, playlog_error *error)
{
    *document = (struct json_document){0};
    options = with_defaults(options);
    playlog_result result = file_read(path, options.size_max, &document->source, error);
    if (result == PLAYLOG_OK) result = parse_source(path, options, document, error);
    if (result != PLAYLOG_OK) json_document_free(document);
    return result;
}

void json_document_free(struct json_document *document)
{
    free(document->values.items);
    buffer_free(&document->source);
    *document = (struct json_document){0};
}

const struct json *json_member(const struct json *object, const char *name)
{
    if (!json_is(object, JSON_OBJECT)) return NULL;
    struct span wanted = span_of(name);
    for (const struct json *member = object->first; member; member = member->next) {
        if (span_equal(member->name, wanted)) return member;
    }
    return NULL;
}

bool json_get_bool(const struct json *value, bool *out)
{
    if (!json_is(value, JSON_BOOL)) return false;
    *out = span_equal(value->text, span_of("true"));
    return true;
}

bool json_get_string(const struct json *value, struct span *out)
{
    if (!json_is(value, JSON_STRING)) return false;
    *out = value->text;
    return true;
}

bool json_get_text(const struct json *value, size_t size_max, struct span *out)
{
    return json_is(value, JSON_STRING) && value->text.size <= size_max &&
           strlen(value->text.data) == value->text.size && json_get_string(value, out);
}

bool json_get_identifier(const struct json *value, struct span *out)
{
    return json_is(value, JSON_STRING) && is_identifier(value->text) && json_get_string(value, out);
}

bool json_get_hex(const struct json *value, size_t digits, struct span *out)
{
    return json_is(value, JSON_STRING) && value->text.size == digits && is_lower_hex(value->text) &&
           json_get_string(value, out);
}

bool json_get_double(const struct json *value, double *out)
{
    if (!json_is(value, JSON_NUMBER)) return false;
    double real = number_to_double(value->text);
    if (!isfinite(real)) return false;
    *out = real;
    return true;
}

bool json_get_plain_int(const struct json *value, int64_t *out)
{
    return json_is(value, JSON_NUMBER) && number_to_int(value->text, out);
}

bool json_get_plain_uint(const struct json *value, uint64_t *out)
{
    return json_is(value, JSON_NUMBER) && number_to_uint(value->text, out);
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
    if (number_is_plain(value->text)) return number_to_int(value->text, out);

    double real = number_to_double(value->text);
    bool fits = real >= (double)INT64_MIN && real < -(double)INT64_MIN;
    if (!fits || (double)(int64_t)real != real) return false;
    *out = (int64_t)real;
    return true;
}

void json_document_wipe(struct json_document *document)
{
    for (uint32_t i = 0; i < document->values.count; i++) {
        const struct json *value = &document->values.items[i];
        if (json_kind(value) == JSON_STRING)
            memory_wipe((char *)json_text(value).data, json_text(value).size);
    }
    memory_wipe(document->source.data, document->source.size);
    json_document_free(document);
}
