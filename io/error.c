#include "io/error.h"

#include "events/util/bytes.h"
#include "io/system/failure.h"

#include <stdarg.h>
#include <stdio.h>

void error_format(playlog_error *error, playlog_result result, const char *format, ...)
{
    /* It is written to a copy, because an argument may be the message that this one replaces. */
    playlog_error formatted = {.result = result};
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);

    if (size >= (int)sizeof formatted.message) {
        struct span whole = span_of(formatted.message);
        size_t end = span_truncate(whole, sizeof formatted.message - sizeof "...").size;
        memcpy(formatted.message + end, "...", sizeof "...");
    }
    *error = formatted;
}

void error_format_system(playlog_error *error, int number, const char *action, const char *path)
{
    error_format(error, PLAYLOG_STORAGE, "cannot %s %s: %s", action, path,
                 failure_text(number).text);
}
