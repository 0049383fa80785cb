/* Values as text for people. */
#ifndef REPLAY_OUTPUT_TEXT_H
#define REPLAY_OUTPUT_TEXT_H

#include "io/digest.h"
#include "io/error.h"

#include <stdarg.h>

/*
 * Appends text with all that could drive a terminal, or reorder its line, spelled as an escape.
 * Returns the columns that it takes.
 */
size_t put_escaped(struct buffer *out, struct span text);

/* The same for a printf format. */
PRINTF_LIKE(2, 0)
size_t put_escaped_format(struct buffer *out, const char *format, va_list arguments);

/* Appends NAME=VALUE, which has yet to be escaped. */
void put_column(struct buffer *out, const playlog_column *column);

struct time_text {
    char text[48];
};

/* Each is in UTC, and in a form that --at takes. */
struct time_text date_text(playlog_ticks time);
struct time_text time_text(playlog_ticks time);

/* For a time whose zone is not known. */
struct time_text clock_text(playlog_ticks time);

/* An imported time may be that of a wall clock in an unknown zone, and then says so. */
struct time_text earned_text(playlog_ticks time, bool is_local);

/* Enough of a session's id to name it by. */
struct hex short_session_id(const struct session_id *id);

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
