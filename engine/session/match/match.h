/* A session's match, those it has met in matches, and the invitation that it has accepted. */
#ifndef ENGINE_SESSION_MATCH_MATCH_H
#define ENGINE_SESSION_MATCH_MATCH_H

#include "engine/session/session.h"

#include <playlog/matches.h>

enum {
    MATCH_ID_DIGITS = 32,
    RECENT_PLAYERS_MAX = 100,
    LISTINGS_A_PAGE = 32,
    /*
     * A NOTICE_MATCH has a playlog_notice_kind as its outcome's value, or this: the client is to
     * ask for the game's ratings, and then commit. Its subject is a member, a seat for an
     * invitation, or 0. The outcome's `changed` is `is_leaving`.
     */
    NOTICE_WRITES_DUE = -1,
};

struct match_settings {
    uint32_t max_gamers;
    uint32_t private_slots;
    bool joins_in_progress;
    bool migrates;
    uint32_t properties_set;
    int32_t properties[PLAYLOG_MATCH_PROPERTIES]; /* 0 unless set */
};

/* Of any event that has MATCH_SETTINGS. */
#define SETTINGS_OF(it)                                                               \
    match_settings_of((it)->max_gamers, (it)->private_slots, (it)->joins_in_progress, \
                      (it)->migrates, (it)->properties)

struct match_settings match_settings_of(uint32_t max_gamers, uint32_t private_slots,
                                        bool joins_in_progress, bool migrates,
                                        struct span properties);
bool match_settings_equal(const struct match_settings *a, const struct match_settings *b);

struct encoded_properties {
    char bytes[(1 + PLAYLOG_MATCH_PROPERTIES) * VARINT_SIZE_MAX];
    size_t size;
};

struct encoded_properties properties_encode(uint32_t set, const int32_t *values);

struct member {
    uint32_t name_id; /* in session.gamertags */
    uint32_t seat;    /* 0 on another machine */
    uint32_t ordinal;
    uint32_t game;    /* the last that it has played in; see matches.games */
    uint32_t machine; /* a hash of its id */
    bool is_ready;
    bool has_private_slot;
    bool has_left_unasked;          /* between its game's end and the asking for ratings */
    char user[MATCH_ID_DIGITS + 1]; /* the server's id; empty unless the match is Ranked */
};

struct held_rating {
    struct match_rating_event it; /* Its spans point into `bytes`. */
    struct buffer bytes;
};

/* What the game has asked of an online match, and the server has yet to agree to. */
struct wishes {
    bool toggles_play;
    bool changes_settings;
    struct match_settings settings;
    uint32_t added_players;    /* as bits */
    uint32_t ejected_ordinals; /* as bits */
};

struct match {
    playlog_match_kind kind;
    char id[MATCH_ID_DIGITS + 1];
    uint32_t owner; /* the seat that speaks for this machine */
    uint32_t max_local_gamers;
    struct match_settings settings;
    playlog_member ordinals[PLAYLOG_MEMBERS_MAX]; /* 0 is free */
    playlog_member host;
    struct wishes wishes;
    playlog_result loss; /* why it has ended, or will once the ratings are in */
    bool is_playing;
    bool awaits_writes; /* The game is over, but for its ratings. */
    bool is_cut_short;  /* It is over because the match is lost. */
    bool host_plays;
    uint32_t revision;      /* the directory's, as of which `host_plays` last changed */
    uint32_t game_revision; /* one of the directory's during the game, which names its round */
    uint32_t resets;        /* of the ready flags, by the host */
};

struct accepted_invitation {
    uint32_t seat;   /* 0 if there is none */
    uint32_t sender; /* in session.gamertags */
    char id[MATCH_ID_DIGITS + 1];
    char match[MATCH_ID_DIGITS + 1];
};

struct matches {
    bool is_open;
    struct match match;
    uint64_t request; /* the sequence number of one that has no answer yet, or 0 */
    uint32_t requested_local_gamers;
    uint32_t games;               /* ever started */
    ARRAY(struct member) members; /* ever, as a notice may outlast its match */
    ARRAY(struct held_rating) held;
    struct buffer next_held;
    struct accepted_invitation invitation;
    uint32_t recent[RECENT_PLAYERS_MAX]; /* in session.gamertags, the latest first */
    uint32_t recent_count;
};

void matches_free(struct matches *matches);

/* NULL unless one is open. It may have ended. */
static inline const struct match *session_match(const struct session *session)
{
    return session->matches && session->matches->is_open ? &session->matches->match : NULL;
}

static inline bool is_online_kind(uint32_t kind)
{
    return kind == PLAYLOG_MATCH_PLAYER || kind == PLAYLOG_MATCH_RANKED;
}

/* The id of the online match that is open and has not ended. Empty if there is none. */
struct span session_online_match(const struct session *session);

/* How many were met in online matches. */
uint32_t recent_player_count(const struct session *session);

/* NULL for a number that was never given out. */
const struct member *session_member(const struct session *session, playlog_member member);
struct span member_gamertag(const struct session *session, const struct member *member);

static inline bool is_game_result(const struct event *event)
{
    return event->type == EVENT_rating || event->type == EVENT_account_rating ||
           event->type == EVENT_account_report;
}

/* The seat has played a game whose results are being written, and may have signed out since. */
bool match_owes_writes(const struct session *session, uint32_t seat);

/* The rest need an open match. */

bool match_has(const struct session *session, playlog_member member);

/* The member in this seat, or 0. */
playlog_member match_member_of(const struct session *session, uint32_t seat);

bool match_is_hosted_here(const struct session *session);

/* Sets of members, as a bit for each ordinal. */
struct census {
    uint32_t all;
    uint32_t local;
    uint32_t ready;
    uint32_t in_private_slots;
};

struct census match_count_members(const struct session *session);

static inline uint32_t bit_of(uint32_t place)
{
    return UINT32_C(1) << place;
}

static inline uint32_t count_bits(uint32_t bits)
{
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/* The place in matches.held of the rating that this one would replace, or NO_ITEM. */
uint32_t match_find_held(const struct matches *matches, const struct match_rating_event *rating);

/* judge.c */

static inline bool is_match_event(const struct event *event)
{
    return event->type == EVENT_match_request || event->type == EVENT_match_call ||
           event->type == EVENT_match_change || event->type == EVENT_match_rating ||
           event->type == EVENT_match_signal;
}

struct verdict {
    playlog_result result;
    const char *reason;
};

struct verdict match_judge(const struct session *session, const struct event *event);

/* Whether a match is open and has not ended. */
struct verdict match_judge_open(const struct session *session);

playlog_result match_decide(const struct session *session, struct input *call);
bool match_is_repeat(const struct session *session, const struct event *event);

/* fold.c */

/* Each sees every accepted event. The first does all that can fail; false if memory ran out. */
bool match_prepare(struct session *session, const struct event *event);
void match_fold(struct session *session, const struct event *event);

#endif
