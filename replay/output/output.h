/*
 * Standard output and standard error. A command states its result in both forms side by side: as
 * text with the print functions, and as JSON with emit. Only the chosen form is written, and calls
 * for the other do nothing. All text is escaped on its way out, newlines too, so no caller can
 * forget to. A failed write is remembered, and main reports it.
 */
#ifndef REPLAY_OUTPUT_OUTPUT_H
#define REPLAY_OUTPUT_OUTPUT_H

#include "engine/text/text.h"

/* Styles show only on a terminal, and only if NO_COLOR is not set. */
enum output_style {
    PLAIN,
    BOLD,
    FAINT,
    ACCENT,
    GOOD,
    NOTABLE,
    BAD,
};

/* Finds out what the streams are connected to. It comes before any other call here. */
void output_start(void);

/* Chooses JSON in place of text. */
void output_choose_json(void);
bool output_is_json(void);

PRINTF_LIKE(2, 3)
void print(enum output_style style, const char *format, ...);
PRINTF_LIKE(2, 3)
void print_line(enum output_style style, const char *format, ...);

/* Prints one line of a short report: a label, and a value beside it. */
PRINTF_LIKE(2, 3)
void print_fact(const char *label, const char *format, ...);

/* Prints text, and returns how many columns it takes. */
size_t print_span(enum output_style style, struct span text);
void print_spaces(size_t count);
void end_line(void);

/*
 * These build the JSON document, which is indented on a terminal. `name` is the member's, or NULL
 * for an array's item or the whole document. emit(uint, "rank", 3) writes with json_put_uint.
 */
#define emit(type, name, value) \
    (output_is_json() ? json_put_##type(output_member(name), value) : (void)0)
void begin_object(const char *name);
void end_object(void);
void begin_array(const char *name);
void end_array(void);

/* Starts a member of the document, and returns the writer for its value. JSON must be chosen. */
struct json_writer *output_member(const char *name);

/* These write one object of JSON Lines, whichever form is chosen. */
struct json_writer begin_json_line(void);
void end_json_line(struct json_writer *json);

void output_flush(void);

/* Flushes, and waits for this long, or until the reader goes away. */
void output_pause(int milliseconds);

/* Marks the output as failed, because memory ran out while it was being prepared. */
void output_fail_no_memory(void);

/* Whether a write has failed, so that there is no point in printing more. */
bool output_has_failed(void);

/* Whether it failed because the reader has gone, as `head` does. */
bool output_is_closed(void);

/* Returns the failure as an error, or PLAYLOG_OK. */
playlog_result output_check(playlog_error *error);

/* Whether the output goes to a file, and not to a terminal or a pipe. */
bool output_is_file(void);

/* Each writes one line to standard error. */
void report_error(const char *message);
void report_warning(const char *message);

#endif
