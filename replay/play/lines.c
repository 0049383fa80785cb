#include "replay/play/lines.h"

#include "io/files/characters.h"
#include "io/system/program/terminal.h"

enum {
    READ_SIZE = 256 << 10
};

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static playlog_result examine(struct line_reader *reader, playlog_error *error)
{
    struct file_status status;
    int failure = handle_status(reader->handle, &status);
    if (!failure && status.kind == FILE_DIRECTORY) failure = EISDIR;
    if (failure) return fail_system(error, failure, "read", reader->name);
    if (status.kind == FILE_REGULAR) reader->file_size = status.size;
    return buffer_reserve(&reader->buffer, READ_SIZE) ? PLAYLOG_OK : fail_no_memory(error);
}

playlog_result lines_open(struct line_reader *reader, const char *path, playlog_error *error)
{
    bool is_standard = strcmp(path, "-") == 0;
    *reader = (struct line_reader){
        .name = is_standard ? "standard input" : path,
        .handle = terminal_stream(STANDARD_INPUT),
    };
    int failure = is_standard ? 0 : handle_open(path, OPEN_STREAM, &reader->handle);
    if (failure) return fail_system(error, failure, "open", path);
    playlog_result result = examine(reader, error);
    if (result != PLAYLOG_OK) lines_close(reader);
    return result;
}

void lines_close(struct line_reader *reader)
{
    if (reader->handle != terminal_stream(STANDARD_INPUT)) handle_close(reader->handle);
    buffer_free(&reader->buffer);
}

static bool take_any(struct line_reader *reader, struct input_line *line)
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
    *line = (struct input_line){++reader->lines_taken, text, reader->is_too_long};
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

bool lines_take(struct line_reader *reader, struct input_line *line)
{
    while (take_any(reader, line)) {
        if (line->is_too_long || !is_blank(line->text)) return true;
    }
    return false;
}

bool lines_would_wait(const struct line_reader *reader)
{
    return stream_would_wait(reader->handle);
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

    size_t size = 0;
    int failure = stream_read(reader->handle, buffer->data + buffer->size, READ_SIZE, &size);
    if (failure) return fail_system(error, failure, "read", reader->name);
    buffer->size += size;
    reader->bytes_read += size;
    reader->is_at_end = size == 0;
    return PLAYLOG_OK;
}
