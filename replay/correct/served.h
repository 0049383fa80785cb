/* Corrections to a server's store. They are requests to its rules, so a running server sees them.
 */
#ifndef REPLAY_CORRECT_SERVED_H
#define REPLAY_CORRECT_SERVED_H

#include "replay/store/reading.h"

/* `store` has its title chosen. `rated` is when a revoked rating was made, which picks its season.
 */
playlog_result revoke_on_server(const struct store *store, const struct event *revocation,
                                playlog_ticks rated, playlog_error *error);

/* Erases an account, and finishes all erasures. */
playlog_result forget_on_server(const char *directory, const char *gamertag, bool *was_known,
                                playlog_error *error);

#endif
