/*
 * Links use TLS 1.3 with a pre-shared key, which authenticates both ends and needs no certificate.
 * Each link also has a key exchange of its own, so the secret does not open a recording of it.
 */
#include "service/links/link.h"

#include <stdio.h>

static const struct link_credentials *credentials_of(const SSL *session)
{
    return SSL_CTX_get_app_data(SSL_get_SSL_CTX(session));
}

static unsigned give_key(SSL *session, const char *name, unsigned char *key, unsigned key_room)
{
    (void)name;
    if (key_room < CLUSTER_SECRET_SIZE) return 0;
    memcpy(key, credentials_of(session)->key, CLUSTER_SECRET_SIZE);
    return CLUSTER_SECRET_SIZE;
}

static unsigned give_name_and_key(SSL *session, const char *hint, char *name, unsigned name_room,
                                  unsigned char *key, unsigned key_room)
{
    (void)hint;
    (void)snprintf(name, name_room, "%s", credentials_of(session)->name);
    return give_key(session, name, key, key_room);
}

SSL_CTX *link_tls_create(struct link_credentials *credentials)
{
    SSL_CTX *tls = SSL_CTX_new(TLS_method());
    if (!tls) return NULL;
    SSL_CTX_set_psk_server_callback(tls, give_key);
    SSL_CTX_set_psk_client_callback(tls, give_name_and_key);
    SSL_CTX_set_session_cache_mode(tls, SSL_SESS_CACHE_OFF);
    if (SSL_CTX_set_app_data(tls, credentials) && SSL_CTX_set_num_tickets(tls, 0) &&
        SSL_CTX_set_min_proto_version(tls, TLS1_3_VERSION) &&
        SSL_CTX_set_ciphersuites(tls, "TLS_AES_128_GCM_SHA256"))
        return tls;
    SSL_CTX_free(tls);
    return NULL;
}
