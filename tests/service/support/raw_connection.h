/*
 * A blocking connection to a server on 127.0.0.1: raw bytes, HTTP and WebSocket. It shares no code
 * with the server's transport, and needs no test framework. One thread at a time may use a
 * connection.
 */
#ifndef TESTS_SERVICE_SUPPORT_RAW_CONNECTION_H
#define TESTS_SERVICE_SUPPORT_RAW_CONNECTION_H

#include "events/util/bytes.h"

#ifdef _WIN32
typedef uintptr_t socket_handle;
typedef struct tls_trust tls_trust;
typedef struct tls_session tls_session;
#else
#include <openssl/ssl.h>
typedef int socket_handle;
typedef SSL_CTX tls_trust;
typedef SSL tls_session;
#endif

/* Trusts only that certificate, and ignores SIGPIPE from now on. */
tls_trust *raw_trust(const char *certificate_path);
void raw_trust_free(tls_trust *trust);

struct raw_options {
    uint16_t port;
    tls_trust *trust;       /* It is NULL for plain TCP. */
    const char *source;     /* It is an address such as "127.0.0.2", or NULL for any. */
    uint32_t patience_ms;   /* It limits each read or write. 0 means a minute. */
    uint32_t receive_bytes; /* It sizes the socket's buffer. With 0 the system chooses. */
};

/* Zero is a closed connection. */
struct raw_connection {
    bool is_open;
    bool has_ended; /* The peer closed or reset it, which a read that timed out does not show. */
    socket_handle socket;
    tls_session *tls;
    struct buffer received;
    size_t taken;
};

/* Connects. After a failure the connection is closed. */
bool raw_open(struct raw_connection *connection, struct raw_options options);
void raw_close(struct raw_connection *connection);

bool raw_send(struct raw_connection *connection, struct span bytes);

/* Reads the next `size` bytes. These, and all spans below, last until the connection's next read.
 */
bool raw_read(struct raw_connection *connection, size_t size, struct span *bytes);

/* Returns whether neither bytes nor the end arrive in that time. */
bool raw_is_quiet(struct raw_connection *connection, uint32_t wait_ms);

/* Waits for the peer to end the connection. Fails if it sends anything first, or never ends it. */
bool raw_ends_silently(struct raw_connection *connection);

struct raw_response {
    int status;
    struct span head; /* It includes the blank line. */
    struct span body;
};

/* Appends a whole POST of `body` to the control route. */
void put_post(struct buffer *out, struct span body);

/* Sends a GET. `headers` are whole lines, or "". */
bool raw_send_get(struct raw_connection *connection, const char *target, const char *headers);
bool raw_send_post(struct raw_connection *connection, struct span body);
bool raw_read_response(struct raw_connection *connection, struct raw_response *response);

/* Sends a POST, and reads the response. */
bool raw_post(struct raw_connection *connection, struct span body, struct raw_response *response);
bool raw_get(struct raw_connection *connection, const char *target, const char *headers,
             struct raw_response *response);

/* Returns a header's value, whose `data` is NULL if there is no such header. */
struct span response_header(const struct raw_response *response, const char *name);

/* Upgrades to a WebSocket. Returns true once the server has answered 101 with the right key. */
bool raw_upgrade(struct raw_connection *connection, const char *target);

/* The parts of a WebSocket frame's first byte. */
enum {
    FRAME_CONTINUATION = 0,
    FRAME_TEXT = 1,
    FRAME_BINARY = 2,
    FRAME_CLOSE = 8,
    FRAME_PING = 9,
    FRAME_PONG = 10,
    FRAME_FINAL = 0x80,
};

struct frame {
    uint8_t opcode;
    bool is_final;
    struct span payload;
};

/* Appends a masked frame. */
void put_frame(struct buffer *out, uint8_t first_byte, struct span payload);
bool raw_send_frame(struct raw_connection *connection, uint8_t first_byte, struct span payload);
bool raw_read_frame(struct raw_connection *connection, struct frame *frame);

/* Reads the next frame that is not a ping, and answers any pings. */
bool raw_read_message(struct raw_connection *connection, struct frame *frame);

/* Returns the code in a close frame, or 0 for any other frame. */
uint16_t frame_close_code(const struct frame *frame);

#endif
