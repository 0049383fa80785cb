/* The server's certificate and TLS settings. */
#ifndef SERVICE_TRANSPORT_NET_TLS_H
#define SERVICE_TRANSPORT_NET_TLS_H

#include "io/error.h"

#include <openssl/ssl.h>

/*
 * Replaces `*context`, which may be NULL, or leaves it as it is. Open connections keep the old one.
 * Errors: PLAYLOG_INVALID_ARGUMENT (the key is not the certificate's), PLAYLOG_STORAGE.
 */
playlog_result tls_load(const char *certificate_path, const char *key_path, SSL_CTX **context,
                        playlog_error *error);

#endif
