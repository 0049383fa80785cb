#include "engine/cna/report.h"

#include "engine/views/block.h"

#include <stdlib.h>

void import_report_free(struct import_report *report)
{
    free(report->problems.items);
    names_free(&report->texts);
    *report = (struct import_report){0};
}

void import_report_add(struct import_report *report, playlog_cna_problem problem)
{
    struct listed_problem listed = {.loss = problem.loss, .entry = problem.entry};
    listed.file = names_intern(&report->texts, span_of(problem.file));
    listed.message = names_intern(&report->texts, span_of(problem.message));
    if (listed.file && listed.message && array_reserve(&report->problems, 1))
        array_push(&report->problems, listed);
    else
        report->failed = true;
    if (problem.loss == PLAYLOG_CNA_FILE) report->totals.files_unreadable++;
}

static void put_counts(struct buffer *out, playlog_cna_counts counts)
{
    put_varint(out, counts.added);
    put_varint(out, counts.present);
    put_varint(out, counts.kept);
}

static void get_counts(struct reader *in, playlog_cna_counts *counts)
{
    counts->added = get_varint(in);
    counts->present = get_varint(in);
    counts->kept = get_varint(in);
}

void import_report_put_counts(const struct import_report *report, struct buffer *out)
{
    put_varint(out, report->totals.files_read);
    put_varint(out, report->totals.files_unreadable);
    put_varint(out, report->totals.profiles_added);
    put_counts(out, report->totals.awards);
    put_counts(out, report->totals.ratings);
}

void import_report_get_counts(struct import_report *report, struct span counts)
{
    struct reader in = reader_of(counts);
    report->totals.files_read = (uint32_t)get_varint(&in);
    report->totals.files_unreadable = (uint32_t)get_varint(&in);
    report->totals.profiles_added = (uint32_t)get_varint(&in);
    get_counts(&in, &report->totals.awards);
    get_counts(&in, &report->totals.ratings);
}

static void build_report(struct block *block, const void *context)
{
    const struct import_report *report = context;
    uint32_t count = report->problems.count;
    playlog_cna_report *whole = block_copy(block, &report->totals, sizeof report->totals);
    const playlog_cna_problem **problems = block_take(block, count, sizeof *problems);
    for (uint32_t i = 0; i < count; i++) {
        const struct listed_problem *listed = &report->problems.items[i];
        playlog_cna_problem problem = {.loss = listed->loss, .entry = listed->entry};
        problem.file = block_text(block, names_get(&report->texts, listed->file));
        problem.message = block_text(block, names_get(&report->texts, listed->message));
        const playlog_cna_problem *copy = block_copy(block, &problem, sizeof problem);
        if (problems) problems[i] = copy;
    }
    if (!whole) return;
    whole->problem_count = count;
    whole->problems = problems;
}

playlog_cna_report *import_report_publish(const struct import_report *report)
{
    return report->failed ? NULL : block_build(build_report, report);
}
