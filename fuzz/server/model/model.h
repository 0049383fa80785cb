/* What the server should hold, kept in the plainest way. It shares no code with the rules. */
#ifndef FUZZ_SERVER_MODEL_MODEL_H
#define FUZZ_SERVER_MODEL_MODEL_H

#include "service/queue/request_queue.h"
#include "service/rules/call.h"

enum {
    ACCOUNTS = 6,
    TITLES = 2,
    ACHIEVEMENTS = 4,
    BOARDS = 4,
    INBOX_SIZE = 100,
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

/* An account in one title. An id that starts with a NUL is none. */
struct player {
    char token[HASH_DIGITS + 1];
    char refresh_token[HASH_DIGITS + 1];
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
    struct id epoch; /* the newest */

    struct model_member {
        struct id match;
        struct id machine;
        int64_t lease_ends; /* at the earliest */
    } member;
    int64_t revision; /* of its match, as last seen */
    bool is_in_round; /* the same */
    struct id invitation;
    struct id invited_to;
};

struct model_message {
    uint32_t serial; /* It is in the text. */
    uint32_t sender;
    struct id id; /* once it has been listed */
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
    struct model_message inbox[INBOX_SIZE];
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

struct model {
    struct model_account accounts[ACCOUNTS];
    int64_t rating_max[TITLES][BOARDS];
    ARRAY(struct model_epoch) epochs;
};

extern struct model model;

/* The choices that a request was made from, and then its answer. */
struct request {
    struct server_request errand;
    const struct move *move;
    uint32_t serial;
    int64_t first_sent;
    uint32_t title;
    uint32_t caller;
    uint32_t other;
    uint32_t pick; /* an achievement or a board */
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

/* Checks an answer to an authenticated request, and follows its effect. */
typedef void judge(const struct request *request);

judge judge_sign_in, judge_sign_out, judge_profile;
judge judge_befriend, judge_accept_friend, judge_unfriend, judge_friends;
judge judge_block, judge_unblock, judge_blocks;
judge judge_send, judge_inbox, judge_read_message, judge_delete_message;
judge judge_party, judge_party_invite, judge_party_accept, judge_party_decline, judge_party_leave;
judge judge_award, judge_awards, judge_page;
judge judge_begin, judge_commit, judge_report, judge_abort;
judge judge_enter, judge_add_member, judge_match, judge_touch, judge_leave, judge_eject;
judge judge_find, judge_invitation, judge_invitations, judge_ticket;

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
