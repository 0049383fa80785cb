/*
 * Reads JSON strictly, with exact numbers, and with messages that say where and why it is wrong.
 * cJSON parses and holds the document. Nothing here depends on the locale, and any thread may call.
 */
#ifndef IO_JSON_READER_H
#define IO_JSON_READER_H

#include "events/decimal.h"
#include "io/error.h"

enum json_kind {
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
};

/* This is a value, which its document owns. */
struct json;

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

    /*
     * The objects in arrays at this depth are checked, but look empty until json_load parses them.
     * A long list then takes far less memory and time. They are not wiped, so must hold no secret.
     */
    uint32_t deferred_depth;

    /* These two are for the files that CNA's early builds wrote. */
    bool non_finite_as_null; /* a bare nan, -nan, inf or -inf */
    bool allow_invalid_utf8; /* inside strings, which the caller must then check */
};

struct json_document {
    const struct json *root;
    struct buffer source;      /* Numbers, booleans and most strings point into it. */
    struct buffer deferred;    /* the objects that wait for json_load */
    const struct json *loaded; /* the last that it parsed */
};

/*
 * Parses a copy of `text`. Messages begin "SOURCE_NAME, line L, column C: ". After a failure
 * `document` is wiped and empty, and it may be freed either way.
 * Errors: PLAYLOG_MALFORMED_MESSAGE, PLAYLOG_LIMIT_EXCEEDED, PLAYLOG_NO_MEMORY.
 */
playlog_result json_parse(struct span text, const char *source_name, struct json_options options,
                          struct json_document *document, playlog_error *error);

/* Parses a file in the same way. Further errors: PLAYLOG_NOT_FOUND, PLAYLOG_STORAGE. */
playlog_result json_read_file(const char *path, struct json_options options,
                              struct json_document *document, playlog_error *error);

/* Returns an array's item with its content, valid until the next call. NULL means no memory. */
const struct json *json_load(struct json_document *document, const struct json *item);

/* Both free a document. The second zeroes it first, for one that holds a password or a token. */
void json_document_free(struct json_document *document);
void json_document_wipe(struct json_document *document);

enum json_kind json_kind(const struct json *value);

/* Returns the line on which a value starts. A member starts at its name. */
uint32_t json_source_line(const struct json *value);

/*
 * These return a member's name, and a string's content or a number or boolean as it was written.
 * Names and strings are decoded and may hold NULs, and one more NUL follows each.
 */
struct span json_name(const struct json *value);
struct span json_text(const struct json *value);

/* These count and visit the items of an array or the members of an object. NULL ends a visit. */
uint32_t json_count(const struct json *value);
const struct json *json_first(const struct json *value);
const struct json *json_next(const struct json *value);

/*
 * The functions below take NULL for an absent value. A json_get_ function returns false, and leaves
 * `out` alone, if the value is absent or is not what it asks for.
 */
bool json_is(const struct json *value, enum json_kind kind);

/* Returns the member with exactly this name, or NULL if there is none or `object` is no object. */
const struct json *json_member(const struct json *object, const char *name);

bool json_get_bool(const struct json *value, bool *out);
bool json_get_string(const struct json *value, struct span *out);

/* These read a string with no NUL: any of bounded size, an identifier, or lower-case hex digits. */
bool json_get_text(const struct json *value, size_t size_max, struct span *out);
bool json_get_identifier(const struct json *value, struct span *out);
bool json_get_hex(const struct json *value, size_t digits, struct span *out);

/* Reads a number as the nearest double, unless it is beyond the range of doubles. */
bool json_get_double(const struct json *value, double *out);

/* These read an exact integer that is written with no fraction or exponent, and fits. */
bool json_get_plain_int(const struct json *value, int64_t *out);
bool json_get_plain_uint(const struct json *value, uint64_t *out);
bool json_get_count(const struct json *value, uint32_t *out);
bool json_get_int_within(const struct json *value, int64_t min, int64_t max, int64_t *out);

/*
 * Reads an integer by CNA's rule: plain digits are exact or refused. Any other number stands for
 * its nearest double, which must be whole and fit.
 */
bool json_get_int(const struct json *value, int64_t *out);

/* Reads a number exactly, if it has nine decimals at most and its whole part fits in 64 bits. */
bool json_get_decimal(const struct json *value, struct decimal *out);

/* Release it with free(members.items). */
typedef ARRAY(const struct json *) json_members;

/* Sets `members` to an object's members in byte order of name. Returns false if memory ran out. */
bool json_sort_members(const struct json *object, json_members *members);

/* Appends the bytes of a string of padded base64, unless there are more than `size_max`. */
bool json_get_base64(const struct json *value, size_t size_max, struct buffer *out);

#endif
