/* Handles `gamer.lookup`, `profile.*` and `reviews.submit`. */
#include "service/rules/accounts/accounts.h"

enum {
    REVIEWS_MAX = 1024
};

/* These follow the order of the words that `reviews.submit` accepts. */
enum review_rating {
    REVIEW_PREFER,
    REVIEW_AVOID,
    REVIEW_CLEAR,
};

static bool has_any_row(const struct boards *boards, gamer_id gamer)
{
    for (uint32_t i = 0; i < boards->all.count; i++) {
        if (board_find(&boards->all.items[i], gamer) != NO_ITEM) return true;
    }
    return false;
}

static void result_totals(struct request_context *context, gamer_id gamer)
{
    const struct service *service = context->state->service;
    uint64_t score = 0;
    uint64_t achievements = 0;
    uint32_t titles_played = 0;
    for (uint32_t number = 1; number <= service->titles.count; number++) {
        const struct state *title = service_title(service, number);
        struct award_totals totals = awards_total(&title->awards, &title->catalog, gamer);
        score += totals.score;
        achievements += totals.count;
        titles_played +=
            totals.count > 0 ||
            FIND_ROW(context->tables, rich_presence, .gamer = gamer, .title = number) ||
            has_any_row(&title->boards, gamer);
    }
    json_put_uint(result_key(context, "gamerScore"), score);
    json_put_uint(result_key(context, "totalAchievements"), achievements);
    json_put_int(result_key(context, "titlesPlayed"), board_input(context, titles_played));
}

static void result_reputation(struct request_context *context, gamer_id gamer)
{
    uint64_t preferring = SOME_ROWS(context->tables, review, to, .other = gamer).count;
    uint64_t all =
        preferring + SOME_ROWS(context->tables, review, to, .other = gamer, .avoids = true).count;
    if (all == 0) return;
    uint64_t quarter_stars = (40 * preferring + all) / (2 * all);
    json_put_double(result_key(context, "reputation"), (double)quarter_stars / 4);
}

void result_identity(struct request_context *context, const struct account_event *account)
{
    result_gamer(context, "userId", "gamertag", account->gamer);
    const struct account_name_event *name =
        FIND_ROW(context->tables, account_name, .gamer = account->gamer);
    if (name)
        result_note(context, "displayName", name->note);
    else
        result_gamertag(context, "displayName", account->gamer);
    json_put_text(result_key(context, "motto"), "");
    json_put_text(result_key(context, "region"), "US");
    json_put_bool(result_key(context, "allowOnlineSessions"), true);
    result_totals(context, account->gamer);
    json_put_string(result_key(context, "picture"), account->picture);
    json_put_text(result_key(context, "gamerZone"),
                  zone_words.words[account->zone % zone_words.count]);
    result_reputation(context, account->gamer);
}

enum wire_code handle_profile_get(struct request_context *context)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(context, NUMBER_OF(context, gamertag), &account));
    REQUIRE(may_view(context, account->gamer));
    result_identity(context, account);
    return CODE_OK;
}

enum wire_code handle_profile_set_gamer_zone(struct request_context *context)
{
    struct account_event account = *account_of(context, context->caller);
    account.zone = (uint32_t)NUMBER_OF(context, gamerZone);
    PUT_BODY(context, account, account);
    result_identity(context, &account);
    return CODE_OK;
}

void set_display_name(struct request_context *context, gamer_id gamer, bool has_name)
{
    const struct account_name_event *old = FIND_ROW(context->tables, account_name, .gamer = gamer);
    if (old) drop_note(context, old->note);
    REMOVE(context, account_name, old);
    if (!has_name) return;
    uint64_t note = keep_note(context, ARG_displayName, 0);
    PUT(context, account_name, .gamer = gamer, .note = note);
}

/* Others see the name, so it is content of the user's own making. */
enum wire_code handle_playlog_set_display_name(struct request_context *context)
{
    const struct account_event *account = account_of(context, context->caller);
    if (privilege_level_of(account, PRIVILEGE_USER_CONTENT) == LEVEL_BLOCKED)
        return CODE_NOT_AUTHORIZED;
    bool has_name_rules = ALL_ROWS(context->tables, name_rule).count > 0;
    if (has_name_rules && NUMBER_OF(context, displayName) &&
        QUERY(context, BROKEN_RULE, ARG_displayName))
        return CODE_CONFLICT;
    set_display_name(context, context->caller, NUMBER_OF(context, displayName));
    return CODE_OK;
}

enum wire_code handle_profile_game_defaults(struct request_context *context)
{
    struct span defaults = account_of(context, context->caller)->defaults;
    json_put_raw(result_key(context, "gameDefaults"), defaults.size > 0 ? defaults : span_of("{}"));
    return CODE_OK;
}

enum wire_code handle_profile_set_game_defaults(struct request_context *context)
{
    struct account_event account = *account_of(context, context->caller);
    account.defaults = TEXT_OF(context, gameDefaults);
    PUT_BODY(context, account, account);
    return handle_profile_game_defaults(context);
}

enum wire_code handle_reviews_submit(struct request_context *context)
{
    gamer_id other = 0;
    REQUIRE(find_other(context, &other));
    enum review_rating rating = (enum review_rating)NUMBER_OF(context, rating);
    if (rating == REVIEW_CLEAR) {
        REMOVE(context, review,
               FIND_ROW(context->tables, review, .gamer = context->caller, .other = other));
        return CODE_OK;
    }
    if (SOME_ROWS(context->tables, review, from, .gamer = context->caller).count >= REVIEWS_MAX)
        return CODE_LIMIT_EXCEEDED;
    PUT(context, review, .gamer = context->caller, .other = other,
        .avoids = rating == REVIEW_AVOID);
    return CODE_OK;
}

enum wire_code handle_gamer_lookup(struct request_context *context)
{
    return handle_profile_get(context);
}
