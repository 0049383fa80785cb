#include "tests/service/support/raw_connection.h"

#include "tests/service/support/sockets.h"
#include "tests/service/support/tls.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEFAULT_PATIENCE_MS = 60000,
    READ_SIZE = 16384,
};

static bool set_socket_options(socket_handle socket, const struct raw_options *options)
{
    uint32_t ms = options->patience_ms ? options->patience_ms : DEFAULT_PATIENCE_MS;
    int bytes = (int)options->receive_bytes;
    return socket_set_patience(socket, ms) && socket_set(socket, IPPROTO_TCP, TCP_NODELAY, 1) &&
           (bytes == 0 || socket_set(socket, SOL_SOCKET, SO_RCVBUF, bytes));
}

static bool connect_raw(struct raw_connection *connection, const struct raw_options *options)
{
    struct sockaddr_in from = {.sin_family = AF_INET};
    if (options->source && (inet_pton(AF_INET, options->source, &from.sin_addr) != 1 ||
                            bind(connection->socket, (struct sockaddr *)&from, sizeof from) != 0))
        return false;
    if (!options->trust) return socket_connect(connection->socket, options->port);
    return tls_connect(&connection->tls, connection->socket, options->port, options->trust);
}

bool raw_open(struct raw_connection *connection, struct raw_options options)
{
    *connection = (struct raw_connection){.socket = socket_open()};
    connection->is_open = connection->socket != NO_SOCKET;
    if (connection->is_open && set_socket_options(connection->socket, &options) &&
        connect_raw(connection, &options))
        return true;
    raw_close(connection);
    return false;
}

void raw_close(struct raw_connection *connection)
{
    tls_free(connection->tls);
    if (connection->is_open) socket_close(connection->socket);
    buffer_free(&connection->received);
    *connection = (struct raw_connection){0};
}

bool raw_send(struct raw_connection *connection, struct span bytes)
{
    while (bytes.size > 0) {
        ssize_t sent = connection->tls ? tls_send(connection->tls, bytes)
                                       : socket_send(connection->socket, bytes);
        if (sent <= 0) return false;
        bytes = (struct span){bytes.data + sent, bytes.size - (size_t)sent};
    }
    return true;
}

static struct span unread(const struct raw_connection *connection)
{
    if (!connection->received.data) return (struct span){"", 0};
    return (struct span){connection->received.data + connection->taken,
                         connection->received.size - connection->taken};
}

static bool receive_more(struct raw_connection *connection)
{
    struct buffer *received = &connection->received;
    struct span kept = unread(connection);
    if (kept.size > 0) memmove(received->data, kept.data, kept.size);
    received->size = kept.size;
    connection->taken = 0;
    if (connection->has_ended || !buffer_reserve(received, READ_SIZE)) return false;

    char *end = received->data + received->size;
    errno = 0;
    ssize_t size = connection->tls ? tls_receive(connection->tls, end, READ_SIZE)
                                   : socket_receive(connection->socket, end, READ_SIZE);
    if (size > 0)
        received->size += (size_t)size;
    else
        connection->has_ended = errno != EAGAIN;
    return size > 0;
}

static bool receive_at_least(struct raw_connection *connection, size_t size)
{
    while (unread(connection).size < size) {
        if (!receive_more(connection)) return false;
    }
    return true;
}

bool raw_read(struct raw_connection *connection, size_t size, struct span *bytes)
{
    if (!receive_at_least(connection, size)) return false;
    *bytes = (struct span){unread(connection).data, size};
    connection->taken += size;
    return true;
}

bool raw_is_quiet(struct raw_connection *connection, uint32_t wait_ms)
{
    if (connection->has_ended || unread(connection).size > 0) return false;
    if (connection->tls && tls_holds_bytes(connection->tls)) return false;
    struct pollfd watched = {.fd = connection->socket, .events = POLLIN};
    while (poll(&watched, 1, (int)wait_ms) > 0) {
        /* What came may be TLS's own, such as a session ticket. */
        if (!connection->tls || tls_has_input(connection->tls)) return false;
    }
    return true;
}

bool raw_ends_silently(struct raw_connection *connection)
{
    return !receive_at_least(connection, 1) && connection->has_ended;
}

static bool send_and_free(struct raw_connection *connection, struct buffer *out)
{
    bool is_sent = !out->failed && raw_send(connection, buffer_span(out));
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

bool raw_send_post(struct raw_connection *connection, struct span body)
{
    struct buffer out = {0};
    put_post(&out, body);
    return send_and_free(connection, &out);
}

bool raw_send_get(struct raw_connection *connection, const char *target, const char *headers)
{
    const char *const parts[] = {"GET ", target, " HTTP/1.1\r\nHost: localhost\r\n", headers,
                                 "\r\n"};
    struct buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        put_bytes(&out, parts[i], strlen(parts[i]));
    return send_and_free(connection, &out);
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

bool raw_read_response(struct raw_connection *connection, struct raw_response *response)
{
    const struct span blank_line = span_of("\r\n\r\n");
    const struct span version = span_of("HTTP/1.1 ");
    size_t head_size;
    while ((head_size = span_find(unread(connection), blank_line)) == SIZE_MAX) {
        if (!receive_more(connection)) return false;
    }
    head_size += blank_line.size;
    if (head_size <= version.size) return false;

    response->head = (struct span){unread(connection).data, head_size};
    const char *length = response_header(response, "Content-Length").data;
    size_t body_size = length ? strtoul(length, NULL, 10) : 0;
    struct span whole;
    if (!raw_read(connection, head_size + body_size, &whole)) return false;
    *response = (struct raw_response){.status = (int)strtol(whole.data + version.size, NULL, 10),
                                      .head = {whole.data, head_size},
                                      .body = {whole.data + head_size, body_size}};
    return true;
}

bool raw_post(struct raw_connection *connection, struct span body, struct raw_response *response)
{
    return raw_send_post(connection, body) && raw_read_response(connection, response);
}

bool raw_get(struct raw_connection *connection, const char *target, const char *headers,
             struct raw_response *response)
{
    return raw_send_get(connection, target, headers) && raw_read_response(connection, response);
}

bool raw_upgrade(struct raw_connection *connection, const char *target)
{
    /* The key and its answer are the example in RFC 6455. */
    struct raw_response response;
    return raw_get(connection, target,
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

bool raw_send_frame(struct raw_connection *connection, uint8_t first_byte, struct span payload)
{
    struct buffer out = {0};
    put_frame(&out, first_byte, payload);
    return send_and_free(connection, &out);
}

bool raw_read_frame(struct raw_connection *connection, struct frame *frame)
{
    struct span bytes;
    if (!raw_read(connection, 2, &bytes)) return false;
    uint8_t first_byte = (uint8_t)bytes.data[0];
    uint8_t size_code = (uint8_t)bytes.data[1];
    if (size_code & MASKED || !raw_read(connection, extended_size_bytes(size_code), &bytes))
        return false;
    frame->opcode = first_byte & (FRAME_FINAL - 1);
    frame->is_final = first_byte & FRAME_FINAL;
    return raw_read(connection, bytes.size ? (size_t)load_big_endian(bytes) : size_code,
                    &frame->payload);
}

bool raw_read_message(struct raw_connection *connection, struct frame *frame)
{
    while (raw_read_frame(connection, frame)) {
        if (frame->opcode != FRAME_PING) return true;
        if (!raw_send_frame(connection, FRAME_FINAL | FRAME_PONG, frame->payload)) return false;
    }
    return false;
}

uint16_t frame_close_code(const struct frame *frame)
{
    if (frame->opcode != FRAME_CLOSE || frame->payload.size < 2) return 0;
    return (uint16_t)load_big_endian((struct span){frame->payload.data, 2});
}
