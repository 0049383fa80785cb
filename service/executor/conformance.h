/* Handlers trust their arguments to be well formed, but a damaged log may hold anything. */
#ifndef SERVICE_EXECUTOR_CONFORMANCE_H
#define SERVICE_EXECUTOR_CONFORMANCE_H

#include "service/rules/arguments.h"

/* Returns whether each list has the items that it claims, and each value is within its range. */
bool arguments_conform(const struct arguments *arguments, const struct server_operation *operation);

#endif
