#include "tests/service/support/certificate.h"

#include <openssl/pem.h>
#include <openssl/x509v3.h>

enum {
    DAY_SECONDS = 86400
};

static bool add_host_names(X509 *certificate)
{
    X509_EXTENSION *names =
        X509V3_EXT_conf_nid(NULL, NULL, NID_subject_alt_name, CERTIFICATE_HOSTS);
    bool is_added = names && X509_add_ext(certificate, names, -1);
    X509_EXTENSION_free(names);
    return is_added;
}

static bool sign_for_loopback(X509 *certificate, EVP_PKEY *key)
{
    X509_NAME *name = X509_get_subject_name(certificate);
    return X509_set_version(certificate, X509_VERSION_3) &&
           ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) &&
           X509_gmtime_adj(X509_getm_notBefore(certificate), -DAY_SECONDS) &&
           X509_gmtime_adj(X509_getm_notAfter(certificate), DAY_SECONDS) &&
           X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const unsigned char *)"localhost",
                                      -1, -1, 0) &&
           X509_set_issuer_name(certificate, name) && X509_set_pubkey(certificate, key) &&
           add_host_names(certificate) && X509_sign(certificate, key, EVP_sha256());
}

bool certificate_write(const char *certificate_path, const char *key_path)
{
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *certificate = X509_new();
    BIO *certificate_file = BIO_new_file(certificate_path, "w");
    BIO *key_file = BIO_new_file(key_path, "w");
    bool is_written = key && certificate && certificate_file && key_file &&
                      sign_for_loopback(certificate, key) &&
                      PEM_write_bio_X509(certificate_file, certificate) &&
                      PEM_write_bio_PrivateKey(key_file, key, NULL, NULL, 0, NULL, NULL);
    BIO_free(key_file);
    BIO_free(certificate_file);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return is_written;
}
