/* What the Guide leaves out for an account, and its language on the server. */
#include "tests/online/support/guided.h"

ONLINE_SUITE(guide_hiding_online);

static struct player pell = {.machine = "pell"};
static struct player ivo = {.machine = "ivo"};

static bool card_offers(enum phrase label)
{
    assert_ok(playlog_guide_close(pell.game.client));
    assert_ok(playlog_show_gamer_card(pell.game.client, 0, "Ivo"));
    settle(&pell);
    struct menu menu = menu_of(owner(&pell), PAGE_CARD);
    for (uint32_t i = 0; i < menu.count; i++) {
        if (menu.actions[i].label == label) return true;
    }
    return false;
}

Test(guide_hiding_online, the_party_needs_a_friend_and_a_title_that_wants_it)
{
    player_start(&ivo, "Ivo");
    player_start(&pell, "Pell");
    show(&pell, PLAYLOG_PAGE_SETTINGS);
    cr_expect_not(system_offers(owner(&pell), PAGE_PARTY));
    cr_expect_not(system_offers(owner(&pell), PAGE_RECENT_PLAYERS));
    make_friends(&pell, &ivo);
    cr_expect(system_offers(owner(&pell), PAGE_PARTY));
    cr_expect(card_offers(PHRASE_invite_to_party));
    player_close(&pell);

    game_write("title/GamerServices/Guide.json", "{'hide': ['party']}");
    player_start(&pell, "Pell");
    cr_expect_not(card_offers(PHRASE_invite_to_party));
    cr_expect(card_offers(PHRASE_remove_friend));
    cr_expect_not(system_offers(owner(&pell), PAGE_PARTY));
    player_close(&pell);
    player_close(&ivo);
}

Test(guide_hiding_online, an_outdated_game_has_no_account_to_show_as_online)
{
    player_start(&pell, "Pell");
    admin("title-minimum-version", GAME, "99");
    assert_ok(playlog_show_page(pell.game.client, 0, PLAYLOG_PAGE_HOME));
    game_await(&pell.game, "out Pell outdated;");
    cr_expect_not(playlog_guide_is_visible(pell.game.client));
    player_close(&pell);
}

Test(guide_hiding_online, a_game_without_a_catalog_gets_the_servers_in_its_language)
{
    game_write(GAME_CATALOG, "[{'key': 'first', 'name': 'First', 'score': 5, 'translations':"
                             " {'zh-Hans': {'name': '首次'}, 'zh-Hant': {'name': '初次'}}}]");
    admin("provision", GAME, "title");
    file_remove(GAME_CATALOG);
    playlog_options options = player_options(&pell);
    options.language = "zh_CN";
    game_open_with(&pell.game, options);
    playlog_client *client = pell.game.client;
    assert_ok(playlog_sign_in_account(client, 0, "Pell", PLAYER_PASSWORD, &pell.game.gamer));
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(client, pell.game.gamer, &list));
    cr_expect_str_eq(list->items[0]->name, "首次");
    playlog_free(list);
    player_close(&pell);
}
