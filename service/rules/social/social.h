/* What the social handlers share, and what erasing an account needs of them. */
#ifndef SERVICE_RULES_SOCIAL_SOCIAL_H
#define SERVICE_RULES_SOCIAL_SOCIAL_H

#include "service/rules/accounts/accounts.h"

/*
 * Adds a gamer's presence, as offline unless `is_shown`, to the result. Returns its ACTIVE_ bits.
 */
uint32_t result_activity(struct request_context *context, gamer_id gamer, bool is_shown);

/* These remove the edges between two gamers, and a message with its text. */
void end_friendship(struct request_context *context, gamer_id a, gamer_id b);
void delete_message(struct request_context *context, const struct message_event *message);

/* Takes the gamer out of their party, if they are in one. */
void leave_party(struct request_context *context, gamer_id gamer);

bool share_a_party(const struct request_context *context, gamer_id a, gamer_id b);

#endif
