/* An audit as one CSV table, whose first column says what each row is. */
#include "projections/service/tables.h"
#include "replay/audit/forms.h"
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

/* A new column goes last, as scripts may read the others by their places. */
static const enum audit_cell columns[CELL_COUNT] = {
    CELL_POSITION, CELL_TIME,    CELL_GAMERTAG, CELL_KEY,  CELL_MODE,     CELL_RATING,  CELL_SOURCE,
    CELL_SESSION,  CELL_VERSION, CELL_CATALOG,  CELL_NOTE, CELL_RECEIVED, CELL_VERDICT,
};

void print_audit_csv(const struct audit *audit)
{
    static const char *const records[SECTION_COUNT] = {"award", "rating", "finding"};
    print(PLAIN, "record");
    /* A game's store has no times of receipt, and only some servers have verdicts. */
    size_t count = audit->state->chosen_title ? CELL_COUNT - 1 : CELL_COUNT - 2;
    if (audit->server->proofs && ALL_ROWS(audit->server->proofs, claim).count +
                                         ALL_ROWS(audit->server->proofs, proof).count >
                                     0)
        count = CELL_COUNT;
    for (size_t column = 0; column < count; column++)
        print(PLAIN, ",%s", cell_infos[columns[column]].name);
    end_line();

    for (enum audit_section section = 0; section < SECTION_COUNT; section++) {
        for (uint32_t i = 0; i < section_size(audit, section) && !output_has_failed(); i++) {
            struct audit_row row;
            audit_row_at(audit, section, i, &row);
            print(PLAIN, "%s", records[section]);
            for (size_t column = 0; column < count; column++) {
                enum audit_cell cell = columns[column];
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
