/* The drawings of an audit's page, in SVG. All have time along the bottom. */
#include "engine/text/text.h"
#include "events/util/calendar.h"
#include "replay/audit/forms.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    WIDTH = 1100,
    LEFT = 150,
    RIGHT = 1080,
    TOP = 14,
    AXIS_HEIGHT = 26,
    PLOT_HEIGHT = 220,
    LANE_HEIGHT = 26,
    TIME_STEPS = 4,
    VALUE_STEPS = 4,
    SERIES_MAX = 6,
    MARKS_MAX = 4000, /* With more points than this, an even sample is drawn. */
};

struct chart_point {
    const struct provenance *from;
    int64_t value;
};

/* A chart holds its points in order of time, and a series for each of the busiest gamers. */
struct chart {
    const struct audit *audit;
    ARRAY(struct chart_point) points;
    gamer_id series[SERIES_MAX];
    uint32_t series_count;
    uint32_t gamer_count;
    playlog_ticks first;
    playlog_ticks last;
    double low;
    double high;
};

static int compare_times(const void *left, const void *right)
{
    const struct provenance *a = ((const struct chart_point *)left)->from;
    const struct provenance *b = ((const struct chart_point *)right)->from;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

/*
 * Picks the busiest gamers by awards and ratings together, so that each has one colour on the whole
 * page.
 */
static bool choose_series(struct chart *chart)
{
    uint32_t gamers = names_count(&chart->audit->state->gamers);
    uint32_t *counts = calloc((size_t)gamers + 1, sizeof *counts);
    if (!counts) return false;
    const struct audit *audit = chart->audit;
    for (uint32_t i = 0; i < audit->awards.count + audit->ratings.count; i++) {
        bool is_award = i < audit->awards.count;
        gamer_id gamer = is_award ? audit->awards.items[i].from.gamer
                                  : audit->ratings.items[i - audit->awards.count].from.gamer;
        if (gamer <= gamers) chart->gamer_count += counts[gamer]++ == 0;
    }
    while (chart->series_count < SERIES_MAX && chart->series_count < chart->gamer_count) {
        gamer_id most = 0;
        for (gamer_id gamer = 1; gamer <= gamers; gamer++) {
            if (counts[gamer] > counts[most]) most = gamer;
        }
        chart->series[chart->series_count++] = most;
        counts[most] = 0;
    }
    free(counts);
    return true;
}

/* Collects the points and their range of time. Returns false if there is nothing to draw. */
static bool gather(struct buffer *out, struct chart *chart, bool of_ratings)
{
    const struct audit *audit = chart->audit;
    uint32_t count = of_ratings ? audit->ratings.count : audit->awards.count;
    out->failed |= !array_reserve(&chart->points, count);
    for (uint32_t i = 0; i < count && !out->failed; i++) {
        const struct provenance *from =
            of_ratings ? &audit->ratings.items[i].from : &audit->awards.items[i].from;
        const struct catalog_entry *entry =
            catalog_find(&audit->state->catalog, audit_text(audit, from->key));
        int64_t score = audit->state->catalog.present ? 0 : 1;
        if (entry) score = entry->definition.score;
        if (!from->is_revoked)
            array_push(
                &chart->points,
                (struct chart_point){from, of_ratings ? audit->ratings.items[i].rating : score});
    }
    if (chart->points.count == 0) return false;
    qsort(chart->points.items, chart->points.count, sizeof(struct chart_point), compare_times);
    chart->first = chart->points.items[0].from->time;
    chart->last = chart->points.items[chart->points.count - 1].from->time;
    playlog_ticks margin = (chart->last - chart->first) / 40 + 2 * PLAYLOG_TICKS_PER_SECOND;
    chart->first = chart->first > margin ? chart->first - margin : 0;
    chart->last =
        chart->last < PLAYLOG_TICKS_MAX - margin ? chart->last + margin : PLAYLOG_TICKS_MAX;
    out->failed |= !choose_series(chart);
    return !out->failed;
}

static int x_of(const struct chart *chart, playlog_ticks time)
{
    return LEFT + (int)((RIGHT - LEFT) * (double)(time - chart->first) /
                        (double)(chart->last - chart->first));
}

static int y_of(const struct chart *chart, double value)
{
    return TOP + PLOT_HEIGHT -
           (int)(PLOT_HEIGHT * (value - chart->low) / (chart->high - chart->low));
}

/* Returns the gamer's series, or SERIES_MAX if they have none. */
static uint32_t series_of(const struct chart *chart, gamer_id gamer)
{
    for (uint32_t series = 0; series < chart->series_count; series++) {
        if (chart->series[series] == gamer) return series;
    }
    return SERIES_MAX;
}

static struct span gamertag_of(const struct chart *chart, gamer_id gamer)
{
    return names_get(&chart->audit->state->gamers, gamer);
}

static void put_legend(struct buffer *out, const struct chart *chart)
{
    put_text(out, "<p class=\"legend\">");
    for (uint32_t series = 0; series < chart->series_count; series++) {
        put_markup(out, "<span><i style=\"color:var(--s%" PRIu32 ")\">&#9679;</i> ", series);
        put_html_text(out, gamertag_of(chart, chart->series[series]));
        put_text(out, "</span> ");
    }
    if (chart->gamer_count > chart->series_count)
        put_markup(out, "<span>and %" PRIu32 " more</span>",
                   chart->gamer_count - chart->series_count);
    put_text(out, "</p>\n");
}

/* Opens the drawing, with the time axis and a dashed line at each finding. */
static void begin_drawing(struct buffer *out, const struct chart *chart, const char *label,
                          int height)
{
    int bottom = TOP + height;
    put_markup(out,
               "<div class=\"wide\"><svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\">\n",
               WIDTH, bottom + AXIS_HEIGHT, label);
    for (int step = 0; step <= TIME_STEPS; step++) {
        playlog_ticks time = chart->first + (chart->last - chart->first) / TIME_STEPS * step;
        bool spans_days = chart->last - chart->first > 2 * TIME_STEPS * TICKS_PER_DAY;
        int x = x_of(chart, time);
        put_markup(out,
                   "<path class=\"grid\" d=\"M%d %dV%d\"/><text x=\"%d\" y=\"%d\" "
                   "text-anchor=\"%s\">%s</text>\n",
                   x, TOP, bottom, x, bottom + 18, step == TIME_STEPS ? "end" : "middle",
                   (spans_days ? date_text(time) : clock_text(time)).text);
    }
    for (uint32_t i = 0; i < chart->audit->findings.count && i < MARKS_MAX; i++) {
        playlog_ticks time = chart->audit->findings.items[i].about.time;
        if (time >= chart->first && time <= chart->last)
            put_markup(out, "<path class=\"flag\" d=\"M%d %dV%d\"/>\n", x_of(chart, time), TOP,
                       bottom);
    }
}

static void put_label(struct buffer *out, int y, struct span text)
{
    enum {
        LABEL_BYTES_MAX = 20
    };
    bool is_cut = text.size > LABEL_BYTES_MAX;
    if (is_cut) text.size = LABEL_BYTES_MAX - 1;
    while (!span_is_utf8(text))
        text.size--;
    put_markup(out,
               "<path class=\"grid\" d=\"M%d %dH%d\"/><text x=\"%d\" y=\"%d\" text-anchor=\"end\">",
               LEFT, y, RIGHT, LEFT - 10, y + 4);
    put_html_text(out, text);
    put_text(out, is_cut ? "&#8230;</text>\n" : "</text>\n");
}

/* Widens the range to whole steps, and labels them. */
static void put_value_axis(struct buffer *out, struct chart *chart,
                           const struct board_definition_event *format)
{
    /* Beyond 2^53 a double cannot take steps of one. */
    double finest = (chart->high > -chart->low ? chart->high : -chart->low) / 1e14;
    double step = 1;
    for (int i = 0; step * VALUE_STEPS < chart->high - chart->low || step < finest; i++)
        step *= i % 3 == 1 ? 2.5 : 2; /* 1, 2, 5, 10 ... */
    double low = (double)(int64_t)(chart->low / step) * step;
    if (low > chart->low) low -= step;
    int steps = 1;
    while (low + steps * step < chart->high)
        steps++;
    chart->low = low;
    chart->high = low + steps * step;
    for (int i = 0; i <= steps; i++) {
        double value = low + i * step;
        char text[RATING_TEXT_SIZE];
        if (value <= (double)INT64_MIN || value >= (double)INT64_MAX) continue;
        rating_format(format, (int64_t)value, text);
        put_label(out, y_of(chart, value), span_of(text));
    }
}

static void put_dot(struct buffer *out, const struct chart *chart, uint32_t number, int y)
{
    if (number % (chart->points.count / MARKS_MAX + 1) != 0) return;
    const struct provenance *from = chart->points.items[number].from;
    uint32_t series = series_of(chart, from->gamer);
    put_markup(out,
               "<circle cx=\"%d\" cy=\"%d\" r=\"4.5\" opacity=\".8\" fill=\"var(--s%" PRIu32
               ",var(--faint))\"><title>",
               x_of(chart, from->time), y, series);
    put_html_text(out, gamertag_of(chart, from->gamer));
    put_text(out, ": ");
    put_html_text(out, audit_text(chart->audit, from->key));
    put_markup(out, ", %s, position %" PRIu64 "</title></circle>\n",
               earned_text(from->time, from->local_time).text, from->position);
}

static int lane_y(uint32_t lane)
{
    return TOP + (int)lane * LANE_HEIGHT + LANE_HEIGHT / 2;
}

static void draw_timeline(struct buffer *out, struct chart *chart)
{
    uint32_t lanes = chart->series_count + (chart->gamer_count > chart->series_count);
    put_text(
        out,
        "<h2>Timeline</h2>\n<p>A dot for each award, and a dashed line at each finding.</p>\n");
    begin_drawing(out, chart, "Awards over time", (int)lanes * LANE_HEIGHT);
    for (uint32_t lane = 0; lane < lanes; lane++)
        put_label(out, lane_y(lane),
                  lane < SERIES_MAX ? gamertag_of(chart, chart->series[lane])
                                    : span_of("all others"));
    for (uint32_t i = 0; i < chart->points.count; i++)
        put_dot(out, chart, i, lane_y(series_of(chart, chart->points.items[i].from->gamer)));
}

/* Returns the gamer's total, and draws the steps up to it unless `out` is NULL. */
static double put_steps(struct buffer *out, const struct chart *chart, uint32_t series)
{
    double total = 0;
    if (out)
        put_markup(
            out, "<path fill=\"none\" stroke-width=\"2\" stroke=\"var(--s%" PRIu32 ")\" d=\"M%d %d",
            series, LEFT, y_of(chart, 0));
    for (uint32_t i = 0; i < chart->points.count; i++) {
        const struct chart_point *point = &chart->points.items[i];
        if (point->from->gamer != chart->series[series]) continue;
        total += (double)point->value;
        if (out) put_markup(out, "H%dV%d", x_of(chart, point->from->time), y_of(chart, total));
    }
    if (out) put_markup(out, "H%d\"/>\n", RIGHT);
    return total;
}

static void draw_score_chart(struct buffer *out, struct chart *chart)
{
    const char *title =
        chart->audit->state->catalog.present ? "Score over time" : "Awards over time";
    for (uint32_t series = 0; series < chart->series_count; series++) {
        double total = put_steps(NULL, chart, series);
        if (total > chart->high) chart->high = total;
    }
    put_markup(out, "<h2>%s</h2>\n", title);
    put_legend(out, chart);
    begin_drawing(out, chart, title, PLOT_HEIGHT);
    put_value_axis(out, chart, &(struct board_definition_event){.format = FORMAT_NUMBER});
    for (uint32_t series = 0; series < chart->series_count; series++)
        put_steps(out, chart, series);
}

static void draw_rating_chart(struct buffer *out, struct chart *chart)
{
    chart->low = chart->high = (double)chart->points.items[0].value;
    for (uint32_t i = 1; i < chart->points.count; i++) {
        double value = (double)chart->points.items[i].value;
        if (value < chart->low) chart->low = value;
        if (value > chart->high) chart->high = value;
    }
    put_text(out, "<h2>Ratings on ");
    put_html_text(out, chart->audit->board);
    put_text(out, "</h2>\n");
    put_legend(out, chart);
    begin_drawing(out, chart, "Ratings over time", PLOT_HEIGHT);
    put_value_axis(out, chart,
                   rules_definition(&chart->audit->state->boards.rules, chart->audit->board));
    for (uint32_t i = 0; i < chart->points.count; i++)
        put_dot(out, chart, i, y_of(chart, (double)chart->points.items[i].value));
}

static void put_chart(struct buffer *out, const struct audit *audit, bool of_ratings,
                      void (*draw)(struct buffer *out, struct chart *chart))
{
    struct chart chart = {.audit = audit};
    if (gather(out, &chart, of_ratings)) {
        draw(out, &chart);
        put_text(out, "</svg></div>\n");
    }
    free(chart.points.items);
}

void put_charts(struct buffer *out, const struct audit *audit)
{
    put_chart(out, audit, false, draw_timeline);
    put_chart(out, audit, false, draw_score_chart);
    put_chart(out, audit, true, draw_rating_chart);
}
