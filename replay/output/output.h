/*
 * Standard output and standard error. All text is escaped on its way out, newlines too, so no
 * caller can forget to. A failed write is remembered, and main reports it.
 */
#ifndef REPLAY_OUTPUT_OUTPUT_H
#define REPLAY_OUTPUT_OUTPUT_H

#include "io/json/writer.h"
#include "replay/output/text.h"

/* Shown only on a terminal, and only without NO_COLOR. */
enum style {
    PLAIN,
    BOLD,
    FAINT,
    ACCENT,
    GOOD,
    NOTABLE,
    BAD,
};

void output_start(void);

PRINTF_LIKE(2, 3)
void print(enum style style, const char *format, ...);
PRINTF_LIKE(2, 3)
void print_line(enum style style, const char *format, ...);

/* One line of a short report: a label, and a value beside it. */
PRINTF_LIKE(2, 3)
void print_fact(const char *label, const char *format, ...);

/* Returns the columns that it takes. */
size_t print_span(enum style style, struct span text);
void print_spaces(size_t count);
void end_line(void);

/*
 * The writer of a JSON document, which is indented on a terminal. A document that is begun inside
 * another becomes a value of that one.
 */
struct json_writer *begin_document(void);
void end_document(void);

/* For one of many values, each on a line of its own. Follow it with end_line. */
struct json_writer json_line(void);

void output_flush(void);

/* Flushes, and waits for this long, or until the reader goes away. */
void output_pause(int milliseconds);

/* For one who ran out of memory while preparing output. */
void output_fail_no_memory(void);

/* Whether there is no point in printing more. */
bool output_has_failed(void);

/* Whether that is because the reader has gone, as `head` does. */
bool output_is_closed(void);

playlog_result output_check(playlog_error *error);

/* Whether nobody is reading along, at a terminal or through a pipe. */
bool output_is_file(void);

/* These go to standard error. */
void report_error(const char *message);
void report_warning(const char *message);

#endif
