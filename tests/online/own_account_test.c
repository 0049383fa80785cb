/* Players make their accounts and look after them, through the public calls and the real server. */
#include "tests/online/support/proxied.h"
#include "tests/recovery/search.h"

#include <stdlib.h>
#include <unistd.h>

#define A_PASSWORD "kelp-and-candle"

static void enter(void)
{
    online_enter();
    admin("sign-up", GAME, "open");
}

SERVICE_SUITE_FROM(own_account, enter);

/* These make a call for the player's gamer. */
#define TRYING(player, function, ...) \
    function((player)->game.client, (player)->game.gamer, __VA_ARGS__)
#define MUST(player, function, ...) assert_ok(TRYING(player, function, __VA_ARGS__))

static playlog_result try_sign_up(struct player *player, const char *gamertag)
{
    return playlog_sign_up(player->game.client, PLAYLOG_ANY_PLAYER, gamertag, &player->game.gamer);
}

static playlog_result try_code(struct player *player, const char *code)
{
    return playlog_sign_in_with_code(player->game.client, PLAYLOG_ANY_PLAYER, code,
                                     &player->game.gamer);
}

static void sign_up(struct player *player, const char *gamertag)
{
    player_open(player);
    assert_ok(try_sign_up(player, gamertag));
    player_settle(player);
    game_heard(&player->game);
}

static void enter_with(struct player *player, const char *code)
{
    player_open(player);
    assert_ok(try_code(player, code));
    player_settle(player);
    game_heard(&player->game);
}

/* Opens the game again, and waits until it has heard this. */
static void come_back(struct player *player, const char *heard)
{
    player_open(player);
    game_await(&player->game, heard);
    player->game.gamer = playlog_player_gamer(player->game.client, 0);
    player_settle(player);
    game_heard(&player->game);
}

static const char *take_code(playlog_codes *codes, uint32_t count)
{
    cr_assert_eq(codes->count, count);
    const char *code = text("%s", codes->items[0]);
    playlog_free(codes);
    return code;
}

static const char *link_code(struct player *player)
{
    playlog_codes *codes = NULL;
    MUST(player, playlog_make_link_code, &codes);
    return take_code(codes, 1);
}

static const char *recovery_code(struct player *player, const char *password)
{
    playlog_codes *codes = NULL;
    MUST(player, playlog_make_recovery_codes, password, &codes);
    return take_code(codes, PLAYLOG_RECOVERY_CODES);
}

static const char *gamertag_of(struct player *player)
{
    playlog_gamer_info info = {.size = sizeof info};
    MUST(player, playlog_get_gamer, &info);
    return text("%s", info.gamertag);
}

static void earn(struct player *player, const char *key)
{
    MUST(player, playlog_award, key);
    player_empty_outbox(player);
}

static int64_t count_new_accounts(void)
{
    return strtol(admin("inspect"), NULL, 10) - 2;
}

static const char *served_awards(const char *gamertag)
{
    const char *audit = server_tool("audit", gamertag, "--game", GAME, "--json");
    return each_at(json_of(span_of(audit)), "awards", "key");
}

Test(own_account, a_refused_sign_up_says_why)
{
    struct player wren = {.machine = "one"};
    player_open(&wren);
    assert_ok(playlog_check_sign_up(wren.game.client, "Wren"));
    assert_result(playlog_check_sign_up(wren.game.client, "pell"), PLAYLOG_NAME_UNAVAILABLE);
    assert_result(try_sign_up(&wren, "pell"), PLAYLOG_NAME_UNAVAILABLE);
    assert_result(try_sign_up(&wren, "Wren Ash"), PLAYLOG_INVALID_GAMERTAG);
    assert_message(&wren.game, "1 to 32 of");
    assert_result(try_sign_up(&wren, NULL), PLAYLOG_INVALID_ARGUMENT);
    admin("sign-up", GAME, "closed");
    assert_result(playlog_check_sign_up(wren.game.client, NULL), PLAYLOG_NO_PRIVILEGE);
    assert_result(try_sign_up(&wren, "Wren"), PLAYLOG_NO_PRIVILEGE);
    assert_message(&wren.game, "sign-up is closed");
    cr_assert_eq(count_new_accounts(), 0);
    player_close(&wren);
}

Test(own_account, a_sign_in_with_no_password_outlasts_a_year_away)
{
    struct player wren = {.machine = "one"};
    sign_up(&wren, "Wren");
    earn(&wren, "first");
    player_close(&wren);
    pass_days(40);
    pass_seconds(INT64_C(330) * 86400);

    come_back(&wren, "in Wren;");
    earn(&wren, "second");
    player_close(&wren);
    assert_text(served_awards("Wren"), "first second");
    assert_keeps_no(player_store(&wren), ANY_TOKEN);
}

Test(own_account, a_lost_reply_makes_one_account_whatever_the_player_tries_next)
{
    struct player wren = {.machine = "one"};
    struct proxy *proxy = open_behind_proxy(&wren, "100");
    assert_ok(playlog_sign_out(wren.game.client, wren.game.gamer));
    proxy_inject(proxy, (struct proxy_fault){PROXY_DROP_REPLY, "playlog.signUp", .times = 100});
    assert_result(try_sign_up(&wren, "Wren"), PLAYLOG_NETWORK);
    player_close(&wren);
    cr_assert_eq(count_new_accounts(), 1);

    proxy_heal(proxy);
    sign_in_behind(proxy, &wren);
    assert_ok(playlog_sign_out(wren.game.client, wren.game.gamer));
    assert_ok(try_sign_up(&wren, "Moss"));
    assert_text(gamertag_of(&wren), "Moss");
    cr_assert_eq(count_new_accounts(), 1);

    proxy_inject(proxy, (struct proxy_fault){PROXY_DROP_REPLY, .matching = "deleteAccount"});
    MUST(&wren, playlog_delete_account, NULL);
    cr_assert_eq(count_new_accounts(), 0);
    assert_ok(playlog_close(wren.game.client));
    proxy_stop(proxy);
}

Test(own_account, a_cna_server_has_no_sign_up)
{
    struct player wren = {.machine = "one"};
    struct proxy *proxy = open_behind_cna_proxy(&wren, "1");
    assert_result(TRYING(&wren, playlog_set_gamertag, "Moss"), PLAYLOG_NOT_AVAILABLE);
    assert_result(try_sign_up(&wren, "Wren"), PLAYLOG_NOT_AVAILABLE);
    player_close(&wren);
    proxy_stop(proxy);
}

Test(own_account, a_machine_that_cannot_keep_the_account_does_not_make_it)
{
    struct player wren = {.machine = "one"};
    write_text("in-the-way", "");
    setenv("CNA_GAMER_SERVICES_CREDENTIALS_DIR", text("%s/in-the-way/x", sandbox_path()), 1);
    player_open(&wren);
    assert_result(try_sign_up(&wren, "Wren"), PLAYLOG_STORAGE);
    cr_assert_eq(count_new_accounts(), 0);
    player_close(&wren);
}

Test(own_account, signing_out_keeps_the_account_on_the_machine_until_it_has_a_password)
{
    struct player wren = {.machine = "one"};
    sign_up(&wren, "Wren");
    assert_ok(playlog_sign_out(wren.game.client, wren.game.gamer));
    player_close(&wren);
    player_start(&wren, "Pell");
    assert_ok(playlog_sign_out(wren.game.client, wren.game.gamer));
    admin("sign-up", GAME, "closed");
    assert_ok(try_sign_up(&wren, "wren"));
    assert_text(gamertag_of(&wren), "Wren");

    MUST(&wren, playlog_set_login, "wren-at-home", A_PASSWORD, NULL);
    assert_ok(playlog_sign_out(wren.game.client, wren.game.gamer));
    player_close(&wren);
    cr_assert_null(file_holding("one/data", "Wren"));
    player_open(&wren);
    assert_result(try_sign_up(&wren, "Wren"), PLAYLOG_NO_PRIVILEGE);
    assert_ok(playlog_sign_in_account(wren.game.client, 0, "wren-at-home", A_PASSWORD, NULL));
    player_close(&wren);
    assert_keeps_no(player_store(&wren), A_PASSWORD);
    assert_keeps_no(player_store(&wren), "wren-at-home");
}

Test(own_account, a_ban_that_ends_does_not_strand_the_player)
{
    struct player wren = {.machine = "one"};
    sign_up(&wren, "Wren");
    player_close(&wren);
    admin("ban", "Wren", "--reason", "speed hack");
    come_back(&wren, "refused Wren as 0 banned;");
    assert_result(try_sign_up(&wren, "Wren"), PLAYLOG_AUTHENTICATION_FAILED);
    assert_message(&wren.game, "has been banned: speed hack");
    player_close(&wren);
    admin("unban", "Wren");
    come_back(&wren, "in Wren;");
    player_close(&wren);
}

Test(own_account, a_refusal_names_the_account_by_its_latest_gamertag)
{
    struct player wren = {.machine = "one"};
    sign_up(&wren, "Wren");
    MUST(&wren, playlog_set_gamertag, "Moss");
    player_close(&wren);
    admin("ban", "Moss");
    come_back(&wren, "refused Moss as 0 banned;");
    player_close(&wren);
}

Test(own_account, a_second_machine_comes_in_by_a_code_and_can_be_sent_away)
{
    struct player first = {.machine = "one"};
    struct player second = {.machine = "two"};
    sign_up(&first, "Wren");
    earn(&first, "first");
    const char *code = link_code(&first);
    enter_with(&second, code);
    assert_text(game_earned(&second.game, second.game.gamer), "first;");
    player_close(&second);

    playlog_account *account = NULL;
    MUST(&first, playlog_get_account, &account);
    cr_assert_eq(account->sign_in_count, 2);
    cr_assert(account->sign_ins[0]->is_current && !account->has_password);
    cr_assert_eq(account->sign_ins[0]->method, PLAYLOG_METHOD_SIGN_UP);
    cr_assert_eq(account->sign_ins[1]->method, PLAYLOG_METHOD_LINK_CODE);
    MUST(&first, playlog_end_sign_in, account->sign_ins[1]->id);
    assert_result(TRYING(&first, playlog_end_sign_in, account->sign_ins[0]->id),
                  PLAYLOG_INVALID_OPERATION);
    playlog_free(account);
    player_close(&first);

    come_back(&second, "refused Wren");
    assert_result(try_sign_up(&second, "Wren"), PLAYLOG_NAME_UNAVAILABLE);
    assert_result(try_code(&second, code), PLAYLOG_AUTHENTICATION_FAILED);
    player_close(&second);
    assert_keeps_no(player_store(&first), code);
    assert_keeps_no(player_store(&second), code);
}

Test(own_account, a_recovery_code_replaces_a_lost_machine_and_a_forgotten_password)
{
    struct player lost = {.machine = "one"};
    struct player found = {.machine = "two"};
    sign_up(&lost, "Wren");
    MUST(&lost, playlog_set_login, "wren", A_PASSWORD, NULL);
    assert_result(TRYING(&lost, playlog_make_recovery_codes, NULL, &(playlog_codes *){0}),
                  PLAYLOG_AUTHENTICATION_FAILED);
    const char *code = recovery_code(&lost, A_PASSWORD);
    player_close(&lost);

    enter_with(&found, code);
    MUST(&found, playlog_set_login, NULL, "a new password", NULL);
    playlog_account *account = NULL;
    MUST(&found, playlog_get_account, &account);
    assert_text(account->username, "wren");
    cr_assert_eq(account->recovery_codes, PLAYLOG_RECOVERY_CODES - 1);
    cr_assert_eq(account->sign_in_count, 1);
    playlog_free(account);
    player_close(&found);
    come_back(&lost, "refused Wren as 0 newPassword;");
    player_close(&lost);
    assert_keeps_no(player_store(&lost), code);
}

Test(own_account, a_renamed_account_keeps_its_progress_and_its_outbox_on_each_machine)
{
    struct player first = {.machine = "one"};
    struct player second = {.machine = "two"};
    sign_up(&first, "Wren");
    enter_with(&second, link_code(&first));
    earn(&second, "first");
    server_stop();
    MUST(&second, playlog_award, "second");
    player_close(&second);
    player_close(&first);
    server_come_back();

    come_back(&first, "in Wren;");
    playlog_gamer guest = 0;
    assert_ok(playlog_sign_in_guest(first.game.client, 1, &guest));
    MUST(&first, playlog_rate, &(playlog_rating){"points", .rating = 7});
    MUST(&first, playlog_set_gamertag, "Moss");
    assert_text(gamertag_of(&first), "Moss");
    assert_contains(game_heard(&first.game), "gamertag");
    assert_text(game_board(&first.game, "points"), "1 Moss 7;");
    assert_ok(playlog_sign_out(first.game.client, first.game.gamer));
    game_await(&first.game, "out Wren (1);out Moss;");
    assert_ok(try_sign_up(&first, "Moss"));
    player_close(&first);

    come_back(&second, "in Moss;");
    player_empty_outbox(&second);
    player_close(&second);
    assert_text(served_awards("Moss"), "first second");
    server_stop();
    come_back(&second, "in Moss;");
    assert_text(game_earned(&second.game, second.game.gamer), "first;second;");
    player_close(&second);
    assert_contains(tool_output("audit", "Moss", "--store", player_store(&second)), "second");
    tool_output("bundle", "-o", "renamed", "--store", player_store(&second));
    assert_contains(tool_output("replay", "renamed"), "is identical");
}

Test(own_account, the_export_has_every_page)
{
    struct player wren = {.machine = "one"};
    sign_up(&wren, "Wren");
    for (int i = 0; i < 300; i++)
        MUST(&wren, playlog_report_stat, text("stat%d", i), PLAYLOG_STAT_SUM, i + 1);
    MUST(&wren, playlog_rate, &(playlog_rating){"lap", .rating = 83});
    MUST(&wren, playlog_send_message, (const char *[]){"Pell"}, 1, "by the \"old\" pier");
    assert_ok(playlog_flush(wren.game.client));
    earn(&wren, "first");

    char *json = NULL;
    MUST(&wren, playlog_export_account, &json);
    const struct json *root = json_of(span_of(json));
    playlog_free(json);
    expect_has(root, "items.0", "{'kind':'account','gamertag':'Wren','hasPassword':false}");
    assert_text(string_at(root, "items.1.text"), "by the \"old\" pier");
    expect_has(root, "items.2", "{'kind':'award','title':'" GAME "','key':'first'}");
    expect_has(root, "items.303", "{'kind':'rating','board':'lap','rating':83}");
    player_close(&wren);
    assert_keeps_no(player_store(&wren), "pier");
}

static void await_no_trace(const char *directory, const char *trace)
{
    for (int tries = 0; file_holding(directory, trace); tries++) {
        cr_assert_lt(tries, 2400, "%s is still in %s", trace, directory);
        usleep(50000);
    }
}

Test(own_account, deleting_the_account_leaves_nothing_on_the_server_or_on_any_machine)
{
    struct player first = {.machine = "one"};
    struct player second = {.machine = "two"};
    sign_up(&first, "Quillfeather");
    enter_with(&second, link_code(&first));
    earn(&second, "first");
    player_close(&second);
    MUST(&first, playlog_set_login, "first-username", A_PASSWORD, NULL);
    MUST(&first, playlog_set_login, "second-username", NULL, A_PASSWORD);
    MUST(&first, playlog_set_gamertag, "Inkwhistle");
    playlog_column boast = {"boast", PLAYLOG_COLUMN_STRING, .data = "secret-boast"};
    MUST(&first, playlog_rate, &(playlog_rating){"lap", 0, 9, &boast, 1});
    game_heard(&first.game);

    assert_result(TRYING(&first, playlog_delete_account, "wrong"), PLAYLOG_AUTHENTICATION_FAILED);
    MUST(&first, playlog_delete_account, A_PASSWORD);
    assert_contains(game_heard(&first.game), "out Inkwhistle erased;");
    player_options(&first); /* An erasure looks for credentials in the home of the process. */
    assert_ok(playlog_close(first.game.client));
    const char *const *traces = WORDS("Quillfeather", "Inkwhistle", "-username", "secret-boast");
    for (const char *const *trace = traces; *trace; trace++)
        await_no_trace(DATABASE, *trace);

    pass_days(40);
    come_back(&second, "erased;");
    assert_ok(playlog_close(second.game.client));
    for (const char *const *trace = traces; *trace; trace++) {
        cr_expect_null(file_holding("one", *trace), "%s", file_holding("one", *trace));
        cr_expect_null(file_holding("two", *trace), "%s", file_holding("two", *trace));
    }
    sign_up(&second, "Quillfeather");
    assert_text(game_earned(&second.game, second.game.gamer), "");
    player_close(&second);
}

static void lose_all_since_the_backup(void)
{
    server_stop();
    directory_remove_tree(DATABASE);
    tool_output("restore", "backup", "--store", DATABASE);
    server_come_back();
}

Test(own_account, a_server_that_has_lost_the_account_gets_it_back_with_its_progress)
{
    struct player wren = {.machine = "one"};
    server_tool("backup", "-o", "backup");
    sign_up(&wren, "Wren");
    earn(&wren, "first");
    player_close(&wren);
    lose_all_since_the_backup();
    come_back(&wren, "in Wren;");
    player_empty_outbox(&wren);
    player_close(&wren);
    assert_text(served_awards("Wren"), "first");

    lose_all_since_the_backup();
    add_account("Wren");
    come_back(&wren, "refused Wren");
    assert_ok(try_sign_up(&wren, "Moss"));
    player_settle(&wren);
    player_empty_outbox(&wren);
    player_close(&wren);
    assert_text(served_awards("Moss"), "first");
}
