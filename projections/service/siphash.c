#include "projections/service/siphash.h"

#include <sodium.h>

uint64_t siphash(uint64_t key_low, uint64_t key_high, struct span bytes)
{
    uint8_t key[crypto_shorthash_siphash24_KEYBYTES];
    uint8_t hash[crypto_shorthash_siphash24_BYTES];
    store_fixed(key, key_low, 8);
    store_fixed(key + 8, key_high, 8);
    crypto_shorthash_siphash24(hash, (const uint8_t *)(bytes.size ? bytes.data : ""), bytes.size,
                               key);
    return load_eight(hash);
}
