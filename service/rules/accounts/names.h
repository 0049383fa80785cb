/* Who may have a gamertag. An account keeps its former ones, so that nobody can pose as it. */
#ifndef SERVICE_RULES_ACCOUNTS_NAMES_H
#define SERVICE_RULES_ACCOUNTS_NAMES_H

#include "service/rules/accounts/accounts.h"

/*
 * Checks that the gamer, or with 0 a new account, may have the argument `gamertag`. An operator's
 * request may give out a name that is reserved or barred. Refusals: CONFLICT, whatever the cause.
 */
enum wire_code check_gamertag(struct request_context *context, gamer_id gamer);

/* Checks that, and gives the account the gamertag. */
enum wire_code change_gamertag(struct request_context *context, gamer_id gamer);

/* Does the same at the player's own wish. Further refusals: NOT_AUTHORIZED, LIMIT_EXCEEDED. */
enum wire_code choose_gamertag(struct request_context *context, gamer_id gamer);

/* Erases the gamers who hold the account's former gamertags. */
void forget_former_gamertags(struct request_context *context, gamer_id gamer);

#endif
