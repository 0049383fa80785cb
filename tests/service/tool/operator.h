/* A running server with two provisioned titles, for the tests of the tool on its store. */
#ifndef TESTS_SERVICE_TOOL_OPERATOR_H
#define TESTS_SERVICE_TOOL_OPERATOR_H

#include "tests/service/operations/given.h"

#define OPERATED_SUITE(name) SERVICE_SUITE_FROM(name, operated_enter)

/* Each title has the awards "win" and "finish", and boards that are named for their rules. */
void operated_enter(void);

/* Gives the code of a game's commit with this one rating. */
const char *send_rating(const struct player *player, const char *board, int mode, int rating);
#define send_rating_ok(...) expect_text(send_rating(__VA_ARGS__), "OK")

/* Returns the ratings on a board, in rank order and with spaces between. */
const char *ratings_on(const struct player *reader, const char *board, int mode);

/* Returns lines for `import`: the usernames user0, user1 and so on, with the gamertags Tag0... */
const char *lines_of_accounts(uint32_t count);
#define IMPORTED_PASSWORD "imported-in-bulk"

#define ON_STORE "--store", DATABASE
#define ON_GAME ON_STORE, "--game", GAME

#endif
