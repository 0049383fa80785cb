/* Argon2id. Each call is slow on purpose. */
#ifndef SERVICE_EXECUTOR_PASSWORDS_H
#define SERVICE_EXECUTOR_PASSWORDS_H

#include "events/util/bytes.h"

enum {
    PASSWORD_SIZE_MIN = 8,
    PASSWORD_SIZE_MAX = 256,
    VERIFIER_SIZE = 128,
};

/* It names its own cost, so that can change without any account being locked out. */
struct verifier {
    char text[VERIFIER_SIZE];
};

/* False if memory ran out. */
bool verifier_make(struct span password, struct verifier *verifier);
bool verifier_matches(const struct verifier *verifier, struct span password);

#endif
