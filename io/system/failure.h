/*
 * Throughout io/system/, an `int` result is a failure: 0 for none, an errno value where one fits,
 * and otherwise a larger number of the system's own.
 */
#ifndef IO_SYSTEM_FAILURE_H
#define IO_SYSTEM_FAILURE_H

#include <errno.h>

struct failure_text {
    char text[256];
};

/* Describes a failure in words. */
struct failure_text failure_text(int failure);

#endif
