#include "service/console/pages/chart.h"

#include "service/console/pages/layout.h"

/* Returns an even, round number that is no lower, so that its half is round too. */
static int64_t round_up(uint32_t value)
{
    static const int64_t steps[] = {2, 4, 6, 8, 10};
    for (int64_t scale = 1;; scale *= 10) {
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            if (steps[i] * scale >= value) return steps[i] * scale;
        }
    }
}

/* A column that is not empty is high enough to be seen. */
static void put_rectangle(struct buffer *out, const char *style, uint32_t place, double height)
{
    if (height <= 0) return;
    if (height < 1) height = 1;
    put_markup(out, "<rect class='%s' x='%u' y='%.1f' width='8' height='%.1f'/>", style,
               10 * place + 1, 100 - height, height);
}

void put_column_chart(struct visit *visit, const struct column_chart *chart)
{
    struct buffer *out = &visit->out;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < chart->count; i++) {
        if (chart->columns[i].value > highest) highest = chart->columns[i].value;
    }
    int64_t top = round_up(highest);
    put_markup(out,
               "<div class='chart'><div class='scale' aria-hidden='true'><span>%s</span>"
               "<span>%s</span><span>0</span></div><svg viewBox='0 0 %u 100' "
               "preserveAspectRatio='none' role='img' aria-label='%s'>"
               "<path d='M0 0H%uM0 50H%uM0 100H%u'/>",
               grouped(visit, top), grouped(visit, top / 2), 10 * chart->count, chart->description,
               10 * chart->count, 10 * chart->count, 10 * chart->count);
    for (uint32_t i = 0; i < chart->count; i++) {
        const struct chart_column *it = &chart->columns[i];
        put_markup(out, "<g><title>%s</title>", it->label);
        put_rectangle(out, "lane", i, 100);
        put_rectangle(out, "value", i, percent_of(it->value, (uint64_t)top));
        put_rectangle(out, "part", i, percent_of(it->part, (uint64_t)top));
        put_markup(out, "</g>");
    }
    put_markup(
        out, "</svg><div class='axis'><span>%s</span><span>%s</span><span>%s</span></div></div>\n",
        chart->axis[0], chart->axis[1], chart->axis[2]);
}

void put_meter(struct visit *visit, double percent)
{
    put_markup(
        &visit->out,
        "<svg class='meter' aria-hidden='true'><rect width='%.1f%%' height='100%%' rx='4'/></svg>",
        percent);
}
