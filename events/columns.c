#include "events/columns.h"

#include <math.h>

static struct span column_data(const playlog_column *column)
{
    bool terminated = column->type == PLAYLOG_COLUMN_STRING && column->size == 0;
    return terminated ? span_of(column->data) : (struct span){column->data, column->size};
}

static const char *range_fault(int64_t value, int64_t min, int64_t max, const char *fault)
{
    return value < min || value > max ? fault : NULL;
}

const char *column_fault(const playlog_column *column)
{
    if (!column->name || !is_storable_key(span_of(column->name)))
        return "needs a name of at most 1024 bytes of UTF-8";

    switch (column->type) {
    case PLAYLOG_COLUMN_INT32:
        return range_fault(column->integer, INT32_MIN, INT32_MAX, "does not fit in 32 bits");
    case PLAYLOG_COLUMN_DATE_TIME:
        return range_fault(column->integer, 0, PLAYLOG_TICKS_MAX, "is outside the years 1 to 9999");
    case PLAYLOG_COLUMN_OUTCOME:
        return range_fault(column->integer, 0, PLAYLOG_OUTCOME_TIE, "is not an outcome (0 to 3)");
    case PLAYLOG_COLUMN_INT64:
    case PLAYLOG_COLUMN_TIME_SPAN:
        return NULL;
    case PLAYLOG_COLUMN_SINGLE:
        return isfinite((float)column->real) ? NULL : "is not a finite 32-bit number";
    case PLAYLOG_COLUMN_DOUBLE:
        return isfinite(column->real) ? NULL : "is not a finite number";
    case PLAYLOG_COLUMN_STRING:
        return column->data && span_is_utf8(column_data(column)) ? NULL : "is not UTF-8 text";
    case PLAYLOG_COLUMN_STREAM:
        if (column->size > 0 && !column->data) return "has a size but no data";
        return column->size > PLAYLOG_STREAM_MAX ? "is a stream of over 256 bytes" : NULL;
    }
    return "has an unknown type";
}

static void put_terminated(struct buffer *out, struct span text)
{
    put_span(out, text);
    put_byte(out, 0);
}

static struct span get_terminated(struct reader *reader)
{
    uint64_t size = get_bounded(reader, PLAYLOG_COLUMN_BYTES_MAX);
    struct span text = get_bytes(reader, size + 1);
    if (text.size > 0 && text.data[size] == 0) return (struct span){text.data, (size_t)size};
    reader_fail(reader);
    return span_of("");
}

static void put_column(struct buffer *out, const playlog_column *column)
{
    put_terminated(out, span_of(column->name));
    put_varint(out, (uint64_t)column->type);
    switch (column->type) {
    case PLAYLOG_COLUMN_SINGLE:
    case PLAYLOG_COLUMN_DOUBLE: {
        double real = column->type == PLAYLOG_COLUMN_SINGLE ? (float)column->real : column->real;
        uint64_t bits = 0;
        memcpy(&bits, &real, sizeof bits);
        put_fixed(out, bits, sizeof bits);
        break;
    }
    case PLAYLOG_COLUMN_STRING:
    case PLAYLOG_COLUMN_STREAM:
        put_terminated(out, column_data(column));
        break;
    default:
        put_signed(out, column->integer);
    }
}

playlog_result columns_encode(const playlog_column *columns, size_t count, struct buffer *out)
{
    if (count > PLAYLOG_COLUMNS_MAX) return PLAYLOG_LIMIT_EXCEEDED;

    /* Insertion sort is stable, and suits a few columns that are often in order already. */
    const playlog_column *sorted[PLAYLOG_COLUMNS_MAX];
    for (size_t i = 0; i < count; i++) {
        size_t place = i;
        for (; place > 0 && strcmp(sorted[place - 1]->name, columns[i].name) > 0; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = &columns[i];
    }

    size_t start = out->size;
    for (size_t i = 0; i < count; i++) {
        bool superseded = i + 1 < count && strcmp(sorted[i]->name, sorted[i + 1]->name) == 0;
        if (!superseded) put_column(out, sorted[i]);
        if (out->size - start > PLAYLOG_COLUMN_BYTES_MAX) return PLAYLOG_LIMIT_EXCEEDED;
    }
    return out->failed ? PLAYLOG_NO_MEMORY : PLAYLOG_OK;
}

bool columns_next(struct reader *reader, playlog_column *column)
{
    if (reader->left == 0) return false;
    *column = (playlog_column){.name = get_terminated(reader).data};
    column->type = (playlog_column_type)get_bounded(reader, column_type_words.count - 1);
    switch (column->type) {
    case PLAYLOG_COLUMN_SINGLE:
    case PLAYLOG_COLUMN_DOUBLE: {
        uint64_t bits = get_fixed(reader, sizeof bits);
        memcpy(&column->real, &bits, sizeof bits);
        break;
    }
    case PLAYLOG_COLUMN_STRING:
    case PLAYLOG_COLUMN_STREAM: {
        struct span data = get_terminated(reader);
        column->data = data.data;
        column->size = data.size;
        break;
    }
    default:
        column->integer = get_signed(reader);
    }
    return !reader->failed;
}

bool columns_are_valid(struct span encoded)
{
    struct reader reader = reader_of(encoded);
    playlog_column column;
    const char *previous = NULL;
    for (size_t count = 1; columns_next(&reader, &column); count++) {
        if (count > PLAYLOG_COLUMNS_MAX || column_fault(&column)) return false;
        if (previous && strcmp(previous, column.name) >= 0) return false;
        previous = column.name;
    }
    return !reader.failed && encoded.size <= PLAYLOG_COLUMN_BYTES_MAX;
}
