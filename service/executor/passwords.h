/* Passwords are hashed with Argon2id, so both functions are slow on purpose. */
#ifndef SERVICE_EXECUTOR_PASSWORDS_H
#define SERVICE_EXECUTOR_PASSWORDS_H

#include "events/protocol.h"

enum {
    PASSWORD_SIZE_MIN = PROTOCOL_PASSWORD_SIZE_MIN,
    VERIFIER_SIZE = 128,
};

/* A verifier names its own cost, so the cost can change without locking any account out. */
struct password_verifier {
    char text[VERIFIER_SIZE];
};

/* Hashes a password. Returns false if memory ran out. */
bool verifier_make(struct span password, struct password_verifier *verifier);

/* Returns whether another system's verifier can be checked here, at a bearable cost. */
bool verifier_is_usable(const char *text);

enum password_verdict {
    PASSWORD_WRONG,
    PASSWORD_RIGHT,
    PASSWORD_NO_MEMORY,
};

enum password_verdict verifier_check(const struct password_verifier *verifier,
                                     struct span password);

#endif
