/* Corrections to a server's store go through its rules, so a running server sees them. */
#ifndef SERVICE_CORRECTIONS_SERVED_H
#define SERVICE_CORRECTIONS_SERVED_H

#include "events/event.h"
#include "io/error.h"

struct executor;

/* Opens an executor on the store in this directory. Close it even after a failure. */
playlog_result open_executor(struct executor *executor, const char *directory,
                             playlog_error *error);

/* Revokes an award or a rating in a title. */
playlog_result revoke_on_server(const char *directory, uint32_t title,
                                const struct event *revocation, playlog_error *error);

/*
 * Erases an account, and finishes all erasures. The reason may be NULL. With a `copy_problem` it
 * does so as finish_erasures_and_copies does.
 */
playlog_result forget_on_server(const char *directory, const char *gamertag, const char *reason,
                                bool *was_known, playlog_error *copy_problem, playlog_error *error);

struct account_gamertag {
    char text[PROTOCOL_GAMERTAG_SIZE_MAX + 1];
};

/* Points a name such as "username:ann" at that account's gamertag, and leaves a bare name alone. */
playlog_result resolve_account(const char *directory, const char **name,
                               struct account_gamertag *gamertag, playlog_error *error);

#endif
