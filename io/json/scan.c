#include "io/json/scan.h"

#include "io/files/characters.h"
#include "io/json/utf8.h"
#include "io/json/writer.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>

#define NOT_UTF8 "this is not valid UTF-8; save the file as UTF-8"
#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

static bool is_at_end(const struct json_scan *scan)
{
    return scan->at == scan->text.data + scan->text.size;
}

static uint32_t offset_of(const struct json_scan *scan)
{
    return (uint32_t)(scan->at - scan->text.data);
}

static bool is_line_break(char c)
{
    return c == '\n' || c == '\r';
}

/* Moves past white space, and returns the character after it. */
static inline char skip_space(struct json_scan *scan)
{
    for (;; scan->at++) {
        char c = *scan->at;
        if (c > ' ' || (c != ' ' && c != '\t' && !is_line_break(c))) return c;
        if (c == '\n' || (c == '\r' && scan->at[1] != '\n')) scan->line++;
    }
}

static const char *skip_digits(const char *at)
{
    while (ascii_is_digit(*at))
        at++;
    return at;
}

/* Returns the end of the characters that a person would see as one number or bare word. */
static const char *skip_word(const char *at)
{
    for (;; at++) {
        char c = ascii_lower(*at);
        bool is_letter = (c >= 'a' && c <= 'z') || c == '_';
        if (!is_letter && !ascii_is_digit(c) && c != '-' && c != '+' && c != '.') return at;
    }
}

playlog_result json_scan_fail(const struct json_scan *scan, const char *format, ...)
{
    size_t column = 1;
    for (const char *at = scan->at; at > scan->text.data && !is_line_break(at[-1]); at--)
        column += !utf8_is_continuation(at[-1]);

    va_list arguments;
    va_start(arguments, format);
    char cause[PLAYLOG_MESSAGE_SIZE];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return fail(scan->error, PLAYLOG_MALFORMED_MESSAGE, "%s, line %" PRIu32 ", column %zu: %s",
                scan->source_name, scan->line, column, cause);
}

static playlog_result fail_unexpected(const struct json_scan *scan, const char *expected)
{
    static const char comment[] = "JSON has no comments; remove this one";
    static const char quote[] = "this is a typographic quote; use straight double quotes";
    static const struct {
        const char *start;
        const char *cause;
    } common_mistakes[] = {
        {"//", comment},
        {"/*", comment},
        {"#", comment},
        {"```", "this is a Markdown fence; keep only the JSON inside it"},
        {"'", "JSON has no single quotes; use double quotes"},
        {u8"\u201c", quote},
        {u8"\u201d", quote},
        {u8"\u201e", quote},
        {u8"\u00a0", "this is a no-break space; use a plain space"},
        {u8"\ufeff", "a byte-order mark may stand only at the start; remove this one"},
    };
    for (size_t i = 0; i < COUNT_OF(common_mistakes); i++) {
        const char *start = common_mistakes[i].start;
        if (strncmp(scan->at, start, strlen(start)) == 0)
            return json_scan_fail(scan, "%s", common_mistakes[i].cause);
    }
    if (is_at_end(scan))
        return json_scan_fail(scan, "expected %s, but the text ends here", expected);

    struct span found = {scan->at, (size_t)(skip_word(scan->at) - scan->at)};
    if (found.size == 0) found = utf8_character_at(scan->text, offset_of(scan));
    if (found.size == 0) return json_scan_fail(scan, NOT_UTF8);
    return json_scan_fail(scan, "expected %s, but found %s", expected, json_quote(found).text);
}

/* Extends the masked text to cover the source up to `end`. */
static void copy_up_to(struct json_scan *scan, const char *end)
{
    put_bytes(&scan->masked, scan->copied, (size_t)(end - scan->copied));
    scan->copied = end;
}

/* Gives cJSON `null` in place of the value from `start` to `end`, which stays in the source. */
static inline void mask(struct json_scan *scan, const char *start, const char *end)
{
    copy_up_to(scan, start);
    put_text(&scan->masked, "null");
    scan->copied = end;
}

/* Reports a limit. The masked text keeps what lies before `cut`. */
static playlog_result fail_limit(struct json_scan *scan, const char *cut, uint32_t limit,
                                 const char *things)
{
    copy_up_to(scan, cut);
    json_scan_fail(scan, "there are more than %" PRIu32 " %s", limit, things);
    scan->error->result = PLAYLOG_LIMIT_EXCEEDED;
    return PLAYLOG_LIMIT_EXCEEDED;
}

/* Returns the value of the \uXXXX at `at`, or -1 if there is none. */
static int32_t code_unit_at(const char *at)
{
    uint8_t bytes[2];
    if (at[0] != '\\' || at[1] != 'u') return -1;
    if (sodium_hex2bin(bytes, sizeof bytes, at + 2, 2 * sizeof bytes, NULL, NULL, NULL)) return -1;
    return bytes[0] << 8 | bytes[1];
}

/* Moves past an escape, and adds the number of bytes that it stands for to `size`. */
static playlog_result scan_escape(struct json_scan *scan, uint32_t *size)
{
    enum {
        UNIT_SIZE = sizeof "\\uXXXX" - 1,
        SURROGATE_MASK = ~0x3ff,
        HIGH_SURROGATE = 0xd800,
        LOW_SURROGATE = 0xdc00
    };
    char letter = scan->at[1];
    if (letter != 'u') {
        if (!is_one_of(letter, "\"\\/bfnrt"))
            return json_scan_fail(scan,
                                  "this is not an escape that JSON has; write a backslash as \\\\");
        scan->at += 2;
        *size += 1;
        return PLAYLOG_OK;
    }
    int32_t unit = code_unit_at(scan->at);
    bool is_pair = (unit & SURROGATE_MASK) == HIGH_SURROGATE;
    if (unit < 0 || (unit & SURROGATE_MASK) == LOW_SURROGATE ||
        (is_pair && (code_unit_at(scan->at + UNIT_SIZE) & SURROGATE_MASK) != LOW_SURROGATE))
        return json_scan_fail(scan,
                              "\\u needs four hex digits, and a surrogate needs its other half");
    scan->at += is_pair ? 2 * UNIT_SIZE : UNIT_SIZE;
    *size += 1U + (unit >= 0x80) + (unit >= 0x800) + is_pair;
    return PLAYLOG_OK;
}

/* Moves past a character of a string that is not plain ASCII, and adds its decoded size. */
static playlog_result scan_special(struct json_scan *scan, uint32_t *size)
{
    if (*scan->at == '\\') return scan_escape(scan, size);
    if (is_at_end(scan)) return json_scan_fail(scan, "the text ends inside a string");
    if (is_line_break(*scan->at))
        return json_scan_fail(scan, "the line ends inside a string; close it, or write \\n");
    if ((uint8_t)*scan->at < ' ')
        return json_scan_fail(scan, "a control character in a string needs an escape, such as \\t");

    size_t bytes = 1;
    if (!scan->options.allow_invalid_utf8)
        bytes = utf8_character_at(scan->text, offset_of(scan)).size;
    if (bytes == 0) return json_scan_fail(scan, NOT_UTF8);
    scan->at += bytes;
    *size += (uint32_t)bytes;
    return PLAYLOG_OK;
}

/*
 * Finds the next control character, quote, backslash or byte beyond ASCII. It tests eight bytes at
 * a time: each term sets the top bit of the first byte of its kind, and of no earlier byte.
 */
static inline const char *skip_plain(const char *at)
{
    for (;; at += sizeof(uint64_t)) {
        uint64_t bytes = load_eight((const uint8_t *)at);
        uint64_t found = (bytes - EACH_BYTE(' ')) | ((bytes ^ EACH_BYTE('"')) - EACH_BYTE(1)) |
                         ((bytes ^ EACH_BYTE('\\')) - EACH_BYTE(1)) | bytes;
        if (found & EACH_BYTE(0x80)) return at + __builtin_ctzll(found & EACH_BYTE(0x80)) / 8;
    }
}

/* Moves past the rest of a string, from a character that is not plain, and adds to `size`. */
static playlog_result scan_string_rest(struct json_scan *scan, uint32_t *size)
{
    while (*scan->at != '"') {
        TRY(scan_special(scan, size));
        const char *end = skip_plain(scan->at);
        *size += (uint32_t)(end - scan->at);
        scan->at = end;
    }
    scan->at++;
    return PLAYLOG_OK;
}

/* Moves past a string, and sets `size` to its decoded size. */
static inline playlog_result scan_string(struct json_scan *scan, uint32_t *size)
{
    const char *start = scan->at + 1;
    scan->at = skip_plain(start);
    *size = (uint32_t)(scan->at - start);
    if (*scan->at != '"') return scan_string_rest(scan, size);
    scan->at++;
    return PLAYLOG_OK;
}

/* Returns the end of the longest JSON number at `start`, or `start` if there is none. */
static const char *skip_number(const char *start)
{
    const char *at = start + (*start == '-');
    if (!ascii_is_digit(*at)) return start;
    at = *at == '0' ? at + 1 : skip_digits(at);
    if (*at == '.' && ascii_is_digit(at[1])) at = skip_digits(at + 1);
    if (ascii_lower(*at) != 'e') return at;
    const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
    return ascii_is_digit(*exponent) ? skip_digits(exponent) : at;
}

static bool is_non_finite(struct span word)
{
    static const char *const words[] = {"nan", "-nan", "inf", "-inf", "infinity", "-infinity"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (span_equal_ignoring_case(word, span_of(words[i]))) return true;
    }
    return false;
}

/* Moves past a number or a bare word, and sets `size` unless that stands for null. */
static playlog_result scan_word(struct json_scan *scan, uint32_t *size)
{
    const char *number_end = skip_number(scan->at);
    const char *end = skip_word(number_end);
    struct span word = {scan->at, (size_t)(end - scan->at)};
    bool is_number = word.size > 0 && end == number_end;
    bool is_bool = span_equal(word, span_of("true")) || span_equal(word, span_of("false"));
    if (is_number || is_bool) *size = (uint32_t)word.size;

    if (is_number || (scan->options.non_finite_as_null && is_non_finite(word))) {
        mask(scan, scan->at, end);
    } else if (!is_bool && !span_equal(word, span_of("null"))) {
        if (!is_non_finite(word) && !is_one_of(*scan->at, "+-." ASCII_DIGITS))
            return fail_unexpected(scan, "a value");
        return json_scan_fail(scan, "%s is not a JSON number; write one like 7, -0.5 or 1e9",
                              json_quote(word).text);
    }
    scan->at = end;
    return PLAYLOG_OK;
}

/*
 * Moves past a member's name and colon. `seen` has a bit for the hash of each earlier name. Those
 * in most objects differ in size or at their ends, which proves that none is repeated.
 */
static inline playlog_result scan_name(struct json_scan *scan, uint64_t *seen, uint32_t *size)
{
    if (*scan->at != '"') return fail_unexpected(scan, "a member's name in double quotes");
    const char *start = scan->at;
    TRY(scan_string(scan, size));
    bool has_escapes = scan->at != start + *size + 2;
    uint8_t hash = (uint8_t)(*size * 37 + (uint8_t)start[1] * 11U + (uint8_t)start[*size]);
    uint64_t bit = UINT64_C(1) << hash % 64;
    if (has_escapes || seen[hash / 64] & bit) scan->may_repeat = true;
    seen[hash / 64] |= bit;

    if (skip_space(scan) != ':') return fail_unexpected(scan, "a colon");
    scan->at++;
    return PLAYLOG_OK;
}

static playlog_result scan_container(struct json_scan *scan, uint32_t depth);

/* Moves past a value. `names` is NULL unless it is a member. `depth` counts what is around it. */
static inline playlog_result scan_value(struct json_scan *scan, uint64_t *names, uint32_t depth)
{
    if (!array_reserve(&scan->tokens, 1)) return fail_no_memory(scan->error);
    struct json_token *token = &scan->tokens.items[scan->tokens.count++];
    *token = (struct json_token){.offset = offset_of(scan), .line = scan->line};
    if (names) TRY(scan_name(scan, names, &token->name_size));
    char first = skip_space(scan);
    token->text_offset = offset_of(scan);
    if (first == '"') {
        const char *start = scan->at;
        TRY(scan_string(scan, &token->text_size));
        bool has_escapes = scan->at != start + token->text_size + 2;
        if (names && token->text_size > 0 && !has_escapes) mask(scan, start, scan->at);
        return PLAYLOG_OK;
    }
    if (first != '{' && first != '[') return scan_word(scan, &token->text_size);

    playlog_result result = scan_container(scan, depth + 1);
    if (result == PLAYLOG_LIMIT_EXCEEDED) put_byte(&scan->masked, first == '{' ? '}' : ']');
    return result;
}

/* Moves past an object, and defers it unless the tree must be searched for a repeated key. */
static playlog_result scan_deferred(struct json_scan *scan, uint32_t depth)
{
    copy_up_to(scan, scan->at);
    size_t start = scan->masked.size;
    uint32_t first = scan->tokens.count;
    TRY(scan_value(scan, NULL, depth));
    copy_up_to(scan, scan->at);
    size_t text_size = scan->masked.size - start;
    size_t tokens_size = (scan->tokens.count - first) * sizeof(struct json_token);
    if (scan->may_repeat || text_size + tokens_size > JSON_SIZE_MAX) return PLAYLOG_OK;

    put_bytes(scan->deferred, scan->masked.data + start, text_size);
    put_bytes(scan->deferred, &scan->tokens.items[first], tokens_size);
    scan->tokens.items[first].text_size = (uint32_t)(text_size + tokens_size);
    scan->tokens.count = first + 1;
    scan->masked.size = start;
    put_text(&scan->masked, "{}");
    return scan->deferred->failed ? fail_no_memory(scan->error) : PLAYLOG_OK;
}

static playlog_result scan_container(struct json_scan *scan, uint32_t depth)
{
    const struct json_options *limits = &scan->options;
    const char *inside = scan->at + 1;
    bool is_object = *scan->at == '{';
    char closer = is_object ? '}' : ']';
    if (depth > limits->depth_max + limits->empty_is_free)
        return fail_limit(scan, inside, limits->depth_max, "levels of nesting");
    scan->at = inside;
    if (skip_space(scan) != closer && depth > limits->depth_max)
        return fail_limit(scan, inside, limits->depth_max, "levels of nesting");

    uint64_t names[4] = {0};
    for (uint32_t count = 1; *scan->at != closer; count++) {
        if (!is_object && depth == limits->deferred_depth && *scan->at == '{')
            TRY(scan_deferred(scan, depth));
        else
            TRY(scan_value(scan, is_object ? names : NULL, depth));
        if (skip_space(scan) == closer) break;
        if (*scan->at != ',')
            return fail_unexpected(scan, is_object ? "a comma or }" : "a comma or ]");
        const char *comma = scan->at++;
        uint32_t comma_line = scan->line;
        if (skip_space(scan) == closer) {
            scan->at = comma;
            scan->line = comma_line;
            return json_scan_fail(scan, "JSON allows no trailing comma; remove it");
        }
        if (count == limits->members_max)
            return fail_limit(scan, comma, count, "members in one array or object");
    }
    scan->at++;
    return PLAYLOG_OK;
}

/* JSON starts with an ASCII character, which in UTF-16 has a zero for one of its two bytes. */
static bool looks_like_utf16(const struct json_scan *scan)
{
    if (memcmp(scan->at, "\xff\xfe", 2) == 0 || memcmp(scan->at, "\xfe\xff", 2) == 0) return true;
    return scan->text.size >= 2 && (scan->at[0] == 0) != (scan->at[1] == 0);
}

playlog_result json_scan(struct json_scan *scan)
{
    scan->at = scan->copied = scan->text.data;
    scan->line = scan->options.first_line;
    /* A buffer that had to move would leave secrets behind. */
    if (!buffer_reserve(&scan->masked, JSON_MASKED_MAX(scan->text.size)))
        return fail_no_memory(scan->error);

    if (looks_like_utf16(scan))
        return json_scan_fail(scan, "this is UTF-16; save the file as UTF-8");
    skip_space(scan);
    if (is_at_end(scan)) return json_scan_fail(scan, "it is empty; expected a JSON value");
    TRY(scan_value(scan, NULL, 0));
    copy_up_to(scan, scan->at);
    skip_space(scan);
    return is_at_end(scan) ? PLAYLOG_OK
                           : fail_unexpected(scan, "nothing more after the JSON value");
}
