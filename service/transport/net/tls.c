/* The server's certificate and TLS settings. */
#include "service/transport/net/stream.h"

#include <openssl/err.h>
#include <stdbool.h>
#include <string.h>

static playlog_result fail_loading(playlog_error *error, const char *what)
{
    unsigned long code = ERR_peek_error();
    const char *reason =
        ERR_SYSTEM_ERROR(code) ? strerror(ERR_GET_REASON(code)) : ERR_reason_error_string(code);
    return fail(error, PLAYLOG_STORAGE, "cannot load %s: %s", what, reason ? reason : "not PEM");
}

static bool configure(SSL_CTX *context)
{
    /* Without one, OpenSSL would stop the server to ask for an encrypted key's passphrase. */
    static char no_passphrase[] = "";
    SSL_CTX_set_default_passwd_cb_userdata(context, no_passphrase);

    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_COMPRESSION);
    SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER |
                                  SSL_MODE_RELEASE_BUFFERS);
    /* This takes one system call for a record, not one for its header and one for the rest. */
    SSL_CTX_set_read_ahead(context, 1);
    /* Resumption goes by tickets, which cost the server no memory. */
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    return SSL_CTX_set_num_tickets(context, 1) &&
           SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) &&
           SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20");
}

static playlog_result prepare(SSL_CTX *context, const char *certificate_path, const char *key_path,
                              playlog_error *error)
{
    if (!context || !configure(context)) return fail_loading(error, "OpenSSL");
    /* The key goes first: loaded second, a mismatch would look like an unreadable file. */
    if (SSL_CTX_use_PrivateKey_file(context, key_path, SSL_FILETYPE_PEM) != 1)
        return fail_loading(error, key_path);
    if (SSL_CTX_use_certificate_chain_file(context, certificate_path) != 1)
        return fail_loading(error, certificate_path);
    if (SSL_CTX_check_private_key(context) != 1)
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "%s is not the key of %s", key_path,
                    certificate_path);
    return PLAYLOG_OK;
}

playlog_result tls_load(const char *certificate_path, const char *key_path, SSL_CTX **context,
                        playlog_error *error)
{
    SSL_CTX *loaded = SSL_CTX_new(TLS_server_method());
    playlog_result result = prepare(loaded, certificate_path, key_path, error);
    ERR_clear_error();
    if (result != PLAYLOG_OK) {
        SSL_CTX_free(loaded);
        return result;
    }
    SSL_CTX_free(*context);
    *context = loaded;
    return PLAYLOG_OK;
}
