/* Gives a program its arguments and standard streams, in UTF-8 and with newlines untranslated. */
#ifndef IO_SYSTEM_PROGRAM_TERMINAL_H
#define IO_SYSTEM_PROGRAM_TERMINAL_H

#include "io/system/handle.h"

/*
 * Call this first in main, whose arguments it may replace. From then on, output that cannot be
 * written gives a failure instead of a signal. Returns false if memory has run out.
 */
bool terminal_start(int *count, char ***arguments);

enum standard_stream {
    STANDARD_INPUT,
    STANDARD_OUTPUT,
    STANDARD_ERROR,
};

file_handle terminal_stream(enum standard_stream stream);

/* Tells whether output goes to a terminal that understands escape sequences. */
bool stream_is_terminal(file_handle stream);

/* The first waits for some bytes, and gets 0 at the end. The second tells whether it would wait. */
int stream_read(file_handle stream, void *to, size_t size, size_t *got);
bool stream_would_wait(file_handle stream);

/* Writes all of the bytes. Returns EPIPE if the reader has gone. */
int stream_write(file_handle stream, struct span bytes);

/* Waits for this long at most. Returns true if the reader has gone. */
bool stream_await_hang_up(file_handle stream, int milliseconds);

/* Returns the columns that a code point takes, or a negative number if it does not print. */
int terminal_columns(uint32_t point);

#endif
