/* Checks the JSON Web Token by which a studio vouches for a player. docs/accounts.md has the rules.
 */
#ifndef SERVICE_WIRE_ID_TOKEN_H
#define SERVICE_WIRE_ID_TOKEN_H

#include "service/rules/context.h"

enum {
    ID_TOKEN_SECONDS_MAX = 600,
    ID_TOKEN_LEEWAY_SECONDS = 60, /* The issuer's clock may be off by this much. */
    ISSUER_SIZE_MAX = 256,
    SUBJECT_SIZE_MAX = 255,
};

struct id_token {
    /* It is the issuer, a newline and the subject, as a subject is unique only for its issuer. */
    char subject[ISSUER_SIZE_MAX + 1 + SUBJECT_SIZE_MAX + 1];
    struct id hash; /* It is that of the signature, which tells nothing of the subject. */
};

/* Reads a token for a title at this Unix second. Returns NULL, or why it is refused. */
const char *id_token_read(struct span text, const struct tables *tables, uint32_t title,
                          int64_t now, struct id_token *token);

#endif
