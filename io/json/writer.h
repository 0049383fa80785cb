/*
 * Writes JSON as a stream. The writer supplies commas and layout. Check `out->failed` at the end.
 *
 *     struct json_writer json = json_writer_of(&out, JSON_COMPACT);
 *     json_begin_object(&json);
 *     json_put_int(json_key(&json, "rating"), rating);
 *     json_end_object(&json);
 */
#ifndef IO_JSON_WRITER_H
#define IO_JSON_WRITER_H

#include "io/json/reader.h"

enum {
    JSON_COMPACT = 0
};

/* After a whole value the writer is ready for another. It puts no newline between them. */
struct json_writer {
    struct buffer *out;
    uint32_t indent; /* spaces a level, or JSON_COMPACT */
    uint32_t depth;
    bool has_items; /* whether the innermost open container has any yet */
    bool after_key;
};

static inline struct json_writer json_writer_of(struct buffer *out, uint32_t indent)
{
    return (struct json_writer){.out = out, .indent = indent};
}

void json_begin_object(struct json_writer *json);
void json_end_object(struct json_writer *json);
void json_begin_array(struct json_writer *json);
void json_end_array(struct json_writer *json);

/* Starts a member. Returns `json`, for the call that writes its value. */
struct json_writer *json_key(struct json_writer *json, const char *name);
struct json_writer *json_key_span(struct json_writer *json, struct span name);

void json_put_null(struct json_writer *json);
void json_put_bool(struct json_writer *json, bool value);
void json_put_int(struct json_writer *json, int64_t value);
void json_put_uint(struct json_writer *json, uint64_t value);
void json_put_decimal(struct json_writer *json, struct decimal value);

/* Writes the shortest form that reads back, 1.0 for a whole number, or null if it is not finite. */
void json_put_double(struct json_writer *json, double value);

/*
 * These write a string. All control characters are escaped, DEL and C1 too, so the output cannot
 * drive a terminal. A byte that is not UTF-8 becomes U+FFFD.
 */
void json_put_string(struct json_writer *json, struct span text);
void json_put_text(struct json_writer *json, const char *text);

/* Writes bytes as a string of lower-case hex digits. */
void json_put_hex(struct json_writer *json, struct span bytes);

/* Writes bytes as a string of padded base64. */
void json_put_base64(struct json_writer *json, struct span bytes);

/* Writes text that is one whole JSON value already. */
void json_put_raw(struct json_writer *json, struct span value);

/* Writes a parsed value, with its number tokens as they were written. */
void json_put_value(struct json_writer *json, const struct json *value);

/* Writes it with the members of every object in byte order of name. */
void json_put_sorted(struct json_writer *json, const struct json *value);

/* Writes it sorted, after an RFC 7386 merge patch, whose members replace or, if null, remove. */
void json_put_patched(struct json_writer *json, const struct json *value, const struct json *patch);

struct json_quoted {
    char text[96];
};

/* Makes someone's text fit for a message: quotes and escapes it, and cuts it short if long. */
struct json_quoted json_quote(struct span text);

#endif
