#include "replay/fuzz/failure.h"

#include "io/files/characters.h"
#include "replay/reports/trial.h"

#include <stdio.h>

#define SUMMARY_MARK "SUMMARY: "
#define UBSAN_MARK ": runtime error: "

static bool has(struct span line, const char *part)
{
    return span_find(line, span_of(part)) != SIZE_MAX;
}

static void copy_text(char *to, size_t size, struct span text)
{
    (void)snprintf(to, size, "%.*s", SPAN_PRINT(span_truncate(text, size - 1)));
}

/* A summary goes on as "AddressSanitizer: heap-use-after-free game.c:12", or with a leak's size. */
static void take_summary(struct failure *failure, struct span summary)
{
    struct splitter words = splitter_of(summary, " ");
    struct span sanitizer = {0};
    struct span fault = {0};
    split_next(&words, &sanitizer);
    split_next(&words, &fault);
    if (has(summary, " leaked in ")) fault = span_of("leak");
    (void)snprintf(failure->cause, sizeof failure->cause, "%.*s %.*s", SPAN_PRINT(sanitizer),
                   SPAN_PRINT(fault));
    copy_text(failure->detail, sizeof failure->detail, summary);
    failure->kind = FAILURE_SANITIZER;
}

static void read_line(struct failure *failure, struct span line)
{
    if (failure->kind == FAILURE_SANITIZER || line.size == 0) return;
    copy_text(failure->detail, sizeof failure->detail, line);

    /* UBSan's report follows a column's number, and by default has no summary. */
    size_t report = span_find(line, span_of(UBSAN_MARK));
    size_t skipped = strlen(SUMMARY_MARK);
    if (report != SIZE_MAX && report > 0 && is_one_of(line.data[report - 1], ASCII_DIGITS)) {
        failure->kind = FAILURE_SANITIZER;
        copy_text(failure->cause, sizeof failure->cause, span_of("UndefinedBehaviorSanitizer"));
    } else if (span_find(line, span_of(SUMMARY_MARK)) == 0 && has(line, "Sanitizer: ")) {
        take_summary(failure, (struct span){line.data + skipped, line.size - skipped});
    }
}

playlog_result failure_judge(struct child_end end, const char *errors, struct failure *failure,
                             playlog_error *error)
{
    *failure = (struct failure){0};
    struct buffer text = {0};
    playlog_result result = read_errors(errors, &text, error);
    struct splitter lines = splitter_of(buffer_span(&text), "\r\n");
    for (struct span line; text.size > 0 && split_next(&lines, &line);)
        read_line(failure, line);
    buffer_free(&text);

    const char *crash = child_crash_name(end);
    if (failure->kind == FAILURE_NONE && crash) {
        failure->kind = FAILURE_CRASH;
        copy_text(failure->cause, sizeof failure->cause, span_of(crash));
    }
    if (failure->kind == FAILURE_NONE && end.has_timed_out) failure->kind = FAILURE_HANG;
    return result;
}

bool failure_is_same(const struct failure *a, const struct failure *b)
{
    return a->kind == b->kind && strcmp(a->cause, b->cause) == 0;
}
