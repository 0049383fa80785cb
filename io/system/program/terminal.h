/* A program's arguments and standard streams, which are UTF-8 and never translate a newline. */
#ifndef IO_SYSTEM_PROGRAM_TERMINAL_H
#define IO_SYSTEM_PROGRAM_TERMINAL_H

#include "io/system/handle.h"

/*
 * Comes first in main, whose arguments it may replace. From then on, output that cannot be written
 * is a failure and no signal. False if memory has run out.
 */
bool terminal_start(int *count, char ***arguments);

enum standard_stream {
    STANDARD_INPUT,
    STANDARD_OUTPUT,
    STANDARD_ERROR,
};

file_handle terminal_stream(enum standard_stream stream);

/* Whether output goes to a terminal that understands escape sequences. */
bool stream_is_terminal(file_handle stream);

/* Waits for some bytes. `*got` is 0 at the end. */
int stream_read(file_handle stream, void *to, size_t size, size_t *got);
bool stream_would_wait(file_handle stream);

/* EPIPE if the reader has gone. */
int stream_write(file_handle stream, struct span bytes);

/* Waits for this long at most. True if the reader has gone. */
bool stream_await_hang_up(file_handle stream, int milliseconds);

/* The columns that a code point takes. Negative for one that does not print. */
int terminal_columns(uint32_t point);

#endif
