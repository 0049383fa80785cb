/* `gamer.lookup`, `profile.*` and `reviews.submit`. */
#include "service/rules/accounts/accounts.h"

enum {
    REVIEWS_MAX = 1024
};

enum verdict {
    VERDICT_PREFER,
    VERDICT_AVOID,
    VERDICT_CLEAR,
};

static const struct vocabulary verdict_words = VOCABULARY("prefer", "avoid", "clear");

static bool has_any_row(const struct boards *boards, gamer_id gamer)
{
    for (uint32_t i = 0; i < boards->all.count; i++) {
        if (board_find(&boards->all.items[i], gamer) != NO_ITEM) return true;
    }
    return false;
}

static void result_totals(struct call *call, gamer_id gamer)
{
    const struct service *service = call->state->service;
    uint64_t score = 0;
    uint64_t achievements = 0;
    uint32_t titles_played = 0;
    for (uint32_t number = 1; number <= service->titles.count; number++) {
        const struct state *title = service_title(service, number);
        struct award_totals totals = awards_total(&title->awards, &title->catalog, gamer);
        score += totals.score;
        achievements += totals.count;
        titles_played += totals.count > 0 ||
                         FIND_ROW(call->tables, rich_presence, .gamer = gamer, .title = number) ||
                         has_any_row(&title->boards, gamer);
    }
    json_put_uint(result_key(call, "gamerScore"), score);
    json_put_uint(result_key(call, "totalAchievements"), achievements);
    json_put_uint(result_key(call, "titlesPlayed"), titles_played);
}

static void result_reputation(struct call *call, gamer_id gamer)
{
    uint64_t preferring = SOME_ROWS(call->tables, review, to, .other = gamer).count;
    uint64_t all =
        preferring + SOME_ROWS(call->tables, review, to, .other = gamer, .avoids = true).count;
    if (all == 0) return;
    uint64_t quarter_stars = (40 * preferring + all) / (2 * all);
    json_put_double(result_key(call, "reputation"), (double)quarter_stars / 4);
}

void result_identity(struct call *call, const struct account_event *account)
{
    result_who(call, account->gamer);
    result_key(call, "displayName");
    result_gamertag(call, account->gamer);
    json_put_text(result_key(call, "motto"), "");
    json_put_text(result_key(call, "region"), "US");
    json_put_bool(result_key(call, "allowOnlineSessions"), true);
    result_totals(call, account->gamer);
    json_put_string(result_key(call, "picture"), account->picture);
    json_put_text(result_key(call, "gamerZone"),
                  zone_words.words[account->zone % zone_words.count]);
    result_reputation(call, account->gamer);
}

static enum wire_code look_up(struct call *call)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(call, NUMBER_OF(call, gamertag), &account));
    REQUIRE(may_view(call, account->gamer));
    result_identity(call, account);
    return CODE_OK;
}

static enum wire_code set_zone(struct call *call)
{
    struct account_event account = *account_of(call, call->caller);
    account.zone = (uint32_t)NUMBER_OF(call, gamerZone);
    PUT_BODY(call, account, account);
    result_identity(call, &account);
    return CODE_OK;
}

static enum wire_code get_defaults(struct call *call)
{
    struct span defaults = account_of(call, call->caller)->defaults;
    json_put_raw(result_key(call, "gameDefaults"), defaults.size > 0 ? defaults : span_of("{}"));
    return CODE_OK;
}

static enum wire_code set_defaults(struct call *call)
{
    struct account_event account = *account_of(call, call->caller);
    account.defaults = TEXT_OF(call, gameDefaults);
    PUT_BODY(call, account, account);
    return get_defaults(call);
}

static enum wire_code submit_review(struct call *call)
{
    gamer_id other = 0;
    REQUIRE(find_other(call, &other));
    enum verdict verdict = (enum verdict)NUMBER_OF(call, rating);
    if (verdict == VERDICT_CLEAR) {
        REMOVE(call, review, FIND_ROW(call->tables, review, .gamer = call->caller, .other = other));
        return CODE_OK;
    }
    if (SOME_ROWS(call->tables, review, from, .gamer = call->caller).count >= REVIEWS_MAX)
        return CODE_LIMIT_EXCEEDED;
    PUT(call, review, .gamer = call->caller, .other = other, .avoids = verdict == VERDICT_AVOID);
    return CODE_OK;
}

/* clang-format off */
const struct operation profile_operations[] = {
    {"profile.get", FOR_ACCOUNTS, 0, NULL, look_up, {GAMERTAG}},
    {"gamer.lookup", FOR_ACCOUNTS, 0, NULL, look_up, {GAMERTAG}},
    {"profile.setGamerZone", FOR_ACCOUNTS, RECORDED, NULL, set_zone, {ONE_OF(gamerZone, zone_words)}},
    {"profile.gameDefaults", FOR_ACCOUNTS, EXACT, NULL, get_defaults, NO_PARAMETERS},
    {"profile.setGameDefaults", FOR_ACCOUNTS, RECORDED | EXACT, NULL, set_defaults,
     {PLAIN(gameDefaults, DEFAULTS)}},
    {"reviews.submit", FOR_ACCOUNTS, RECORDED, NULL, submit_review,
     {GAMERTAG, ONE_OF(rating, verdict_words)}},
    END_OF_FAMILY,
};
/* clang-format on */
