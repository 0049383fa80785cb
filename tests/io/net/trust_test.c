/*
 * A CA bundle adds to the system's authorities. Where those are is built into libcurl, so these
 * tests move its defaults into the sandbox, and put the server's certificate there.
 */
#include "io/net/http/libcurl.h"
#include "io/system/posix/library.h"
#include "tests/io/net/given_connection.h"

#include <stdarg.h>
#include <stdlib.h>

/* This is the certificate of an authority that has signed nothing. */
#define BUNDLE                                                           \
    "-----BEGIN CERTIFICATE-----\n"                                      \
    "MIIBPDCB76ADAgECAhRDJ6n2moe+nitGtT5X8OwsJUQGdjAFBgMrZXAwFDESMBAG\n" \
    "A1UEAwwJYnlzdGFuZGVyMB4XDTI3MDEwMjEzNTMyNFoXDTI3MDEwMzEzNTMyNFow\n" \
    "FDESMBAGA1UEAwwJYnlzdGFuZGVyMCowBQYDK2VwAyEASmGweDoG/3pBRq3OMigS\n" \
    "FGOKT1xVggPf7/lHYxYUpmijUzBRMB0GA1UdDgQWBBQJ9H9fpqIYPv2w/naD2E9j\n" \
    "zUr9VDAfBgNVHSMEGDAWgBQJ9H9fpqIYPv2w/naD2E9jzUr9VDAPBgNVHRMBAf8E\n" \
    "BTADAQH/MAUGAytlcANBACrteJtTM6Lg4qY3u5a1M/M6Gvb0yHI/C1jEGr/a5m75\n" \
    "+RrfOiwWsMWBtunlJ+vTiqCV+Vo1m11TkIs6zj0QQQo=\n"                     \
    "-----END CERTIFICATE-----\n"

/* OpenSSL's name for a certificate of CN=localhost. */
#define HASHED_NAME "ce275665.0"

CONNECTION_SUITE(connection_trust);

static struct libcurl real;
static const char *system_file;
static const char *system_folder;

static CURL *new_handle(void)
{
    CURL *handle = real.easy_init();
    real.easy_setopt(handle, CURLOPT_CAINFO, system_file);
    real.easy_setopt(handle, CURLOPT_CAPATH, system_folder);
    return handle;
}

static CURLcode get_info(CURL *handle, CURLINFO info, ...)
{
    va_list arguments;
    va_start(arguments, info);
    void *place = va_arg(arguments, void *);
    va_end(arguments);
    if (info != CURLINFO_CAINFO && info != CURLINFO_CAPATH)
        return real.easy_getinfo(handle, info, place);
    *(const char **)place = info == CURLINFO_CAINFO ? system_file : system_folder;
    return CURLE_OK;
}

static const char *endpoint(void)
{
    return text("https://127.0.0.1:%d/cna/v1", server.port);
}

static struct connection *connection_with_other_bundle(void)
{
    write_text("bundle.pem", BUNDLE);
    return connection_at(endpoint(), "bundle.pem");
}

static void given_system(const char *file, const char *folder)
{
    playlog_error error;
    assert_ok(libcurl_load(&error));
    real = libcurl;
    libcurl.easy_init = new_handle;
    libcurl.easy_getinfo = get_info;
    system_file = file;
    system_folder = folder;
}

static void expect_system_trusted_beside_bundle(const char *file, const char *folder)
{
    given_system(file, folder);
    struct player pell = new_account("Pell");
    sign_in_as(connection_with_other_bundle(), &pell, 0);
}

Test(connection_trust, a_system_with_one_file_of_authorities_keeps_them)
{
    expect_system_trusted_beside_bundle(CERTIFICATE, NULL);
}

static const char *given_folder_of_authorities(void)
{
    char *certificate = read_text(CERTIFICATE);
    write_text("authorities/" HASHED_NAME, certificate);
    free(certificate);
    return "authorities";
}

Test(connection_trust, a_system_with_a_folder_of_authorities_keeps_them)
{
    expect_system_trusted_beside_bundle(CERTIFICATE, given_folder_of_authorities());
}

static void expect_file_trusted_despite_folder(void)
{
    write_text("authorities/0123abcd.0", BUNDLE);
    expect_system_trusted_beside_bundle(CERTIFICATE, "authorities");
    struct player wren = new_account("Wren");
    struct connection *connection = connection_at(endpoint(), NULL);
    expect_working(connection, sign_in_as(connection, &wren, 0));
    await_response(connection, RESPONSE_HINT);
}

Test(connection_trust, a_hashed_name_in_the_folder_does_not_hide_the_file)
{
    expect_file_trusted_despite_folder();
}

Test(connection_trust, a_server_in_neither_the_folder_nor_the_file_is_refused)
{
    write_text("authorities/0123abcd.0", BUNDLE);
    given_system("authorities/0123abcd.0", "authorities");
    struct player pell = new_account("Pell");
    const struct response *response = try_sign_in(connection_at(endpoint(), NULL), &pell, 0);
    assert_contains(response->failure.message, "is not trusted");
}

#define IMPORT(name) {"curl_" #name, &libcurl.name},

static void given_gnutls(void)
{
    static const struct import imports[] = {LIBCURL_FUNCTIONS(IMPORT)};
    playlog_error error;
    assert_ok(libcurl_load(&error));
    if (!library_import("libcurl-gnutls.so.4", imports, COUNT_OF(imports)))
        cr_skip_test("libcurl-gnutls.so.4 is not installed");
    cr_assert_eq(libcurl.global_init(CURL_GLOBAL_DEFAULT), CURLE_OK);
}

Test(connection_trust, gnutls_trusts_the_bundle)
{
    given_gnutls();
    struct player pell = new_account("Pell");
    sign_in_as(direct_connection(), &pell, 0);
}

Test(connection_trust, gnutls_keeps_a_file_of_authorities)
{
    given_gnutls();
    expect_system_trusted_beside_bundle(CERTIFICATE, NULL);
}

Test(connection_trust, gnutls_keeps_a_folder_of_authorities)
{
    given_gnutls();
    expect_system_trusted_beside_bundle(NULL, given_folder_of_authorities());
}

Test(connection_trust, gnutls_keeps_the_file_beside_a_folder)
{
    given_gnutls();
    expect_file_trusted_despite_folder();
}

Test(connection_trust, gnutls_refuses_a_server_that_nobody_vouches_for)
{
    given_gnutls();
    struct player pell = new_account("Pell");
    const struct response *response = try_sign_in(connection_with_other_bundle(), &pell, 0);
    assert_contains(response->failure.message, "is not trusted");
}

static CURLcode refuse_tls_version(CURL *handle, CURLoption option, ...)
{
    (void)handle;
    return option == CURLOPT_SSLVERSION ? CURLE_NOT_BUILT_IN : CURLE_OK;
}

Test(connection_trust, an_option_that_libcurl_refuses_is_named)
{
    playlog_error error;
    struct configuration configuration;
    struct connection *connection = NULL;
    assert_ok(libcurl_load(&error));
    libcurl.easy_setopt = refuse_tls_version;
    assert_ok(configuration_override(endpoint(), GAME, NULL, "1.2", true, &configuration, &error));

    cr_assert_eq(connection_open(&configuration, NULL, &connection, &error),
                 PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE);
    assert_contains(error.message, "refuses CURLOPT_SSLVERSION");
}
