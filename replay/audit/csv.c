/* An audit as one CSV table, whose first column says what each row is. */
#include "replay/audit/rows.h"
#include "replay/output/output.h"

static bool starts_a_formula(struct span text)
{
    size_t at = 0;
    while (at < text.size && text.data[at] == ' ')
        at++;
    return at < text.size && strchr("=+-@", text.data[at]);
}

/* A spreadsheet would run text that starts like a formula; an apostrophe keeps it text. */
static void print_quoted(struct span text)
{
    print(PLAIN, "\"%s", starts_a_formula(text) ? "'" : "");
    for (const char *quote; (quote = memchr(text.data, '"', text.size));) {
        size_t size = (size_t)(quote - text.data) + 1;
        print_span(PLAIN, (struct span){text.data, size});
        print(PLAIN, "\"");
        text = (struct span){text.data + size, text.size - size};
    }
    print_span(PLAIN, text);
    print(PLAIN, "\"");
}

void print_audit_csv(const struct audit *audit)
{
    static const char *const records[SECTION_COUNT] = {"award", "rating", "finding"};
    print(PLAIN, "record");
    for (enum audit_cell cell = 0; cell < CELL_COUNT; cell++)
        print(PLAIN, ",%s", cell_infos[cell].name);
    end_line();

    for (enum audit_section section = 0; section < SECTION_COUNT; section++) {
        for (uint32_t i = 0; i < section_size(audit, section) && !output_has_failed(); i++) {
            struct audit_row row;
            audit_row_at(audit, section, i, &row);
            print(PLAIN, "%s", records[section]);
            for (enum audit_cell cell = 0; cell < CELL_COUNT; cell++) {
                print(PLAIN, ",");
                if (cell_infos[cell].is_number)
                    print_span(PLAIN, row.cells[cell]);
                else if (row.cells[cell].size > 0)
                    print_quoted(row.cells[cell]);
            }
            end_line();
        }
    }
}
