/* The JSON suites share these helpers. */
#ifndef TESTS_IO_JSON_SUPPORT_H
#define TESTS_IO_JSON_SUPPORT_H

#include "io/json/writer.h"
#include "tests/support/sandbox.h"

/* Makes a span of a literal with all of its bytes, NULs too. */
#define BYTES(literal) ((struct span){(literal), sizeof(literal) - 1})

static inline struct json_document parsed_with(struct span text, struct json_options options)
{
    struct json_document document;
    playlog_error error;
    playlog_result result = json_parse(text, "sample", options, &document, &error);
    cr_assert_eq(result, PLAYLOG_OK, "%s", error.message);
    return document;
}

static inline struct json_document parsed(const char *text)
{
    return parsed_with(span_of(text), (struct json_options){0});
}

/* Expects the buffer to hold this text, and then empties it. */
static inline void expect_written(struct buffer *out, const char *expected)
{
    cr_expect(span_equal(buffer_span(out), span_of(expected)), "expected %s, but got %.*s",
              expected, SPAN_PRINT(buffer_span(out)));
    buffer_free(out);
}

#endif
