#include "replay/play/lines.h"

#include "io/files/characters.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_SIZE = 256 << 10
};

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static playlog_result examine(struct line_reader *reader, playlog_error *error)
{
    struct stat status;
    if (fstat(reader->descriptor, &status) != 0)
        return fail_system(error, errno, "read", reader->name);
    if (S_ISDIR(status.st_mode)) return fail_system(error, EISDIR, "read", reader->name);
    if (S_ISREG(status.st_mode)) reader->file_size = (uint64_t)status.st_size;
    return buffer_reserve(&reader->buffer, READ_SIZE) ? PLAYLOG_OK : fail_no_memory(error);
}

playlog_result lines_open(struct line_reader *reader, const char *path, playlog_error *error)
{
    bool is_standard = strcmp(path, "-") == 0;
    *reader = (struct line_reader){
        .name = is_standard ? "standard input" : path,
        .descriptor = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC),
    };
    if (reader->descriptor < 0) return fail_system(error, errno, "open", path);
    playlog_result result = examine(reader, error);
    if (result != PLAYLOG_OK) lines_close(reader);
    return result;
}

void lines_close(struct line_reader *reader)
{
    if (reader->descriptor != STDIN_FILENO) close(reader->descriptor);
    buffer_free(&reader->buffer);
}

static bool take_any(struct line_reader *reader, struct line *line)
{
    const struct buffer *buffer = &reader->buffer;
    const char *newline =
        memchr(buffer->data + reader->searched, '\n', buffer->size - reader->searched);
    size_t end = newline ? (size_t)(newline - buffer->data) : buffer->size;
    struct span text = {buffer->data + reader->line_start, end - reader->line_start};
    reader->searched = newline ? end + 1 : end;
    reader->is_too_long |= text.size > LINE_SIZE_MAX;

    bool is_unended_last = reader->is_at_end && (text.size > 0 || reader->is_too_long);
    if (!newline && !is_unended_last) return false;
    *line = (struct line){++reader->lines_taken, text, reader->is_too_long};
    reader->line_start = reader->searched;
    reader->is_too_long = false;
    return true;
}

static bool is_blank(struct span text)
{
    struct span mark = span_of(BYTE_ORDER_MARK);
    if (text.size >= mark.size && memcmp(text.data, mark.data, mark.size) == 0)
        text = (struct span){text.data + mark.size, text.size - mark.size};
    return is_made_of(text, " \t\r", 0, SIZE_MAX);
}

bool lines_take(struct line_reader *reader, struct line *line)
{
    while (take_any(reader, line)) {
        if (line->is_too_long || !is_blank(line->text)) return true;
    }
    return false;
}

static bool becomes_readable(const struct line_reader *reader, int timeout_ms)
{
    struct pollfd watched = {.fd = reader->descriptor, .events = POLLIN};
    return poll(&watched, 1, timeout_ms) > 0;
}

bool lines_would_wait(const struct line_reader *reader)
{
    return !becomes_readable(reader, 0);
}

/* Moves the unfinished line to the front, or drops it if it is too long to be of use. */
static void make_room(struct line_reader *reader)
{
    struct buffer *buffer = &reader->buffer;
    size_t kept = reader->is_too_long ? 0 : buffer->size - reader->line_start;
    memmove(buffer->data, buffer->data + reader->line_start, kept);
    buffer_rewind(buffer, kept);
    reader->line_start = 0;
    reader->searched = kept;
}

playlog_result lines_read(struct line_reader *reader, playlog_error *error)
{
    struct buffer *buffer = &reader->buffer;
    make_room(reader);
    if (!buffer_reserve(buffer, READ_SIZE)) return fail_no_memory(error);

    /* The wait is here, as whoever made the pipe may have made it non-blocking. */
    if (!becomes_readable(reader, -1)) return fail_system(error, errno, "read", reader->name);
    ssize_t size = read(reader->descriptor, buffer->data + buffer->size, READ_SIZE);
    if (size < 0) return fail_system(error, errno, "read", reader->name);
    buffer->size += (size_t)size;
    reader->bytes_read += (uint64_t)size;
    reader->is_at_end = size == 0;
    return PLAYLOG_OK;
}
