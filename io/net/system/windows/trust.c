/*
 * The certificate is checked here, before each request is sent. Left to libcurl, a bundle would
 * replace the system's authorities, and without one Wine's Schannel would accept any certificate.
 * Revocation lists are not fetched.
 */
#define CERT_CHAIN_PARA_HAS_EXTRA_FIELDS

#include "io/net/http/trust.h"

#include "io/files/settings/endpoint.h"
#include "io/system/windows/win32.h"

#include <stdio.h>
#include <stdlib.h>
#include <wincrypt.h>
#include <ws2tcpip.h>

#define SECURITY_WIN32
#include <schannel.h>
#include <security.h>

#define PEM_START "-----BEGIN CERTIFICATE-----"

enum {
    FETCH_TIMEOUT_MS = 2000 /* for an authority's certificate, which Windows may fetch on demand */
};

enum certificate_status {
    CERTIFICATE_VALID,
    CERTIFICATE_UNKNOWN_AUTHORITY, /* Its chain leads to none of the engine's authorities. */
    CERTIFICATE_OUT_OF_DATE,
    CERTIFICATE_WRONG_HOST,
    CERTIFICATE_UNUSABLE,
};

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

/* Parses an IP address and returns its size, or returns 0 if the host is a name. */
static size_t parse_address(const char *host, struct in6_addr *address)
{
    if (inet_pton(AF_INET, host, address) == 1) return sizeof(struct in_addr);
    return inet_pton(AF_INET6, host, address) == 1 ? sizeof *address : 0;
}

/* Returns whether the certificate lists an IP address. Not every SSL policy checks that. */
static bool lists_address(const CERT_CONTEXT *certificate, struct span address)
{
    const CERT_INFO *info = certificate->pCertInfo;
    const CERT_EXTENSION *extension =
        CertFindExtension(szOID_SUBJECT_ALT_NAME2, info->cExtension, info->rgExtension);
    CERT_ALT_NAME_INFO *names = NULL;
    DWORD size = 0;
    if (!extension ||
        !CryptDecodeObjectEx(X509_ASN_ENCODING, szOID_SUBJECT_ALT_NAME2, extension->Value.pbData,
                             extension->Value.cbData, CRYPT_DECODE_ALLOC_FLAG, NULL, &names, &size))
        return false;
    bool is_listed = false;
    for (DWORD i = 0; i < names->cAltEntry && !is_listed; i++) {
        const CERT_ALT_NAME_ENTRY *name = &names->rgAltEntry[i];
        is_listed = name->dwAltNameChoice == CERT_ALT_NAME_IP_ADDRESS &&
                    span_equal(address, (struct span){(const char *)name->IPAddress.pbData,
                                                      name->IPAddress.cbData});
    }
    LocalFree(names);
    return is_listed;
}

/* Applies the system's SSL policy. If `name` is NULL, the host name is not checked. */
static enum certificate_status apply_policy(const CERT_CHAIN_CONTEXT *chain, wchar_t *name)
{
    SSL_EXTRA_CERT_CHAIN_POLICY_PARA server = {
        .cbSize = sizeof server, .dwAuthType = AUTHTYPE_SERVER, .pwszServerName = name};
    CERT_CHAIN_POLICY_PARA policy = {.cbSize = sizeof policy, .pvExtraPolicyPara = &server};
    CERT_CHAIN_POLICY_STATUS status = {.cbSize = sizeof status};
    if (!CertVerifyCertificateChainPolicy(CERT_CHAIN_POLICY_SSL, chain, &policy, &status))
        return CERTIFICATE_UNUSABLE;
    if (status.dwError == (DWORD)CERT_E_CN_NO_MATCH) return CERTIFICATE_WRONG_HOST;
    return status.dwError == 0 ? CERTIFICATE_VALID : CERTIFICATE_UNUSABLE;
}

static enum certificate_status validate_chain(const CERT_CONTEXT *certificate,
                                              const CERT_CHAIN_CONTEXT *chain, const char *host)
{
    /* Every fault counts, since a policy may pass over some. */
    DWORD faults = chain->TrustStatus.dwErrorStatus & ~(DWORD)CERT_TRUST_IS_NOT_TIME_NESTED;
    if (faults & (CERT_TRUST_IS_UNTRUSTED_ROOT | CERT_TRUST_IS_PARTIAL_CHAIN |
                  CERT_TRUST_IS_NOT_SIGNATURE_VALID))
        return CERTIFICATE_UNKNOWN_AUTHORITY;
    if (faults & CERT_TRUST_IS_NOT_TIME_VALID) return CERTIFICATE_OUT_OF_DATE;
    if (faults) return CERTIFICATE_UNUSABLE;

    struct in6_addr address;
    struct span bytes = {(const char *)&address, parse_address(host, &address)};
    if (bytes.size > 0)
        return lists_address(certificate, bytes) ? apply_policy(chain, NULL)
                                                 : CERTIFICATE_WRONG_HOST;

    wchar_t *name = utf16_of(span_of(host));
    enum certificate_status result =
        name && name[0] ? apply_policy(chain, name) : CERTIFICATE_UNUSABLE;
    free(name);
    return result;
}

/* Validates for a host name or an IP address. A NULL engine has the system's authorities. */
static enum certificate_status validate_certificate(const CERT_CONTEXT *certificate,
                                                    HCERTCHAINENGINE engine, const char *host)
{
    char *purpose = szOID_PKIX_KP_SERVER_AUTH;
    CERT_CHAIN_PARA wanted = {.cbSize = sizeof wanted,
                              .RequestedUsage = {USAGE_MATCH_TYPE_AND, {1, &purpose}},
                              .dwUrlRetrievalTimeout = FETCH_TIMEOUT_MS};
    const CERT_CHAIN_CONTEXT *chain = NULL;
    /* The certificate's own store holds the others that the server sent. */
    if (!CertGetCertificateChain(engine, certificate, NULL, certificate->hCertStore, &wanted, 0,
                                 NULL, &chain))
        return CERTIFICATE_UNUSABLE;
    enum certificate_status result = validate_chain(certificate, chain, host);
    CertFreeCertificateChain(chain);
    return result;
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
        result = validate_certificate(certificate, trust->bundle_engine, trust->host);
    if (result == CERTIFICATE_UNKNOWN_AUTHORITY)
        result = validate_certificate(certificate, NULL, trust->host);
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
