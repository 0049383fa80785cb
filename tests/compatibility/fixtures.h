/* The files that release one made. tests/fixtures/release-1/README.md describes them. */
#ifndef TESTS_COMPATIBILITY_FIXTURES_H
#define TESTS_COMPATIBILITY_FIXTURES_H

#include "tests/support/values.h"

#define RELEASE_ONE SOURCE_ROOT "/tests/fixtures/release-1"
#define RELEASE_ONE_TITLE RELEASE_ONE "/title"

#define FIXTURE_SUITE(name) \
    TestSuite(name, .init = sandbox_enter, .fini = fixture_leave, .timeout = TIMEOUT_SECONDS)

/* Frees the test's texts and JSON values, and removes its sandbox. */
void fixture_leave(void);

/* Unpacks NAME.tar.zst, which makes the folder NAME in the working directory. */
void fixture_unpack(const char *name);

/* Parses a JSON file. The value lasts until the test ends. */
const struct json *fixture_read_json(const char *path);

/* Returns what release one printed about the store with this name. */
const struct json *fixture_expected(const char *store);

/* Expects `actual` to have every member of `expected`, with the same value. */
void expect_members(const char *what, const struct json *actual, const struct json *expected);

/* Expects the store to verify, and the fixture's head to be one of its heads, past or present. */
void expect_descends_from(const char *store, const char *fixture);

#endif
