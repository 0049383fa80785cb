/* A session's events from when they are recorded until they are durable, or lost. */
#ifndef ENGINE_SESSION_PENDING_H
#define ENGINE_SESSION_PENDING_H

#include "engine/session/session.h"

/*
 * Fills in `pending` for an event that is about to be recorded, and makes room for it. Its
 * sequence number is 0 if nothing waits for the event. Returns false if memory ran out.
 */
bool pending_prepare(struct session *session, const struct input *made, struct pending *pending);

/* Adds the event that has just been recorded. */
void pending_add(struct session *session, struct pending pending);

static inline bool pending_is_lost(const struct pending *pending,
                                   const struct commit_failure_event *failure)
{
    return pending->sequence >= failure->first_sequence &&
           pending->sequence <= failure->last_sequence;
}

/* Completes, as queued, the calls that wait for a receipt. */
void pending_postpone(struct session *session);

/* Brings what the session has derived from stored state in line with a refolded one. */
void pending_change_over(struct session *session);

/* Fails the calls whose events could not be written, and takes back their stat reports. */
void pending_fail(struct session *session, const struct commit_failure_event *failure);

#endif
