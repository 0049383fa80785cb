/* What every family needs to know of accounts. */
#ifndef SERVICE_RULES_ACCOUNTS_ACCOUNTS_H
#define SERVICE_RULES_ACCOUNTS_ACCOUNTS_H

#include "service/rules/call.h"

enum privilege {
    PRIVILEGE_COMMUNICATION,
    PRIVILEGE_PROFILE_VIEWING,
    PRIVILEGE_USER_CONTENT,
    PRIVILEGE_TRADE, /* From here on they are only allowed or blocked. */
    PRIVILEGE_PURCHASE,
    PRIVILEGE_PREMIUM,
    PRIVILEGE_COUNT,
};

enum audience {
    AUDIENCE_EVERYONE,
    AUDIENCE_FRIENDS,
    AUDIENCE_BLOCKED,
    AUDIENCE_ALLOWED, /* the word for everyone among the last three */
};

enum online_status {
    STATUS_ONLINE,
    STATUS_AWAY,
    STATUS_BUSY,
};

extern const struct vocabulary privilege_words;
extern const struct vocabulary audience_words;

/* NULL if the gamer is nobody, or has been erased. */
static inline const struct account_event *account_of(const struct call *call, gamer_id gamer)
{
    return FIND_ROW(call->tables, account, .gamer = gamer);
}

static inline enum audience audience_of(const struct account_event *account,
                                        enum privilege privilege)
{
    return (enum audience)(account->privileges >> 2 * privilege & 3);
}

/* The account of a gamertag or a username. Refusals: NOT_FOUND. */
enum wire_code find_account(const struct call *call, int64_t resolved,
                            const struct account_event **account);

/* The gamer of the argument `gamertag`. Refusals: NOT_FOUND; INVALID_ARGUMENT for the caller. */
enum wire_code find_other(const struct call *call, gamer_id *other);

bool has_edge(const struct call *call, gamer_id from, gamer_id to);
bool are_friends(const struct call *call, gamer_id a, gamer_id b);
bool is_blocked_either_way(const struct call *call, gamer_id a, gamer_id b);

/* Each refuses with NOT_AUTHORIZED. */
enum wire_code may_befriend(const struct call *call, gamer_id other);
enum wire_code may_contact(const struct call *call, gamer_id other);
enum wire_code may_view(const struct call *call, gamer_id other);

/* A family whose tokens still count. NULL if there is none. */
const struct family_event *live_family(const struct tables *tables, uint64_t number, int64_t now);

/* The family of an access token that is good for the title. NULL if there is none. */
const struct family_event *family_of_access(const struct tables *tables, struct span hash,
                                            uint32_t title, int64_t now);

/* The gamer of one of the argument `participants`. */
gamer_id participant(const struct call *call, uint32_t number);
bool is_participant(const struct call *call, gamer_id gamer);

/* Values of the result. */
void result_account_id(struct call *call, gamer_id gamer);
void result_privileges(struct call *call, const struct account_event *account);
void result_blocked(struct call *call);

/* The members `userId` and `gamertag`. */
void result_who(struct call *call, gamer_id gamer);

/* The members of an Identity. */
void result_identity(struct call *call, const struct account_event *account);

struct named_gamer {
    struct span name;
    gamer_id gamer;
};

/* Fills in the names, and sorts by them, ignoring case. Only for what is not recorded. */
void sort_by_gamertag(const struct call *call, struct named_gamer *gamers, uint32_t count);

#endif
