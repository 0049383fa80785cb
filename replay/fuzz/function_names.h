/* A game's developer knows the functions that they call, and not the events that those record. */
#ifndef REPLAY_FUZZ_FUNCTION_NAMES_H
#define REPLAY_FUZZ_FUNCTION_NAMES_H

#include "events/codec.h"

/*
 * Returns the public function that records this call, in its blocking form. It is empty for a call
 * that only the library makes.
 */
struct span function_name_of(const struct event *call);

#endif
