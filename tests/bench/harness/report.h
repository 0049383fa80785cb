/* Comparing rows with their goals, and printing them. */
#ifndef TESTS_BENCH_HARNESS_REPORT_H
#define TESTS_BENCH_HARNESS_REPORT_H

#include "io/json/writer.h"
#include "tests/bench/table.h"

/* Set the first member and leave the rest zero. It must not move once it has begun. */
struct report {
    bool is_json;
    uint32_t rows;
    uint32_t met;
    struct buffer text;
    struct json_writer json;
};

void report_begin(struct report *report);

/* A table's line appears at once; JSON, only at the end. */
void report_add(struct report *report, const struct benchmark *benchmark, struct trial *trial);
void report_end(struct report *report);

#endif
