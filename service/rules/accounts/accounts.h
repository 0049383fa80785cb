/* What all handlers need to know of accounts. */
#ifndef SERVICE_RULES_ACCOUNTS_ACCOUNTS_H
#define SERVICE_RULES_ACCOUNTS_ACCOUNTS_H

#include "service/rules/context.h"

enum privilege {
    PRIVILEGE_COMMUNICATION,
    PRIVILEGE_PROFILE_VIEWING,
    PRIVILEGE_USER_CONTENT,
    /* The order matters: this one and those after it are only allowed or blocked. */
    PRIVILEGE_TRADE,
    PRIVILEGE_PURCHASE,
    PRIVILEGE_PREMIUM,
    PRIVILEGE_COUNT,
};

enum privilege_level {
    LEVEL_EVERYONE,
    LEVEL_FRIENDS,
    LEVEL_BLOCKED,
    LEVEL_ALLOWED, /* This is the word for LEVEL_EVERYONE in the last three privileges. */
};

enum online_status {
    STATUS_ONLINE,
    STATUS_AWAY,
    STATUS_BUSY,
};

extern const struct vocabulary privilege_words;
extern const struct vocabulary privilege_level_words;

/* Returns the gamer's account, or NULL if the gamer is unknown or has been erased. */
static inline const struct account_event *account_of(const struct request_context *context,
                                                     gamer_id gamer)
{
    return FIND_ROW(context->tables, account, .gamer = gamer);
}

/* Returns with whom the account may use a privilege. */
static inline enum privilege_level privilege_level_of(const struct account_event *account,
                                                      enum privilege privilege)
{
    return (enum privilege_level)(account->privileges >> 2 * privilege & 3);
}

/* Finds the account that a gamertag or a username was resolved to. Refusals: NOT_FOUND. */
enum wire_code find_account(const struct request_context *context, int64_t resolved,
                            const struct account_event **account);

/* Finds the gamer of the argument `gamertag`. Refusals: NOT_FOUND; INVALID_ARGUMENT for oneself. */
enum wire_code find_other(const struct request_context *context, gamer_id *other);

/* A friend request is an edge, and two gamers with an edge each way are friends. */
bool has_edge(const struct request_context *context, gamer_id from, gamer_id to);
bool are_friends(const struct request_context *context, gamer_id a, gamer_id b);
bool is_blocked_either_way(const struct request_context *context, gamer_id a, gamer_id b);

/* Each checks blocks and privileges between the caller and another. Refusals: NOT_AUTHORIZED. */
enum wire_code may_befriend(const struct request_context *context, gamer_id other);
enum wire_code may_contact(const struct request_context *context, gamer_id other);
enum wire_code may_view(const struct request_context *context, gamer_id other);

/* Returns the Unix second at which the family ends, by the clock as it is now. */
int64_t family_ends(const struct tables *tables, const struct family_event *family);

/* Returns the token family with this number if it has not ended, or NULL. */
const struct family_event *live_family(const struct tables *tables, uint64_t number, int64_t now);

/* Ends all sign-ins of a gamer, and keeps the reason for those who hold their tokens. */
void end_sign_ins(struct request_context *context, gamer_id gamer, playlog_sign_out_reason reason);

/* Returns the family of the access token with this hash if that is valid for the title, or NULL. */
const struct family_event *family_of_access(const struct tables *tables, struct span hash,
                                            uint32_t title, int64_t now);

/* These return a gamer of the argument `participants`, and whether a gamer is among them. */
gamer_id participant(const struct request_context *context, uint32_t number);
bool is_participant(const struct request_context *context, gamer_id gamer);

/* Each adds to the result what its name says. result_gamer adds an account's id and gamertag. */
void result_account_id(struct request_context *context, const char *key, gamer_id gamer);
void result_gamer(struct request_context *context, const char *id_key, const char *gamertag_key,
                  gamer_id gamer);
void result_privileges(struct request_context *context, const struct account_event *account);
void result_blocked(struct request_context *context);
/* Adds the members of the protocol's Identity to the result. */
void result_identity(struct request_context *context, const struct account_event *account);

struct named_gamer {
    struct span name;
    gamer_id gamer;
};

/* Fills in the names and sorts by them, ignoring case. Never use it for a recorded result. */
void sort_by_gamertag(const struct request_context *context, struct named_gamer *gamers,
                      uint32_t count);

/* Takes an account's display name away, and perhaps gives it the request's `displayName`. */
void set_display_name(struct request_context *context, gamer_id gamer, bool has_name);

#endif
