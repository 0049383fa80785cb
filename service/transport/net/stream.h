/*
 * A socket that never blocks, with or without TLS. It stands where a bufferevent would, because
 * that waits a turn of the loop and changes the poll set twice for each response it writes.
 */
#ifndef SERVICE_TRANSPORT_NET_STREAM_H
#define SERVICE_TRANSPORT_NET_STREAM_H

#include "events/util/bytes.h"

#include <openssl/ssl.h>

/* It must not move while it is open. */
struct stream {
    int socket;
    SSL *tls; /* NULL for plain TCP */
    uint32_t socket_reads;
    bool has_failed;
};

enum stream_status {
    STREAM_MOVED, /* at least one byte */
    STREAM_WANTS_READ,
    STREAM_WANTS_WRITE,
    STREAM_ENDED, /* by the peer, or by a failure */
};

/* It owns the socket, and must be closed, whatever the result. `context` may be NULL. */
bool stream_open(struct stream *stream, int socket, SSL_CTX *context);
void stream_close(struct stream *stream);

/* Reading also drives the TLS handshake. */
enum stream_status stream_read(struct stream *stream, char *room, size_t room_size, size_t *size);
bool stream_is_established(const struct stream *stream);

/* Whether it has read ahead, so that the socket will not signal all there is. */
bool stream_has_read_ahead(const struct stream *stream);

/* After STREAM_WANTS_WRITE, the next bytes must start with the same ones. */
enum stream_status stream_write(struct stream *stream, struct span bytes, size_t *size);

/* Tells the peer that nothing follows. What it still sends can be read, but not understood. */
void stream_end_output(struct stream *stream);

/* Bounds what the kernel holds for a peer that does not read. */
void stream_limit_backlog(struct stream *stream, int bytes);

#endif
