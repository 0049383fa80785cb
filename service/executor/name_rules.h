/*
 * Compares a name with those that the operator has reserved or barred. Case, signs, spaces, and
 * digits that stand for letters make no difference, so "Ad_m1n" is "admin".
 */
#ifndef SERVICE_EXECUTOR_NAME_RULES_H
#define SERVICE_EXECUTOR_NAME_RULES_H

#include "service/executor/executor.h"

/* Returns the note of a rule that has this name, or that bars a part of it, or 0. */
int64_t find_broken_rule(struct executor *executor, struct span name);

/* Returns the note of the rule that has this name, or 0. It is -1 if the name has only signs. */
int64_t find_same_rule(struct executor *executor, struct span name);

#endif
