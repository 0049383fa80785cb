#include "io/system/program/terminal.h"

#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>
#include <wchar.h>

bool terminal_start(int *count, char ***arguments)
{
    (void)count;
    (void)arguments;
    /* All text is UTF-8, whatever the user's locale, and wcwidth must know that. */
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return true;
}

file_handle terminal_stream(enum standard_stream stream)
{
    static const file_handle handles[] = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
    return handles[stream];
}

bool stream_is_terminal(file_handle stream)
{
    return isatty(stream);
}

static bool becomes_ready(file_handle stream, short events, int timeout_ms)
{
    struct pollfd watched = {.fd = stream, .events = events};
    return poll(&watched, 1, timeout_ms) > 0;
}

int stream_read(file_handle stream, void *to, size_t size, size_t *got)
{
    /* The wait is here, as whoever made the pipe may have made it non-blocking. */
    if (!becomes_ready(stream, POLLIN, -1)) return errno;
    ssize_t part = read(stream, to, size);
    if (part < 0) return errno;
    *got = (size_t)part;
    return 0;
}

bool stream_would_wait(file_handle stream)
{
    return !becomes_ready(stream, POLLIN, 0);
}

int stream_write(file_handle stream, struct span bytes)
{
    return handle_write(stream, bytes);
}

bool stream_await_hang_up(file_handle stream, int milliseconds)
{
    /* With no events asked for, only an error or a hang-up ends the wait early. */
    return becomes_ready(stream, 0, milliseconds);
}

int terminal_columns(uint32_t point)
{
    return wcwidth((wchar_t)point);
}
