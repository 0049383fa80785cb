/* What the server should hold, kept in the plainest way. It shares no code with the rules. */
#ifndef FUZZ_SERVER_MODEL_MODEL_H
#define FUZZ_SERVER_MODEL_MODEL_H

#include "service/queue/request_queue.h"
#include "service/rules/context.h"

enum {
    ACCOUNTS = 6,
    TITLES = 2,
    ACHIEVEMENTS = 4,
    BOARDS = 4,
    INBOX_SIZE = 100,
    INBOX_SHARE = 10,
    LEASE_LENGTH = 90,
    NOBODY = ACCOUNTS,
};

struct model_board {
    const char *key;
    bool is_ascending;
    bool keeps_best;
    bool is_recent;
};

extern const struct model_board model_boards[BOARDS];

/* A player is an account in one title. An id that starts with a NUL is absent. */
struct player {
    char token[PROTOCOL_HASH_DIGITS + 1];
    char refresh_token[PROTOCOL_HASH_DIGITS + 1];
    int64_t token_ends;

    enum {
        UNEARNED,
        EARNED,
        REVOKED
    } awards[ACHIEVEMENTS];
    struct model_row {
        bool exists;
        int64_t rating;
        int64_t written;
    } rows[BOARDS];
    struct id epoch; /* This is the newest one. */

    struct model_member {
        struct id match;
        struct id machine;
        int64_t lease_ends; /* The lease ends no earlier than this. */
    } member;
    int64_t revision; /* Its match was last seen at this revision. */
    bool is_in_round; /* Its match was last seen in a round. */
    struct id invitation;
    struct id invited_to;
};

struct model_message {
    uint32_t serial; /* It is in the text. */
    uint32_t sender;
    struct id id; /* It is known once the message has been listed. */
    bool is_read;
};

struct model_party_invitation {
    struct id party;
    uint32_t sender;
    int64_t ends;
};

struct model_account {
    char username[32];
    char gamertag[32];
    struct id id;
    bool is_banned;
    bool is_off_boards;
    bool is_muted;
    bool befriends[ACCOUNTS];
    bool blocks[ACCOUNTS];
    struct model_message inbox[INBOX_SIZE + ACCOUNTS * INBOX_SHARE];
    uint32_t inbox_count;
    struct id party;
    ARRAY(struct model_party_invitation) party_invitations;
    struct player in[TITLES];
};

struct model_epoch {
    struct id id;
    uint32_t title;
    uint32_t owner;
    uint32_t partner;
    int64_t ends;
    bool is_committed;
};

/* A rating that the server took. Its account is NOBODY once that is forgotten. */
struct model_rating {
    uint32_t account;
    uint32_t title;
    uint32_t board;
    struct model_row row;
};

struct model {
    struct model_account accounts[ACCOUNTS];
    int64_t rating_max[TITLES][BOARDS];
    ARRAY(struct model_epoch) epochs;
    ARRAY(struct model_rating) ratings;
};

extern struct model model;

/* Works out every row again from the ratings, under the present bounds. */
void rank_anew(void);

/* This holds the choices that a request was made from, and then its response. */
struct request {
    struct server_request queued;
    const struct move *move;
    uint32_t serial;
    int64_t first_sent;
    uint32_t title;
    uint32_t caller;
    uint32_t other;
    uint32_t pick; /* It chooses an achievement or a board. */
    int64_t rating;
    bool has_partner; /* `other` takes part too. */
    struct id match;
    struct id machine;
    struct id invitation;
    struct id party;
    struct id message;
    struct id epoch;
    bool has_dead_token;

    enum wire_code code;
    const struct json *result;
};

/* Checks the response to an authenticated request, and applies its effect to the model. */
typedef void validator(const struct request *request);

validator validate_sign_in, validate_sign_out, validate_profile;
validator validate_befriend, validate_accept_friend, validate_unfriend, validate_friends;
validator validate_block, validate_unblock, validate_blocks;
validator validate_send, validate_inbox, validate_read_message, validate_delete_message;
validator validate_party, validate_party_invite, validate_party_accept, validate_party_decline,
    validate_party_leave;
validator validate_award, validate_awards, validate_page;
validator validate_begin, validate_commit, validate_report, validate_abort;
validator validate_enter, validate_add_member, validate_match, validate_touch, validate_leave,
    validate_eject;
validator validate_find, validate_invitation, validate_invitations, validate_ticket;

bool has_open_epoch(const struct request *request);
uint32_t match_size(uint32_t title, struct id match);
bool is_mutual(uint32_t a, uint32_t b);
bool may_talk(uint32_t a, uint32_t b);
void sign_out_everywhere(uint32_t account);
void drop_messages_from(uint32_t sender);
void drop_party_invitations(uint32_t account, uint32_t sender);
void quit_party(uint32_t account);

/* The match may lose members from now on without a request. */
void put_match_at_risk(uint32_t title, struct id match);

/* Compares the server's members with the model's, which follows any lapse that was due. */
void check_members(const struct tables *tables);

static inline struct player *player_of(const struct request *request, uint32_t account)
{
    return &model.accounts[account].in[request->title];
}

static inline bool is_some(struct id id)
{
    return id.digits[0] != '\0';
}

static inline bool is_same(struct id a, struct id b)
{
    return is_some(a) && memcmp(&a, &b, sizeof a) == 0;
}

#endif
