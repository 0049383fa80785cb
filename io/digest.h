/* Computes BLAKE2b hashes, and converts hashes and ids to and from hex digits. */
#ifndef IO_DIGEST_H
#define IO_DIGEST_H

#include "events/commit.h"

enum {
    DIGEST_SIZE = 32
};

struct digest {
    uint8_t bytes[DIGEST_SIZE];
};

struct digest digest_of(struct span bytes);

static inline bool digest_equal(const struct digest *a, const struct digest *b)
{
    return memcmp(a->bytes, b->bytes, DIGEST_SIZE) == 0;
}

/* Computes the hash that stands for a name in the log. The salt has NAME_SALT_SIZE bytes. */
void name_hash(struct name_entry entry, uint8_t hash[NAME_HASH_SIZE]);

struct hex {
    char text[2 * DIGEST_SIZE + 1];
};

/* Writes two lower-case digits for each byte, and no NUL. */
void hex_encode(const void *bytes, size_t size, char *digits);

struct hex digest_hex(const struct digest *digest);
struct hex session_id_hex(const struct session_id *id);

/* These read exactly 64 and exactly 32 hex digits, and return false for any other text. */
bool digest_parse(struct span text, struct digest *digest);
bool session_id_parse(struct span text, struct session_id *id);

#endif
