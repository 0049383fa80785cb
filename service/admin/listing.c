/* Shows a command's result to a person. Players' text is escaped, so it cannot drive a terminal. */
#include "engine/text/text.h"
#include "service/admin/plan.h"

enum {
    COLUMNS_MAX = 12,
    COLUMN_GAP = 2,
};

static void put_spaces(struct buffer *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_byte(out, ' ');
}

static void end_line(struct buffer *out)
{
    while (out->size > 0 && out->data[out->size - 1] == ' ')
        out->size--;
    put_byte(out, '\n');
}

/* Appends a value that is no list, and returns its width. An object becomes NAME=VALUE pairs. */
static size_t put_value(struct buffer *out, const struct json *value)
{
    if (json_kind(value) == JSON_NULL) return 0;
    if (json_kind(value) != JSON_OBJECT && json_kind(value) != JSON_ARRAY)
        return put_escaped(out, json_text(value));
    size_t width = 0;
    for (const struct json *it = json_first(value); it; it = json_next(it)) {
        if (width > 0) width += put_escaped(out, span_of(" "));
        if (json_kind(value) == JSON_OBJECT) {
            width += put_escaped(out, json_name(it));
            width += put_escaped(out, span_of("="));
        }
        width += put_value(out, it);
    }
    return width;
}

static size_t width_of(struct buffer *out, const struct json *value)
{
    size_t size = out->size;
    size_t width = put_value(out, value);
    out->size = size;
    return width;
}

static void put_headings(struct buffer *out, const struct json *row, size_t *widths)
{
    size_t column = 0;
    for (const struct json *it = json_first(row); it && column < COLUMNS_MAX;
         it = json_next(it), column++) {
        struct span name = json_name(it);
        if (widths[column] == 0) continue;
        if (widths[column] < name.size) widths[column] = name.size;
        for (size_t i = 0; i < name.size; i++)
            put_byte(out, (uint8_t)(name.data[i] >= 'a' ? name.data[i] - 'a' + 'A' : name.data[i]));
        put_spaces(out, widths[column] - name.size + COLUMN_GAP);
    }
    end_line(out);
}

/* Every row has the same members. A column that is empty in all of them is left out. */
static void put_table(struct buffer *out, const struct json *rows)
{
    size_t widths[COLUMNS_MAX] = {0};
    for (const struct json *row = json_first(rows); row; row = json_next(row)) {
        const struct json *it = json_first(row);
        for (size_t column = 0; it && column < COLUMNS_MAX; it = json_next(it), column++) {
            size_t width = width_of(out, it);
            if (width > widths[column]) widths[column] = width;
        }
    }
    put_headings(out, json_first(rows), widths);
    for (const struct json *row = json_first(rows); row; row = json_next(row)) {
        const struct json *it = json_first(row);
        for (size_t column = 0; it && column < COLUMNS_MAX; it = json_next(it), column++) {
            if (widths[column] > 0)
                put_spaces(out, widths[column] - put_value(out, it) + COLUMN_GAP);
        }
        end_line(out);
    }
}

static bool is_table(const struct json *value)
{
    return json_is(value, JSON_ARRAY) && json_is(json_first(value), JSON_OBJECT);
}

void show_listing(const struct json *result, struct buffer *output)
{
    size_t name_width = 0;
    for (const struct json *it = json_first(result); it; it = json_next(it)) {
        if (!is_table(it) && json_name(it).size > name_width) name_width = json_name(it).size;
    }
    bool follows_table = false;
    for (const struct json *it = json_first(result); it; it = json_next(it)) {
        if (!is_table(it) && width_of(output, it) == 0) continue;
        if (output->size > 0 && (follows_table || is_table(it))) put_byte(output, '\n');
        follows_table = is_table(it);
        if (follows_table) {
            put_table(output, it);
            continue;
        }
        put_spaces(output, name_width - put_escaped(output, json_name(it)) + COLUMN_GAP);
        put_value(output, it);
        end_line(output);
    }
}
