/* Values as text for people. */
#ifndef ENGINE_TEXT_TEXT_H
#define ENGINE_TEXT_TEXT_H

#include "io/digest.h"
#include "io/json/writer.h"

#include <stdarg.h>

/* Returns whether a character would reorder the rest of its line. */
bool changes_direction(uint32_t point);

/* Appends a byte as \xNN, and returns how many columns that takes. */
size_t put_escape(struct buffer *out, char byte);

/*
 * Appends text, with an escape for each character that could drive a terminal or reorder its line.
 * Returns how many columns it takes.
 */
size_t put_escaped(struct buffer *out, struct span text);

/* Does the same for a printf format. */
PRINTF_LIKE(2, 0)
size_t put_escaped_format(struct buffer *out, const char *format, va_list arguments);

/* Appends NAME=VALUE, which is not yet escaped. */
void put_column(struct buffer *out, const playlog_column *column);

/* Writes text that is JSON already. If it does not parse, this writes nothing and returns false. */
bool put_parsed(struct json_writer *json, struct span text);

struct time_text {
    char text[48];
};

/* These format a date, or a date and time, in UTC and in a form that --at accepts. */
struct time_text date_text(playlog_ticks time);
struct time_text time_text(playlog_ticks time);

/* Formats a time whose zone is not known. */
struct time_text clock_text(playlog_ticks time);

/*
 * Formats an award's time. An imported one may be in an unknown zone, and is then marked "local".
 */
struct time_text earned_text(playlog_ticks time, bool is_local);

/* Returns the start of a session's id, which is enough to name it on the command line. */
struct hex short_session_id(const struct session_id *id);

struct counted_text {
    char text[48];
};

/* Returns a count with its noun, such as "1 event" or "3 events". */
struct counted_text counted(uint64_t count, const char *noun);

#endif
