#include "service/transport/net/stream.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    SOCKET_READS_MAX = 4 /* One socket_stream_read reads the socket at most this often. */
};

/*
 * OpenSSL reads on until it has data to return, so a peer that sent nothing but key updates could
 * hold the loop. After a few reads the socket looks empty, and signals again in the next iteration.
 */
static long ration_reads(BIO *bio, int operation, const char *bytes, size_t size, int number,
                         long long_number, int result, size_t *moved)
{
    (void)bytes, (void)size, (void)number, (void)long_number, (void)moved;
    struct socket_stream *stream = (struct socket_stream *)BIO_get_callback_arg(bio);
    if (operation != BIO_CB_READ || stream->socket_reads++ < SOCKET_READS_MAX) return result;
    BIO_set_retry_read(bio);
    return -1;
}

bool socket_stream_open(struct socket_stream *stream, int socket, SSL_CTX *context)
{
    *stream = (struct socket_stream){.socket = socket};
    int yes = 1;
    if (setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes) != 0) return false;
    if (!context) return true;

    stream->tls = SSL_new(context);
    if (!stream->tls || !SSL_set_fd(stream->tls, socket)) {
        ERR_clear_error();
        return false;
    }
    BIO_set_callback_ex(SSL_get_rbio(stream->tls), ration_reads);
    BIO_set_callback_arg(SSL_get_rbio(stream->tls), (char *)stream);
    SSL_set_accept_state(stream->tls);
    return true;
}

static void end_tls(struct socket_stream *stream)
{
    if (!stream->tls) return;
    if (!stream->has_failed && socket_stream_is_established(stream)) SSL_shutdown(stream->tls);
    SSL_free(stream->tls);
    stream->tls = NULL;
    ERR_clear_error();
}

void socket_stream_close(struct socket_stream *stream)
{
    end_tls(stream);
    close(stream->socket);
    stream->socket = -1;
}

void socket_stream_end_output(struct socket_stream *stream)
{
    end_tls(stream);
    shutdown(stream->socket, SHUT_WR);
}

/* OpenSSL's error queue is emptied after each failure, as the next diagnosis depends on that. */
static enum socket_stream_status tls_status(struct socket_stream *stream, int result)
{
    if (result == 1) return STREAM_MOVED;
    int reason = SSL_get_error(stream->tls, result);
    if (reason == SSL_ERROR_WANT_READ) return STREAM_WANTS_READ;
    if (reason == SSL_ERROR_WANT_WRITE) return STREAM_WANTS_WRITE;
    stream->has_failed = reason != SSL_ERROR_ZERO_RETURN;
    ERR_clear_error();
    return STREAM_ENDED;
}

static enum socket_stream_status plain_status(ssize_t result, enum socket_stream_status waiting,
                                              size_t *size)
{
    if (result < 0 && (errno == EAGAIN || errno == EINTR)) return waiting;
    if (result <= 0) return STREAM_ENDED;
    *size = (size_t)result;
    return STREAM_MOVED;
}

enum socket_stream_status socket_stream_read(struct socket_stream *stream, char *room,
                                             size_t room_size, size_t *size)
{
    stream->socket_reads = 0;
    if (stream->tls) return tls_status(stream, SSL_read_ex(stream->tls, room, room_size, size));
    return plain_status(read(stream->socket, room, room_size), STREAM_WANTS_READ, size);
}

enum socket_stream_status socket_stream_write(struct socket_stream *stream, struct span bytes,
                                              size_t *size)
{
    if (stream->tls)
        return tls_status(stream, SSL_write_ex(stream->tls, bytes.data, bytes.size, size));
    return plain_status(write(stream->socket, bytes.data, bytes.size), STREAM_WANTS_WRITE, size);
}

bool socket_stream_is_established(const struct socket_stream *stream)
{
    return !stream->tls || SSL_is_init_finished(stream->tls);
}

bool socket_stream_has_read_ahead(const struct socket_stream *stream)
{
    return stream->tls && SSL_has_pending(stream->tls);
}

void socket_stream_limit_backlog(struct socket_stream *stream, int bytes)
{
    (void)setsockopt(stream->socket, SOL_SOCKET, SO_SNDBUF, &bytes, sizeof bytes);
}
