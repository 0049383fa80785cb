/* How a run of the game has failed. */
#ifndef REPLAY_FUZZ_FAILURE_H
#define REPLAY_FUZZ_FAILURE_H

#include "io/error.h"
#include "io/system/program/child.h"

enum failure_kind {
    FAILURE_NONE,
    FAILURE_CRASH,
    FAILURE_SANITIZER,
    FAILURE_HANG,    /* The game stopped calling the library. */
    FAILURE_WAITING, /* It went on updating, but no longer read its input or came to an end. */
};

struct failure {
    enum failure_kind kind;
    char cause[64];   /* a signal's name, or a sanitizer's and its word for the fault */
    char detail[512]; /* the sanitizer's summary, or the last line on standard error */
};

/* Judges a process by its end and by `errors`, the file with its standard error. */
playlog_result failure_judge(struct child_end end, const char *errors, struct failure *failure,
                             playlog_error *error);

bool failure_is_same(const struct failure *a, const struct failure *b);

static inline bool failure_is_hang(const struct failure *failure)
{
    return failure->kind == FAILURE_HANG || failure->kind == FAILURE_WAITING;
}

#endif
