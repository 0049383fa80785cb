#include "replay/output/output.h"

#include "io/file.h"
#include "io/system.h"
#include "io/system/program/terminal.h"
#include "replay/output/progress.h"

enum {
    PENDING_BYTES_MAX = 64 << 10,
    LABEL_WIDTH = 14,
    TERMINAL_INDENT = 2
};

static const char *const style_codes[] = {
    [PLAIN] = "\033[m",  [BOLD] = "\033[1m",     [FAINT] = "\033[2m", [ACCENT] = "\033[36m",
    [GOOD] = "\033[32m", [NOTABLE] = "\033[33m", [BAD] = "\033[31m",
};

struct output_stream {
    file_handle handle;
    bool is_colored;
    struct buffer pending;
    int failure;
};

static struct output_stream standard_output;
static struct output_stream standard_error;
static struct json_writer document;
static bool is_json;

static struct output_stream stream_of(enum standard_stream which)
{
    file_handle handle = terminal_stream(which);
    return (struct output_stream){handle, .is_colored = stream_is_terminal(handle) &&
                                                        !environment_get("NO_COLOR")};
}

void output_start(void)
{
    standard_output = stream_of(STANDARD_OUTPUT);
    standard_error = stream_of(STANDARD_ERROR);
    bool is_indented = stream_is_terminal(standard_output.handle);
    document =
        json_writer_of(&standard_output.pending, is_indented ? TERMINAL_INDENT : JSON_COMPACT);
}

void output_choose_json(void)
{
    is_json = true;
}

bool output_is_json(void)
{
    return is_json;
}

static void flush(struct output_stream *stream)
{
    struct buffer *pending = &stream->pending;
    if (stream->failure == 0 && pending->failed) stream->failure = ENOMEM;
    if (stream->failure == 0 && pending->size > 0)
        stream->failure = stream_write(stream->handle, buffer_span(pending));
    buffer_rewind(pending, 0);
}

static void begin_style(struct output_stream *stream, enum output_style style)
{
    if (stream->is_colored && style != PLAIN) put_text(&stream->pending, style_codes[style]);
}

static void end_style(struct output_stream *stream, enum output_style style)
{
    if (stream->is_colored && style != PLAIN) put_text(&stream->pending, style_codes[PLAIN]);
}

static size_t put_styled(struct output_stream *stream, enum output_style style, struct span text)
{
    begin_style(stream, style);
    size_t width = put_escaped(&stream->pending, text);
    end_style(stream, style);
    return width;
}

PRINTF_LIKE(2, 0)
static void print_list(enum output_style style, const char *format, va_list arguments)
{
    if (is_json) return;
    begin_style(&standard_output, style);
    put_escaped_format(&standard_output.pending, format, arguments);
    end_style(&standard_output, style);
}

void print(enum output_style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_list(style, format, arguments);
    va_end(arguments);
}

void print_line(enum output_style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_list(style, format, arguments);
    va_end(arguments);
    end_line();
}

void print_fact(const char *label, const char *format, ...)
{
    print(FAINT, "%-*s", LABEL_WIDTH, label);
    va_list arguments;
    va_start(arguments, format);
    print_list(PLAIN, format, arguments);
    va_end(arguments);
    end_line();
}

size_t print_span(enum output_style style, struct span text)
{
    return is_json ? 0 : put_styled(&standard_output, style, text);
}

void print_spaces(size_t count)
{
    for (size_t i = 0; i < count && !is_json; i++)
        put_byte(&standard_output.pending, ' ');
}

static void put_newline(void)
{
    put_byte(&standard_output.pending, '\n');
    if (standard_output.pending.size >= PENDING_BYTES_MAX) output_flush();
}

void end_line(void)
{
    if (!is_json) put_newline();
}

struct json_writer *output_member(const char *name)
{
    return name ? json_key(&document, name) : &document;
}

void begin_object(const char *name)
{
    if (is_json) json_begin_object(output_member(name));
}

void begin_array(const char *name)
{
    if (is_json) json_begin_array(output_member(name));
}

void end_object(void)
{
    if (is_json) json_end_object(&document);
    if (is_json && document.depth == 0) put_newline();
}

void end_array(void)
{
    if (is_json) json_end_array(&document);
    if (is_json && document.depth == 0) put_newline();
}

struct json_writer begin_json_line(void)
{
    struct json_writer json = json_writer_of(&standard_output.pending, JSON_COMPACT);
    json_begin_object(&json);
    return json;
}

void end_json_line(struct json_writer *json)
{
    json_end_object(json);
    put_newline();
}

void output_flush(void)
{
    flush(&standard_output);
}

void output_pause(int milliseconds)
{
    output_flush();
    if (!output_has_failed() && stream_await_hang_up(standard_output.handle, milliseconds))
        standard_output.failure = EPIPE;
}

void output_fail_no_memory(void)
{
    standard_output.failure = ENOMEM;
}

bool output_has_failed(void)
{
    return standard_output.failure != 0;
}

bool output_is_closed(void)
{
    return standard_output.failure == EPIPE;
}

playlog_result output_check(playlog_error *error)
{
    if (!output_has_failed()) return PLAYLOG_OK;
    return fail_system(error, standard_output.failure, "write to", "standard output");
}

bool output_is_file(void)
{
    struct file_status status;
    return handle_status(standard_output.handle, &status) == 0 && status.kind == FILE_REGULAR;
}

static void report(enum output_style style, const char *label, const char *message)
{
    if (progress_is_active()) put_text(&standard_error.pending, ERASE_LINE);
    put_styled(&standard_error, style, span_of(label));
    put_styled(&standard_error, PLAIN, span_of(message));
    put_byte(&standard_error.pending, '\n');
    flush(&standard_error);
}

void report_error(const char *message)
{
    report(BAD, "playlog: ", message);
}

void report_warning(const char *message)
{
    report(NOTABLE, "playlog: warning: ", message);
}
