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

/* Erases an account, and finishes all erasures. */
playlog_result forget_on_server(const char *directory, const char *gamertag, bool *was_known,
                                playlog_error *error);

#endif
