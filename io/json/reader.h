/*
 * Reading JSON: strictly, with exact numbers, and with messages that say where and why.
 * Nothing here depends on the locale, and any thread may call it.
 */
#ifndef IO_JSON_READER_H
#define IO_JSON_READER_H

#include "events/util/bytes.h"
#include "io/error.h"

enum json_kind {
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
};

/*
 * A value, owned by its document. Names and strings are decoded and may hold NULs; one more NUL
 * follows each. To visit an array or an object:
 *
 *     for (const struct json *item = container->first; item; item = item->next)
 */
struct json {
    enum json_kind kind;
    uint32_t line;   /* where it starts; a member starts at its name */
    uint32_t offset; /* the same place, in bytes */
    uint32_t count;  /* of an array's items or an object's members */
    struct span name;
    struct span text; /* a string's content, or a number, `true` or `false` as it was written */
    const struct json *first;
    const struct json *next;
};

enum {
    JSON_SIZE_MAX = 1 << 30,
    JSON_DEPTH_MAX = 64
};

/* Zero means the default. */
struct json_options {
    size_t size_max;      /* in bytes; JSON_SIZE_MAX by default, and at most */
    uint32_t depth_max;   /* `[]` is 1 deep; JSON_DEPTH_MAX by default, and at most */
    uint32_t members_max; /* in any one array or object; no limit by default */
    bool empty_is_free;   /* A container with nothing in it may lie one past `depth_max`. */
    uint32_t first_line;  /* for a text that is one line of a file; 1 by default */

    /* For files that CNA's early builds wrote. */
    bool non_finite_as_null; /* a bare nan, -nan, inf or -inf */
    bool allow_invalid_utf8; /* inside strings, which the caller must then check */
};

struct json_document {
    const struct json *root;

    struct buffer source;      /* The decoded strings lie past its size. */
    ARRAY(struct json) values; /* in the order of the source */
};

/*
 * `text` is copied. Messages begin "SOURCE_NAME, line L, column C: ". `document` is empty after a
 * failure, and may be freed either way.
 * Errors: PLAYLOG_MALFORMED_MESSAGE, PLAYLOG_LIMIT_EXCEEDED, PLAYLOG_NO_MEMORY.
 */
playlog_result json_parse(struct span text, const char *source_name, struct json_options options,
                          struct json_document *document, playlog_error *error);

/* The same for a file. Further errors: PLAYLOG_NOT_FOUND, PLAYLOG_STORAGE. */
playlog_result json_read_file(const char *path, struct json_options options,
                              struct json_document *document, playlog_error *error);

void json_document_free(struct json_document *document);

/* Wipes the document before it frees it, for one that holds a password or a token. */
void json_document_wipe(struct json_document *document);

static inline enum json_kind json_kind(const struct json *value)
{
    return value->kind;
}

static inline uint32_t json_source_line(const struct json *value)
{
    return value->line;
}

static inline uint32_t json_offset(const struct json *value)
{
    return value->offset;
}

static inline uint32_t json_count(const struct json *value)
{
    return value->count;
}

static inline struct span json_name(const struct json *value)
{
    return value->name;
}

static inline struct span json_text(const struct json *value)
{
    return value->text;
}

static inline const struct json *json_first(const struct json *value)
{
    return value->first;
}

static inline const struct json *json_next(const struct json *value)
{
    return value->next;
}

/* All that follows takes NULL for an absent value, and leaves `out` alone when it is false. */

static inline bool json_is(const struct json *value, enum json_kind kind)
{
    return value && value->kind == kind;
}

/* Case-sensitive. NULL if there is no such member, or no object. */
const struct json *json_member(const struct json *object, const char *name);

bool json_get_bool(const struct json *value, bool *out);
bool json_get_string(const struct json *value, struct span *out);

/* Strings that hold no NUL: of at most so many bytes; an identifier; so many lower-case hex digits.
 */
bool json_get_text(const struct json *value, size_t size_max, struct span *out);
bool json_get_identifier(const struct json *value, struct span *out);
bool json_get_hex(const struct json *value, size_t digits, struct span *out);

/* The nearest double. False for a number beyond the range of doubles. */
bool json_get_double(const struct json *value, double *out);

/* Plain digits, with no fraction or exponent, that fit the type. Always exact. */
bool json_get_plain_int(const struct json *value, int64_t *out);
bool json_get_plain_uint(const struct json *value, uint64_t *out);
bool json_get_count(const struct json *value, uint32_t *out);
bool json_get_int_within(const struct json *value, int64_t min, int64_t max, int64_t *out);

/*
 * CNA's integer rule: plain digits are exact or refused. Any other number stands for its nearest
 * double, which must be whole and fit.
 */
bool json_get_int(const struct json *value, int64_t *out);

/* Release it with free(members.items). */
typedef ARRAY(const struct json *) json_members;

/* Sets `members` to an object's members in byte order of name. False if memory ran out. */
bool json_sort_members(const struct json *object, json_members *members);

#endif
