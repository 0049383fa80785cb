/* The notices that pass over the game, one after another. */
#ifndef GUIDE_SCREENS_TOASTS_H
#define GUIDE_SCREENS_TOASTS_H

#include "engine/session/session.h"

#include <playlog/guide.h>

enum {
    TOASTS_KEPT = 64, /* If more wait, the oldest are dropped. */
    TOAST_SECONDS = 4,
};

enum toast_kind {
    TOAST_SIGNED_IN,
    TOAST_SIGNED_OUT,
    TOAST_AWARD,
    TOAST_PROGRESS,
    TOAST_FRIEND_REQUEST, /* From here on, the subject is the sender's number in session.gamertags.
                           */
    TOAST_MESSAGE,
    TOAST_PARTY_INVITATION,
    TOAST_MATCH_INVITATION,
};

struct toast {
    enum toast_kind kind;
    uint32_t seat;
    uint32_t subject; /* an award's key in session.awarded_keys; else an entry of the catalog */
    struct tally tally;
    playlog_ticks start; /* if the game draws all the while */
};

struct toasts {
    struct toast ring[TOASTS_KEPT];
    uint64_t count; /* ever */
    playlog_toast_position position;
};

static inline const struct toast *toast_numbered(const struct toasts *toasts, uint64_t number)
{
    return &toasts->ring[number % TOASTS_KEPT];
}

static inline uint64_t toasts_oldest(const struct toasts *toasts)
{
    return toasts->count > TOASTS_KEPT ? toasts->count - TOASTS_KEPT : 0;
}

/* Of the achievement that an award or progress is about. */
static inline struct span toast_key(const struct toast *toast, const struct session *session)
{
    if (toast->kind == TOAST_AWARD) return names_get(&session->awarded_keys, toast->subject);
    return names_get(&session->catalog.keys, toast->subject + 1);
}

void toasts_add(struct toasts *toasts, const struct session *session, struct toast toast);

/* At a delivery. */
void toasts_take_news(struct toasts *toasts, const struct session *session);

/* NULL if none is on screen at that time. */
const struct toast *toast_at(const struct toasts *toasts, playlog_ticks time);

#endif
