/*
 * A socket that never blocks, with or without TLS. It replaces libevent's bufferevent, which waits
 * for the loop's next iteration and changes the poll set twice for each response that it writes.
 */
#ifndef SERVICE_TRANSPORT_NET_STREAM_H
#define SERVICE_TRANSPORT_NET_STREAM_H

#include "events/util/bytes.h"
#include "io/error.h"

#include <openssl/ssl.h>

/* A stream must not move while it is open. */
struct socket_stream {
    int socket;
    SSL *tls; /* It is NULL for plain TCP. */
    uint32_t socket_reads;
    bool has_failed;
};

enum socket_stream_status {
    STREAM_MOVED, /* At least one byte was read or written. */
    STREAM_WANTS_READ,
    STREAM_WANTS_WRITE,
    STREAM_ENDED, /* The peer closed the stream, or it failed. */
};

/* Takes the socket. Close the stream even after a failure. For plain TCP, `context` is NULL. */
bool socket_stream_open(struct socket_stream *stream, int socket, SSL_CTX *context);
void socket_stream_close(struct socket_stream *stream);

/* Reads what has arrived. Reading also drives the TLS handshake, which establishes the stream. */
enum socket_stream_status socket_stream_read(struct socket_stream *stream, char *room,
                                             size_t room_size, size_t *size);
bool socket_stream_is_established(const struct socket_stream *stream);

/* Returns whether TLS has read ahead, so that there is input which the socket will not signal. */
bool socket_stream_has_read_ahead(const struct socket_stream *stream);

/* Writes what it can. After STREAM_WANTS_WRITE, the next bytes must start with the same ones. */
enum socket_stream_status socket_stream_write(struct socket_stream *stream, struct span bytes,
                                              size_t *size);

/* Tells the peer that nothing follows. What it still sends can be read, but not decrypted. */
void socket_stream_end_output(struct socket_stream *stream);

/* Bounds what the kernel holds for a peer that does not read. */
void socket_stream_limit_backlog(struct socket_stream *stream, int bytes);

/*
 * Loads a certificate into a new `*context`, and frees the old one, which open connections keep.
 * Errors: PLAYLOG_INVALID_ARGUMENT (the key is not the certificate's), PLAYLOG_STORAGE.
 */
playlog_result tls_load(const char *certificate_path, const char *key_path, SSL_CTX **context,
                        playlog_error *error);

#endif
