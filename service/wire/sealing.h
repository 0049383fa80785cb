/*
 * The log keeps no secret, so a server cannot repeat a result that has one. A cluster must, when a
 * writer dies between a commit and its answer. It keeps such a result encrypted, with a key that is
 * only ever in the memory of the nodes that handle the request.
 */
#ifndef SERVICE_WIRE_SEALING_H
#define SERVICE_WIRE_SEALING_H

#include "events/util/bytes.h"

enum {
    SEALING_KEY_SIZE = 32,
    KEY_PURPOSE_SIZE = 8,
};

struct result_key {
    uint8_t bytes[SEALING_KEY_SIZE];
};

/* Appends the result encrypted, in base 64. */
void put_sealed(struct buffer *out, const struct result_key *key, struct span result);

/* Appends the result again, or nothing if it was not sealed with this key. */
void put_unsealed(struct buffer *out, const struct result_key *key, struct span sealed);

/* Derives the key for one purpose, which eight letters name, from a cluster's secret. */
void key_derive(const uint8_t secret[SEALING_KEY_SIZE], const char purpose[KEY_PURPOSE_SIZE],
                uint8_t key[SEALING_KEY_SIZE]);

#endif
