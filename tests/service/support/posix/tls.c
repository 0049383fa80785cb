#include "tests/service/support/tls.h"

#include "tests/service/support/sockets.h"

#include <openssl/err.h>
#include <signal.h>

tls_trust *raw_trust(const char *certificate_path)
{
    (void)signal(SIGPIPE, SIG_IGN);
    SSL_CTX *trust = SSL_CTX_new(TLS_client_method());
    if (!trust || !SSL_CTX_load_verify_locations(trust, certificate_path, NULL)) {
        SSL_CTX_free(trust);
        return NULL;
    }
    SSL_CTX_set_verify(trust, SSL_VERIFY_PEER, NULL);
    return trust;
}

void raw_trust_free(tls_trust *trust)
{
    SSL_CTX_free(trust);
}

bool tls_connect(tls_session **tls, socket_handle socket, uint16_t port, tls_trust *trust)
{
    *tls = SSL_new(trust);
    return *tls && socket_connect(socket, port) && SSL_set_fd(*tls, socket) &&
           SSL_set1_host(*tls, "localhost") && SSL_connect(*tls) == 1;
}

void tls_free(tls_session *tls)
{
    SSL_free(tls);
    ERR_clear_error();
}

ssize_t tls_send(tls_session *tls, struct span bytes)
{
    return SSL_write(tls, bytes.data, (int)bytes.size);
}

ssize_t tls_receive(tls_session *tls, char *out, size_t size)
{
    return SSL_read(tls, out, (int)size);
}

bool tls_holds_bytes(tls_session *tls)
{
    return SSL_pending(tls) > 0;
}

bool tls_has_input(tls_session *tls)
{
    char byte;
    SSL_clear_mode(tls, SSL_MODE_AUTO_RETRY);
    int outcome = SSL_get_error(tls, SSL_peek(tls, &byte, 1));
    SSL_set_mode(tls, SSL_MODE_AUTO_RETRY);
    return outcome != SSL_ERROR_WANT_READ;
}
