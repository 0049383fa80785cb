#include "io/json/scan.h"

#include "io/json/utf8.h"
#include "io/json/writer.h"
#include "io/thread.h"

#include <cJSON.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

enum {
    END_OF_TEXT = -1,
    CAUSE_SIZE = 256
};

static int peek(const struct scan *scan)
{
    return scan->at < scan->text.size ? (uint8_t)scan->text.data[scan->at] : END_OF_TEXT;
}

static bool take(struct scan *scan, char expected)
{
    if (peek(scan) != expected) return false;
    scan->at++;
    return true;
}

static bool looking_at(const struct scan *scan, const char *prefix)
{
    size_t size = strlen(prefix);
    if (size > scan->text.size - scan->at) return false;
    return memcmp(scan->text.data + scan->at, prefix, size) == 0;
}

static bool is_line_break(int c)
{
    return c == '\n' || c == '\r';
}

static void skip_space(struct scan *scan)
{
    for (int c = peek(scan); c == ' ' || c == '\t' || is_line_break(c); c = peek(scan)) {
        scan->at++;
        if (c == '\r') take(scan, '\n');
        if (is_line_break(c)) scan->line++;
    }
}

static bool is_digit(int c)
{
    return c >= '0' && c <= '9';
}

/* The run of characters that a person would see as one number or bare word. */
static struct span peek_word(const struct scan *scan)
{
    size_t end = scan->at;
    for (; end < scan->text.size; end++) {
        char c = ascii_lower(scan->text.data[end]);
        bool letter = (c >= 'a' && c <= 'z') || c == '_';
        if (!letter && !is_digit(c) && c != '-' && c != '+' && c != '.') break;
    }
    return (struct span){scan->text.data + scan->at, end - scan->at};
}

playlog_result scan_fail(const struct scan *scan, playlog_result result, const char *cause)
{
    size_t column = 1;
    for (size_t at = scan->at; at > 0 && !is_line_break(scan->text.data[at - 1]); at--)
        column += !utf8_is_continuation(scan->text.data[at - 1]);
    return fail(scan->error, result, "%s, line %" PRIu32 ", column %zu: %s", scan->source_name,
                scan->line, column, cause);
}

static playlog_result malformed(const struct scan *scan, const char *cause)
{
    return scan_fail(scan, PLAYLOG_MALFORMED_MESSAGE, cause);
}

static playlog_result past_limit(const struct scan *scan, uint32_t limit, const char *things)
{
    char cause[CAUSE_SIZE];
    (void)snprintf(cause, sizeof cause, "there are more than %" PRIu32 " %s", limit, things);
    return scan_fail(scan, PLAYLOG_LIMIT_EXCEEDED, cause);
}

static playlog_result not_utf8(const struct scan *scan)
{
    return malformed(scan, "this is not valid UTF-8; save the file as UTF-8");
}

static playlog_result unexpected(const struct scan *scan, const char *expected)
{
    static const struct {
        const char *start;
        const char *cause;
    } common_mistakes[] = {
        {"//", "JSON has no comments; remove this one"},
        {"/*", "JSON has no comments; remove this one"},
        {"#", "JSON has no comments; remove this one"},
        {"```", "this is a Markdown fence; keep only the JSON inside it"},
        {"'", "JSON has no single quotes; use double quotes"},
        {u8"\u201c", "this is a typographic quote; use straight double quotes"},
        {u8"\u201d", "this is a typographic quote; use straight double quotes"},
        {u8"\u201e", "this is a typographic quote; use straight double quotes"},
        {u8"\u00a0", "this is a no-break space; use a plain space"},
        {u8"\ufeff", "a byte-order mark may stand only at the start; remove this one"},
    };
    for (size_t i = 0; i < COUNT_OF(common_mistakes); i++) {
        if (looking_at(scan, common_mistakes[i].start))
            return malformed(scan, common_mistakes[i].cause);
    }

    char cause[CAUSE_SIZE];
    if (peek(scan) == END_OF_TEXT) {
        (void)snprintf(cause, sizeof cause, "expected %s, but the text ends here", expected);
        return malformed(scan, cause);
    }
    struct span found = peek_word(scan);
    if (found.size == 0) found = utf8_character_at(scan->text, scan->at);
    if (found.size == 0) return not_utf8(scan);
    (void)snprintf(cause, sizeof cause, "expected %s, but found %s", expected,
                   json_quote(found).text);
    return malformed(scan, cause);
}

/* A \uXXXX. */
static bool take_code_unit(struct scan *scan, unsigned *unit)
{
    enum {
        DIGITS = 4
    };
    uint8_t bytes[2];
    if (!take(scan, '\\') || !take(scan, 'u') || scan->text.size - scan->at < DIGITS) return false;
    const char *digits = scan->text.data + scan->at;
    if (sodium_hex2bin(bytes, sizeof bytes, digits, DIGITS, NULL, NULL, NULL) != 0) return false;
    scan->at += DIGITS;
    *unit = (unsigned)bytes[0] << 8 | bytes[1];
    return true;
}

static bool is_high_surrogate(unsigned unit)
{
    return unit >= 0xd800 && unit <= 0xdbff;
}

static bool is_low_surrogate(unsigned unit)
{
    return unit >= 0xdc00 && unit <= 0xdfff;
}

/* Returns how many bytes of UTF-8 the escape stands for, or 0 if it is not valid. */
static size_t take_escape(struct scan *scan)
{
    if (!looking_at(scan, "\\u")) {
        scan->at++;
        int letter = peek(scan);
        scan->at++;
        return letter > 0 && strchr("\"\\/bfnrt", letter) ? 1 : 0;
    }
    unsigned unit = 0;
    if (!take_code_unit(scan, &unit) || is_low_surrogate(unit)) return 0;
    if (is_high_surrogate(unit))
        return take_code_unit(scan, &unit) && is_low_surrogate(unit) ? UTF8_SIZE_MAX : 0;
    if (unit < 0x80) return 1;
    return unit < 0x800 ? 2 : 3;
}

static playlog_result scan_escape(struct scan *scan, size_t *decoded_size)
{
    struct scan start = *scan;
    size_t size = take_escape(scan);
    *decoded_size += size;
    if (size > 0) return PLAYLOG_OK;
    if (looking_at(&start, "\\u"))
        return malformed(&start, "\\u needs four hex digits, and a surrogate needs its other half");
    return malformed(&start, "this is not an escape that JSON has; write a backslash as \\\\");
}

/* Passes over plain ASCII, which is nearly all, and gives the byte after it. */
static int skip_plain(struct scan *scan, size_t *decoded_size)
{
    const uint8_t *text = (const uint8_t *)scan->text.data;
    size_t at = scan->at;
    while (at < scan->text.size && text[at] >= ' ' && text[at] < 0x80 && text[at] != '"' &&
           text[at] != '\\')
        at++;
    *decoded_size += at - scan->at;
    scan->at = at;
    return peek(scan);
}

static playlog_result measure_string(struct scan *scan, size_t *decoded_size)
{
    scan->at++;
    for (int c; (c = skip_plain(scan, decoded_size)) != '"';) {
        if (c == '\\') {
            TRY(scan_escape(scan, decoded_size));
            continue;
        }
        if (c == END_OF_TEXT) return malformed(scan, "the text ends inside a string");
        if (is_line_break(c))
            return malformed(scan, "the line ends inside a string; close it, or write \\n");
        if (c < ' ')
            return malformed(scan, "a control character in a string needs an escape, such as \\t");

        bool one_byte = c < 0x80 || scan->options.allow_invalid_utf8;
        size_t size = one_byte ? 1 : utf8_character_at(scan->text, scan->at).size;
        if (size == 0) return not_utf8(scan);
        scan->at += size;
        *decoded_size += size;
    }
    scan->at++;
    return PLAYLOG_OK;
}

/* cJSON decodes past a \u0000, and only loses the size. The scan has left it no reason to refuse.
 */
static bool decode_escapes(struct span quoted, char *decoded, size_t size)
{
    /* Every parse, even a good one, writes cJSON's global error position. */
    static struct mutex parser = MUTEX_INITIALIZER;
    mutex_lock(&parser);
    cJSON *string = cJSON_ParseWithLength(quoted.data, quoted.size);
    mutex_unlock(&parser);
    if (!string) return false;
    memcpy(decoded, string->valuestring, size);
    sodium_memzero(string->valuestring, size);
    cJSON_Delete(string);
    return true;
}

static playlog_result scan_string(struct scan *scan, struct span *string)
{
    size_t start = scan->at;
    size_t size = 0;
    TRY(measure_string(scan, &size));
    struct span quoted = {scan->text.data + start, scan->at - start};
    char *decoded = scan->strings + start;
    if (size + 2 == quoted.size) /* An escape is longer than what it stands for. */
        memcpy(decoded, quoted.data + 1, size);
    else if (!decode_escapes(quoted, decoded, size))
        return fail_no_memory(scan->error);
    decoded[size] = '\0';
    *string = (struct span){decoded, size};
    return PLAYLOG_OK;
}

static bool take_digits(struct scan *scan)
{
    size_t start = scan->at;
    while (is_digit(peek(scan)))
        scan->at++;
    return scan->at > start;
}

static bool is_number(struct span word)
{
    struct scan scan = {.text = word};
    take(&scan, '-');
    if (!take(&scan, '0') && !take_digits(&scan)) return false;
    if (take(&scan, '.') && !take_digits(&scan)) return false;
    if (take(&scan, 'e') || take(&scan, 'E')) {
        if (!take(&scan, '+')) take(&scan, '-');
        if (!take_digits(&scan)) return false;
    }
    return peek(&scan) == END_OF_TEXT;
}

static bool is_non_finite(struct span word)
{
    static const char *const words[] = {"nan", "-nan", "inf", "-inf", "infinity", "-infinity"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (span_equal_ignoring_case(word, span_of(words[i]))) return true;
    }
    return false;
}

static playlog_result refuse_word(const struct scan *scan, struct span word)
{
    int first = peek(scan);
    bool numeric = is_digit(first) || first == '-' || first == '+' || first == '.';
    if (!numeric && !is_non_finite(word)) return unexpected(scan, "a value");

    char cause[CAUSE_SIZE];
    (void)snprintf(cause, sizeof cause, "%s is not a JSON number; write one like 7, -0.5 or 1e9",
                   json_quote(word).text);
    return malformed(scan, cause);
}

static playlog_result scan_word(struct scan *scan, struct json *value)
{
    struct span word = peek_word(scan);
    if (is_number(word)) {
        value->kind = JSON_NUMBER;
        value->text = word;
    } else if (span_equal(word, span_of("true")) || span_equal(word, span_of("false"))) {
        value->kind = JSON_BOOL;
        value->text = word;
    } else if (span_equal(word, span_of("null")) ||
               (scan->options.non_finite_as_null && is_non_finite(word))) {
        value->kind = JSON_NULL;
    } else {
        return refuse_word(scan, word);
    }
    scan->at += word.size;
    return PLAYLOG_OK;
}

static playlog_result scan_name(struct scan *scan, struct json *member)
{
    if (peek(scan) != '"') return unexpected(scan, "a member's name in double quotes");
    TRY(scan_string(scan, &member->name));
    skip_space(scan);
    if (!take(scan, ':')) return unexpected(scan, "a colon");
    skip_space(scan);
    return PLAYLOG_OK;
}

static playlog_result scan_value(struct scan *scan, bool named, uint32_t depth);

static playlog_result scan_container(struct scan *scan, struct json *container, uint32_t depth)
{
    uint32_t depth_max = scan->options.depth_max;
    if (depth > depth_max + scan->options.empty_is_free)
        return past_limit(scan, depth_max, "levels of nesting");
    bool object = peek(scan) == '{';
    char closer = object ? '}' : ']';
    container->kind = object ? JSON_OBJECT : JSON_ARRAY;

    scan->at++;
    skip_space(scan);
    if (take(scan, closer)) return PLAYLOG_OK;
    if (depth > depth_max) return past_limit(scan, depth_max, "levels of nesting");
    for (;;) {
        if (container->count == scan->options.members_max)
            return past_limit(scan, container->count, "members in one array or object");
        TRY(scan_value(scan, object, depth));
        container->count++;

        skip_space(scan);
        if (take(scan, closer)) return PLAYLOG_OK;
        struct scan comma = *scan;
        if (!take(scan, ',')) return unexpected(scan, object ? "a comma or }" : "a comma or ]");
        skip_space(scan);
        if (peek(scan) == closer)
            return malformed(&comma, "JSON allows no trailing comma; remove it");
    }
}

static void mark_value(struct scan *scan, bool named, uint32_t depth)
{
    scan->value_at = scan->at;
    scan->value_depth = depth;
    if (depth == 0) return;
    uint64_t parent = UINT64_C(1) << (depth - 1);
    scan->objects = named ? scan->objects | parent : scan->objects & ~parent;
}

void scan_put_beginning(const struct scan *scan, struct buffer *out)
{
    put_bytes(out, scan->text.data, scan->value_at);
    put_byte(out, '0');
    for (uint32_t depth = scan->value_depth; depth > 0; depth--)
        put_byte(out, scan->objects >> (depth - 1) & 1 ? '}' : ']');
}

/* `depth` counts the containers around the value. */
static playlog_result scan_value(struct scan *scan, bool named, uint32_t depth)
{
    /* Its place is taken now and filled in last, because its children may move the array. */
    if (!array_reserve(&scan->document->values, 1)) return fail_no_memory(scan->error);
    uint32_t place = scan->document->values.count++;

    struct json value = {.line = scan->line, .offset = (uint32_t)scan->at};
    if (named) TRY(scan_name(scan, &value));
    mark_value(scan, named, depth);
    if (peek(scan) == '{' || peek(scan) == '[') {
        TRY(scan_container(scan, &value, depth + 1));
    } else if (peek(scan) == '"') {
        value.kind = JSON_STRING;
        TRY(scan_string(scan, &value.text));
    } else {
        TRY(scan_word(scan, &value));
    }
    scan->document->values.items[place] = value;
    return PLAYLOG_OK;
}

/* JSON starts with an ASCII character, which in UTF-16 has a zero for one of its two bytes. */
static bool looks_like_utf16(const struct scan *scan)
{
    if (looking_at(scan, "\xff\xfe") || looking_at(scan, "\xfe\xff")) return true;
    return scan->text.size >= 2 && (scan->text.data[0] == 0) != (scan->text.data[1] == 0);
}

playlog_result scan_document(struct scan *scan)
{
    if (looks_like_utf16(scan)) return malformed(scan, "this is UTF-16; save the file as UTF-8");
    skip_space(scan);
    if (peek(scan) == END_OF_TEXT) return malformed(scan, "it is empty; expected a JSON value");
    TRY(scan_value(scan, false, 0));
    skip_space(scan);
    if (peek(scan) != END_OF_TEXT) return unexpected(scan, "nothing more after the JSON value");
    return PLAYLOG_OK;
}
