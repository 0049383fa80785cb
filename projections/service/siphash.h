/* SipHash-2-4. Unlike hash_bytes it cannot be run backwards to make many texts with one hash. */
#ifndef PROJECTIONS_SERVICE_SIPHASH_H
#define PROJECTIONS_SERVICE_SIPHASH_H

#include "events/util/bytes.h"

/* The key's 16 bytes are given as two little-endian words. */
uint64_t siphash(uint64_t key_low, uint64_t key_high, struct span bytes);

#endif
