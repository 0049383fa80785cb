/* The commands for the keys with which a studio signs its players' tokens. */
#ifndef SERVICE_ADMIN_TOKEN_KEYS_H
#define SERVICE_ADMIN_TOKEN_KEYS_H

#include "service/admin/plan.h"

/* Adds the step of `token-key TITLE ISSUER FILE`, with the public key in that file. */
enum wire_code prepare_token_key(struct admin_plan *plan);

/* Checks the token that is the only step's bytes, as the server would, and says what is wrong. */
enum wire_code check_token(struct admin_plan *plan, struct executor *executor);

#endif
