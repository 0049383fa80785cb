/*
 * Each test is a process of its own. sandbox_enter gives it a scratch directory as its working
 * directory and home, and clears every variable that could lead to the user's real data. It
 * also keeps SystemLink off the machine's network; see tests/lan/network.h.
 */
#ifndef TESTS_SUPPORT_SANDBOX_H
#define TESTS_SUPPORT_SANDBOX_H

#include "io/file.h"

#include <criterion/criterion.h>

/* One for all: given several different timeouts, Criterion's runner leaks, and fails under ASan. */
#define TIMEOUT_SECONDS 600

#define SANDBOXED_SUITE(name) \
    TestSuite(name, .init = sandbox_enter, .fini = sandbox_leave, .timeout = TIMEOUT_SECONDS)

void sandbox_enter(void);
void sandbox_leave(void);

/* The scratch directory's absolute path. */
const char *sandbox_path(void);

/* Creates the missing directories too. */
void write_file(const char *path, struct span content);
void write_text(const char *path, const char *text);

/* With a NUL after it. Free it. */
char *read_text(const char *path);

/* A small seeded generator: the same numbers on every machine. */
uint64_t next_random(uint64_t *seed);

static inline uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    return (uint32_t)(next_random(seed) % limit);
}

#define assert_result(call, expected)                                                       \
    do {                                                                                    \
        playlog_result actual = (call);                                                     \
        cr_assert_eq(actual, (expected), "%s gave %s", #call, playlog_result_name(actual)); \
    } while (0)

#define assert_ok(call) assert_result(call, PLAYLOG_OK)

#define assert_contains(text, part) \
    cr_assert(strstr((text), (part)), "\"%s\" is not in: %s", (part), (text))

#endif
