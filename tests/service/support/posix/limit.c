/* This makes prlimit available. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "tests/service/support/server.h"

#include <sys/resource.h>

void server_limit(int resource, uint64_t limit)
{
    struct rlimit limits;
    cr_assert_eq(prlimit(server.process, (__rlimit_resource_t)resource, NULL, &limits), 0);
    limits.rlim_cur = limit < limits.rlim_max ? limit : limits.rlim_max;
    cr_assert_eq(prlimit(server.process, (__rlimit_resource_t)resource, &limits, NULL), 0);
}
