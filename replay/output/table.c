#include "replay/output/table.h"

#include <assert.h>
#include <stdlib.h>

enum {
    COLUMN_GAP = 2
};

void table_add(struct output_table *table, enum output_style style, const char *format, ...)
{
    if (output_is_json()) return;
    struct table_cell cell = {style, .offset = table->text.size};
    va_list arguments;
    va_start(arguments, format);
    cell.width = put_escaped_format(&table->text, format, arguments);
    va_end(arguments);
    cell.size = table->text.size - cell.offset;

    if (array_reserve(&table->cells, 1))
        array_push(&table->cells, cell);
    else
        table->text.failed = true;
}

void table_skip(struct output_table *table)
{
    table_add(table, PLAIN, "%s", "");
}

/* Spaces are held back until text follows them, so that no line ends in any. */
static void print_row(const struct output_table *table, const size_t *widths,
                      const struct table_cell *cells)
{
    size_t owed = 0;
    for (uint32_t i = 0; i < table->column_count; i++) {
        if (widths[i] == 0) continue;
        const struct table_cell *cell = &cells[i];
        size_t padding = widths[i] - cell->width;
        size_t before = table->columns[i].alignment == ALIGN_RIGHT ? padding : 0;
        owed += before;
        if (cell->size > 0) {
            print_spaces(owed);
            print_span(cell->style, (struct span){table->text.data + cell->offset, cell->size});
            owed = 0;
        }
        owed += padding - before + COLUMN_GAP;
    }
    end_line();
}

/* The headings are the last row. A column with no other text keeps a width of 0. */
static void print_rows(const struct output_table *table)
{
    uint32_t columns = table->column_count;
    uint32_t body = table->cells.count - columns;
    const struct table_cell *cells = table->cells.items;
    size_t widths[TABLE_COLUMNS_MAX] = {0};
    bool has_headings = false;
    for (uint32_t i = 0; i < table->cells.count; i++) {
        size_t *width = &widths[i % columns];
        bool is_heading = i >= body;
        if (is_heading && *width == 0) continue;
        if (cells[i].width > *width) *width = cells[i].width;
        has_headings |= is_heading && cells[i].size > 0;
    }

    if (has_headings) print_row(table, widths, cells + body);
    for (uint32_t first = 0; first < body; first += columns)
        print_row(table, widths, cells + first);
}

void table_print(struct output_table *table)
{
    if (output_is_json()) return;
    assert(table->column_count > 0 && table->column_count <= TABLE_COLUMNS_MAX);
    for (uint32_t i = 0; i < table->column_count; i++)
        table_add(table, FAINT, "%s", table->columns[i].heading);
    if (table->text.failed)
        output_fail_no_memory();
    else
        print_rows(table);
    buffer_free(&table->text);
    free(table->cells.items);
}
