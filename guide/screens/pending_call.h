/* The call to the server that a screen waits for, and its outcome. */
#ifndef GUIDE_SCREENS_PENDING_CALL_H
#define GUIDE_SCREENS_PENDING_CALL_H

#include "engine/session/session.h"

enum pending_call_state {
    PENDING_CALL_NONE,
    PENDING_CALL_EXPECTED, /* The screen has asked the host for it, so the next call is the one. */
    PENDING_CALL_WAITING,
    PENDING_CALL_DONE,
};

struct pending_call {
    enum pending_call_state state;
    enum service_call request;
    uint32_t more_calls; /* how many more the host makes at once, for the same effect */
    bool is_left_behind; /* The player has opened another page meanwhile. */
    uint32_t unanswered;
    uint64_t first_call; /* This and the next are sequence numbers. */
    uint64_t last_call;
    playlog_result outcome; /* the first failure */
};

/* Returns whether the game is told to join a match when this call succeeds. */
static inline bool leads_to_match(enum service_call request)
{
    return request == CALL_ACCEPT_INVITATION || request == CALL_JOIN_FRIEND;
}

/* Returns whether the call was of this kind, was made on the page that is open, and has succeeded.
 */
static inline bool pending_call_has_given(const struct pending_call *call,
                                          enum service_call request)
{
    return call->state == PENDING_CALL_DONE && call->request == request &&
           call->outcome == PLAYLOG_OK && !call->is_left_behind;
}

/* Folds any event. Returns true if it completes the call with success. */
bool pending_call_fold(struct pending_call *call, const struct session *session,
                       const struct event *event);

#endif
