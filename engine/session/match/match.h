/* A session's match, the gamers it has met, and the invitation that it has accepted. */
#ifndef ENGINE_SESSION_MATCH_MATCH_H
#define ENGINE_SESSION_MATCH_MATCH_H

#include "engine/session/session.h"
#include "events/match_rules.h"

#include <playlog/matches.h>

enum {
    RECENT_PLAYERS_MAX = 100,
    SIMULATED_LOSS_MAX = 1000000,
};

/* The id of a SystemLink match starts with this, so that a join knows where to look for it. */
#define LAN_ID_PREFIX "706c61796c616e00"

struct match_settings {
    uint32_t max_gamers;
    uint32_t private_slots;
    bool joins_in_progress;
    bool migrates;
    uint32_t properties_set;
    int32_t properties[PLAYLOG_MATCH_PROPERTIES]; /* Each is 0 unless it is set. */
};

/* Reads the settings of any event that has MATCH_SETTINGS among its fields. */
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

/* Encodes the properties whose bits are in `set`, as an event's `properties` field holds them. */
struct encoded_properties properties_encode(uint32_t set, const int32_t *values);

struct member {
    uint32_t name_id; /* in session.gamertags */
    uint32_t seat;    /* It is 0 for a member on another machine. */
    uint32_t ordinal;
    uint32_t game;    /* It last played in this game; see matches.games. */
    uint32_t machine; /* a hash of the machine's id */
    bool is_ready;
    bool has_private_slot;
    bool has_left_unasked;             /* It left after the game, before ratings were asked for. */
    char user[PROTOCOL_ID_DIGITS + 1]; /* the server's id; empty unless the match is Ranked */
};

struct held_rating {
    struct match_rating_event it; /* Its spans point into `bytes`. */
    struct buffer bytes;
    playlog_ticks given;
    /* These are sequence numbers of `held_rating` events, or 0 if they are not written, or lost. */
    uint64_t first_saved; /* The store knows the rating by this one. */
    uint64_t last_saved;  /* This one has the present value. */
};

/* What the game has asked of a networked match, and the directory has yet to agree to. */
struct requested_changes {
    bool toggles_play;
    bool changes_settings;
    struct match_settings settings;
    uint32_t added_players;    /* as bits */
    uint32_t ejected_ordinals; /* as bits */
};

struct match {
    playlog_match_kind kind;
    char id[PROTOCOL_ID_DIGITS + 1];
    uint32_t owner; /* This seat makes the requests for this machine. */
    uint32_t max_local_gamers;
    struct match_settings settings;
    playlog_member ordinals[PLAYLOG_MEMBERS_MAX]; /* A free ordinal holds 0. */
    playlog_member host;
    struct requested_changes requested;
    struct match_simulation_event simulated;
    playlog_result loss; /* It says why the match has ended, or will once the ratings are in. */
    bool is_playing;
    bool awaits_writes; /* The game is over, and its ratings are yet to be written. */
    bool is_cut_short;  /* The game is over because the match is lost. */
    bool host_plays;
    uint32_t revision;      /* `host_plays` last changed at this revision of the directory. */
    uint32_t game_revision; /* A revision from during the game names its Ranked round. */
    uint32_t resets;        /* The host has reset the ready flags so often. */
};

struct accepted_invitation {
    uint32_t seat;   /* It is 0 if there is no invitation. */
    uint32_t sender; /* in session.gamertags */
    char id[PROTOCOL_ID_DIGITS + 1];
    char match[PROTOCOL_ID_DIGITS + 1];
};

struct matches {
    bool is_open;
    struct match match;
    uint64_t request; /* the sequence number of a request that has no answer yet, or 0 */
    uint32_t requested_local_gamers;
    uint32_t games;               /* So many games have been started. */
    ARRAY(struct member) members; /* None is removed, as a notice may outlast its match. */
    ARRAY(struct held_rating) held;
    struct buffer next_held;
    struct encoder lan_listings; /* These rows are the last search's, if that was on a LAN. */
    bool has_lan_listings;
    struct accepted_invitation invitation;
    uint32_t recent[RECENT_PLAYERS_MAX]; /* in session.gamertags, the latest first */
    uint32_t recent_count;
};

void matches_free(struct matches *matches);

/* Returns the open match, which may have ended, or NULL. */
static inline const struct match *session_match(const struct session *session)
{
    return session->matches && session->matches->is_open ? &session->matches->match : NULL;
}

static inline bool is_online_kind(uint32_t kind)
{
    return kind == PLAYLOG_MATCH_PLAYER || kind == PLAYLOG_MATCH_RANKED;
}

/* Returns whether such a match has other machines. */
static inline bool is_networked_kind(uint32_t kind)
{
    return is_online_kind(kind) || kind == PLAYLOG_MATCH_SYSTEM_LINK;
}

static inline bool kind_has_ratings(uint32_t kind)
{
    return is_online_kind(kind) || kind == PLAYLOG_MATCH_LOCAL_WITH_LEADERBOARDS;
}

static inline bool is_lan_id(struct span id)
{
    return span_find(id, span_of(LAN_ID_PREFIX)) == 0;
}

/* Returns whether a request is for the LAN. A join goes by its id, as it reads no kind. */
static inline bool is_lan_request(const struct match_request_event *it)
{
    if (it->request == CALL_JOIN_MATCH) return is_lan_id(it->id);
    return it->request != CALL_JOIN_INVITED && it->kind == PLAYLOG_MATCH_SYSTEM_LINK;
}

/* Returns whether the request goes to a server. */
static inline bool is_online_request(const struct match_request_event *it)
{
    return !is_lan_request(it) && (it->request != CALL_CREATE_MATCH || is_online_kind(it->kind));
}

/* These return the id of such a match that is open and has not ended, or an empty span. */
struct span session_networked_match(const struct session *session);
struct span session_online_match(const struct session *session);

/* Counts the gamers whom the session has met in online matches. */
uint32_t recent_player_count(const struct session *session);

/* Returns the member with this number, or NULL if the number was never given out. */
const struct member *session_member(const struct session *session, playlog_member member);

/* Returns a member's gamertag as it is shown. */
struct span member_gamertag(const struct session *session, const struct member *member);

/* Returns whether the event is one that the end of a game may write. */
static inline bool is_game_result(const struct event *event)
{
    return event->type == EVENT_rating || event->type == EVENT_account_rating ||
           event->type == EVENT_account_report;
}

/* Returns whether the seat, signed in or not, played a game whose results are being written. */
bool match_owes_writes(const struct session *session, uint32_t seat);

/* The rest need an open match. */

/* Returns whether the member is still in the match. */
bool match_has(const struct session *session, playlog_member member);

/* Returns the member in this seat, or 0. */
playlog_member match_member_of(const struct session *session, uint32_t seat);

/* Returns whether the host is on this machine. */
bool match_is_hosted_here(const struct session *session);

/* Sets of members, as a bit for each ordinal. */
struct member_sets {
    uint32_t all;
    uint32_t local;
    uint32_t ready;
    uint32_t in_private_slots;
};

/* Returns those sets for the members that are in the match. */
struct member_sets match_member_sets(const struct session *session);

/* Returns the match's slots, as they would be with these settings. */
struct match_slots match_slots_with(const struct session *session,
                                    const struct match_settings *settings);

/* Returns the place in matches.held of the rating that this one would replace, or NO_ITEM. */
uint32_t match_find_held(const struct matches *matches, const struct match_rating_event *rating);

/* held.c */

/* Records the held rating in this place, so that it outlasts a crash, unless the store has it. */
playlog_result match_save_held(struct session *session, uint32_t place);

/* Has that rating count, now that its game is over. */
playlog_result match_release_held(struct session *session, uint32_t place);

/* Has a rating count that is held in stored state. */
playlog_result release_stored(struct session *session, const struct held_rating_event *held);

/* Notes which held ratings could not be written. */
void match_note_failure(struct matches *matches, const struct commit_failure_event *failure);

/* validate.c */

struct validation {
    playlog_result result;
    const char *reason;
};

/* Returns whether an event of the MATCH family is allowed, and if not, why. */
struct validation match_validate(const struct session *session, const struct event *event);

/* Checks that a match is open and has not ended. */
struct validation match_validate_open(const struct session *session);

/* These decide an event of the MATCH family, and tell whether it is a repeat. */
playlog_result match_decide(const struct session *session, struct input *call);
bool match_is_repeat(const struct session *session, const struct event *event);

/* fold.c */

/* Both take any accepted event. The first makes room for the fold, or returns false. */
bool match_prepare(struct session *session, const struct event *event);
void match_fold(struct session *session, const struct event *event);

#endif
