/* Reading a file or a pipe a line at a time, in bounded memory. Only lines_read can block. */
#ifndef REPLAY_PLAY_LINES_H
#define REPLAY_PLAY_LINES_H

#include "io/file.h"

enum {
    LINE_SIZE_MAX = 1 << 20
};

struct input_line {
    uint64_t number;  /* counted from 1 */
    struct span text; /* It lasts until the next read. */
    bool is_too_long; /* Its text is then lost. */
};

struct line_reader {
    const char *name;
    file_handle handle;
    uint64_t file_size; /* 0 for a pipe */
    uint64_t bytes_read;
    bool is_at_end;

    struct buffer buffer;
    size_t line_start;
    size_t searched; /* There is no newline from `line_start` up to here. */
    bool is_too_long;
    uint64_t lines_taken;
};

/* Opens a file, or standard input for the path "-". After a success, close the reader. */
playlog_result lines_open(struct line_reader *reader, const char *path, playlog_error *error);
void lines_close(struct line_reader *reader);

/* Takes the next line that is not blank, if the whole of one has been read. */
bool lines_take(struct line_reader *reader, struct input_line *line);

/* Whether lines_read would have to wait. */
bool lines_would_wait(const struct line_reader *reader);

/* Reads more, once lines_take has found nothing. It may set `is_at_end`. */
playlog_result lines_read(struct line_reader *reader, playlog_error *error);

#endif
