#include "service/executor/passwords.h"

#include "io/system.h"

#include <sodium.h>
#include <stdlib.h>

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

struct verifier_parts {
    uint64_t memory_kib;
    uint64_t passes;
    uint8_t salt[crypto_pwhash_argon2id_SALTBYTES];
    uint8_t hash[32];
};

/* Each of these reads a label and its value, and returns the rest of the text or NULL. */
static const char *read_number(const char *text, const char *label, uint64_t *number)
{
    if (!text || strncmp(text, label, strlen(label)) != 0) return NULL;
    char *rest = NULL;
    *number = strtoull(text + strlen(label), &rest, 10);
    return *number <= UINT32_MAX ? rest : NULL;
}

static const char *read_bytes(const char *text, const char *label, uint8_t *bytes, size_t size)
{
    if (!text || strncmp(text, label, strlen(label)) != 0) return NULL;
    text += strlen(label);
    const char *rest = NULL;
    size_t found = 0;
    int failure = sodium_base642bin(bytes, size, text, strlen(text), NULL, &found, &rest,
                                    sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
    return !failure && found == size ? rest : NULL;
}

static const char *read_verifier(const char *text, struct verifier_parts *parts)
{
    const char *rest = read_number(text, "$argon2id$v=19$m=", &parts->memory_kib);
    rest = read_number(rest, ",t=", &parts->passes);
    rest = read_bytes(rest, ",p=1$", parts->salt, sizeof parts->salt);
    return read_bytes(rest, "$", parts->hash, sizeof parts->hash);
}

bool verifier_is_usable(const char *text)
{
    struct verifier_parts parts = {0};
    const char *rest = read_verifier(text, &parts);
    return rest && !*rest && parts.passes >= 1 && parts.passes <= 16 &&
           parts.memory_kib >= crypto_pwhash_argon2id_MEMLIMIT_MIN >> 10 &&
           parts.memory_kib <= 1 << 20;
}

/* libsodium's own check gives the same failure for a lack of memory as for a wrong password. */
enum password_verdict verifier_check(const struct password_verifier *verifier, struct span password)
{
    struct verifier_parts parts = {0};
    if (!read_verifier(verifier->text, &parts)) return PASSWORD_WRONG;

    uint8_t hash[sizeof parts.hash];
    if (crypto_pwhash_argon2id(hash, sizeof hash, password.size > 0 ? password.data : "",
                               password.size, parts.salt, parts.passes,
                               (size_t)parts.memory_kib << 10,
                               crypto_pwhash_argon2id_ALG_ARGON2ID13) != 0)
        return PASSWORD_NO_MEMORY;
    return sodium_memcmp(hash, parts.hash, sizeof hash) == 0 ? PASSWORD_RIGHT : PASSWORD_WRONG;
}
