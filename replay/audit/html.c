/* An audit as one page that needs no script and no other file. */
#include "engine/text/text.h"
#include "replay/audit/forms.h"

#include <inttypes.h>

enum {
    ROWS_SHOWN_MAX = 2000
};

static const char page_start[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
    "'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n<title>playlog "
    "audit</title>\n<style>\n"
    ":root{color-scheme:light "
    "dark;--paper:#fbfaf7;--ink:#1f2430;--faint:#666d7b;--rule:#e2e0da;--bad:#b42318;\n"
    "--s0:#2463b4;--s1:#c96a0a;--s2:#17875a;--s3:#8a4fc7;--s4:#c23b7a;--s5:#0e8a9c}\n"
    "@media(prefers-color-scheme:dark){:root{--paper:#15181e;--ink:#e6e8ec;--faint:#9aa1ae;--rule:#"
    "2c313b;\n"
    "--bad:#ff8a7d;--s0:#6aa8f7;--s1:#f2a550;--s2:#4fc896;--s3:#bb8ff0;--s4:#f07cb0;--s5:#52c6d8}}"
    "\n"
    "body{margin:0 auto;padding:2rem "
    "1.5rem;max-width:72rem;background:var(--paper);color:var(--ink);\n"
    "font:15px/1.5 system-ui,sans-serif}\n"
    "h1{margin:0;font-size:1.6rem}h2{margin:2.2rem 0 .5rem;font-size:1.1rem}p{margin:.2rem "
    "0;color:var(--faint)}\n"
    ".wide{overflow-x:auto}table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-"
    "nums}\n"
    "th{font-size:.72rem;letter-spacing:.05em;color:var(--faint)}\n"
    "th,td{padding:.35rem .9rem .35rem 0;border-bottom:1px solid "
    "var(--rule);text-align:left;vertical-align:top}\n"
    "td{white-space:nowrap}.number{text-align:right}\n"
    "td.gamertag,td.key,td.note{white-space:normal;overflow-wrap:anywhere;min-width:7rem}\n"
    ".revoked td{color:var(--faint)}.revoked .key,.revoked .rating{text-decoration:line-through}\n"
    "#findings .note{color:var(--bad)}\n"
    "svg{width:100%;min-width:44rem;display:block}text{font-size:12px;fill:var(--faint)}\n"
    ".grid{stroke:var(--rule)}.flag{stroke:var(--bad);stroke-dasharray:3 3}\n"
    ".legend span{margin-right:1.2rem}.legend i{font-style:normal}\n"
    "</style>\n";

static void put_row(struct buffer *out, const struct audit_row *row, const bool *is_used)
{
    put_text(out, row->is_revoked ? "<tr class=\"revoked\">" : "<tr>");
    for (enum audit_cell cell = 0; cell < CELL_COUNT; cell++) {
        if (!is_used[cell]) continue;
        put_markup(out, "<td class=\"%s%s\">", cell_infos[cell].name,
                   cell_infos[cell].is_number ? " number" : "");
        put_html_text(out, row->cells[cell]);
    }
    put_text(out, "\n");
}

static void put_table(struct buffer *out, const struct audit *audit, enum audit_section section)
{
    static const char *const ids[SECTION_COUNT] = {"awards", "ratings", "findings"};
    static const char *const headings[SECTION_COUNT] = {"Awards", "Ratings", "Findings"};
    uint32_t count = section_size(audit, section);
    uint32_t first = count > ROWS_SHOWN_MAX ? count - ROWS_SHOWN_MAX : 0;
    put_markup(out, "<h2>%s</h2>\n", headings[section]);
    if (first > 0)
        put_markup(out, "<p>The latest %d of %" PRIu32 ". The CSV and JSON forms have all.</p>\n",
                   ROWS_SHOWN_MAX, count);
    if (count == 0) {
        put_text(out, "<p>None.</p>\n");
        return;
    }

    struct audit_row row;
    bool is_used[CELL_COUNT] = {0};
    for (uint32_t i = first; i < count; i++) {
        audit_row_at(audit, section, i, &row);
        for (enum audit_cell cell = 0; cell < CELL_COUNT; cell++)
            is_used[cell] |= row.cells[cell].size > 0;
    }
    put_markup(out, "<div class=\"wide\"><table id=\"%s\">\n<tr>", ids[section]);
    for (enum audit_cell cell = 0; cell < CELL_COUNT; cell++) {
        if (is_used[cell])
            put_markup(out, cell_infos[cell].is_number ? "<th class=\"number\">%s" : "<th>%s",
                       cell_infos[cell].heading);
    }
    for (uint32_t i = first; i < count; i++) {
        audit_row_at(audit, section, i, &row);
        put_row(out, &row, is_used);
    }
    put_text(out, "</table></div>\n");
}

void put_audit_html(struct buffer *out, const struct audit *audit)
{
    put_text(out, page_start);
    put_text(out, "<h1>Audit of ");
    put_html_text(out, audit->gamer ? names_get(&audit->state->gamers, audit->gamer)
                                    : span_of("all gamers"));
    put_markup(out, "</h1>\n<p>%s and %s, through position %" PRIu64 ". Times are in UTC.</p>\n",
               counted(awards_in_effect(audit), "award").text,
               counted(audit->findings.count, "finding").text, audit->state->position);
    put_table(out, audit, SECTION_FINDINGS);
    put_charts(out, audit);
    put_table(out, audit, SECTION_AWARDS);
    if (audit->board.data) put_table(out, audit, SECTION_RATINGS);
    put_text(out, "</html>\n");
}
