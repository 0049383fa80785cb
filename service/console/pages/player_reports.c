/* Players' reports of other players, as a page and as a card on others. */
#include "io/system.h"
#include "service/console/pages/pages.h"

#include <stdlib.h>

enum {
    REPORTS_ON_A_CARD = 5
};

struct report_rows {
    ARRAY(const struct player_report_event *) all;
};

static int compare_newest_first(const void *left, const void *right)
{
    const struct player_report_event *const *a = left;
    const struct player_report_event *const *b = right;
    return ((*a)->number < (*b)->number) - ((*a)->number > (*b)->number);
}

static struct report_rows list_reports(struct visit *visit, gamer_id about, bool are_closed)
{
    struct report_rows rows = {0};
    struct walker walker =
        about ? SOME_ROWS(visit->tables, player_report, about, .other = about)
              : SOME_ROWS(visit->tables, player_report, by_state, .is_closed = are_closed);
    visit->out.failed |= !array_reserve(&rows.all, walker.count);
    if (!rows.all.items) return rows;
    const struct player_report_event *it = NULL;
    FOR_EACH_ROW (it, walker) {
        if (it->title == visit->title->number && it->is_closed == are_closed)
            array_push(&rows.all, it);
    }
    if (rows.all.count > 1)
        qsort((void *)rows.all.items, rows.all.count, sizeof(void *), compare_newest_first);
    return rows;
}

uint32_t count_open_reports(const struct visit *visit)
{
    uint32_t count = 0;
    const struct player_report_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(visit->tables, player_report, by_state, .is_closed = false))
        count += it->title == visit->title->number;
    return count;
}

static void put_report(struct visit *visit, const struct player_report_event *it)
{
    uint32_t count = SOME_ROWS(visit->tables, player_report, about, .other = it->other).count;
    const struct account_event *account = FIND_ROW(visit->tables, account, .gamer = it->other);
    const char *text = note_text(visit, it->note);
    row_begin(visit, "");
    put_portrait(visit, it->other);
    row_text(visit);
    put_player(visit, it->other);
    if (it->kind < report_kind_words.count)
        put_badge(visit, it->is_closed ? "" : "warn", report_kind_words.words[it->kind]);
    if (count > 1)
        put_badge(visit, "", plain(visit, "%s in all", count_of(visit, count, "report")));
    if (account && account->is_off_boards) put_badge(visit, "bad", "Banned");
    if (*text) put_markup(&visit->out, "<q>%s</q>", text);
    put_markup(&visit->out, "<small>From ");
    put_player(visit, it->gamer);
    put_markup(&visit->out, " \u00b7 %s</small>",
               moment_text(visit, ticks_of_unix_time(it->created)));
    row_side(visit);
    if (!it->is_closed)
        put_action(
            visit, "Close",
            LINK(visit, "/do/close-report", "number", plain_int(visit, (int64_t)it->number)));
    row_end(visit);
}

void put_reports_card(struct visit *visit, gamer_id about, bool if_empty)
{
    struct report_rows rows = list_reports(visit, about, false);
    if (rows.all.count > 0 || if_empty) {
        card_begin(visit, "reports", "Open reports", "From other players");
        if (rows.all.count == 0) put_empty(visit, "No report waits.");
        for (uint32_t i = 0; i < rows.all.count && i < REPORTS_ON_A_CARD; i++)
            put_report(visit, rows.all.items[i]);
        if (rows.all.count > REPORTS_ON_A_CARD)
            put_markup(&visit->out, "<a class='more' href='%s'>All %s</a>",
                       LINK(visit, "/reports", "id", about ? plain_int(visit, about) : ""),
                       count_of(visit, rows.all.count, "report"));
        card_end(visit);
    }
    free((void *)rows.all.items);
}

void put_report_tabs(struct visit *visit)
{
    bool is_on_crashes = strcmp(visit->path, "/crashes") == 0;
    bool are_closed = *query_text(visit, "closed");
    put_markup(&visit->out, "<nav class='tabs' aria-label='Kinds of report'>");
    put_tab(visit, LINK(visit, "/reports"), "Of players", !is_on_crashes && !are_closed);
    put_tab(visit, LINK(visit, "/reports", "closed", "1"), "Closed", !is_on_crashes && are_closed);
    put_tab(visit, LINK(visit, "/crashes"), "Crashes", is_on_crashes);
    put_markup(&visit->out, "</nav>");
}

enum console_status serve_player_reports(struct visit *visit)
{
    bool are_closed = *query_text(visit, "closed");
    struct report_rows rows =
        list_reports(visit, (gamer_id)query_number(visit, "id", 0), are_closed);
    struct paging paging = paging_of(visit, rows.all.count);
    page_begin(visit, NAV_REPORTS, "Reports");
    put_report_tabs(visit);
    card_begin(visit, "reports", are_closed ? "Closed reports" : "Open reports",
               count_of(visit, paging.total, "report"));
    if (paging.total == 0) put_empty(visit, "There are none. Players send them from a gamer card.");
    for (uint32_t i = paging.first; i < paging.end && i < rows.all.count; i++)
        put_report(visit, rows.all.items[i]);
    put_paging(visit, paging);
    card_end(visit);
    free((void *)rows.all.items);
    return page_end(visit);
}
