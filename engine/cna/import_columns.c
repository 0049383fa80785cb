/* Importing a row's columns. One that is bad, or does not fit, is skipped and the rest are kept. */
#include "engine/cna/importer.h"
#include "io/json/column_json.h"

#include <inttypes.h>
#include <stdlib.h>

/* The columns that a row has so far. The three arrays run side by side. */
struct column_set {
    playlog_column columns[PLAYLOG_COLUMNS_MAX];
    struct stream_bytes streams[PLAYLOG_COLUMNS_MAX];
    size_t sizes[PLAYLOG_COLUMNS_MAX]; /* once encoded */
    uint32_t count;
    size_t total_size;
};

static void skip_column(struct importer *importer, struct span name, const char *fault)
{
    importer_skip(importer, PLAYLOG_CNA_COLUMN, "the column %s %s", json_quote(name).text, fault);
}

/* Returns the place of the column with this name, or else the first free place. */
static uint32_t place_of(const struct column_set *set, const char *name)
{
    uint32_t place = 0;
    while (place < set->count && strcmp(set->columns[place].name, name) != 0)
        place++;
    return place;
}

static void admit(struct importer *importer, playlog_column column, size_t size)
{
    struct column_set *set = importer->column_set;
    uint32_t place = place_of(set, column.name);
    bool replaces = place < set->count;
    size_t total_size = set->total_size + size - (replaces ? set->sizes[place] : 0);
    bool is_full = !replaces && set->count == PLAYLOG_COLUMNS_MAX;
    if (is_full || total_size > PLAYLOG_COLUMN_BYTES_MAX) {
        skip_column(importer, span_of(column.name),
                    "does not fit: a row holds 256 columns, of 1 MiB in all");
        return;
    }

    if (replaces)
        skip_column(importer, span_of(column.name), "is given again, and the later one counts");
    else
        set->count++;
    if (column.type == PLAYLOG_COLUMN_STREAM)
        column.data = memcpy(set->streams[place].data, column.data, column.size);
    set->columns[place] = column;
    set->sizes[place] = size;
    set->total_size = total_size;
}

static playlog_result encode(struct importer *importer, const playlog_column *columns, size_t count)
{
    buffer_rewind(&importer->encoded_columns, 0);
    if (columns_encode(columns, count, &importer->encoded_columns) != PLAYLOG_NO_MEMORY)
        return PLAYLOG_OK;
    return fail_no_memory(importer_error(importer));
}

static playlog_result import_column(struct importer *importer, const struct json *object,
                                    uint32_t number)
{
    struct span name;
    if (!json_get_string(json_member(object, "key"), &name)) {
        importer_skip(importer, PLAYLOG_CNA_COLUMN,
                      "column %" PRIu32 " is not an object with the string \"key\"", number);
        return PLAYLOG_OK;
    }
    playlog_column column;
    struct stream_bytes stream;
    const char *fault = column_from_json(name, object, &column, &stream);
    if (fault) {
        skip_column(importer, name, fault);
        return PLAYLOG_OK;
    }

    /* The column is encoded alone to learn its size. This works even if it is over the limit. */
    TRY(encode(importer, &column, 1));
    admit(importer, column, importer->encoded_columns.size);
    return PLAYLOG_OK;
}

playlog_result import_columns(struct importer *importer, const struct json *columns,
                              struct span *encoded)
{
    *encoded = (struct span){0};
    if (!json_is(columns, JSON_ARRAY)) {
        if (columns) importer_skip(importer, PLAYLOG_CNA_COLUMN, "\"columns\" is not an array");
        return PLAYLOG_OK;
    }

    /* The set is too large for the stack of a game's thread. */
    if (!importer->column_set) importer->column_set = malloc(sizeof *importer->column_set);
    struct column_set *set = importer->column_set;
    if (!set) return fail_no_memory(importer_error(importer));
    set->count = 0;
    set->total_size = 0;

    uint32_t number = 0;
    for (const struct json *object = json_first(columns); object; object = json_next(object))
        TRY(import_column(importer, object, ++number));
    TRY(encode(importer, set->columns, set->count));
    *encoded = buffer_span(&importer->encoded_columns);
    return PLAYLOG_OK;
}
