/* The Guide's screens for making an account and looking after it, against the real server. */
#include "guide/paint/canvas.h"
#include "guide/screens/pages/account.h"
#include "guide/screens/pages/options.h"
#include "guide/screens/pages/sign_ins.h"
#include "tests/guide/camera.h"
#include "tests/online/support/guided.h"
#include "tests/online/support/proxied.h"

#include <stdlib.h>

#define USERNAME "keeper-of-lights"
#define NEW_PASSWORD "kelp-and-candle"

static struct player home = {.machine = "home"};
static struct player away = {.machine = "away"};

static void enter(void)
{
    camera_load();
    online_enter();
    admin("sign-up", GAME, "open");
}

SERVICE_SUITE_FROM(guide_accounts, enter);

static void open_with(struct player *player, bool is_online, uint64_t flags)
{
    playlog_options options = player_options(player);
    options.language = camera_language();
    options.clock = NULL;
    options.flags |= flags;
    if (!is_online) options.configuration = NULL;
    game_open_with(&player->game, options);
    camera_aim(&player->game, "own-account");
    while (playlog_is_auto_signing_in(player->game.client))
        playlog_update(player->game.client);
}

static void shoot_now(const char *name)
{
    pass_over_toasts();
    shoot(name);
}

static playlog_gamer gamer_of(const struct player *player)
{
    return playlog_player_gamer(player->game.client, 0);
}

static const char *gamertag_of(const struct player *player)
{
    const struct seat *seat = player_seat(&player->game.client->session, 0);
    return seat ? seat->gamertag : "";
}

static const char *typed(const struct player *player)
{
    struct editor *field = host_private_field(player->game.client);
    return text("%.*s", SPAN_PRINT(text_span(&field->text)));
}

static void replace_text(struct player *player, const char *answer)
{
    while (typed(player)[0])
        strike(&player->game, "s");
    enter_text(player, answer);
}

static void sign_up(struct player *player, const char *gamertag)
{
    open_with(player, true, 0);
    press(player, "h");
    choose_way_in(player, ACTION_SIGN_UP);
    replace_text(player, gamertag);
    expect_text(gamertag_of(player), gamertag);
}

/* This uses keys alone, so that a game that only updates can replay it. */
static void choose_by_keys(struct player *player, enum phrase label)
{
    if (screen(player)->kind != SCREEN_NONE) press(player, "h");
    press(player, "h^^");
    cr_assert_eq(screen(player)->system.place.page, PAGE_ACCOUNT);
    press(player, "e");
    choose(player, label);
}

static void add_login(struct player *player)
{
    choose_by_keys(player, PHRASE_add_login);
    enter_text(player, USERNAME);
    enter_text(player, PLAYER_PASSWORD);
    enter_text(player, PLAYER_PASSWORD);
    assert_call_outcome(player, PLAYLOG_OK);
}

static void play_offline(const char *gamertag, const char *award)
{
    open_with(&home, false, PLAYLOG_NO_AUTO_SIGN_IN);
    assert_ok(playlog_award(home.game.client, game_sign_in(&home.game, gamertag), award));
    player_close(&home);
}

Test(guide_accounts, a_player_signs_up_after_a_refused_name_and_finds_the_account_after_signing_out)
{
    open_with(&home, true, 0);
    press(&home, "h");
    shoot_now("ways-in");
    choose_way_in(&home, ACTION_SIGN_UP);
    enter_text(&home, "two words");
    cr_expect_eq(screen(&home)->pending_call.state, PENDING_CALL_NONE);
    shoot_now("bad-gamertag");
    replace_text(&home, "pell");
    assert_call_outcome(&home, PLAYLOG_NAME_UNAVAILABLE);
    expect_text(typed(&home), "pell");
    shoot_now("taken-gamertag");
    enter_text(&home, "2");
    expect_text(gamertag_of(&home), "pell2");
    cr_expect_eq(screen(&home)->kind, SCREEN_NONE);

    press(&home, "h^e");
    while (options_at(owner(&home), PAGE_SETTINGS, screen(&home)->system.place.list.focus)->label !=
           PHRASE_sign_out)
        strike(&home.game, "v");
    press(&home, "e");
    press(&home, "h");
    shoot_now("kept");
    choose_way_in(&home, ACTION_PICK_KEPT);
    expect_text(gamertag_of(&home), "pell2");
    close_and_replay_in_game(&home);
}

Test(guide_accounts, only_what_the_server_offers_is_listed)
{
    admin("sign-up", GAME, "closed");
    open_with(&home, true, 0);
    press(&home, "h");
    cr_expect_eq(way_in_row(&home, ACTION_SIGN_UP), NO_ITEM);
    cr_expect_neq(way_in_row(&home, ACTION_USE_CODE), NO_ITEM);
    player_close(&home);

    play_offline("Wren", "first");
    struct proxy *proxy = open_behind_cna_proxy(&home, "20");
    let_guide_prompt(&home);
    cr_expect_eq(screen(&home)->kind, SCREEN_NONE);
    press(&home, "h");
    cr_expect_not(system_offers(owner(&home), PAGE_ACCOUNT));
    press(&home, "h");
    assert_ok(playlog_show_sign_in(home.game.client, 1, false));
    settle(&home);
    cr_expect_eq(way_in_row(&home, ACTION_USE_CODE), NO_ITEM);
    player_close(&home);
    proxy_stop(proxy);
}

Test(guide_accounts, a_login_and_the_names_are_set_and_changed_and_no_secret_is_recorded)
{
    sign_up(&home, "Wren");
    press(&home, "h^^");
    press(&home, "e");
    shoot_now("at-risk");
    choose(&home, PHRASE_add_login);
    shoot_now("new-username");
    enter_text(&home, "Pell");
    enter_text(&home, "short");
    cr_expect_eq(screen(&home)->question, QUESTION_NEW_PASSWORD);
    shoot_now("new-password");
    replace_text(&home, PLAYER_PASSWORD);
    enter_text(&home, PLAYER_PASSWORD "!");
    cr_expect_eq(screen(&home)->question, QUESTION_REPEAT_PASSWORD);
    shoot_now("passwords-differ");
    press(&home, "se");
    assert_call_outcome(&home, PLAYLOG_NAME_UNAVAILABLE);
    replace_text(&home, USERNAME);
    assert_call_outcome(&home, PLAYLOG_OK);
    expect_text(home.game.client->host->account.username, USERNAME);

    choose(&home, PHRASE_change_password);
    enter_text(&home, "not the password");
    enter_text(&home, NEW_PASSWORD);
    enter_text(&home, NEW_PASSWORD);
    cr_expect_eq(screen(&home)->question, QUESTION_CURRENT_PASSWORD);
    shoot_now("wrong-password");
    enter_text(&home, PLAYER_PASSWORD);
    assert_call_outcome(&home, PLAYLOG_OK);
    choose(&home, PHRASE_change_username);
    enter_text(&home, USERNAME "2");
    enter_text(&home, NEW_PASSWORD);
    choose(&home, PHRASE_change_gamertag);
    enter_text(&home, "Wrenna");
    expect_text(gamertag_of(&home), "Wrenna");
    shoot_now("account");
    cr_expect_eq(host_private_field(home.game.client), NULL);
    cr_expect_eq(home.game.client->host->account.answers.password.size, 0);
    close_and_replay_in_game(&home);
    assert_keeps_no(player_store(&home), USERNAME);
    assert_keeps_no(player_store(&home), NEW_PASSWORD);

    open_with(&away, true, 0);
    assert_ok(playlog_sign_in_account(away.game.client, 0, USERNAME "2", NEW_PASSWORD, NULL));
    expect_text(gamertag_of(&away), "Wrenna");
    player_close(&away);
}

Test(guide_accounts, a_code_brings_a_second_machine_in_and_its_sign_in_can_be_ended)
{
    sign_up(&home, "Wren");
    choose_by_keys(&home, PHRASE_add_device);
    const char *code = shown_code(&home, 0);
    shoot_now("link-code");
    home.game.client->host->codes_made_ns -= PLAYLOG_LINK_CODE_SECONDS * SECOND_NS;
    shoot_now("expired-code");
    choose(&home, PHRASE_done);
    expect_text(home.game.client->host->account.codes[0], "");

    open_with(&away, true, 0);
    press(&away, "h");
    choose_way_in(&away, ACTION_USE_CODE);
    enter_text(&away, text("%sX", code));
    cr_expect_eq(screen(&away)->question, QUESTION_CODE);
    shoot_now("wrong-code");
    press(&away, "se");
    expect_text(gamertag_of(&away), "Wren");

    camera_aim(&home.game, "own-account");
    choose_by_keys(&home, PHRASE_sign_ins);
    cr_assert_eq(sign_ins_count(owner(&home)), 2);
    press(&home, "e");
    cr_expect_eq(screen(&home)->system.place.page, PAGE_SIGN_INS);
    press(&home, "v");
    shoot_now("sign-ins");
    press(&home, "e");
    shoot_now("end-sign-in");
    choose(&home, PHRASE_end_sign_in);
    cr_expect_eq(screen(&home)->system.place.page, PAGE_SIGN_INS);
    cr_expect_eq(sign_ins_count(owner(&home)), 1);
    catch_up(&away);
    cr_expect_eq(gamer_of(&away), 0);
    close_and_replay_in_game(&away);
    close_and_replay_in_game(&home);
    assert_keeps_no(player_store(&home), code);
    assert_keeps_no(player_store(&away), code);
}

static const char *read_saved_file(const struct player *player)
{
    const struct account_texts *texts = &player->game.client->host->account;
    struct buffer content = {0};
    playlog_error error;
    cr_assert_eq(texts->saving, REPORT_SAVED);
    assert_contains(texts->file.text, "/home/Downloads/playlog-");
    assert_ok(file_read(texts->file.text, SIZE_MAX, &content, &error));
    const char *copy = text("%.*s", SPAN_PRINT(buffer_span(&content)));
    buffer_free(&content);
    return copy;
}

Test(guide_accounts, recovery_codes_and_an_export_are_saved_among_the_downloads)
{
    playlog_error error;
    assert_ok(directory_create("home/Downloads", &error));
    sign_up(&home, "Wren");
    add_login(&home);
    choose(&home, PHRASE_recovery_codes);
    shoot_now("recovery");
    choose(&home, PHRASE_make_codes);
    enter_text(&home, PLAYER_PASSWORD);
    const char *code = shown_code(&home, PLAYLOG_RECOVERY_CODES - 1);
    shoot_now("recovery-codes");
    choose(&home, PHRASE_save_to_file);
    assert_contains(read_saved_file(&home), code);
    assert_contains(read_saved_file(&home), "Wren\n");
    choose(&home, PHRASE_done);
    choose(&home, PHRASE_export_data);
    choose(&home, PHRASE_save_to_file);
    assert_contains(read_saved_file(&home), "\"Wren\"");
    shoot_now("export");
    directory_remove_tree("home/Downloads");
    assert_ok(directory_create("home/Downloads", &error));
    close_and_replay_in_game(&home);
    assert_keeps_no(player_store(&home), code);
    struct listing downloads = {0};
    assert_ok(directory_list("home/Downloads", &downloads, &error));
    cr_expect_eq(downloads.names.count, 0, "a replay has saved a file");
    listing_free(&downloads);
}

Test(guide_accounts, deleting_takes_the_gamertag_and_the_password_and_can_be_backed_out_of)
{
    sign_up(&home, "Wren");
    add_login(&home);
    choose(&home, PHRASE_delete_account);
    shoot_now("delete");
    press(&home, "e");
    cr_expect_eq(screen(&home)->system.place.page, PAGE_ACCOUNT);
    press(&home, "e");
    choose(&home, PHRASE_delete_account);
    enter_text(&home, "Wre");
    shoot_now("confirm-deletion");
    cr_expect_eq(screen(&home)->question, QUESTION_OWN_GAMERTAG);
    enter_text(&home, "n");
    press(&home, "qq");
    cr_expect_eq(screen(&home)->form.id, FORM_NONE);

    choose(&home, PHRASE_delete_account);
    enter_text(&home, "wren");
    enter_text(&home, "not the password");
    expect_text(gamertag_of(&home), "Wren");
    enter_text(&home, PLAYER_PASSWORD);
    cr_expect_eq(gamer_of(&home), 0);
    cr_expect_eq(screen(&home)->kind, SCREEN_NONE);
    press(&home, "h");
    cr_expect_eq(way_in_row(&home, ACTION_PICK_KEPT), NO_ITEM);
    assert_ok(playlog_close(home.game.client));
}

Test(guide_accounts, the_account_page_says_when_the_server_is_away_and_tries_again)
{
    sign_up(&home, "Wren");
    server_stop();
    press(&home, "h^^");
    press(&home, "e");
    shoot_now("server-away");
    server_come_back();
    choose(&home, PHRASE_try_again);
    cr_expect(account_is_known(owner(&home)));
    player_close(&home);
}

/* Clicks on whatever has this meaning, wherever the view has drawn it. */
static void click_on(struct player *player, enum guide_action action, uint32_t target)
{
    playlog_client *client = player->game.client;
    const playlog_frame *frame = NULL;
    assert_ok(playlog_guide_draw(client, (uint32_t)LAYOUT_WIDTH, (uint32_t)LAYOUT_HEIGHT, &frame));
    for (int y = 0; y < (int)LAYOUT_HEIGHT; y += 8) {
        for (int x = 0; x < (int)LAYOUT_WIDTH; x += 16) {
            struct guide_action_event hit =
                view_click(client->host->view, client->session.guide, (float)x, (float)y);
            if (hit.action != action || hit.target != target) continue;
            click_at(&player->game, (float)x, (float)y);
            settle(player);
            return;
        }
    }
    cr_assert_fail("nothing can be clicked for %s %u", action_words.words[action], target);
}

Test(guide_accounts, a_pad_alone_signs_up_and_a_mouse_alone_changes_the_gamertag)
{
    open_with(&home, true, 0);
    press(&home, "G");
    press(&home, "DA");
    strike(&home.game, "ARARA");
    shoot_now("pad");
    press(&home, "S");
    expect_text(gamertag_of(&home), "qwe");

    press(&home, "G");
    click_on(&home, ACTION_ACCEPT, TARGET_SIDEBAR + system_sidebar(owner(&home)).count - 2);
    click_on(&home, ACTION_ACCEPT, TARGET_ROW);
    click_on(&home, ACTION_ACCEPT, 1 + 2 * KEY_COLUMNS);
    click_on(&home, ACTION_ACCEPT, 1 + KEY_DONE);
    expect_text(gamertag_of(&home), "a");
    close_and_replay_in_game(&home);
}

static void reopen(struct player *player)
{
    player_close(player);
    open_with(player, true, 0);
    let_guide_prompt(player);
}

Test(guide_accounts, progress_is_offered_until_the_player_answers_and_later_from_the_account_page)
{
    play_offline("Wren", "first");
    open_with(&home, true, 0);
    press(&home, "h");
    choose_way_in(&home, ACTION_SIGN_UP);
    expect_text(typed(&home), "Wren");
    press(&home, "e");
    let_guide_prompt(&home);
    cr_assert(screen_is_prompt(screen(&home)));
    shoot_now("offer");
    press(&home, "e");
    let_guide_prompt(&home);
    cr_expect_eq(screen(&home)->kind, SCREEN_NONE);

    reopen(&home);
    cr_assert(screen_is_prompt(screen(&home)));
    press(&home, "ve");
    reopen(&home);
    cr_expect_eq(screen(&home)->kind, SCREEN_NONE);
    assert_contains(server_tool("profile", "Wren", "--json"), "\"gamerScore\":0");

    choose_by_keys(&home, PHRASE_bring_progress);
    press(&home, "e");
    shoot_now("brought");
    assert_contains(server_tool("profile", "Wren", "--json"), "\"gamerScore\":5");
    close_and_replay_in_game(&home);
}

Test(guide_accounts, a_second_press_does_not_bring_a_second_profile)
{
    play_offline("Wren", "first");
    play_offline("Tern", "second");
    sign_up(&home, "Plover");
    let_guide_prompt(&home);
    shoot_now("two-profiles");
    press(&home, "^^e");
    press(&home, "e");
    cr_expect_eq(screen(&home)->kind, SCREEN_NONE);
    assert_contains(server_tool("profile", "Plover", "--json"), "\"gamerScore\":5");
    close_and_replay_in_game(&home);
}

Test(guide_accounts, an_offer_that_the_game_stops_drawing_is_taken_down_and_comes_back)
{
    play_offline("Wren", "first");
    sign_up(&home, "Wren");
    let_guide_prompt(&home);
    cr_assert(screen_is_prompt(screen(&home)));
    for (int update = 0; update < 40; update++)
        playlog_update(home.game.client);
    cr_expect_eq(screen(&home)->kind, SCREEN_NONE);
    let_guide_prompt(&home);
    cr_expect(screen_is_prompt(screen(&home)));
    player_close(&home);
}

Test(guide_accounts, a_local_profile_signs_in_and_has_its_own_pages_while_the_server_is_away)
{
    play_offline("Wren", "first");
    server_stop();
    open_with(&home, true, PLAYLOG_LOCAL_PROFILES);
    press(&home, "h");
    shoot_now("profiles-beside");
    choose_way_in(&home, ACTION_PICK_PROFILE);
    expect_text(gamertag_of(&home), "Wren");
    press(&home, "h");
    shoot_now("profile-home");
    cr_expect_not(system_offers(owner(&home), PAGE_ACCOUNT));
    for (uint32_t page = 0; page < system_sidebar(owner(&home)).count; page++) {
        press(&home, "t");
        shoot_now(text("profile-page-%u", page));
    }
    close_and_replay_in_game(&home);
    server_come_back();
}
