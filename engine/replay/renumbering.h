/* A rerun gives its events new sequence numbers, which the inputs that name one must follow. */
#ifndef ENGINE_REPLAY_RENUMBERING_H
#define ENGINE_REPLAY_RENUMBERING_H

#include "events/commit.h"

/* For each new event, in order, it has the number of the recorded one that it stands for. */
typedef ARRAY(uint64_t) renumbering;

/*
 * Renumbers the references of an input to events of `session`. Returns false if those events have
 * been removed, and the input should be too.
 */
bool renumber_references(const renumbering *originals, const struct session_id *session,
                         struct event *event);

#endif
