/* These steps of a salvage apply only to a server's store. */
#ifndef ENGINE_RECOVERY_SERVER_REPAIR_H
#define ENGINE_RECOVERY_SERVER_REPAIR_H

#include "events/codec.h"
#include "io/log/disk/salvage_scan.h"
#include "projections/state.h"

/* The two lists hold the gamertags of the accounts that can no longer sign in. */
struct note_losses {
    uint32_t count;
    struct names without_username;
    struct names without_password;
};

struct server_repair {
    const struct salvage_scan *scan;
    const struct state *state; /* This is the fold of the rebuilt log. */
    struct encoder *events;    /* The repair adds its events here, for the caller to append. */
    struct note_losses *losses;
};

/* Writes each intact note of the state into `log`, and encodes the deletion of each other one. */
playlog_result server_repair_notes(const struct server_repair *repair, struct log *log,
                                   playlog_error *error);

/*
 * Makes the rows agree again after events were lost: ends every sign-in, match and party, and gives
 * each gamer whose account is lost one that nobody can sign in to. Returns false if memory ran out.
 */
bool server_repair_rows(const struct server_repair *repair);

/*
 * Makes games send what was lost: moves each cursor back to where it was at the first lost event
 * of `log`, and lists the facts that came after that, so that none counts twice.
 */
playlog_result server_repair_cursors(const struct server_repair *repair, struct log *log,
                                     playlog_error *error);

#endif
