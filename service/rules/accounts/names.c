/* Checks and changes gamertags, and handles `playlog.setGamertag`. */
#include "service/rules/accounts/names.h"

enum {
    RENAMING_SECONDS = 30 * A_DAY
};

static bool is_operators(const struct request_context *context)
{
    return context->operation->access == FOR_OPERATORS;
}

/* Returns whether an operator has taken the name away from the account, in any case. */
static bool was_taken_away(struct request_context *context, gamer_id gamer)
{
    const struct former_gamertag_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, former_gamertag, of_gamer, .gamer = gamer)) {
        if (it->by_operator && QUERY(context, SAME_NAME, it->holder)) return true;
    }
    return false;
}

enum wire_code check_gamertag(struct request_context *context, gamer_id gamer)
{
    int64_t owner = NUMBER_OF(context, gamertag);
    if (owner != 0 && owner != gamer) return CODE_CONFLICT;
    if (is_operators(context)) return CODE_OK;
    /* The rules do not take a name from the account that an operator has given it to. */
    if (gamer != 0 && QUERY(context, SAME_NAME, gamer)) return CODE_OK;
    bool is_refused = QUERY(context, BROKEN_RULE, ARG_gamertag) || was_taken_away(context, gamer);
    return is_refused ? CODE_CONFLICT : CODE_OK;
}

enum wire_code change_gamertag(struct request_context *context, gamer_id gamer)
{
    REQUIRE(check_gamertag(context, gamer));
    gamer_id holder = (gamer_id)QUERY(context, NAME_HOLDER, 0);
    if (holder == gamer) return CODE_OK;
    if (holder == 0) holder = (gamer_id)QUERY(context, NEW_GAMER, 0);
    PUT(context, former_gamertag, .holder = holder, .gamer = gamer,
        .by_operator = is_operators(context));
    return CODE_OK;
}

static uint32_t count_recent_renames(const struct request_context *context, gamer_id gamer)
{
    uint32_t count = 0;
    const struct former_gamertag_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, former_gamertag, of_gamer, .gamer = gamer))
        count +=
            !it->by_operator && context->now - row_time(context->tables, it) < RENAMING_SECONDS;
    return count;
}

enum wire_code choose_gamertag(struct request_context *context, gamer_id gamer)
{
    if (privilege_level_of(account_of(context, gamer), PRIVILEGE_USER_CONTENT) == LEVEL_BLOCKED)
        return CODE_NOT_AUTHORIZED;
    if (count_recent_renames(context, gamer) >= LIMIT_OF(context, renames))
        return CODE_LIMIT_EXCEEDED;
    return change_gamertag(context, gamer);
}

void forget_former_gamertags(struct request_context *context, gamer_id gamer)
{
    const struct former_gamertag_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, former_gamertag, of_gamer, .gamer = gamer)) {
        REMOVE(context, former_gamertag, it);
        PUT(context, erasure, it->holder);
    }
}

/* The machines of a match know each other's gamers by their gamertags. */
enum wire_code handle_playlog_set_gamertag(struct request_context *context)
{
    for (uint32_t title = 1; title <= context->state->service->titles.count; title++) {
        if (FIND_ROW(context->tables, member, .title = title, .gamer = context->caller))
            return CODE_INVALID_STATE;
    }
    REQUIRE(choose_gamertag(context, context->caller));
    result_gamertag(context, "gamertag", context->caller);
    return CODE_OK;
}
