/* The suites of a title's files share these helpers. */
#ifndef TESTS_IO_FILES_TITLE_SUPPORT_H
#define TESTS_IO_FILES_TITLE_SUPPORT_H

#include "io/files/title.h"
#include "tests/support/sandbox.h"

#include <stdio.h>

#define CATALOG "game/GamerServices/Achievements.json"
#define BOARDS "game/GamerServices/Leaderboards.json"

#define expect_span(span, text) \
    cr_expect(span_equal((span), span_of(text)), "%s is %.*s", #span, SPAN_PRINT(span))

static inline struct title_files title_with(const char *path, const char *text)
{
    write_text(path, text);
    struct title_files files;
    playlog_error error;
    cr_assert_eq(title_read("game", &files, &error), PLAYLOG_OK, "%s", error.message);
    return files;
}

static inline void expect_accepted(const char *path, const char *text)
{
    struct title_files files = title_with(path, text);
    cr_expect_gt(files.catalog.count + files.boards.count, 0);
    title_files_free(&files);
}

static inline void expect_title_error(playlog_result expected, const char *message)
{
    struct title_files files;
    playlog_error error;
    cr_assert_eq(title_read("game", &files, &error), expected, "expected: %s", message);
    assert_contains(error.message, message);
    cr_expect(!files.has_catalog && !files.catalog.bytes.data && !files.boards.bytes.data);
}

static inline void expect_invalid(const char *path, const char *text, const char *message)
{
    write_text(path, text);
    expect_title_error(PLAYLOG_INVALID_TITLE, message);
}

static inline struct event part_at(const struct encoder *parts, uint32_t index)
{
    struct decoder decoder = decoder_of(buffer_span(&parts->bytes));
    struct event part = {0};
    for (uint32_t i = 0; i <= index; i++)
        cr_assert(decoder_next(&decoder, &part));
    cr_expect(part.time == 0 && part.update == 0);
    return part;
}

/* `max` entries are accepted, and one more is not. Each has a key, then `more_members`. */
static inline void expect_entry_limit(const char *path, const char *more_members, int max)
{
    struct buffer text = {0};
    for (int number = 1; number <= max + 1; number++) {
        char entry[64];
        int size = snprintf(entry, sizeof entry, "%c{\"key\":\"k%d\"%s}]", number == 1 ? '[' : ',',
                            number, more_members);
        put_bytes(&text, entry, (size_t)size + 1);
        if (number == max) expect_accepted(path, text.data);
        if (number > max) expect_invalid(path, text.data, "entries; the limit is");
        text.size -= sizeof "]";
    }
    buffer_free(&text);
}

#endif
