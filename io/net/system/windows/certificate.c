#define CERT_CHAIN_PARA_HAS_EXTRA_FIELDS

#include "io/net/system/windows/certificate.h"

#include <stdlib.h>
#include <ws2tcpip.h>

enum {
    FETCH_TIMEOUT_MS = 2000 /* for an authority's certificate, which Windows may fetch on demand */
};

/* Parses an IP address and returns its size, or returns 0 if the host is a name. */
static size_t parse_address(const char *host, struct in6_addr *address)
{
    if (inet_pton(AF_INET, host, address) == 1) return sizeof(struct in_addr);
    return inet_pton(AF_INET6, host, address) == 1 ? sizeof *address : 0;
}

/* Returns whether the certificate lists an IP address. Not every system's SSL policy checks that.
 */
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

enum certificate_status certificate_validate(const CERT_CONTEXT *certificate,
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
