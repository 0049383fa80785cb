/* Running the playlog tool. */
#ifndef TESTS_BENCH_SIDES_TOOL_H
#define TESTS_BENCH_SIDES_TOOL_H

#include <stdint.h>

#define OUTPUT "output"

struct usage {
    double elapsed_ns;
    double peak_bytes;
};

/* It must succeed. Its standard output goes to the file OUTPUT. */
struct usage run_tool(const char *const *arguments);

extern const char tool_path[];
#define RUN_TOOL(...) run_tool((const char *const[]){tool_path, __VA_ARGS__, NULL})

/* A member of the output: a number, a boolean, or the length of an array. */
uint64_t output_count(const char *member);

#endif
