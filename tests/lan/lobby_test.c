/* SystemLink between games on one computer. */
#include "tests/lan/party.h"
#include "tests/recovery/search.h"
#include "tests/replay/tool.h"

#include <stdlib.h>
#include <unistd.h>

SANDBOXED_SUITE(lan_lobby);

static uint32_t count_found(struct game *game, const playlog_match_options *options)
{
    playlog_listings *found = lan_search(game, options);
    uint32_t count = found->count;
    playlog_free(found);
    return count;
}

Test(lan_lobby, local_profiles_find_join_ready_up_and_play_with_no_server)
{
    lan_isolate();
    struct game *pell = lan_host("Pell", LAN_OPTIONS(.max_gamers = 4, .private_slots = 1,
                                                     .properties_set = 2, .properties = {0, -7}));
    struct game *ivo = lan_open("Ivo");
    const char *id = lan_find(ivo, ANY_LAN_MATCH);
    playlog_listings *found =
        lan_search(ivo, LAN_OPTIONS(.properties_set = 2, .properties = {0, -7}));
    cr_assert_eq(found->count, 1);
    const playlog_listing *it = found->items[0];
    cr_assert_str_eq(it->host_gamertag, "Pell");
    cr_assert(it->gamers == 1 && it->open_public_slots == 2 && it->open_private_slots == 1);
    cr_assert(it->properties_set == 2 && it->properties[1] == -7 && it->round_trip_us > 0);
    playlog_free(found);

    assert_ok(lan_join(ivo, id, NULL));
    assert_ok(playlog_set_ready(ivo->client, ivo->gamer, true));
    await_roster_on_lan(pell, "lobby;Pell host;Ivo ready;");
    assert_ok(playlog_reset_ready(pell->client));
    await_roster_on_lan(ivo, "lobby;Pell host;Ivo;");
    assert_ok(match_say(pell, pell->gamer, match_member(pell, "Ivo"), "level 3"));
    assert_ok(playlog_start_game(pell->client));
    await_roster_on_lan(ivo, "playing;Pell host;Ivo;");
    assert_text(match_mail(ivo, ivo->gamer), "1 level 3;");
    assert_result(playlog_match_rate(ivo->client, 2, &(playlog_rating){.board = "laps"}),
                  PLAYLOG_INVALID_OPERATION);
    assert_result(playlog_invite(ivo->client, ivo->gamer, "Wren"), PLAYLOG_INVALID_OPERATION);

    assert_ok(playlog_end_game(pell->client));
    await_roster_on_lan(ivo, "lobby;Pell host;Ivo;");
    assert_ok(playlog_leave_match(pell->client));
    await_roster_on_lan(ivo, "ended;Pell host;Ivo;");
    assert_text(game_heard(ivo), "joined Pell;joined Ivo;started;ended;closed NOT_FOUND;");
    lan_close_all();
}

Test(lan_lobby, a_search_finds_each_host_of_its_own_title_that_has_what_it_asks_for)
{
    lan_isolate();
    struct game *other = lan_open_as("other", "Planes", "Olga");
    assert_ok(playlog_create_match(other->client, ANY_LAN_MATCH));
    lan_host("Pell", LAN_OPTIONS(.properties_set = 1, .properties = {1}));
    lan_host("Wren", LAN_OPTIONS(.max_gamers = 2, .properties_set = 1, .properties = {2}));
    struct game *ivo = lan_open("Ivo");
    await_on_lan(count_found(ivo, ANY_LAN_MATCH) == 2);
    cr_assert_eq(count_found(ivo, LAN_OPTIONS(.properties_set = 1, .properties = {2})), 1);
    cr_assert_eq(count_found(ivo, LAN_OPTIONS(.max_listings = 1)), 1);
    game_sign_in(ivo, "Una"); /* Wren's has no room for two. */
    cr_assert_eq(count_found(ivo, LAN_OPTIONS(.properties_set = 1, .properties = {2})), 0);
    lan_close_all();
}

Test(lan_lobby, a_join_is_refused_as_online_and_may_come_during_a_game_if_the_host_allows)
{
    lan_isolate();
    struct game *pell = lan_host("Pell", LAN_OPTIONS(.max_gamers = 2, .private_slots = 0));
    struct game *ivo = lan_open("Ivo");
    const char *id = lan_find(ivo, ANY_LAN_MATCH);
    assert_ok(playlog_start_game(pell->client));
    assert_result(lan_join(ivo, id, NULL), PLAYLOG_MATCH_NOT_JOINABLE);
    assert_message(ivo, "SystemLink: the game has begun");
    cr_assert_eq(count_found(ivo, ANY_LAN_MATCH), 0);

    assert_ok(playlog_change_match(pell->client, LAN_OPTIONS(.max_gamers = 2, .private_slots = 1,
                                                             .allow_join_in_progress = true)));
    assert_result(lan_join(ivo, id, NULL), PLAYLOG_MATCH_FULL);
    assert_ok(playlog_change_match(pell->client, LAN_OPTIONS(.allow_join_in_progress = true)));
    assert_ok(lan_join(ivo, id, NULL));
    assert_text(match_roster(ivo), "playing;Pell host;Ivo;");

    assert_ok(playlog_leave_match(ivo->client));
    await_roster_on_lan(pell, "playing;Pell host;");
    assert_ok(playlog_leave_match(pell->client));
    assert_result(lan_join(ivo, id, NULL), PLAYLOG_NOT_FOUND);
    lan_close_all();
}

Test(lan_lobby, gamers_are_added_on_any_machine_and_ejected_with_it_even_if_they_share_a_name)
{
    lan_isolate();
    struct game *pell = lan_host("Pell", LAN_OPTIONS(.allow_host_migration = true));
    struct game *ivo = lan_joiner("Ivo");
    struct game *wren = lan_joiner("Wren");
    playlog_gamer namesake = game_sign_in(ivo, "Pell");
    assert_ok(playlog_add_to_match(ivo->client, namesake));
    await_roster_on_lan(ivo, "lobby;Pell host;Ivo;Wren;Pell;");
    assert_ok(playlog_add_to_match(pell->client, game_sign_in(pell, "Mary Ann")));
    assert_ok(playlog_set_ready(ivo->client, namesake, true));
    await_roster_on_lan(wren, "lobby;Pell host;Ivo;Wren;Pell ready;Mary Ann;");

    assert_ok(playlog_eject(pell->client, match_member(pell, "Ivo")));
    await_roster_on_lan(wren, "lobby;Pell host;Wren;Mary Ann;");
    await_on_lan(strstr(ivo->heard, "closed REMOVED_BY_HOST;"));
    assert_ok(playlog_sign_out(wren->client, wren->gamer));
    await_roster_on_lan(pell, "lobby;Pell host;Mary Ann;");
    lan_close_all();
}

Test(lan_lobby, when_the_host_leaves_the_next_takes_over_and_newcomers_find_it)
{
    lan_isolate();
    struct game *pell =
        lan_host("Pell", LAN_OPTIONS(.allow_host_migration = true, .allow_join_in_progress = true));
    struct game *ivo = lan_joiner("Ivo");
    struct game *wren = lan_joiner("Wren");
    assert_ok(playlog_start_game(pell->client));
    await_roster_on_lan(wren, "playing;Pell host;Ivo;Wren;");
    await_roster_on_lan(ivo, "playing;Pell host;Ivo;Wren;");
    game_heard(wren);
    lan_close(pell);
    await_roster_on_lan(wren, "playing;Ivo host;Wren;");
    assert_text(game_heard(wren), "left Pell;host Ivo;");

    await_roster_on_lan(ivo, "playing;Ivo host;Wren;");
    struct game *una = lan_joiner("Una");
    assert_ok(match_say(una, una->gamer, match_member(una, "Wren"), "hello"));
    await_mail(wren, "4 hello;");
    assert_ok(playlog_end_game(ivo->client));
    await_roster_on_lan(wren, "lobby;Una;Ivo host;Wren;");
    lan_close_all();
}

Test(lan_lobby, a_match_holds_31_machines_and_each_hears_the_last)
{
    static char gamertags[PLAYLOG_MEMBERS_MAX][8];
    struct game *games[PLAYLOG_MEMBERS_MAX];
    lan_isolate();
    games[0] = lan_host("Pell", ANY_LAN_MATCH);
    struct game *late = lan_open("Late");
    const char *id = lan_find(late, ANY_LAN_MATCH);
    for (int i = 1; i < PLAYLOG_MEMBERS_MAX; i++) {
        (void)snprintf(gamertags[i], sizeof gamertags[i], "P%d", i % 100);
        games[i] = lan_open(gamertags[i]);
        assert_ok(lan_join(games[i], id, NULL));
    }
    assert_result(lan_join(late, id, NULL), PLAYLOG_MATCH_FULL);
    struct game *last = games[PLAYLOG_MEMBERS_MAX - 1];
    assert_ok(match_say(last, last->gamer, PLAYLOG_ALL_MEMBERS, "all here"));
    for (int i = 0; i < PLAYLOG_MEMBERS_MAX; i++)
        await_mail(games[i], "31 all here;");
    lan_close_all();
}

Test(lan_lobby, a_game_that_is_loading_keeps_its_place_and_is_found)
{
    lan_isolate();
    struct game *pell = lan_host("Pell", ANY_LAN_MATCH);
    struct game *ivo = lan_joiner("Ivo");
    struct game *wren = lan_open("Wren");
    assert_ok(match_say(ivo, ivo->gamer, match_member(ivo, "Pell"), "still here"));
    for (int search = 0; search < 15; search++) { /* That is longer than any timeout of ENet's. */
        playlog_update(ivo->client);
        lan_find(wren, ANY_LAN_MATCH);
    }
    await_mail(pell, "2 still here;");
    assert_text(match_roster(ivo), "lobby;Pell host;Ivo;");
    lan_close_all();
}

Test(lan_lobby, a_client_that_closes_during_a_search_completes_it)
{
    lan_isolate();
    struct game *ivo = lan_open("Ivo");
    assert_ok(playlog_begin_find_matches(ivo->client, ANY_LAN_MATCH, game_done, ivo, NULL));
    lan_close_all();
    assert_contains(ivo->heard, "done ");
}

Test(lan_lobby, a_host_who_was_only_found_is_in_no_bundle_and_a_member_can_be_erased)
{
    lan_isolate();
    lan_host("Bystander", LAN_OPTIONS(.properties_set = 1));
    struct game *rival = lan_host("Rivalname", LAN_OPTIONS(.properties_set = 2));
    struct game *ivo = lan_open("Ivo");
    lan_find(ivo, LAN_OPTIONS(.properties_set = 1));
    assert_ok(lan_join(ivo, lan_find(ivo, LAN_OPTIONS(.properties_set = 2)), NULL));
    assert_ok(match_say(rival, rival->gamer, PLAYLOG_ALL_MEMBERS, "hi"));
    await_mail(ivo, "1 hi;");
    write_text("bundles/keep", "");
    assert_ok(playlog_save_bundle(ivo->client, "bundles/ivo.playlog", 0));
    lan_close_all();
    cr_assert(file_holding("bundles", "Rivalname") && !file_holding("bundles", "Bystander"));
    expect_json(tool_json("replay", "bundles/ivo.playlog"), "identical", "true");

    static const char *const names[] = {"Rivalname", "Bystander"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        cr_assert(file_holding("Ivo", names[i]));
        tool_output("forget", names[i], "--yes", "--store", "Ivo");
        cr_assert_null(file_holding("Ivo", names[i]), "%s", file_holding("Ivo", names[i]));
    }
    tool_output("forget", "Ivo", "--yes", "--store", "Ivo"); /* It has gained no namesake. */
}
