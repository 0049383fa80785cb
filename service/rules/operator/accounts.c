/* What an operator does to accounts. */
#include "service/rules/progress/progress.h"

static enum wire_code create_account(struct call *call)
{
    if (NUMBER_OF(call, username) != 0 || NUMBER_OF(call, gamertag) != 0) return CODE_CONFLICT;
    struct id id = call_draw_id(call);
    struct account_event account = {.id = id_span(&id)};
    account.gamer = (gamer_id)call_ask(call, ASK_NEW_GAMER, 0, (struct span){0});
    account.username_note = call_keep_note(call, ARG_username, 0);
    account.verifier_note = call_keep_note(call, ARG_verifier, 0);
    PUT_BODY(call, account, account);
    json_put_string(result_key(call, "userId"), account.id);
    return account.gamer ? CODE_OK : CODE_INTERNAL_ERROR;
}

/* A copy of the account that the call names, to be changed. */
static enum wire_code take_account(const struct call *call, struct account_event *copy)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(call, NUMBER_OF(call, username), &account));
    *copy = *account;
    return CODE_OK;
}

static enum wire_code set_privilege(struct call *call)
{
    enum privilege privilege = (enum privilege)(COUNT_IN(call, name) % PRIVILEGE_COUNT);
    enum audience audience = (enum audience)NUMBER_OF(call, value);
    if (audience != AUDIENCE_BLOCKED &&
        (audience == AUDIENCE_ALLOWED) != (privilege >= PRIVILEGE_TRADE))
        return CODE_INVALID_ARGUMENT;
    struct account_event account;
    REQUIRE(take_account(call, &account));
    account.privileges &= ~(3U << 2 * privilege);
    if (audience != AUDIENCE_ALLOWED) account.privileges |= (uint32_t)audience << 2 * privilege;
    PUT_BODY(call, account, account);
    return CODE_OK;
}

static enum wire_code set_defaults(struct call *call)
{
    struct account_event account;
    REQUIRE(take_account(call, &account));
    account.defaults = TEXT_OF(call, gameDefaults);
    PUT_BODY(call, account, account);
    return CODE_OK;
}

static enum wire_code set_picture(struct call *call)
{
    struct account_event account;
    const struct asset_event *asset =
        first_row(SOME_ROWS(call->tables, asset, by_hash, .hash = TEXT_OF(call, hash)));
    if (!asset || asset->is_model) return CODE_NOT_FOUND;
    REQUIRE(take_account(call, &account));
    account.picture = asset->hash;
    PUT_BODY(call, account, account);
    return CODE_OK;
}

static enum wire_code check_account(struct call *call)
{
    struct account_event account;
    return take_account(call, &account);
}

static enum wire_code revoke_tokens(struct call *call)
{
    REMOVE_ALL(call, family, of_gamer, .gamer = (gamer_id)NUMBER_OF(call, username));
    return CODE_OK;
}

static enum wire_code expire_access(struct call *call)
{
    const struct family_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, family, of_gamer,
                                .gamer = (gamer_id)NUMBER_OF(call, username))) {
        struct family_event family = *it;
        family.expires = 0;
        PUT_BODY(call, family, family);
    }
    return CODE_OK;
}

static enum wire_code set_password(struct call *call)
{
    struct account_event account;
    REQUIRE(take_account(call, &account));
    call_drop_note(call, account.verifier_note);
    account.verifier_note = call_keep_note(call, ARG_verifier, 0);
    PUT_BODY(call, account, account);
    return revoke_tokens(call);
}

/* A Recent board's row is not kept, as it could not be given the rest of its week. */
static void bench_rows(struct call *call, uint32_t title, gamer_id gamer)
{
    const struct boards *boards = &service_title(call->state->service, title)->boards;
    for (uint32_t i = 0; i < boards->all.count; i++) {
        const struct board *board = &boards->all.items[i];
        uint32_t row = board_find(board, gamer);
        if (row == NO_ITEM) continue;
        struct span key = names_get(&boards->keys, board->key);
        if (!is_recent_board(key))
            PUT(call, benched_rating, false, title, gamer, key, board->mode, board->season,
                board_rating(board, row), board_columns(board, row));
        PUT(call, placing, true, title, gamer, key, board->mode, .season = board->season);
    }
}

static enum wire_code ban(struct call *call)
{
    struct account_event account;
    REQUIRE(take_account(call, &account));
    account.is_off_boards = true;
    account.is_banned |= !NUMBER_OF(call, boardsOnly);
    PUT_BODY(call, account, account);
    for (uint32_t title = 1; title <= call->state->service->titles.count; title++)
        bench_rows(call, title, account.gamer);
    return account.is_banned ? revoke_tokens(call) : CODE_OK;
}

static enum wire_code unban(struct call *call)
{
    struct account_event account;
    REQUIRE(take_account(call, &account));
    account.is_off_boards = false;
    account.is_banned = false;
    PUT_BODY(call, account, account);
    const struct benched_rating_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, benched_rating, of_gamer, .gamer = account.gamer)) {
        PUT(call, placing, false, it->title, it->gamer, it->board, it->mode, it->season, it->rating,
            it->columns);
        REMOVE(call, benched_rating, it);
    }
    return CODE_OK;
}

static enum wire_code inspect(struct call *call)
{
    const struct service *service = call->state->service;
    uint64_t earned = 0;
    for (uint32_t title = 0; title < service->titles.count; title++) {
        const struct awards *awards = &service->titles.items[title].awards;
        for (uint32_t i = 0; i < awards->all.count; i++)
            earned += !awards->all.items[i].is_revoked;
    }
    json_put_uint(result_key(call, "accounts"), ALL_ROWS(call->tables, account).count);
    json_put_uint(result_key(call, "titles"), service->titles.count);
    json_put_uint(result_key(call, "tokens"), ALL_ROWS(call->tables, family).count);
    json_put_uint(result_key(call, "earned"), earned);
    return CODE_OK;
}

#define USERNAME ACCEPTS(username, USERNAME, .max = 64)
#define VERIFIER ACCEPTS(verifier, PRIVATE, .min = 1, .max = 256)

/* clang-format off */
const struct operation account_operations[] = {
    {"admin.user", FOR_OPERATORS, WRITES, NULL, create_account,
     {ACCEPTS(username, USERNAME, MUST_BE_IDENT, .max = 64), ACCEPTS(gamertag, TAG, .flags = MUST_BE_IDENT), VERIFIER}},
    {"admin.password", FOR_OPERATORS, WRITES, NULL, set_password, {USERNAME, VERIFIER}},
    {"admin.privilege", FOR_OPERATORS, WRITES, NULL, set_privilege,
     {USERNAME, ONE_OF(name, privilege_words), ONE_OF(value, audience_words)}},
    {"admin.game-defaults", FOR_OPERATORS, WRITES, NULL, set_defaults,
     {USERNAME, PLAIN(gameDefaults, DEFAULTS)}},
    {"admin.picture", FOR_OPERATORS, WRITES, NULL, set_picture, {USERNAME, HASH(hash)}},
    {"admin.avatar", FOR_OPERATORS, 0, NULL, check_account, {USERNAME}},
    {"admin.revoke-user", FOR_OPERATORS, WRITES, NULL, revoke_tokens, {USERNAME}},
    {"admin.expire-access", FOR_OPERATORS, WRITES, NULL, expire_access, {USERNAME}},
    {"admin.ban", FOR_OPERATORS, WRITES, NULL, ban, {USERNAME, MAYBE(boardsOnly, BOOL)}},
    {"admin.unban", FOR_OPERATORS, WRITES, NULL, unban, {USERNAME}},
    {"admin.inspect", FOR_OPERATORS, 0, NULL, inspect, NO_PARAMETERS},
    END_OF_FAMILY,
};
/* clang-format on */
