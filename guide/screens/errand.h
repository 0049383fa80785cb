/* What a screen has asked of the server, and what came of it. */
#ifndef GUIDE_SCREENS_ERRAND_H
#define GUIDE_SCREENS_ERRAND_H

#include "engine/session/session.h"

enum errand_state {
    ERRAND_NONE,
    ERRAND_WISHED, /* The next call is the host's, for this. */
    ERRAND_WAITING,
    ERRAND_DONE,
};

struct errand {
    enum errand_state state;
    enum service_call request;
    uint32_t more_calls; /* Set it for a wish that makes several, one straight after another. */
    bool is_left_behind; /* The player has opened another page meanwhile. */
    uint32_t unanswered;
    uint64_t first_call;
    uint64_t last_call;
    playlog_result outcome; /* the first failure */
};

/* If such a request succeeds, the game is told to join a match. */
static inline bool leads_to_match(enum service_call request)
{
    return request == CALL_ACCEPT_INVITATION || request == CALL_JOIN_FRIEND;
}

/* Sees every event. True if this one ends it well. */
bool errand_fold(struct errand *errand, const struct session *session, const struct event *event);

#endif
