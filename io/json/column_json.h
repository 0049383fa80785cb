/* A leaderboard column in JSON, as CNA types it: {"type": "int32", "value": 7}. */
#ifndef IO_JSON_COLUMN_JSON_H
#define IO_JSON_COLUMN_JSON_H

#include "events/columns.h"
#include "io/json/writer.h"

/* Writes the members `type` and `value` into an open object. The column has no fault. */
void json_put_column_members(struct json_writer *json, const playlog_column *column);

/* The value alone. */
void json_put_column_value(struct json_writer *json, const playlog_column *column);

/* Writes {name: {type, value}} for columns that columns_encode wrote. */
void json_put_columns(struct json_writer *json, struct span encoded);

/* The same, with the types as a server spells them. */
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

/* The same for the value alone, of a column that has its name and type. */
const char *column_value_from_json(const struct json *value, playlog_column *column,
                                   struct stream_bytes *stream);

#endif
