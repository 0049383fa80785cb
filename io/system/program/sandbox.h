/* Runs a program on input that is not trusted. Only Linux can confine it. */
#ifndef IO_SYSTEM_PROGRAM_SANDBOX_H
#define IO_SYSTEM_PROGRAM_SANDBOX_H

#include "io/system/program/child.h"

/* The program has no network, and can write in only one directory. */
struct sandbox {
    const char *const *variables; /* These NAME=VALUE, which end in NULL, add to its environment. */
    const char *writable;
    const char *hidden; /* This directory looks empty. */
    const char *errors; /* Its standard error goes to this file. */
    uint32_t timeout_seconds;
    uint32_t memory_mib; /* This bounds the address space of each process, and each file. */
};

struct sandbox_end {
    struct child_end child;
    const char *lacking; /* After a failure to confine it, this names what could not be had. */
};

/* Runs a command as child_run does, and ends all that it has started. It never runs unconfined. */
int sandbox_run(const char *const *words, const struct sandbox *sandbox, struct sandbox_end *end);

#endif
