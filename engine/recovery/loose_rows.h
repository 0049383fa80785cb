/* Making a server's rows agree with each other again after events were lost. */
#ifndef ENGINE_RECOVERY_LOOSE_ROWS_H
#define ENGINE_RECOVERY_LOOSE_ROWS_H

#include "engine/recovery/found_notes.h"

/*
 * Encodes the events that end every sign-in, match and party, and that give each gamer whose
 * account is lost one that nobody can sign in to. False if memory ran out.
 */
bool loose_rows_mend(const struct state *state, struct encoder *events, struct note_losses *losses);

#endif
