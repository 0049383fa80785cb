/*
 * The certificate is checked here, before each request is sent. Left to libcurl, a bundle would
 * replace the system's authorities, and without one Wine's Schannel would accept any certificate.
 */
#include "io/net/http/trust.h"

#include "io/files/settings/endpoint.h"
#include "io/net/system/windows/certificate.h"

#include <stdio.h>
#include <stdlib.h>

#define SECURITY_WIN32
#include <schannel.h>
#include <security.h>

#define PEM_START "-----BEGIN CERTIFICATE-----"

struct trust {
    bool uses_tls;
    char host[ENDPOINT_MAX + 1];
    HCERTSTORE bundle;
    HCERTCHAINENGINE bundle_engine; /* NULL without a bundle */
};

/* Adds the certificate with which `text` starts. */
static bool add_certificate(HCERTSTORE store, struct span text)
{
    DWORD size = (DWORD)text.size;
    BYTE *encoded = malloc(size);
    bool is_added = encoded &&
                    CryptStringToBinaryA(text.data, size, CRYPT_STRING_BASE64HEADER, encoded, &size,
                                         NULL, NULL) &&
                    CertAddEncodedCertificateToStore(store, X509_ASN_ENCODING, encoded, size,
                                                     CERT_STORE_ADD_ALWAYS, NULL);
    free(encoded);
    return is_added;
}

static bool add_certificates(HCERTSTORE store, struct span text)
{
    size_t at = span_find(text, span_of(PEM_START));
    if (at == SIZE_MAX) return false;
    while (at < text.size) {
        size_t next =
            span_find((struct span){text.data + at + 1, text.size - at - 1}, span_of(PEM_START));
        size_t size = next == SIZE_MAX ? text.size - at : next + 1;
        if (!add_certificate(store, (struct span){text.data + at, size})) return false;
        at += size;
    }
    return true;
}

static bool load_bundle(struct trust *trust, struct span text)
{
    trust->bundle = CertOpenStore(CERT_STORE_PROV_MEMORY, 0, 0, 0, NULL);
    /* The size is that of Windows 7's structure, which Wine knows too. */
    CERT_CHAIN_ENGINE_CONFIG engine = {.cbSize =
                                           offsetof(CERT_CHAIN_ENGINE_CONFIG, dwExclusiveFlags),
                                       .hExclusiveRoot = trust->bundle};
    return trust->bundle && add_certificates(trust->bundle, text) &&
           CertCreateCertificateChainEngine(&engine, &trust->bundle_engine);
}

/* The URL has been checked. Were it bad, no certificate would match the empty host. */
static void note_server(struct trust *trust, const char *url)
{
    struct endpoint endpoint = {0};
    bool is_valid = endpoint_parse(url, &endpoint) == NULL;
    trust->uses_tls = !span_equal_ignoring_case(endpoint.scheme, span_of("http"));
    if (!is_valid) return;
    struct span host = endpoint.host;
    if (host.data[0] == '[') host = (struct span){host.data + 1, host.size - 2};
    if (host.data[host.size - 1] == '.') host.size--;
    memcpy(trust->host, host.data, host.size);
}

playlog_result trust_create(const struct configuration *configuration, struct buffer *bundle,
                            struct trust **trust, playlog_error *error)
{
    struct trust *made = calloc(1, sizeof *made);
    if (!made) return fail_no_memory(error);
    *trust = made;
    note_server(made, configuration->endpoint);
    if (bundle->size == 0 || load_bundle(made, buffer_span(bundle))) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_CONFIGURATION,
                "the CA bundle %s holds a certificate that cannot be read",
                configuration->ca_bundle);
}

void trust_free(struct trust *trust)
{
    if (trust->bundle_engine) CertFreeCertificateChainEngine(trust->bundle_engine);
    if (trust->bundle) CertCloseStore(trust->bundle, 0);
    free(trust);
}

static const CERT_CONTEXT *certificate_of_server(CURL *handle)
{
    const struct curl_tlssessioninfo *session = NULL;
    const CERT_CONTEXT *certificate = NULL;
    bool has_one = libcurl.easy_getinfo(handle, CURLINFO_TLS_SSL_PTR, &session) == CURLE_OK &&
                   session->backend == CURLSSLBACKEND_SCHANNEL && session->internals &&
                   QueryContextAttributesW(session->internals, SECPKG_ATTR_REMOTE_CERT_CONTEXT,
                                           &certificate) == SEC_E_OK;
    return has_one ? certificate : NULL;
}

static enum certificate_status validate_server(const struct trust *trust, CURL *handle)
{
    const CERT_CONTEXT *certificate = certificate_of_server(handle);
    if (!certificate) return CERTIFICATE_UNUSABLE;
    enum certificate_status result = CERTIFICATE_UNKNOWN_AUTHORITY;
    if (trust->bundle_engine)
        result = certificate_validate(certificate, trust->bundle_engine, trust->host);
    if (result == CERTIFICATE_UNKNOWN_AUTHORITY)
        result = certificate_validate(certificate, NULL, trust->host);
    CertFreeCertificateContext(certificate);
    return result;
}

static int check_before_request(void *state, char *address, char *own_address, int port,
                                int own_port)
{
    static const char *const causes[] = {
        [CERTIFICATE_UNKNOWN_AUTHORITY] = "no known authority vouches for the host name",
        [CERTIFICATE_OUT_OF_DATE] = "it has expired, or is not valid yet, for the host name",
        [CERTIFICATE_WRONG_HOST] = "it does not match the host name",
        [CERTIFICATE_UNUSABLE] = "it is not fit to certify the host name",
    };
    (void)address;
    (void)own_address;
    (void)port;
    (void)own_port;
    struct certificate_check *check = state;
    enum certificate_status result = validate_server(check->trust, check->handle);
    if (result == CERTIFICATE_VALID) return CURL_PREREQFUNC_OK;
    (void)snprintf(check->refusal, sizeof check->refusal, "%s '%.160s'", causes[result],
                   check->trust->host);
    return CURL_PREREQFUNC_ABORT;
}

playlog_result trust_apply(struct certificate_check *check, playlog_error *error)
{
    CURL *handle = check->handle;
    if (!check->trust->uses_tls) return PLAYLOG_OK;
    TRY(LIBCURL_SET(handle, CURLOPT_PREREQFUNCTION, check_before_request, error));
    TRY(LIBCURL_SET(handle, CURLOPT_PREREQDATA, check, error));
    return LIBCURL_SET(handle, CURLOPT_SSL_VERIFYPEER, 0L, error);
}
