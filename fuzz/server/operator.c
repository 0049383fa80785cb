/* The operator's commands, which reach the log through an executor of their own. */
#include "fuzz/server/world.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *const title_ids[TITLES] = {"harbour", "orchard"};

/* In the format of its members, an apostrophe stands for a quotation mark. */
__attribute__((format(printf, 3, 4))) static void command(const char *operation, uint32_t title,
                                                          const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    if (world.is_traced) printf("%u: %s %s %s\n", world.step, operation, title_ids[title], text);
    struct box_command order = {operation, title_ids[title], text, .bytes = span_of("a picture")};
    enum wire_code code = box_command(&world.box, order);
    require(code == CODE_OK, "%s gave %s", operation, code_name(code));
}

static void add_account(uint32_t number)
{
    struct model_account *account = &model.accounts[number];
    *account = (struct model_account){0};
    uint32_t serial = ++world.serial;
    (void)snprintf(account->username, sizeof account->username, PRIVATE_MARK "-%u", serial);
    (void)snprintf(account->gamertag, sizeof account->gamertag, "Gamer%u-%u", number, serial);
    enum wire_code code =
        box_add_account(&world.box, account->username, account->gamertag, PASSWORD, &account->id);
    require(code == CODE_OK, "a new account gave %s", code_name(code));
}

static void add_board(uint32_t title, struct model_board board, bool is_arbitrated)
{
    command("admin.leaderboard", title,
            "{'key':'%s','mode':0,'ascending':%s,'aggregation':'%s','arbitrated':%s,'columns':{}}",
            board.key, board.is_ascending ? "true" : "false", board.keeps_best ? "best" : "latest",
            is_arbitrated ? "true" : "false");
}

void provision(void)
{
    for (uint32_t title = 0; title < TITLES; title++) {
        command("admin.title", title, "{'id':'%s','name':'A title'}", title_ids[title]);
        command("admin.asset", title, "{'hash':'" ASSET_HASH "','mime':'image/png'}");
        for (uint32_t i = 0; i < ACHIEVEMENTS; i++)
            command("admin.achievement", title,
                    "{'key':'feat-%u','name':'A','description':'','howToEarn':'','score':5}", i);
        for (uint32_t i = 0; i < BOARDS; i++) {
            add_board(title, model_boards[i], false);
            model.rating_max[title][i] = INT64_MAX;
        }
        add_board(title, (struct model_board){.key = "duel"}, true);
    }
    for (uint32_t i = 0; i < ACCOUNTS; i++)
        add_account(i);
}

static void ban(uint32_t number, bool is_whole)
{
    struct model_account *account = &model.accounts[number];
    command("admin.ban", 0, "{'username':'%s','boardsOnly':%s}", account->username,
            is_whole ? "false" : "true");
    account->is_off_boards = true;
    account->is_banned |= is_whole;
    if (is_whole) sign_out_everywhere(number);
    coverage.bans++;
}

static void pardon(struct model_account *account)
{
    command("admin.unban", 0, "{'username':'%s'}", account->username);
    command("admin.privilege", 0, "{'username':'%s','name':'communication','value':'everyone'}",
            account->username);
    account->is_banned = account->is_off_boards = account->is_muted = false;
}

static void revoke_award(uint32_t number, uint32_t title, uint32_t achievement)
{
    struct model_account *account = &model.accounts[number];
    struct player *player = &account->in[title];
    if (player->awards[achievement] == UNEARNED) return;
    char key[16];
    (void)snprintf(key, sizeof key, "feat-%u", achievement);
    struct event part = {.type = EVENT_award_revocation};
    part.award_revocation = (struct award_revocation_event){
        .gamer = names_find(&world.box.operator_executor.state.gamers, span_of(account->gamertag)),
        .key = span_of(key),
        .undoes = player->awards[achievement] == REVOKED,
    };
    struct encoder parts = {0};
    if (!encoder_put(&parts, &part)) give_up("out of memory");
    struct box_command order = {"admin.revoke", title_ids[title],
                                .parts = buffer_span(&parts.bytes)};
    enum wire_code code = box_command(&world.box, order);
    require(code == CODE_OK, "a revocation gave %s", code_name(code));
    buffer_free(&parts.bytes);
    player->awards[achievement] = part.award_revocation.undoes ? EARNED : REVOKED;
    coverage.revocations++;
}

/* A new account takes its place. */
static void forget(uint32_t number)
{
    struct model_account *account = &model.accounts[number];
    command("admin.forget", 0, "{'gamertag':'%s'}", account->gamertag);
    for (uint32_t title = 0; title < TITLES; title++)
        put_match_at_risk(title, account->in[title].member.match);
    quit_party(number);
    drop_messages_from(number);
    for (uint32_t i = 0; i < ACCOUNTS; i++) {
        model.accounts[i].befriends[number] = model.accounts[i].blocks[number] = false;
        drop_party_invitations(i, number);
    }
    for (uint32_t i = 0; i < model.epochs.count; i++) {
        struct model_epoch *epoch = &model.epochs.items[i];
        if (epoch->owner == number) epoch->owner = NOBODY;
        if (epoch->partner == number) epoch->partner = NOBODY;
    }
    for (uint32_t i = 0; i < model.ratings.count; i++) {
        if (model.ratings.items[i].account == number) model.ratings.items[i].account = NOBODY;
    }
    free(account->party_invitations.items);
    forget_requests(); /* Their responses may have named it. */
    add_account(number);
    coverage.erasures++;
}

void step_operator(void)
{
    uint32_t number = roll_below(&world.dice, ACCOUNTS);
    uint32_t title = one_in(&world.dice, 4);
    uint32_t pick = roll_below(&world.dice, BOARDS);
    struct model_account *account = &model.accounts[number];
    if (account->is_off_boards || account->is_muted) pardon(account);
    switch (roll_below(&world.dice, 12)) {
    case 0:
    case 1:
        ban(number, pick == 0);
        break;
    case 2:
        command("admin.privilege", 0, "{'username':'%s','name':'communication','value':'blocked'}",
                account->username);
        account->is_muted = true;
        break;
    case 3:
        model.rating_max[title][pick] = roll_between(&world.dice, 4, 8);
        command("admin.bounds", title, "{'key':'%s','minimum':0,'maximum':%" PRId64 "}",
                model_boards[pick].key, model.rating_max[title][pick]);
        rank_anew();
        coverage.bounds++;
        break;
    case 4:
        command(pick % 2 ? "admin.revoke-user" : "admin.expire-access", 0, "{'username':'%s'}",
                account->username);
        sign_out_everywhere(number);
        break;
    case 5:
        forget(number);
        break;
    default:
        revoke_award(number, title, pick);
    }
}
