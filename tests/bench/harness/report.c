#include "tests/bench/harness/report.h"

#include <inttypes.h>
#include <stdio.h>

static const struct {
    const char *name;
    double size;
} units[] = {
    [UNIT_NS] = {"ns", 1},       [UNIT_US] = {"us", 1e3},       [UNIT_MS] = {"ms", 1e6},
    [UNIT_BYTES] = {"bytes", 1}, [UNIT_MIB] = {"MiB", 1 << 20}, [UNIT_COUNT] = {"count", 1},
};

struct verdict {
    double ours;
    double peer;
    double ratio;
    const char *comparison; /* that `ratio` must pass against `goal` */
    double goal;
    bool is_met;
};

static struct verdict assess(const struct benchmark *benchmark, struct trial *trial)
{
    double unit = units[benchmark->unit].size;
    double ours = median(trial->ours, trial->samples) / unit;
    double peer = median(trial->peer, trial->samples) / unit;
    double figure = benchmark->goal.figure;
    if (benchmark->goal.kind == GOAL_BETTER)
        return (struct verdict){ours, peer, peer / ours, ">=", figure, peer >= figure * ours};
    if (benchmark->goal.kind == GOAL_WITHIN)
        return (struct verdict){ours, peer, ours / peer, "<=", figure, ours <= figure * peer};
    return (struct verdict){ours, figure, ours / figure, "<", 1, ours < figure};
}

static void put_json(struct json_writer *json, const struct benchmark *benchmark,
                     struct verdict verdict)
{
    json_begin_object(json);
    json_put_text(json_key(json, "name"), benchmark->name);
    json_put_double(json_key(json, "ours"), verdict.ours);
    json_put_double(json_key(json, "peer"), verdict.peer);
    json_put_text(json_key(json, "unit"), units[benchmark->unit].name);
    json_put_text(json_key(json, "against"), benchmark->goal.peer);
    json_put_double(json_key(json, "ratio"), verdict.ratio);
    json_put_text(json_key(json, "comparison"), verdict.comparison);
    json_put_double(json_key(json, "goal"), verdict.goal);
    json_put_bool(json_key(json, "met"), verdict.is_met);
    json_end_object(json);
}

static void print_figure(double figure)
{
    int decimals = figure < 10 ? 2 : figure < 100 ? 1 : 0;
    printf(" %10.*f", decimals, figure);
}

static void print_line(const struct benchmark *benchmark, struct verdict verdict)
{
    printf("%-22s", benchmark->name);
    print_figure(verdict.ours);
    print_figure(verdict.peer);
    printf(" %-5s  %-16s", units[benchmark->unit].name, benchmark->goal.peer);
    print_figure(verdict.ratio);
    printf("  %2s %-5g %s\n", verdict.comparison, verdict.goal, verdict.is_met ? "met" : "MISSED");
}

void report_begin(struct report *report)
{
    if (report->is_json) {
        report->json = json_writer_of(&report->text, 2);
        json_begin_array(&report->json);
    } else {
        printf("%-22s %10s %10s %-5s  %-16s %10s  %s\n", "name", "ours", "peer", "unit", "against",
               "ratio", "goal");
    }
}

void report_add(struct report *report, const struct benchmark *benchmark, struct trial *trial)
{
    struct verdict verdict = assess(benchmark, trial);
    report->rows++;
    if (verdict.is_met) report->met++;
    if (report->is_json)
        put_json(&report->json, benchmark, verdict);
    else
        print_line(benchmark, verdict);
}

void report_end(struct report *report)
{
    if (!report->is_json) {
        printf("\n%" PRIu32 " of %" PRIu32 " goals met. The ratio is peer/ours where the goal is "
               ">=, and otherwise ours/peer.\n",
               report->met, report->rows);
        return;
    }
    json_end_array(&report->json);
    if (report->text.failed) die("out of memory");
    printf("%.*s\n", SPAN_PRINT(buffer_span(&report->text)));
    buffer_free(&report->text);
}
