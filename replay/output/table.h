/* An aligned table, for the text form of the output. Add its cells row by row, then print it. */
#ifndef REPLAY_OUTPUT_TABLE_H
#define REPLAY_OUTPUT_TABLE_H

#include "replay/output/output.h"

enum {
    TABLE_COLUMNS_MAX = 16
};

enum alignment {
    ALIGN_LEFT,
    ALIGN_RIGHT,
};

struct table_column {
    const char *heading; /* ASCII. A table whose headings are all empty has no such line. */
    enum alignment alignment;
};

struct table_cell {
    enum output_style style;
    size_t offset; /* in table.text */
    size_t size;
    size_t width;
};

struct output_table {
    const struct table_column *columns;
    uint32_t column_count;
    struct buffer text;
    ARRAY(struct table_cell) cells;
};

#define TABLE_OF(array) ((struct output_table){.columns = (array), .column_count = COUNT_OF(array)})

/* Adds the next cell. */
PRINTF_LIKE(3, 4)
void table_add(struct output_table *table, enum output_style style, const char *format, ...);

/* Adds an empty cell. A column whose cells are all empty is left out. */
void table_skip(struct output_table *table);

/* Prints the table and frees it. A table with no rows prints nothing. */
void table_print(struct output_table *table);

#endif
