/* The first page: players over time, the server's health, and what waits for an operator. */
#include "io/system.h"
#include "service/console/pages/chart.h"
#include "service/console/pages/pages.h"

#include <playlog/client.h>

enum {
    MONTH_DAYS = 30,
    QUARTER_DAYS = 90,
    YEAR_DAYS = 365,
};

static void put_tile(struct visit *visit, const char *link, const char *label, uint32_t value,
                     bool needs_attention)
{
    put_markup(&visit->out, "<a class='tile %s' href='%s'><b>%s</b><span>%s</span></a>",
               needs_attention && value > 0 ? "warn" : "", link, grouped(visit, value), label);
}

static uint32_t count_active_since(const struct title_index *index, uint32_t day)
{
    uint32_t count = 0;
    for (gamer_id gamer = 0; gamer < index->last_days.count; gamer++)
        count += index->last_days.items[gamer] >= day;
    return count;
}

static void put_tiles(struct visit *visit)
{
    uint32_t today = day_of(visit->now);
    const char *players = LINK(visit, "/players");
    put_markup(&visit->out, "<div class='tiles'>");
    put_tile(visit, players, "Players", visit->progress->awards.players.count, false);
    put_tile(visit, players, "Active today", count_active_since(visit->index, today), false);
    put_tile(visit, players, "Active in 30 days",
             count_active_since(visit->index, today - MONTH_DAYS + 1), false);
    uint32_t findings = count_open_findings(visit, (struct finding_filter){0});
    /* Before the first audit, a zero would say that all is well. */
    if (!follower_awaits_first_audit(&visit->console->follower))
        put_tile(visit, LINK(visit, "/findings"), "Open findings", findings, true);
    put_tile(visit, LINK(visit, "/reports"), "Open reports", count_open_reports(visit), true);
    put_tile(visit, LINK(visit, "/crashes"), "Crash reports", count_crashes(visit), false);
    put_markup(&visit->out, "</div>\n");
}

static void put_activity(struct visit *visit)
{
    static const uint32_t periods[] = {MONTH_DAYS, QUARTER_DAYS, YEAR_DAYS};
    uint32_t days = QUARTER_DAYS;
    for (size_t i = 0; i < COUNT_OF(periods); i++) {
        if (query_number(visit, "days", 0) == periods[i]) days = periods[i];
    }
    struct chart_column columns[YEAR_DAYS];
    uint32_t first = day_of(visit->now) - days + 1;
    uint64_t new_players = 0;
    for (uint32_t i = 0; i < days; i++) {
        struct day_count count = title_index_day(visit->index, first + i);
        const char *label = plain(visit, "%s: %s active, %s new", day_text(visit, first + i),
                                  grouped(visit, count.active), grouped(visit, count.new_players));
        columns[i] = (struct chart_column){count.active, count.new_players, label};
        new_players += count.new_players;
    }
    card_begin(visit, "activity", "Players over time", count_of(visit, new_players, "new player"));
    put_column_chart(visit, &(struct column_chart){"Active and new players, by day",
                                                   columns,
                                                   days,
                                                   {day_text(visit, first),
                                                    day_text(visit, first + days / 2), "Today"}});
    put_markup(&visit->out,
               "<div class='toolbar'><span class='legend'>Returning</span>"
               "<span class='legend part'>New</span><nav class='tabs' aria-label='Period'>");
    for (size_t i = 0; i < COUNT_OF(periods); i++)
        put_tab(visit, link_here(visit, "days", plain_int(visit, periods[i])),
                count_of(visit, periods[i], "day"), periods[i] == days);
    put_markup(&visit->out, "</nav></div>");
    card_end(visit);
}

static void put_health(struct visit *visit, const struct health_reading *health)
{
    const struct server_metrics *metrics = &health->metrics;
    uint64_t answers = 0;
    for (enum wire_code code = 0; code < CODE_COUNT; code++)
        answers += metrics->outcomes[code];
    uint64_t microseconds = answers ? (uint64_t)(metrics->duration_seconds * 1e6) / answers : 0;
    playlog_ticks uptime =
        (clock_steady_ns() - metrics->started_ns) / (SECOND_NS / PLAYLOG_TICKS_PER_SECOND);

    card_begin(visit, "health", "Health", "playlogd " PLAYLOG_VERSION ", all titles");
    if (health->problem_time == 0)
        put_markup(&visit->out, "<p class='notice good'>The store has had no problem since the "
                                "server started.</p>");
    put_markup(&visit->out, "<dl class='facts'>");
    put_fact(visit, "Running for", duration_text(visit, uptime));
    put_fact(visit, "Requests", grouped(visit, (int64_t)answers));
    put_fact(visit, "Mean answer",
             plain(visit, "%s \u00b5s", grouped(visit, (int64_t)microseconds)));
    put_fact(visit, "Internal errors",
             grouped(visit, (int64_t)metrics->outcomes[CODE_INTERNAL_ERROR]));
    put_fact(visit, "Rate limited", grouped(visit, (int64_t)metrics->outcomes[CODE_RATE_LIMITED]));
    put_fact(visit, "Event channels", grouped(visit, metrics->open[SURFACE_EVENTS]));
    put_fact(visit, "Matches", grouped(visit, ALL_ROWS(visit->tables, match).count));
    put_fact(visit, "Accounts", grouped(visit, ALL_ROWS(visit->tables, account).count));
    put_fact(visit, "Events", grouped(visit, (int64_t)visit->state->position));
    put_fact(visit, "Store", size_text(visit, log_size(visit->console->follower.log)));
    put_markup(&visit->out, "</dl>");
    card_end(visit);
}

enum console_status serve_overview(struct visit *visit)
{
    struct health_reading health = console_health_read(visit->console->options.health);
    page_begin(visit, NAV_OVERVIEW, "Overview");
    if (health.problem_time != 0)
        put_markup(&visit->out, "<p class='notice bad'>The server had a problem %s ago: %s</p>",
                   duration_text(visit, visit->now - health.problem_time), health.problem.message);
    put_tiles(visit);
    put_activity(visit);
    put_findings_card(visit, (struct finding_filter){0}, true);
    put_reports_card(visit, 0, true);
    put_health(visit, &health);
    return page_end(visit);
}
