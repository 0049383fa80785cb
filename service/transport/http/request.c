#include "service/transport/http/request.h"

#include "io/system.h"
#include "service/transport/text.h"

#include <sodium.h>

static struct span after(struct span text, size_t size)
{
    return (struct span){text.data + size, text.size - size};
}

/* Removes and returns the text up to the separator, or all of it. The separator is dropped. */
static struct span take_until(struct span *text, char separator)
{
    const char *found = memchr(text->data, separator, text->size);
    struct span taken = {text->data, found ? (size_t)(found - text->data) : text->size};
    *text = after(*text, found ? taken.size + 1 : taken.size);
    return taken;
}

static bool is_word(struct span text, const char *word)
{
    return text.size == strlen(word) && span_equal_ignoring_case(text, span_of(word));
}

static bool lists_word(struct span list, const char *word)
{
    while (list.size > 0) {
        if (is_word(span_trim(take_until(&list, ',')), word)) return true;
    }
    return false;
}

static bool is_token(struct span text)
{
    static const char marks[] = "-!#$%&'*+.^_`|~";
    for (size_t i = 0; i < text.size; i++) {
        char c = ascii_lower(text.data[i]);
        bool is_alphanumeric = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
        if (!is_alphanumeric && !memchr(marks, c, sizeof marks - 1)) return false;
    }
    return text.size > 0;
}

static bool has_control_character(struct span text)
{
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = (uint8_t)text.data[i];
        if ((byte < ' ' && byte != '\t') || byte == 0x7f) return true;
    }
    return false;
}

static enum http_method method_named(struct span name)
{
    if (span_equal(name, span_of("POST"))) return METHOD_POST;
    if (span_equal(name, span_of("GET"))) return METHOD_GET;
    if (span_equal(name, span_of("HEAD"))) return METHOD_HEAD;
    return METHOD_OTHER;
}

static enum http_stage read_start(struct http_request *request, struct span line)
{
    if (line.size == 0) return HTTP_AT_START; /* Some clients end a body with a blank line. */
    struct span method = take_until(&line, ' ');
    struct span target = take_until(&line, ' ');
    request->is_version_1_0 = span_equal(line, span_of("HTTP/1.0"));
    if (!request->is_version_1_0 && !span_equal(line, span_of("HTTP/1.1"))) return HTTP_MALFORMED;
    if (!is_token(method) || target.size == 0) return HTTP_MALFORMED;

    request->method = method_named(method);
    if (target.size > TARGET_SIZE_MAX) target.size = TARGET_SIZE_MAX;
    copy_if_it_fits(request->target, sizeof request->target, target);
    return HTTP_AT_HEADER;
}

static void note_header(struct http_request *request, struct span name, struct span value)
{
    if (is_word(name, "Connection")) {
        request->asks_to_close |= lists_word(value, "close");
        request->asks_to_keep_alive |= lists_word(value, "keep-alive");
        request->asks_to_upgrade |= lists_word(value, "upgrade");
    } else if (is_word(name, "Expect")) {
        request->awaits_continue = !request->is_version_1_0 && is_word(value, "100-continue");
    } else if (is_word(name, "Upgrade")) {
        request->names_websocket |= lists_word(value, "websocket");
    } else if (is_word(name, "Sec-WebSocket-Version")) {
        request->has_websocket_version = is_word(value, "13");
    } else if (is_word(name, "Sec-WebSocket-Key")) {
        copy_if_it_fits(request->websocket_key, sizeof request->websocket_key, value);
    } else if (is_word(name, "X-Forwarded-For")) {
        put_byte(&request->forwarded_for, ',');
        put_bytes(&request->forwarded_for, value.data, value.size);
    } else if (is_word(name, "X-CNA-Game")) {
        copy_if_it_fits(request->game, sizeof request->game, value);
    } else if (is_word(name, "Authorization") && is_word(take_until(&value, ' '), "Bearer")) {
        copy_if_it_fits(request->token, sizeof request->token, value);
    }
}

/* A body that is framed in two ways could be read as another request by a proxy in front. */
static bool read_header(struct http_request *request, struct span line)
{
    struct span value = line;
    struct span name = take_until(&value, ':');
    if (name.size == line.size || !is_token(name)) return false;
    value = span_trim(value);

    bool is_framed = request->has_length || request->is_chunked;
    if (is_word(name, "Content-Length")) {
        request->has_length = true;
        return !is_framed &&
               parse_digits(value, 10, PROTOCOL_MESSAGE_SIZE_MAX, &request->bytes_due);
    }
    if (is_word(name, "Transfer-Encoding")) {
        request->is_chunked = true;
        return !is_framed && !request->is_version_1_0 && is_word(value, "chunked");
    }
    note_header(request, name, value);
    return !request->forwarded_for.failed;
}

static enum http_stage end_head(struct http_request *request)
{
    request->line_bytes = 0;
    if (request->is_chunked) return HTTP_AT_CHUNK_SIZE;
    return request->bytes_due > 0 ? HTTP_AT_BODY : HTTP_COMPLETE;
}

static enum http_stage read_chunk_size(struct http_request *request, struct span line)
{
    uint32_t room = PROTOCOL_MESSAGE_SIZE_MAX - (uint32_t)request->body.size;
    if (!parse_digits(take_until(&line, ';'), 16, room, &request->bytes_due)) return HTTP_MALFORMED;
    request->line_bytes = 0;
    return request->bytes_due > 0 ? HTTP_AT_CHUNK : HTTP_AT_TRAILER;
}

static enum http_stage read_line(struct http_request *request, struct span line)
{
    if (line.size == 0 || line.data[line.size - 1] != '\r') return HTTP_MALFORMED;
    line.size--;
    if (has_control_character(line)) return HTTP_MALFORMED;

    switch (request->stage) {
    case HTTP_AT_START:
        return read_start(request, line);
    case HTTP_AT_HEADER:
        if (line.size == 0) return end_head(request);
        return read_header(request, line) ? HTTP_AT_HEADER : HTTP_MALFORMED;
    case HTTP_AT_CHUNK_SIZE:
        return read_chunk_size(request, line);
    case HTTP_AT_CHUNK_END:
        return line.size == 0 ? HTTP_AT_CHUNK_SIZE : HTTP_MALFORMED;
    case HTTP_AT_TRAILER:
        return line.size == 0 ? HTTP_COMPLETE : HTTP_AT_TRAILER;
    default:
        return HTTP_MALFORMED;
    }
}

static size_t take_line(struct http_request *request, struct span input)
{
    size_t room = HEAD_SIZE_MAX - request->line_bytes;
    const char *end = memchr(input.data, '\n', input.size < room ? input.size : room);
    if (!end) {
        if (input.size >= room) request->stage = HTTP_MALFORMED;
        return 0;
    }
    size_t size = (size_t)(end - input.data);
    request->line_bytes += (uint32_t)size + 1;
    request->stage = read_line(request, (struct span){input.data, size});
    return size + 1;
}

static size_t take_content(struct http_request *request, struct span input)
{
    uint32_t size = input.size < request->bytes_due ? (uint32_t)input.size : request->bytes_due;
    put_bytes(&request->body, input.data, size);
    request->bytes_due -= size;
    if (request->body.failed)
        request->stage = HTTP_MALFORMED;
    else if (request->bytes_due == 0)
        request->stage = request->is_chunked ? HTTP_AT_CHUNK_END : HTTP_COMPLETE;
    return size;
}

size_t http_request_read(struct http_request *request, struct span input)
{
    size_t taken = 0;
    while (taken < input.size && request->stage < HTTP_COMPLETE) {
        struct span rest = after(input, taken);
        bool is_content = request->stage == HTTP_AT_BODY || request->stage == HTTP_AT_CHUNK;
        size_t size = is_content ? take_content(request, rest) : take_line(request, rest);
        if (size == 0) break;
        taken += size;
    }
    return taken;
}

void http_request_clear(struct http_request *request)
{
    buffer_free(&request->forwarded_for);
    secret_buffer_free(&request->body);
    sodium_memzero(request, sizeof *request);
}
