/* The Guide's online screens, against the real server. */
#include "guide/screens/pages/achievements.h"
#include "guide/screens/pages/leaderboards.h"
#include "guide/screens/pages/lists.h"
#include "projections/image.h"
#include "tests/online/support/guided.h"

#include <stdlib.h>
#include <unistd.h>

ONLINE_SUITE(guide_online);

static struct player pell = {.machine = "pell"};
static struct player ivo = {.machine = "ivo"};

Test(guide_online, a_player_signs_in_at_the_second_try_and_a_guest_joins)
{
    player_open(&pell);
    playlog_client *client = pell.game.client;
    assert_ok(playlog_show_sign_in(client, 2, true));
    type_sign_in(&pell, "Pell", "not-the-password");
    assert_call_outcome(&pell, PLAYLOG_AUTHENTICATION_FAILED);
    type_sign_in(&pell, "Pell", PLAYER_PASSWORD);
    assert_contains(game_heard(&pell.game), "in Pell;");
    press(&pell, "ve");
    assert_contains(game_heard(&pell.game), "in Pell (1);");
    cr_expect_not(playlog_guide_is_visible(client));

    cr_expect_eq(playlog_show_page(client, 1, PLAYLOG_PAGE_FRIENDS), PLAYLOG_NOT_AVAILABLE);
    cr_expect_eq(playlog_show_gamer_card(client, 1, "Ivo"), PLAYLOG_NOT_AVAILABLE);
    cr_expect_eq(playlog_show_page(client, 1, PLAYLOG_PAGE_MARKETPLACE), PLAYLOG_NO_PRIVILEGE);
    cr_expect_eq(playlog_show_gamer_card(client, 0, ""), PLAYLOG_INVALID_ARGUMENT);
    assert_ok(playlog_show_page(client, 0, PLAYLOG_PAGE_MARKETPLACE));
    cr_expect_eq(screen(&pell)->system.place.page, PAGE_GAME_CONTENT);
    player_close(&pell);
    assert_keeps_no(player_store(&pell), PLAYER_PASSWORD);
    assert_keeps_no(player_store(&pell), "not-the-password");
}

Test(guide_online, sign_in_says_when_the_server_is_away)
{
    player_open(&pell);
    server_stop();
    press(&pell, "h");
    type_sign_in(&pell, "Pell", PLAYER_PASSWORD);
    assert_call_outcome(&pell, PLAYLOG_NETWORK);
    player_close(&pell);
}

Test(guide_online, two_players_become_friends_write_and_form_a_party)
{
    player_start(&ivo, "Ivo");
    player_open(&pell);
    press(&pell, "h");
    type_sign_in(&pell, "Pell", PLAYER_PASSWORD);
    press(&pell, "hvee");
    enter_text(&pell, "Nobody");
    assert_call_outcome(&pell, PLAYLOG_NOT_FOUND);
    press(&pell, "e");
    enter_text(&pell, " Ivo ");
    assert_call_outcome(&pell, PLAYLOG_OK);

    await_toast(&ivo, TOAST_FRIEND_REQUEST);
    show(&ivo, PLAYLOG_PAGE_FRIENDS);
    press(&ivo, "ve");
    choose(&ivo, PHRASE_accept_request);
    choose(&ivo, PHRASE_send_message);
    enter_text(&ivo, SECRET);
    assert_call_outcome(&ivo, PLAYLOG_OK);

    await_toast(&pell, TOAST_MESSAGE);
    press(&pell, "ttve");
    cr_expect_eq(lists_count_new(owner(&pell), PAGE_MESSAGES), 0, "opening it has marked it read");
    choose(&pell, PHRASE_reply);
    enter_text(&pell, SECRET "!");
    choose(&pell, PHRASE_delete_message);
    cr_expect_eq(screen(&pell)->system.place.page, PAGE_MESSAGES);
    cr_expect_eq(system_extent(owner(&pell), PAGE_MESSAGES).rows, 1);

    await_toast(&ivo, TOAST_MESSAGE);
    playlog_messages *messages = NULL;
    assert_ok(playlog_get_messages(ivo.game.client, ivo.game.gamer, &messages));
    assert_text(messages->items[0]->text, SECRET "!");
    free(messages);
    choose(&ivo, PHRASE_invite_to_party);

    await_toast(&pell, TOAST_PARTY_INVITATION);
    press(&pell, "[e");
    choose(&pell, PHRASE_join_party);
    cr_expect_eq(lists_entry(owner(&pell), PAGE_PARTY, 1).kind, ENTRY_MEMBER);
    press(&pell, "pe");
    cr_expect_eq(lists_entry(owner(&pell), PAGE_PARTY, 0).kind, ENTRY_INVITE_FRIENDS);

    player_close(&ivo);
    close_and_replay_in_game(&pell);
    assert_keeps_no(player_store(&pell), SECRET);
    assert_keeps_no(player_store(&ivo), SECRET);
    assert_keeps_no(player_store(&pell), "Nobody");
}

Test(guide_online, the_game_opens_a_request_a_review_a_card_and_a_message)
{
    player_start(&pell, "Pell");
    playlog_client *client = pell.game.client;
    assert_ok(playlog_show_friend_request(client, 0, "Ivo"));
    choose(&pell, PHRASE_send_request);
    cr_expect(menus_relation(owner(&pell)).friend_flags & PLAYLOG_FRIEND_REQUEST_SENT);
    choose(&pell, PHRASE_back);

    assert_ok(playlog_show_player_review(client, 0, "Ivo"));
    choose(&pell, PHRASE_prefer);
    assert_call_outcome(&pell, PLAYLOG_OK);
    press(&pell, "q");

    assert_ok(playlog_show_compose(client, 0, SECRET, NULL, 0));
    enter_text(&pell, "Ivo");
    assert_text(client->host->private_field.text.data, SECRET);
    press(&pell, "e");
    assert_call_outcome(&pell, PLAYLOG_OK);
    press(&pell, "q");

    assert_ok(playlog_show_gamer_card(client, 0, "ivo"));
    cr_expect_eq(playlog_show_compose(client, 0, NULL, NULL, 0), PLAYLOG_GUIDE_VISIBLE);
    choose(&pell, PHRASE_block);
    choose(&pell, PHRASE_block);
    cr_expect(remote_latest(&client->session, pell.game.gamer, CALL_READ_CARD)->has_succeeded);
    choose(&pell, PHRASE_unblock);
    cr_expect_not(menus_relation(owner(&pell)).is_blocked);
    player_close(&pell);
    assert_keeps_no(player_store(&pell), SECRET);
}

static const char *status_of(struct player *player)
{
    return status_words.words[owner(player).seat->status];
}

Test(guide_online, settings_last_beyond_the_run_and_until_the_account_is_forgotten)
{
    player_open(&pell);
    press(&pell, "h");
    type_sign_in(&pell, "Pell", PLAYER_PASSWORD);
    press(&pell, "h^e<");
    press(&pell, "v>");
    press(&pell, "vveve");
    assert_text(status_of(&pell), "busy");
    cr_expect_eq(owner_profile(owner(&pell)).zone, PLAYLOG_ZONE_RECREATION);
    close_and_replay_in_game(&pell);

    player_start(&pell, "Pell");
    playlog_client *client = pell.game.client;
    show(&pell, PLAYLOG_PAGE_HOME);
    assert_text(status_of(&pell), "busy");
    assert_ok(playlog_act(client, pell.game.gamer, PLAYLOG_SET_STATUS, "away"));
    assert_text(status_of(&pell), "away");
    cr_expect(host_has_switch(client, PLAYLOG_NO_SOUNDS));
    cr_expect(host_has_switch(client, PLAYLOG_REDUCED_MOTION));

    assert_ok(playlog_flush(client));
    struct buffer image = {0};
    struct state copy = {0};
    struct outcome outcome;
    gamer_id gamer = owner(&pell).seat->gamer;
    cr_assert(image_encode(&client->session.stored, &image));
    assert_ok(image_decode(buffer_span(&image), &copy));
    cr_expect_eq(preferences_of(&copy.preferences, gamer).status, owner(&pell).seat->status);
    assert_ok(state_fold(&copy, &(struct event){.type = EVENT_erasure, .erasure = {gamer}},
                         (struct origin){0}, &outcome));
    cr_expect_eq(copy.preferences.all.count, 0);
    state_free(&copy);
    buffer_free(&image);
    player_close(&pell);
}

Test(guide_online, boards_and_achievements_come_from_the_server)
{
    cr_assert_eq(unlink(GAME_CATALOG), 0);
    player_start(&pell, "Pell");
    struct game *game = &pell.game;
    assert_ok(playlog_award(game->client, game->gamer, "second"));
    assert_ok(playlog_rate(game->client, game->gamer,
                           &(playlog_rating){.board = "points", .rating = 70}));
    assert_ok(playlog_show_page(game->client, 0, PLAYLOG_PAGE_LEADERBOARDS));
    press(&pell, "e");
    press(&pell, ">");
    playlog_page *page = leaderboards_read(owner(&pell));
    cr_assert(page && page->count == 1);
    cr_expect_eq(leaderboards_own_entry(owner(&pell), page)->rating, 70);
    free(page);
    cr_expect_not(
        remote_latest(&game->client->session, game->gamer, CALL_READ_BOARD)->has_succeeded);

    cr_assert_eq(achievements_count(owner(&pell)), 3);
    uint32_t latest = 0;
    cr_assert_eq(achievements_featured(owner(&pell), &latest, 1), 1);
    struct shown_achievement achievement = achievements_at(owner(&pell), latest);
    cr_expect(achievement.attainment.award && achievement.definition.score == 10);
    player_close(&pell);
}

Test(guide_online, a_board_scrolls_to_its_end_and_back_to_the_player)
{
    enum {
        RIVALS = BOARD_PAGE_ROWS + 1
    };
    for (int i = 0; i <= RIVALS; i++) {
        const char *gamertag = i == RIVALS ? "Pell" : i == 0 ? "Ivo" : text("Rival%d", i);
        if (i > 0 && i < RIVALS) add_account(gamertag);
        admin_fed(
            text("{'key':'lap','mode':0,'gamertag':'%s','rating':%d,'columns':{}}", gamertag, i),
            "seed-leaderboard", GAME);
    }
    player_start(&pell, "Pell");
    show(&pell, PLAYLOG_PAGE_LEADERBOARDS);
    static const struct {
        const char *key;
        uint32_t first_rank;
        uint32_t last_rank;
    } steps[] = {{"", 3, 11},  {"e", 1, 9}, {"T", 1, 9}, {"p", 3, 11},
                 {"p", 3, 11}, {"T", 1, 9}, {"e", 3, 11}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        press(&pell, steps[i].key);
        playlog_page *page = leaderboards_read(owner(&pell));
        cr_assert(page && page->count > 0, "step %zu", i);
        cr_expect_eq(page->entries[0]->rank, steps[i].first_rank, "step %zu", i);
        cr_expect_eq(page->entries[page->count - 1]->rank, steps[i].last_rank, "step %zu", i);
        free(page);
    }
    player_close(&pell);
}

static enum phrase focused_action(struct player *player)
{
    const struct page_place *place = &screen(player)->system.place;
    return menu_of(owner(player), place->page).actions[place->list.focus].label;
}

static void write_to_pell(void)
{
    static const char *const to[] = {"Pell"};
    assert_ok(playlog_send_message(ivo.game.client, ivo.game.gamer, to, 1, SECRET));
    catch_up(&pell);
}

Test(guide_online, the_focus_keeps_to_its_row_while_the_server_changes_the_page)
{
    player_start(&ivo, "Ivo");
    player_start(&pell, "Pell");
    write_to_pell();
    show(&pell, PLAYLOG_PAGE_MESSAGES);
    press(&pell, "ve");
    struct selection first = screen(&pell)->system.selection;
    press(&pell, "q");
    pass_seconds(2);
    write_to_pell();
    cr_expect_eq(screen(&pell)->system.place.list.focus, 2);
    press(&pell, "e");
    assert_text(screen(&pell)->system.selection.id, first.id);

    choose(&pell, PHRASE_gamer_card);
    press(&pell, "v");
    cr_assert_eq(focused_action(&pell), PHRASE_send_message);
    assert_ok(playlog_act(ivo.game.client, ivo.game.gamer, PLAYLOG_ADD_FRIEND, "Pell"));
    catch_up(&pell);
    cr_expect_eq(focused_action(&pell), PHRASE_send_message, "it is not on declining the request");

    choose(&pell, PHRASE_review);
    static const enum page_id way_back[] = {PAGE_CARD, PAGE_MESSAGE, PAGE_MESSAGES};
    for (size_t i = 0; i < COUNT_OF(way_back); i++) {
        press(&pell, "q");
        cr_expect_eq(screen(&pell)->system.place.page, way_back[i]);
    }
    player_close(&ivo);
    player_close(&pell);
}

Test(guide_online, no_run_of_one_button_ends_a_friendship)
{
    player_start(&ivo, "Ivo");
    player_start(&pell, "Pell");
    make_friends(&ivo, &pell);
    assert_ok(playlog_show_gamer_card(pell.game.client, 0, "Ivo"));
    static const enum phrase grave[] = {PHRASE_block, PHRASE_remove_friend};
    for (size_t i = 0; i < COUNT_OF(grave); i++) {
        choose(&pell, grave[i]);
        press(&pell, "eee");
        cr_assert(menus_relation(owner(&pell)).friend_flags & PLAYLOG_FRIEND_ACCEPTED);
        cr_assert_eq(focused_action(&pell), grave[i]);
    }
    press(&pell, "e");
    choose(&pell, PHRASE_remove_friend);
    cr_expect_eq(menus_relation(owner(&pell)).friend_flags, 0);
    cr_expect_eq(focused_action(&pell), PHRASE_send_request,
                 "it is back on the card, not on Block");
    player_close(&ivo);
    player_close(&pell);
}
