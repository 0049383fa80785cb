#include "io/digest.h"

#include <sodium.h>

struct digest digest_of(struct span bytes)
{
    struct digest digest;
    crypto_generichash(digest.bytes, DIGEST_SIZE, (const uint8_t *)bytes.data, bytes.size, NULL, 0);
    return digest;
}

void name_hash(struct name_entry entry, uint8_t hash[NAME_HASH_SIZE])
{
    crypto_generichash_blake2b_salt_personal(hash, NAME_HASH_SIZE, (const uint8_t *)entry.name.data,
                                             entry.name.size, NULL, 0,
                                             (const uint8_t *)entry.salt.data, NULL);
}

static struct hex hex_of(const uint8_t *bytes, size_t size)
{
    struct hex hex;
    sodium_bin2hex(hex.text, sizeof hex.text, bytes, size);
    return hex;
}

void hex_encode(const void *bytes, size_t size, char *digits)
{
    for (size_t i = 0; i < size; i++) {
        char pair[3];
        memcpy(digits + 2 * i, sodium_bin2hex(pair, sizeof pair, (const uint8_t *)bytes + i, 1), 2);
    }
}

struct hex digest_hex(const struct digest *digest)
{
    return hex_of(digest->bytes, DIGEST_SIZE);
}

struct hex session_id_hex(const struct session_id *id)
{
    return hex_of(id->bytes, SESSION_ID_SIZE);
}

static bool parse_hex(struct span text, uint8_t *bytes, size_t size)
{
    return text.size == 2 * size &&
           sodium_hex2bin(bytes, size, text.data, text.size, NULL, NULL, NULL) == 0;
}

bool digest_parse(struct span text, struct digest *digest)
{
    return parse_hex(text, digest->bytes, DIGEST_SIZE);
}

bool session_id_parse(struct span text, struct session_id *id)
{
    return parse_hex(text, id->bytes, SESSION_ID_SIZE);
}
