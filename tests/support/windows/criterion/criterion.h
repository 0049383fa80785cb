/*
 * The part of Criterion that the suites use, for Windows, where runner.c runs them. Messages are
 * checked against their formats when the suites are built for Linux.
 */
#ifndef TESTS_SUPPORT_WINDOWS_CRITERION_CRITERION_H
#define TESTS_SUPPORT_WINDOWS_CRITERION_CRITERION_H

#include "tests/support/windows/libc.h"

#include <stdbool.h>
#include <string.h>

struct test_suite {
    const char *name;
    void (*init)(void);
    void (*fini)(void);
    int timeout; /* Whoever starts the runner keeps it. */
    struct test_suite *next;
};

struct test_case {
    const char *suite;
    const char *full_name;
    void (*run)(void);
    struct test_case *next;
};

void runner_add_suite(struct test_suite *suite);
void runner_add_test(struct test_case *test);

/* The format may be NULL. */
void runner_note_failure(const char *file, int line, const char *condition, const char *format,
                         ...);

/* Prints both if the answer is not the one wanted. */
bool runner_texts_are(bool equal, const char *actual, const char *expected);

_Noreturn void criterion_abort_test(void);
_Noreturn void cr_skip_test(const char *reason);
void cr_log_info(const char *format, ...);

#define TestSuite(suite, ...)                                  \
    static struct test_suite suite##_suite;                    \
    __attribute__((constructor)) static void suite##_add(void) \
    {                                                          \
        runner_add_suite(&suite##_suite);                      \
    }                                                          \
    static struct test_suite suite##_suite = {#suite, __VA_ARGS__}

#define Test(group, name)                                                                      \
    static void group##_##name##_run(void);                                                    \
    __attribute__((constructor)) static void group##_##name##_add(void)                        \
    {                                                                                          \
        static struct test_case test = {#group, #group "/" #name, group##_##name##_run, NULL}; \
        runner_add_test(&test);                                                                \
    }                                                                                          \
    static void group##_##name##_run(void)

/* In each of these the rest is the message, which ends in a NULL so that it is never empty. */
#define RUNNER_CHECK(ends_test, condition, ...)                           \
    do {                                                                  \
        if (condition) break;                                             \
        runner_note_failure(__FILE__, __LINE__, #condition, __VA_ARGS__); \
        if (ends_test) criterion_abort_test();                            \
    } while (0)
#define RUNNER_NOT(ends_test, condition, ...) RUNNER_CHECK(ends_test, !(condition), __VA_ARGS__)
#define RUNNER_COMPARE(ends_test, relation, one, other, ...) \
    RUNNER_CHECK(ends_test, (one)relation(other), __VA_ARGS__)
#define RUNNER_TEXTS(ends_test, equal, one, other, ...) \
    RUNNER_CHECK(ends_test, runner_texts_are(equal, one, other), __VA_ARGS__)
#define RUNNER_BYTES(ends_test, one, other, size, ...) \
    RUNNER_CHECK(ends_test, memcmp(one, other, size) == 0, __VA_ARGS__)

#define cr_assert(...) RUNNER_CHECK(true, __VA_ARGS__, NULL)
#define cr_assert_fail(...) RUNNER_CHECK(true, false, "" __VA_ARGS__)
#define cr_assert_not(...) RUNNER_NOT(true, __VA_ARGS__, NULL)
#define cr_assert_null(...) cr_assert_not(__VA_ARGS__)
#define cr_assert_not_null(...) cr_assert(__VA_ARGS__)
#define cr_assert_eq(...) RUNNER_COMPARE(true, ==, __VA_ARGS__, NULL)
#define cr_assert_neq(...) RUNNER_COMPARE(true, !=, __VA_ARGS__, NULL)
#define cr_assert_lt(...) RUNNER_COMPARE(true, <, __VA_ARGS__, NULL)
#define cr_assert_leq(...) RUNNER_COMPARE(true, <=, __VA_ARGS__, NULL)
#define cr_assert_gt(...) RUNNER_COMPARE(true, >, __VA_ARGS__, NULL)
#define cr_assert_geq(...) RUNNER_COMPARE(true, >=, __VA_ARGS__, NULL)
#define cr_assert_str_eq(...) RUNNER_TEXTS(true, true, __VA_ARGS__, NULL)
#define cr_assert_str_neq(...) RUNNER_TEXTS(true, false, __VA_ARGS__, NULL)
#define cr_assert_str_empty(...) cr_assert_str_eq("", __VA_ARGS__)
#define cr_assert_arr_eq(...) RUNNER_BYTES(true, __VA_ARGS__, NULL)

#define cr_expect(...) RUNNER_CHECK(false, __VA_ARGS__, NULL)
#define cr_expect_fail(...) RUNNER_CHECK(false, false, "" __VA_ARGS__)
#define cr_expect_not(...) RUNNER_NOT(false, __VA_ARGS__, NULL)
#define cr_expect_null(...) cr_expect_not(__VA_ARGS__)
#define cr_expect_not_null(...) cr_expect(__VA_ARGS__)
#define cr_expect_eq(...) RUNNER_COMPARE(false, ==, __VA_ARGS__, NULL)
#define cr_expect_neq(...) RUNNER_COMPARE(false, !=, __VA_ARGS__, NULL)
#define cr_expect_lt(...) RUNNER_COMPARE(false, <, __VA_ARGS__, NULL)
#define cr_expect_leq(...) RUNNER_COMPARE(false, <=, __VA_ARGS__, NULL)
#define cr_expect_gt(...) RUNNER_COMPARE(false, >, __VA_ARGS__, NULL)
#define cr_expect_geq(...) RUNNER_COMPARE(false, >=, __VA_ARGS__, NULL)
#define cr_expect_str_eq(...) RUNNER_TEXTS(false, true, __VA_ARGS__, NULL)
#define cr_expect_str_neq(...) RUNNER_TEXTS(false, false, __VA_ARGS__, NULL)
#define cr_expect_str_empty(...) cr_expect_str_eq("", __VA_ARGS__)
#define cr_expect_arr_eq(...) RUNNER_BYTES(false, __VA_ARGS__, NULL)

#endif
