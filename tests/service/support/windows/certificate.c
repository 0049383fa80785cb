#include "tests/service/support/certificate.h"

#include "tests/replay/tool.h"

/* The key is RSA, because Wine 8 rejects about one good ECDSA certificate in fifty. */
bool certificate_write(const char *certificate_path, const char *key_path)
{
    const char *hosts = "subjectAltName=" CERTIFICATE_HOSTS;
    const char *const *words =
        WORDS("req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1", "-subj",
              "/CN=localhost", "-addext", hosts, "-keyout", key_path, "-out", certificate_path);
    return run_program("openssl", "", words)->status == 0;
}
