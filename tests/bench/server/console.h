/* The console's measurements, on the store of played_store.h. */
#ifndef TESTS_BENCH_SERVER_CONSOLE_H
#define TESTS_BENCH_SERVER_CONSOLE_H

#include "tests/bench/harness/trial.h"

/* These are the variants of a page's row. */
enum console_topic {
    CONSOLE_OVERVIEW,
    CONSOLE_SEARCH,
    CONSOLE_PLAYER,
    CONSOLE_BOARD,
    CONSOLE_BOUNDS,
    CONSOLE_ACHIEVEMENTS,
    CONSOLE_REPORTS,
    CONSOLE_LOG,
};

/* Each sample is the time of the slowest of a topic's pages. */
measurement measure_console_page;

/* These are the time until the first page, and the memory that the console adds for each event. */
measurement measure_console_start;
measurement measure_console_memory;

/* It is the 99th percentile of a game's request beside pages. Its baseline is that without them. */
measurement measure_console_bystander;

#endif
