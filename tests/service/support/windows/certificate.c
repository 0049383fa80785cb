#include "tests/service/support/certificate.h"

#include "tests/replay/tool.h"

bool certificate_write(const char *certificate_path, const char *key_path)
{
    const char *hosts = "subjectAltName=" CERTIFICATE_HOSTS;
    const char *const *words =
        WORDS("req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
              "-days", "1", "-subj", "/CN=localhost", "-addext", hosts, "-keyout", key_path, "-out",
              certificate_path);
    return run_program("openssl", "", words)->status == 0;
}
