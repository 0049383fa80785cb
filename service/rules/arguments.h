/*
 * A request's arguments as the rules see them and the log keeps them: checked, with gamertags and
 * tokens resolved to numbers, and without any private text.
 */
#ifndef SERVICE_RULES_ARGUMENTS_H
#define SERVICE_RULES_ARGUMENTS_H

#include "events/codec.h"
#include "service/rules/operation.h"

/* Zero is an empty set. Its texts are borrowed. */
struct arguments {
    ARRAY(struct event) parts;
    uint16_t places[ARG_COUNT]; /* Each is an index into `parts` plus 1, or 0 if not given. */
    bool failed;                /* Memory ran out. */
};

void arguments_clear(struct arguments *arguments);
void arguments_free(struct arguments *arguments);

/* Adds an argument, and fills in its name. */
void arguments_add(struct arguments *arguments, enum argument_name name,
                   struct argument_event argument);

/* Adds an item to the list that was added last. */
void arguments_add_item(struct arguments *arguments, const struct event *item);

/* Returns the argument, or NULL if it was not given. */
struct argument_event *arguments_find(const struct arguments *arguments, enum argument_name name);

/* These convert to and from the log's form. They fail without memory or on malformed parts. */
bool arguments_encode(const struct arguments *arguments, struct encoder *parts);
bool arguments_decode(struct arguments *arguments, struct span parts);

#endif
