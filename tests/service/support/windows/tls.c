/* libcurl drives Schannel, over a socket that it is lent. */
#include "tests/service/support/tls.h"

#include "io/file.h"
#include "tests/service/support/sockets.h"

#include <curl/curl.h>
#include <errno.h>
#include <stdlib.h>

struct tls_trust {
    struct buffer certificate;
};

struct tls_session {
    CURL *curl;
    socket_handle socket;
    bool has_ended;
    bool has_next_byte; /* libcurl cannot peek. */
    char next_byte;
};

tls_trust *raw_trust(const char *certificate_path)
{
    playlog_error ignored;
    tls_trust *trust = calloc(1, sizeof *trust);
    if (trust && file_read(certificate_path, SIZE_MAX, &trust->certificate, &ignored) == PLAYLOG_OK)
        return trust;
    raw_trust_free(trust);
    return NULL;
}

void raw_trust_free(tls_trust *trust)
{
    if (trust) buffer_free(&trust->certificate);
    free(trust);
}

static curl_socket_t lend_socket(void *session, curlsocktype purpose, struct curl_sockaddr *address)
{
    (void)purpose;
    (void)address;
    return ((tls_session *)session)->socket;
}

static int leave_open(void *unused, curl_socket_t socket)
{
    (void)unused;
    (void)socket;
    return 0;
}

bool tls_connect(tls_session **tls, socket_handle socket, uint16_t port, tls_trust *trust)
{
    *tls = calloc(1, sizeof **tls);
    if (!*tls) return false;
    CURL *curl = curl_easy_init();
    **tls = (tls_session){.curl = curl, .socket = socket};
    struct curl_blob certificate = {trust->certificate.data, trust->certificate.size,
                                    CURL_BLOB_COPY};
    curl_easy_setopt(curl, CURLOPT_URL, "https://localhost");
    curl_easy_setopt(curl, CURLOPT_PORT, (long)port);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_IPRESOLVE, (long)CURL_IPRESOLVE_V4);
    curl_easy_setopt(curl, CURLOPT_CONNECT_ONLY, 1L);
    curl_easy_setopt(curl, CURLOPT_CAINFO_BLOB, &certificate);
    curl_easy_setopt(curl, CURLOPT_SSL_OPTIONS, (long)CURLSSLOPT_REVOKE_BEST_EFFORT);
    curl_easy_setopt(curl, CURLOPT_OPENSOCKETFUNCTION, lend_socket);
    curl_easy_setopt(curl, CURLOPT_OPENSOCKETDATA, *tls);
    curl_easy_setopt(curl, CURLOPT_CLOSESOCKETFUNCTION, leave_open);
    return curl_easy_perform(curl) == CURLE_OK;
}

void tls_free(tls_session *tls)
{
    if (tls) curl_easy_cleanup(tls->curl);
    free(tls);
}

/* libcurl has made the socket non-blocking. */
static bool await(const tls_session *tls, short events)
{
    int patience_ms = 0;
    int size = sizeof patience_ms;
    getsockopt(tls->socket, SOL_SOCKET, SO_RCVTIMEO, (char *)&patience_ms, &size);
    struct pollfd watched = {.fd = tls->socket, .events = events};
    if (poll(&watched, 1, patience_ms) > 0) return true;
    errno = EAGAIN;
    return false;
}

ssize_t tls_send(tls_session *tls, struct span bytes)
{
    size_t sent = 0;
    CURLcode code;
    do
        code = curl_easy_send(tls->curl, bytes.data, bytes.size, &sent);
    while (code == CURLE_AGAIN && await(tls, POLLOUT));
    return code == CURLE_OK ? (ssize_t)sent : -1;
}

bool tls_has_input(tls_session *tls)
{
    if (tls->has_next_byte || tls->has_ended) return true;
    size_t size = 0;
    if (curl_easy_recv(tls->curl, &tls->next_byte, 1, &size) == CURLE_AGAIN) return false;
    tls->has_next_byte = size == 1;
    tls->has_ended = size == 0;
    return true;
}

bool tls_holds_bytes(tls_session *tls)
{
    return tls_has_input(tls);
}

ssize_t tls_receive(tls_session *tls, char *out, size_t size)
{
    while (!tls_has_input(tls)) {
        if (!await(tls, POLLIN)) return -1;
    }
    errno = 0;
    if (tls->has_ended) return 0;
    tls->has_next_byte = false;
    out[0] = tls->next_byte;
    size_t more = 0;
    if (size > 1) curl_easy_recv(tls->curl, out + 1, size - 1, &more);
    return 1 + (ssize_t)more;
}
