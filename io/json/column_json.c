#include "io/json/column_json.h"

#include <sodium.h>

void json_put_column_members(struct json_writer *json, const playlog_column *column)
{
    json_put_text(json_key(json, "type"), column_type_words.words[column->type]);
    json_put_column_value(json_key(json, "value"), column);
}

void json_put_column_value(struct json_writer *json, const playlog_column *column)
{
    struct span data = {column->data, column->size};
    switch (column->type) {
    case PLAYLOG_COLUMN_SINGLE:
        json_put_double(json, (float)column->real);
        break;
    case PLAYLOG_COLUMN_DOUBLE:
        json_put_double(json, column->real);
        break;
    case PLAYLOG_COLUMN_STRING:
        json_put_string(json, data.size > 0 ? data : span_of(column->data));
        break;
    case PLAYLOG_COLUMN_STREAM:
        json_put_hex(json, data);
        break;
    default:
        json_put_int(json, column->integer);
    }
}

static void put_columns(struct json_writer *json, struct span encoded,
                        const struct vocabulary *types)
{
    json_begin_object(json);
    struct reader reader = reader_of(encoded);
    for (playlog_column column; columns_next(&reader, &column);) {
        json_begin_object(json_key(json, column.name));
        json_put_text(json_key(json, "type"), types->words[column.type]);
        json_put_column_value(json_key(json, "value"), &column);
        json_end_object(json);
    }
    json_end_object(json);
}

void json_put_columns(struct json_writer *json, struct span encoded)
{
    put_columns(json, encoded, &column_type_words);
}

void json_put_wire_columns(struct json_writer *json, struct span encoded)
{
    put_columns(json, encoded, &wire_column_words);
}

const char *column_value_from_json(const struct json *value, playlog_column *column,
                                   struct stream_bytes *stream)
{
    struct span text;
    switch (column->type) {
    case PLAYLOG_COLUMN_SINGLE:
    case PLAYLOG_COLUMN_DOUBLE:
        if (!json_get_double(value, &column->real)) return "is not a finite number";
        break;
    case PLAYLOG_COLUMN_STRING:
        if (!json_get_string(value, &text)) return "is not a string";
        column->data = text.data;
        column->size = text.size;
        break;
    case PLAYLOG_COLUMN_STREAM:
        if (!json_get_string(value, &text) ||
            sodium_hex2bin(stream->data, sizeof stream->data, text.data, text.size, NULL,
                           &column->size, NULL) != 0)
            return "is not up to 256 pairs of hex digits";
        column->data = (const char *)stream->data;
        break;
    default:
        if (!json_get_int(value, &column->integer)) return "is not a 64-bit integer";
    }
    return column_fault(column);
}

const char *column_from_json(struct span name, const struct json *object, playlog_column *column,
                             struct stream_bytes *stream)
{
    struct span word;
    const struct json *value = json_member(object, "value");
    if (!value || !json_get_string(json_member(object, "type"), &word))
        return "needs a \"type\" and a \"value\"";
    int type = vocabulary_find(&column_type_words, word);
    if (type < 0) return "has an unknown type";

    /* A name with a NUL would pass for a shorter one, so column_fault gets none, and objects. */
    *column = (playlog_column){
        .name = is_storable_key(name) ? name.data : NULL,
        .type = (playlog_column_type)type,
    };
    return column_value_from_json(value, column, stream);
}
