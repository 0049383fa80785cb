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
    TOAST_SIGN_IN_REFUSED,
    TOAST_AWARD,
    TOAST_PROGRESS,
    TOAST_FRIEND_REQUEST,
    TOAST_MESSAGE,
    TOAST_PARTY_INVITATION,
    TOAST_MATCH_INVITATION,
    TOAST_MICROPHONE,
};

struct toast {
    enum toast_kind kind;
    uint32_t seat;
    union {
        uint32_t award_key;     /* TOAST_AWARD: a number in session.awarded_keys */
        uint32_t catalog_entry; /* TOAST_PROGRESS */
        uint32_t sender; /* a request, message or invitation: a number in session.gamertags */
        struct {
            uint32_t name_id; /* in session.gamertags */
            playlog_sign_out_reason reason;
        } refused; /* TOAST_SIGN_IN_REFUSED, which has no seat */
    };
    struct tally tally;
    playlog_ticks start; /* if the game draws all the while */
};

struct toasts {
    struct toast ring[TOASTS_KEPT];
    uint64_t count; /* how many have ever been added */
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

/* Returns the key of the achievement that an award or progress toast is about. */
static inline struct span toast_key(const struct toast *toast, const struct session *session)
{
    if (toast->kind == TOAST_AWARD) return names_get(&session->awarded_keys, toast->award_key);
    return names_get(&session->catalog.keys, toast->catalog_entry + 1);
}

/* Queues a toast to start when the one before it ends. */
void toasts_add(struct toasts *toasts, const struct session *session, struct toast toast);

/* Adds the toasts for the notices and stats that are being delivered. */
void toasts_add_delivered(struct toasts *toasts, const struct session *session);

/* Returns the toast that is on screen at that time, or NULL. */
const struct toast *toast_at(const struct toasts *toasts, playlog_ticks time);

#endif
