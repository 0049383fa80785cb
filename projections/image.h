/*
 * The canonical encoding of stored state: equal states give equal bytes. It is what a snapshot
 * holds and what the state hash digests. The position is not part of it.
 */
#ifndef PROJECTIONS_IMAGE_H
#define PROJECTIONS_IMAGE_H

#include "projections/state.h"

/* Appends a state's image, and ranks every board on the way. Returns false if memory ran out. */
bool image_encode(struct state *state, struct buffer *out);

/* Fills an empty state, which is empty again after PLAYLOG_DAMAGED or PLAYLOG_NO_MEMORY. */
playlog_result image_decode(struct span image, struct state *state);

#endif
