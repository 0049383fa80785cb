/* Reads and writes a leaderboard column in CNA's form: {"type": "int32", "value": 7}. */
#ifndef IO_JSON_COLUMN_JSON_H
#define IO_JSON_COLUMN_JSON_H

#include "events/columns.h"
#include "io/json/writer.h"

/* Writes the members `type` and `value` into an open object. The column must be valid. */
void json_put_column_members(struct json_writer *json, const playlog_column *column);

/* Writes only the value. */
void json_put_column_value(struct json_writer *json, const playlog_column *column);

/* These write columns_encode's output as {name: {type, value}}; the second in a server's words. */
void json_put_columns(struct json_writer *json, struct span encoded);
void json_put_wire_columns(struct json_writer *json, struct span encoded);

struct stream_bytes {
    uint8_t data[PLAYLOG_STREAM_MAX];
};

/*
 * Reads the members `type` and `value` of `object`. Returns NULL, or why that is no column, as a
 * phrase that follows its name. `name` has a NUL after it, as all of a document's strings do.
 * The column borrows from `name`, from the document and, if it is a stream, from `stream`.
 */
const char *column_from_json(struct span name, const struct json *object, playlog_column *column,
                             struct stream_bytes *stream);

/* Reads only the value in that way, into a column that has its name and type. */
const char *column_value_from_json(const struct json *value, playlog_column *column,
                                   struct stream_bytes *stream);

#endif
