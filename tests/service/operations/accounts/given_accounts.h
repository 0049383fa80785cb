/* Players who have made their own accounts, and a studio that vouches for some. */
#ifndef TESTS_SERVICE_OPERATIONS_ACCOUNTS_GIVEN_ACCOUNTS_H
#define TESTS_SERVICE_OPERATIONS_ACCOUNTS_GIVEN_ACCOUNTS_H

#include "tests/service/operations/given.h"

#define ISSUER "https://login.example.com"

/* The server runs, and sign-up is open in GAME. */
void sign_up_enter(void);
#define SIGN_UP_SUITE(name) SERVICE_SUITE_FROM(name, sign_up_enter)

/* These return arguments. Each number stands for one machine's key. */
const char *with_key(int machine);
const char *signing_up(int machine, const char *gamertag);
const char *redeeming(int machine, const char *code);

/* Returns the player whom such a result has signed in to GAME. */
struct player player_of(const struct json *credentials);
struct player signed_up(int machine, const char *gamertag);

/* Writes the public key with this number as key.pub, adds it to GAME, and gives its digits. */
const char *trust_key(int number, const char *issuer);

/* The first signs a token with that key. The second makes claims that are valid but for `changes`.
 */
const char *sign_token(int key, const char *header, const char *claims);
const char *claims_for(const char *subject, const char *changes);

/* Returns the arguments of a new attempt with a token. `gamertag` may be NULL. */
const char *vouching(const char *token, const char *gamertag);

#endif
