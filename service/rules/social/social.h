/* What the social families have in common, and what an erasure needs of them. */
#ifndef SERVICE_RULES_SOCIAL_SOCIAL_H
#define SERVICE_RULES_SOCIAL_SOCIAL_H

#include "service/rules/accounts/accounts.h"

/* The members that a friend and a party's member share. One who is not `is_shown` seems offline. */
uint32_t result_activity(struct call *call, gamer_id gamer, bool is_shown);

void end_friendship(struct call *call, gamer_id a, gamer_id b);
void delete_message(struct call *call, const struct message_event *message);

/* Does nothing for a gamer who is in no party. */
void leave_party(struct call *call, gamer_id gamer);

bool share_a_party(const struct call *call, gamer_id a, gamer_id b);

#endif
