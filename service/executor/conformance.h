/* The rules trust their arguments to be as intake makes them. Those from a log may be anything. */
#ifndef SERVICE_EXECUTOR_CONFORMANCE_H
#define SERVICE_EXECUTOR_CONFORMANCE_H

#include "service/rules/operation.h"

/* Whether each list has the items that it claims, and each value is within its parameter's range.
 */
bool arguments_conform(const struct arguments *arguments, const struct operation *operation);

#endif
