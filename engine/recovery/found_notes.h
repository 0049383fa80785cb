/* Carrying a server's notes over from a wreck. */
#ifndef ENGINE_RECOVERY_FOUND_NOTES_H
#define ENGINE_RECOVERY_FOUND_NOTES_H

#include "events/codec.h"
#include "io/log/disk/salvage_scan.h"
#include "projections/state.h"

struct note_losses {
    uint32_t count;
    struct names without_username; /* gamertags */
    struct names without_password;
};

/*
 * Writes into `log` each note that its state has, if the wreck has that intact. For each of the
 * others it encodes an event that says that it is gone.
 */
playlog_result found_notes_copy(const struct salvage_scan *found, struct log *log,
                                const struct state *state, struct encoder *events,
                                struct note_losses *losses, playlog_error *error);

void note_losses_free(struct note_losses *losses);

#endif
