/*
 * A blocking connection to a server on 127.0.0.1: raw bytes, HTTP and WebSocket. It shares no code
 * with the server's transport, and needs no test framework. One thread at a time may use a link.
 */
#ifndef TESTS_SERVICE_SUPPORT_LINK_H
#define TESTS_SERVICE_SUPPORT_LINK_H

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
tls_trust *link_trust(const char *certificate_path);
void link_trust_free(tls_trust *trust);

struct link_options {
    uint16_t port;
    tls_trust *trust;       /* It is NULL for plain TCP. */
    const char *source;     /* It is an address such as "127.0.0.2", or NULL for any. */
    uint32_t patience_ms;   /* It limits each read or write. 0 means a minute. */
    uint32_t receive_bytes; /* It sizes the socket's buffer. With 0 the system chooses. */
};

/* Zero is a closed link. */
struct link {
    bool is_open;
    bool has_ended; /* The peer closed or reset it, which a read that timed out does not show. */
    socket_handle socket;
    tls_session *tls;
    struct buffer received;
    size_t taken;
};

/* Connects. After a failure the link is closed. */
bool link_open(struct link *link, struct link_options options);
void link_close(struct link *link);

bool link_send(struct link *link, struct span bytes);

/* Reads the next `size` bytes. These, and all spans below, last until the link's next read. */
bool link_read(struct link *link, size_t size, struct span *bytes);

/* Returns whether neither bytes nor the end arrive in that time. */
bool link_is_quiet(struct link *link, uint32_t wait_ms);

/* Waits for the peer to end the link. Fails if it sends anything first, or never ends it. */
bool link_ends_silently(struct link *link);

struct raw_response {
    int status;
    struct span head; /* It includes the blank line. */
    struct span body;
};

/* Appends a whole POST of `body` to the control route. */
void put_post(struct buffer *out, struct span body);

/* Sends a GET. `headers` are whole lines, or "". */
bool link_send_get(struct link *link, const char *target, const char *headers);
bool link_send_post(struct link *link, struct span body);
bool link_read_response(struct link *link, struct raw_response *response);

/* Sends a POST, and reads the response. */
bool link_post(struct link *link, struct span body, struct raw_response *response);
bool link_get(struct link *link, const char *target, const char *headers,
              struct raw_response *response);

/* Returns a header's value, whose `data` is NULL if there is no such header. */
struct span response_header(const struct raw_response *response, const char *name);

/* Upgrades to a WebSocket. Returns true once the server has answered 101 with the right key. */
bool link_upgrade(struct link *link, const char *target);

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
bool link_send_frame(struct link *link, uint8_t first_byte, struct span payload);
bool link_read_frame(struct link *link, struct frame *frame);

/* Reads the next frame that is not a ping, and answers any pings. */
bool link_read_message(struct link *link, struct frame *frame);

/* Returns the code in a close frame, or 0 for any other frame. */
uint16_t frame_close_code(const struct frame *frame);

#endif
