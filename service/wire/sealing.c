#include "service/wire/sealing.h"

#include "io/system.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    NONCE_SIZE = crypto_secretbox_NONCEBYTES,
    OVERHEAD = NONCE_SIZE + crypto_secretbox_MACBYTES,
    BASE_64 = sodium_base64_VARIANT_ORIGINAL_NO_PADDING,
};

void put_sealed(struct buffer *out, const struct result_key *key, struct span result)
{
    size_t size = OVERHEAD + result.size;
    size_t room = sodium_base64_encoded_len(size, BASE_64);
    uint8_t *box = malloc(size);
    out->failed |= !box;
    if (box && buffer_reserve(out, room)) {
        random_bytes(box, NONCE_SIZE);
        crypto_secretbox_easy(box + NONCE_SIZE, (const uint8_t *)result.data, result.size, box,
                              key->bytes);
        out->size += strlen(sodium_bin2base64(out->data + out->size, room, box, size, BASE_64));
    }
    free(box);
}

void put_unsealed(struct buffer *out, const struct result_key *key, struct span sealed)
{
    if (sealed.size == 0 || !buffer_reserve(out, sealed.size)) return;
    uint8_t *box = malloc(sealed.size);
    size_t size = 0;
    out->failed |= !box;
    if (box &&
        sodium_base642bin(box, sealed.size, sealed.data, sealed.size, NULL, &size, NULL, BASE_64) ==
            0 &&
        size >= OVERHEAD &&
        crypto_secretbox_open_easy((uint8_t *)out->data + out->size, box + NONCE_SIZE,
                                   size - NONCE_SIZE, box, key->bytes) == 0)
        out->size += size - OVERHEAD;
    free(box);
}

void key_derive(const uint8_t secret[SEALING_KEY_SIZE], const char purpose[KEY_PURPOSE_SIZE],
                uint8_t key[SEALING_KEY_SIZE])
{
    crypto_kdf_derive_from_key(key, SEALING_KEY_SIZE, 0, purpose, secret);
}
