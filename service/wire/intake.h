/* Turning a request's JSON into its arguments, by the parameters that its operation declares. */
#ifndef SERVICE_WIRE_INTAKE_H
#define SERVICE_WIRE_INTAKE_H

#include "service/rules/call.h"
#include "service/wire/envelope.h"

/* What a request brings. Any of it may be absent. */
struct offered {
    const struct json *object;
    struct span parts; /* for a parameter of KIND_PARTS */
    struct span bytes; /* for one of KIND_BYTES */
};

/* Set the first two members. The rest is memory that one request after another uses. */
struct intake {
    gamer_id (*find_username)(void *context, struct span username);
    void *context;

    const struct call *call;
    struct span private_texts[ARG_COUNT]; /* as they came; only of the arguments that were given */
    struct buffer kept;                   /* The arguments point into it, so it must not move. */
    struct buffer scratch;
};

void intake_free(struct intake *intake);

/*
 * Fills the arguments of a prepared call, which borrow from what was offered. What is wrong with
 * one becomes its fault, so that the rules can refuse in their own order.
 */
void intake_read(struct intake *intake, const struct call *call, const struct offered *offered);

/* What is stored in place of a token or a ticket. */
struct id hash_of_secret(struct span secret);

/* For the readers of each kind. */

struct span intake_keep(struct intake *intake, struct span text);

/* The value as compact JSON with its keys in order. It lasts until the next call. */
struct span intake_canonical(struct intake *intake, const struct json *value);

#endif
