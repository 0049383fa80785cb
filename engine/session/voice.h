/* A session's part of voice: who may talk with whom, and who was last recorded as talking. */
#ifndef ENGINE_SESSION_VOICE_H
#define ENGINE_SESSION_VOICE_H

#include "engine/session/match/match.h"

#include <playlog/voice.h>

/* What holds for one player. Here and below, a set of members has a bit for each ordinal. */
struct voice_rules {
    playlog_member member; /* It is 0, like the rest, if the player is not in the match. */
    uint32_t ordinal;
    playlog_voice_mode mode;
    uint32_t muted;
    uint32_t blocked; /* by the player's block list, or by their privilege */
    uint32_t not_sent;
};

struct voice_policy {
    bool is_enabled;
    playlog_member members[PLAYLOG_MEMBERS_MAX]; /* All are 0 unless a match is going on. */
    uint32_t remote;
    struct voice_rules players[PLAYLOG_PLAYERS_MAX];
};

/* Both are numbers in session.gamertags. */
struct mute {
    uint32_t listener;
    uint32_t other;
};

struct voice_state {
    struct voice_policy policy;
    uint64_t revision; /* It counts the times that the policy was worked out. */
    ARRAY(struct mute) mutes;
    uint32_t present;
    uint32_t talking;
    uint32_t newly_present; /* The last `voice_activity` added these. */
};

void voice_state_free(struct voice_state *voice);

static inline bool session_has_voice(const struct session *session)
{
    return session->voice && session->voice->policy.is_enabled;
}

/* Does as playlog_get_voice. */
uint32_t member_voice(const struct session *session, uint32_t seat, playlog_member member);

/* Returns the mode that a gamer who signs in starts with. */
playlog_voice_mode chosen_voice_mode(const struct session *session, const struct seat *seat);

/* These tell whether an event of the VOICE family is allowed, and whether it is a repeat. */
struct validation voice_validate(const struct session *session, const struct event *event);
bool voice_is_repeat(const struct session *session, const struct event *event);

/* Both take any accepted event. The first makes room for the fold, or returns false. */
bool voice_prepare(struct session *session, const struct event *event);
void voice_fold(struct session *session, const struct event *event);

#endif
