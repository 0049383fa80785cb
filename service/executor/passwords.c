#include "service/executor/passwords.h"

#include "io/system.h"

#include <sodium.h>

_Static_assert(VERIFIER_SIZE == crypto_pwhash_argon2id_STRBYTES, "a verifier is libsodium's");

bool verifier_make(struct span password, struct password_verifier *verifier)
{
    bool is_for_tests =
        span_equal(span_of(environment_get("PLAYLOG_PASSWORD_COST")), span_of("minimum"));
    size_t passes = is_for_tests ? crypto_pwhash_argon2id_OPSLIMIT_MIN
                                 : crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE;
    size_t memory = is_for_tests ? crypto_pwhash_argon2id_MEMLIMIT_MIN
                                 : crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE;
    return crypto_pwhash_argon2id_str(verifier->text, password.data, password.size, passes,
                                      memory) == 0;
}

bool verifier_matches(const struct password_verifier *verifier, struct span password)
{
    return crypto_pwhash_argon2id_str_verify(verifier->text, password.data, password.size) == 0;
}
