/* The operators' log, bans and players' reports, as other handlers need them. */
#ifndef SERVICE_RULES_OPERATOR_MODERATION_H
#define SERVICE_RULES_OPERATOR_MODERATION_H

#include "service/rules/context.h"

/* Adds a request that has succeeded to the operators' log. */
enum wire_code record_action(struct request_context *context);

/* Keeps the request's reason, and returns its note, or 0 if it has none. */
uint64_t keep_reason(struct request_context *context);

/* Returns whether the gamer has a whole ban, and then adds its terms to the result, as `ban`. */
bool result_ban(struct request_context *context, gamer_id gamer);

/* These remove what an erasure takes: the reasons about a gamer, and the reports by or of them. */
void forget_reasons(struct request_context *context, gamer_id gamer);
void forget_bans(struct request_context *context, gamer_id gamer);
void forget_player_reports(struct request_context *context, gamer_id gamer);

#endif
