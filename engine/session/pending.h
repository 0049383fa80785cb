/* A session's events between being recorded and being durable, or lost. */
#ifndef ENGINE_SESSION_PENDING_H
#define ENGINE_SESSION_PENDING_H

#include "engine/session/session.h"

/* Makes room for all that pending_add, and the event's fate, can need. */
bool pending_prepare(struct session *session, const struct input *made, struct pending *pending);

/* For the event that has just been recorded. */
void pending_add(struct session *session, struct pending pending);

static inline bool pending_is_lost(const struct pending *pending,
                                   const struct commit_failure_event *failure)
{
    return pending->sequence >= failure->first_sequence &&
           pending->sequence <= failure->last_sequence;
}

/* Completes, as queued, the calls that wait for a receipt. There is room for their notices. */
void pending_postpone(struct session *session);

/* The write of a range of events has failed. */
void pending_fail(struct session *session, const struct commit_failure_event *failure);

#endif
