/* Texts and JSON values that last until the test ends, and checks on them. JSON has ' for ". */
#ifndef TESTS_SUPPORT_VALUES_H
#define TESTS_SUPPORT_VALUES_H

#include "tests/replay/tool.h"

PRINTF_LIKE(1, 2)
__attribute__((returns_nonnull)) const char *text(const char *format, ...);

/* `part` that many times, with `separator` between. Each # in it becomes the count so far. */
const char *repeated(const char *part, const char *separator, size_t count);

/* That many letters. */
const char *filler(size_t size);

/* With " for '. */
const char *double_quoted(const char *quoted);

const struct json *json_of(struct span document);
const struct json *parsed(const char *quoted);

/* Frees them all. */
void values_forget(void);

/* This is a sandboxed suite that frees them after each test. */
#define VALUES_SUITE(name) \
    TestSuite(name, .init = sandbox_enter, .fini = values_leave, .timeout = TIMEOUT_SECONDS)
void values_leave(void);

/* Paths are as for json_at. */
const char *string_at(const struct json *root, const char *path);
int64_t int_at(const struct json *root, const char *path);
uint32_t count_at(const struct json *root, const char *path);

/* Compact, with sorted keys. */
const char *sorted_at(const struct json *root, const char *path);

/* One field of each item of the array at `path`, without quotes and with spaces between. */
const char *each_at(const struct json *root, const char *path, const char *field);

/* Only the members that the object `like` has, as sorted_at gives them. */
const char *members_at(const struct json *root, const char *path, const char *like);

const char *sorted(const char *quoted);
bool is_hex(const char *digits, size_t size);

#define expect_text(actual, expected)                                            \
    do {                                                                         \
        const char *got = (actual);                                              \
        const char *wanted = (expected);                                         \
        cr_expect(strcmp(got, wanted) == 0, "got %s\n  wanted %s", got, wanted); \
    } while (0)

/* The value is exactly this, in any order of keys. */
#define expect_at(root, path, ...) expect_text(sorted_at((root), (path)), sorted(text(__VA_ARGS__)))

/* The object has at least these members. */
#define expect_has(root, path, ...)                                      \
    do {                                                                 \
        const char *subset = text(__VA_ARGS__);                          \
        expect_text(members_at((root), (path), subset), sorted(subset)); \
    } while (0)

#define expect_each(root, path, field, expected) \
    expect_text(each_at((root), (path), (field)), (expected))

#endif
