/* The codes that players type. They are in Crockford's base 32, which has no I, L, O or U. */
#ifndef SERVICE_WIRE_CODES_H
#define SERVICE_WIRE_CODES_H

#include "service/rules/context.h"

/*
 * A link code is so short that its plain hash would give it away. It is hashed with this secret,
 * which is never in the store: a server draws it, and a cluster's nodes derive it from their
 * secret.
 */
struct pepper {
    uint8_t bytes[32];
};

/* Draws a code of LINK_CODE_SIZE or RECOVERY_CODE_SIZE characters. */
void code_draw(const struct pepper *pepper, uint32_t size, struct secret *code);

/* Hashes a code however it was typed, and returns its size. For any other text that is 0. */
uint32_t code_read(const struct pepper *pepper, struct span typed, struct id *hash);

#endif
