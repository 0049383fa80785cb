#include "tests/service/support/link.h"

#include "tests/service/support/sockets.h"
#include "tests/service/support/tls.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEFAULT_PATIENCE_MS = 60000,
    READ_SIZE = 16384,
};

static bool set_socket_options(socket_handle socket, const struct link_options *options)
{
    uint32_t ms = options->patience_ms ? options->patience_ms : DEFAULT_PATIENCE_MS;
    int bytes = (int)options->receive_bytes;
    return socket_set_patience(socket, ms) && socket_set(socket, IPPROTO_TCP, TCP_NODELAY, 1) &&
           (bytes == 0 || socket_set(socket, SOL_SOCKET, SO_RCVBUF, bytes));
}

static bool connect_link(struct link *link, const struct link_options *options)
{
    struct sockaddr_in from = {.sin_family = AF_INET};
    if (options->source && (inet_pton(AF_INET, options->source, &from.sin_addr) != 1 ||
                            bind(link->socket, (struct sockaddr *)&from, sizeof from) != 0))
        return false;
    if (!options->trust) return socket_connect(link->socket, options->port);
    return tls_connect(&link->tls, link->socket, options->port, options->trust);
}

bool link_open(struct link *link, struct link_options options)
{
    *link = (struct link){.socket = socket_open()};
    link->is_open = link->socket != NO_SOCKET;
    if (link->is_open && set_socket_options(link->socket, &options) && connect_link(link, &options))
        return true;
    link_close(link);
    return false;
}

void link_close(struct link *link)
{
    tls_free(link->tls);
    if (link->is_open) socket_close(link->socket);
    buffer_free(&link->received);
    *link = (struct link){0};
}

bool link_send(struct link *link, struct span bytes)
{
    while (bytes.size > 0) {
        ssize_t sent = link->tls ? tls_send(link->tls, bytes) : socket_send(link->socket, bytes);
        if (sent <= 0) return false;
        bytes = (struct span){bytes.data + sent, bytes.size - (size_t)sent};
    }
    return true;
}

static struct span unread(const struct link *link)
{
    if (!link->received.data) return (struct span){"", 0};
    return (struct span){link->received.data + link->taken, link->received.size - link->taken};
}

static bool receive_more(struct link *link)
{
    struct buffer *received = &link->received;
    struct span kept = unread(link);
    if (kept.size > 0) memmove(received->data, kept.data, kept.size);
    received->size = kept.size;
    link->taken = 0;
    if (link->has_ended || !buffer_reserve(received, READ_SIZE)) return false;

    char *end = received->data + received->size;
    errno = 0;
    ssize_t size = link->tls ? tls_receive(link->tls, end, READ_SIZE)
                             : socket_receive(link->socket, end, READ_SIZE);
    if (size > 0)
        received->size += (size_t)size;
    else
        link->has_ended = errno != EAGAIN;
    return size > 0;
}

static bool receive_at_least(struct link *link, size_t size)
{
    while (unread(link).size < size) {
        if (!receive_more(link)) return false;
    }
    return true;
}

bool link_read(struct link *link, size_t size, struct span *bytes)
{
    if (!receive_at_least(link, size)) return false;
    *bytes = (struct span){unread(link).data, size};
    link->taken += size;
    return true;
}

bool link_is_quiet(struct link *link, uint32_t wait_ms)
{
    if (link->has_ended || unread(link).size > 0) return false;
    if (link->tls && tls_holds_bytes(link->tls)) return false;
    struct pollfd watched = {.fd = link->socket, .events = POLLIN};
    while (poll(&watched, 1, (int)wait_ms) > 0) {
        /* What came may be TLS's own, such as a session ticket. */
        if (!link->tls || tls_has_input(link->tls)) return false;
    }
    return true;
}

bool link_ends_silently(struct link *link)
{
    return !receive_at_least(link, 1) && link->has_ended;
}

static bool send_and_free(struct link *link, struct buffer *out)
{
    bool is_sent = !out->failed && link_send(link, buffer_span(out));
    buffer_free(out);
    return is_sent;
}

void put_post(struct buffer *out, struct span body)
{
    char head[160];
    int size = snprintf(head, sizeof head,
                        "POST /cna/v1 HTTP/1.1\r\nHost: localhost\r\n"
                        "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n",
                        body.size);
    if (size > 0) put_bytes(out, head, (size_t)size);
    put_bytes(out, body.data, body.size);
}

bool link_send_post(struct link *link, struct span body)
{
    struct buffer out = {0};
    put_post(&out, body);
    return send_and_free(link, &out);
}

bool link_send_get(struct link *link, const char *target, const char *headers)
{
    const char *const parts[] = {"GET ", target, " HTTP/1.1\r\nHost: localhost\r\n", headers,
                                 "\r\n"};
    struct buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        put_bytes(&out, parts[i], strlen(parts[i]));
    return send_and_free(link, &out);
}

struct span response_header(const struct raw_response *response, const char *name)
{
    size_t name_size = strlen(name);
    struct span rest = response->head;
    for (size_t size; (size = span_find(rest, span_of("\r\n"))) != SIZE_MAX;) {
        if (size > name_size && rest.data[name_size] == ':' &&
            span_equal_ignoring_case((struct span){rest.data, name_size}, span_of(name))) {
            size_t start = name_size + 1 + strspn(rest.data + name_size + 1, " ");
            return (struct span){rest.data + start, size - start};
        }
        rest = (struct span){rest.data + size + 2, rest.size - size - 2};
    }
    return (struct span){0};
}

bool link_read_response(struct link *link, struct raw_response *response)
{
    const struct span blank_line = span_of("\r\n\r\n");
    const struct span version = span_of("HTTP/1.1 ");
    size_t head_size;
    while ((head_size = span_find(unread(link), blank_line)) == SIZE_MAX) {
        if (!receive_more(link)) return false;
    }
    head_size += blank_line.size;
    if (head_size <= version.size) return false;

    response->head = (struct span){unread(link).data, head_size};
    const char *length = response_header(response, "Content-Length").data;
    size_t body_size = length ? strtoul(length, NULL, 10) : 0;
    struct span whole;
    if (!link_read(link, head_size + body_size, &whole)) return false;
    *response = (struct raw_response){.status = (int)strtol(whole.data + version.size, NULL, 10),
                                      .head = {whole.data, head_size},
                                      .body = {whole.data + head_size, body_size}};
    return true;
}

bool link_post(struct link *link, struct span body, struct raw_response *response)
{
    return link_send_post(link, body) && link_read_response(link, response);
}

bool link_get(struct link *link, const char *target, const char *headers,
              struct raw_response *response)
{
    return link_send_get(link, target, headers) && link_read_response(link, response);
}

bool link_upgrade(struct link *link, const char *target)
{
    /* The key and its answer are the example in RFC 6455. */
    struct raw_response response;
    return link_get(link, target,
                    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n",
                    &response) &&
           response.status == 101 &&
           span_equal(response_header(&response, "Sec-WebSocket-Accept"),
                      span_of("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
}

enum {
    MASKED = 0x80,
    SIZE_IN_TWO_BYTES = 126,
    SIZE_IN_EIGHT_BYTES = 127,
};

static size_t extended_size_bytes(uint8_t size_code)
{
    return size_code == SIZE_IN_EIGHT_BYTES ? 8 : size_code == SIZE_IN_TWO_BYTES ? 2 : 0;
}

static uint64_t load_big_endian(struct span bytes)
{
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++)
        value = value << 8 | (uint8_t)bytes.data[i];
    return value;
}

void put_frame(struct buffer *out, uint8_t first_byte, struct span payload)
{
    static const uint8_t mask[] = {0x5a, 0x01, 0xc3, 0x7e};
    uint8_t size_code = payload.size < SIZE_IN_TWO_BYTES ? (uint8_t)payload.size
                        : payload.size <= UINT16_MAX     ? SIZE_IN_TWO_BYTES
                                                         : SIZE_IN_EIGHT_BYTES;
    put_byte(out, first_byte);
    put_byte(out, MASKED | size_code);
    for (size_t left = extended_size_bytes(size_code); left > 0; left--)
        put_byte(out, (uint8_t)((uint64_t)payload.size >> 8 * (left - 1)));
    put_bytes(out, mask, sizeof mask);
    for (size_t i = 0; i < payload.size; i++)
        put_byte(out, (uint8_t)payload.data[i] ^ mask[i % sizeof mask]);
}

bool link_send_frame(struct link *link, uint8_t first_byte, struct span payload)
{
    struct buffer out = {0};
    put_frame(&out, first_byte, payload);
    return send_and_free(link, &out);
}

bool link_read_frame(struct link *link, struct frame *frame)
{
    struct span bytes;
    if (!link_read(link, 2, &bytes)) return false;
    uint8_t first_byte = (uint8_t)bytes.data[0];
    uint8_t size_code = (uint8_t)bytes.data[1];
    if (size_code & MASKED || !link_read(link, extended_size_bytes(size_code), &bytes))
        return false;
    frame->opcode = first_byte & (FRAME_FINAL - 1);
    frame->is_final = first_byte & FRAME_FINAL;
    return link_read(link, bytes.size ? load_big_endian(bytes) : size_code, &frame->payload);
}

bool link_read_message(struct link *link, struct frame *frame)
{
    while (link_read_frame(link, frame)) {
        if (frame->opcode != FRAME_PING) return true;
        if (!link_send_frame(link, FRAME_FINAL | FRAME_PONG, frame->payload)) return false;
    }
    return false;
}

uint16_t frame_close_code(const struct frame *frame)
{
    if (frame->opcode != FRAME_CLOSE || frame->payload.size < 2) return 0;
    return (uint16_t)load_big_endian((struct span){frame->payload.data, 2});
}
