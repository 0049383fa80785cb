/* Corrections to a server's store go through its rules, so a running server sees them. */
#ifndef REPLAY_CORRECT_SERVED_H
#define REPLAY_CORRECT_SERVED_H

#include "replay/store/reading.h"

struct executor;

/* Opens an executor on the store in this directory. Close it even after a failure. */
playlog_result open_executor(struct executor *executor, const char *directory,
                             playlog_error *error);

/* Revokes an award or a rating in the store's chosen title. `rated` picks a rating's season. */
playlog_result revoke_on_server(const struct store *store, const struct event *revocation,
                                playlog_error *error);

/* Erases an account, and finishes all erasures. */
playlog_result forget_on_server(const char *directory, const char *gamertag, bool *was_known,
                                playlog_error *error);

#endif
