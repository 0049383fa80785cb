/* Into a match, about its lobby, and out of it. */
#include "engine/client/client.h"
#include "engine/session/match/match.h"
#include "events/remote_names.h"
#include "tests/online/matches/company.h"
#include "tests/online/support/probe.h"

ONLINE_SUITE(online_matches);

static void accept_invitation(void)
{
    assert_ok(playlog_invite(host->client, host->gamer, "Ivo"));
    await_heard(guest, "invitations of Ivo;");
    playlog_invitations *invitations = NULL;
    assert_ok(playlog_get_invitations(guest->client, guest->gamer, &invitations));
    cr_assert_eq(invitations->count, 1);
    assert_text(invitations->items[0]->sender, "Pell");
    playlog_unsubscribe(guest->client, game_listen, guest);
    assert_ok(
        playlog_answer_invitation(guest->client, guest->gamer, invitations->items[0]->id, true));
    playlog_free(invitations);
    game_heard(guest);
    assert_ok(playlog_subscribe(guest->client, game_listen, guest));
    assert_text(game_heard(guest), "in Ivo;invited Ivo by Pell;");
}

Test(online_matches, one_who_is_invited_takes_a_private_slot)
{
    given_a_host(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED, .max_gamers = 2, .private_slots = 1));
    cr_assert_eq(join_first_found(guest, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED)),
                 PLAYLOG_NOT_FOUND);
    cr_assert_eq(playlog_join_match(guest->client, NULL, NULL), PLAYLOG_INVALID_OPERATION);
    accept_invitation();
    assert_ok(playlog_join_match(guest->client, NULL, NULL));
    assert_ok(playlog_set_ready(guest->client, guest->gamer, true));
    await_roster(host, "lobby;Pell host;Ivo ready private;");
    cr_assert_eq(playlog_start_game(guest->client), PLAYLOG_INVALID_OPERATION);
    cr_assert_eq(recent_player_count(&host->client->session), 1);
    const struct session *session = &host->client->session;
    cr_assert(
        span_equal(shown_gamertag(names_get(&session->gamertags, session->matches->recent[0])),
                   span_of("Ivo")));
    close_company();
}

static void become_friends(void)
{
    assert_ok(playlog_act(guest->client, guest->gamer, PLAYLOG_ADD_FRIEND, "Pell"));
    assert_ok(playlog_act(host->client, host->gamer, PLAYLOG_ADD_FRIEND, "Ivo"));
}

Test(online_matches, a_friend_asks_to_join_and_a_stranger_may_not)
{
    given_a_host(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER));
    cr_assert_eq(playlog_ask_to_join(guest->client, guest->gamer, "Pell"), PLAYLOG_NO_PRIVILEGE);
    cr_assert_eq(playlog_ask_to_join(guest->client, guest->gamer, ""), PLAYLOG_INVALID_ARGUMENT);
    become_friends();
    cr_assert_eq(playlog_ask_to_join(host->client, host->gamer, "Ivo"), PLAYLOG_NOT_FOUND);
    assert_ok(playlog_ask_to_join(guest->client, guest->gamer, "Pell"));
    await_heard(guest, "invited Ivo by Pell;");
    assert_ok(playlog_join_match(guest->client, NULL, NULL));
    await_heard(host, "joined Ivo;");
    close_company();
}

Test(online_matches, the_party_is_invited_but_for_those_in_the_match)
{
    given_a_host(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER));
    cr_assert_eq(playlog_invite_party(host->client, host->gamer), PLAYLOG_INVALID_OPERATION);
    assert_message(host, "no party");
    become_friends();
    assert_ok(playlog_act(host->client, host->gamer, PLAYLOG_INVITE_TO_PARTY, "Ivo"));
    await_heard(guest, "party of Ivo;");
    forget_heard();
    assert_ok(playlog_act(guest->client, guest->gamer, PLAYLOG_JOIN_PARTY, "Pell"));
    await_heard(host, "party of Pell;");
    cr_assert_eq(playlog_invite_party(guest->client, guest->gamer), PLAYLOG_INVALID_OPERATION);

    assert_ok(playlog_invite_party(host->client, host->gamer));
    await_heard(guest, "invitations of Ivo;");
    player_settle(&company.pell);
    cr_assert_null(strstr(host->heard, "problem"), "%s", host->problem.message);

    admin("privilege", "Ivo", "communication", "blocked");
    assert_ok(playlog_invite_party(host->client, host->gamer));
    await_heard(host, "problem NO_PRIVILEGE;");
    close_company();
}

Test(online_matches, settings_and_ready_flags_reach_the_other_machine)
{
    given_a_host(
        MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER, .properties_set = 2, .properties = {0, -7}));
    assert_ok(playlog_set_ready(host->client, host->gamer, true));
    cr_assert_eq(
        join_first_found(guest, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER, .properties_set = 2)),
        PLAYLOG_NOT_FOUND);
    assert_ok(join_first_found(guest, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER,
                                                    .properties_set = 2, .properties = {5, -7})));
    assert_ok(playlog_set_ready(guest->client, guest->gamer, true));
    await_roster(guest, "lobby;Pell host ready;Ivo ready;");
    await_roster(host, "lobby;Pell host ready;Ivo ready;");
    assert_ok(playlog_reset_ready(host->client));
    await_roster(guest, "lobby;Pell host;Ivo;");

    assert_ok(playlog_change_match(host->client, MATCH_OPTIONS(.max_gamers = 5)));
    await_that(session_match(&guest->client->session)->settings.max_gamers == 5);
    assert_text(match_roster(host), "lobby;Pell host;Ivo;");

    add_account("Wren");
    playlog_gamer wren = 0;
    assert_ok(
        playlog_sign_in_account(guest->client, PLAYLOG_ANY_PLAYER, "Wren", PLAYER_PASSWORD, &wren));
    assert_ok(playlog_add_to_match(guest->client, wren));
    await_heard(guest, "joined Wren;");
    assert_ok(match_say(guest, wren, match_member(guest, "Pell"), "hello"));
    await_that(match_mail(host, host->gamer)[0]);
    assert_text(host->text, "3 hello;");
    close_company();
}

Test(online_matches, an_ejected_gamer_is_told_and_may_join_again_until_the_host_leaves)
{
    playlog_match_options *options = MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER);
    given_a_match(options);
    assert_ok(playlog_eject(host->client, match_member(host, "Ivo")));
    await_heard(host, "left Ivo;");
    await_heard(guest, "closed REMOVED_BY_HOST;");
    assert_ok(playlog_leave_match(guest->client));
    assert_ok(join_first_found(guest, options));
    await_heard(host, "joined Ivo;");

    player_close(&company.pell);
    await_heard(guest, "closed NOT_FOUND;");
    assert_text(match_roster(guest), "ended;Pell host;Ivo;");
    player_close(&company.ivo);
}

Test(online_matches, with_migration_the_match_outlives_its_host)
{
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER, .allow_host_migration = true));
    start_game();
    assert_ok(playlog_sign_out(host->client, host->gamer));
    await_heard(host, "closed SIGNED_OUT;");
    await_heard(guest, "left Pell;host Ivo;");
    assert_ok(playlog_end_game(guest->client));
    await_heard(guest, "write Ivo;skill Ivo;ended;");
    close_company();
}

/* The same calls in play and in its replay. There is a host only in the first. */
static void play_as_guest(void)
{
    playlog_update(guest->client); /* Until then every game is a trial. */
    assert_ok(playlog_sign_in_account(guest->client, PLAYLOG_ANY_PLAYER, "Ivo", PLAYER_PASSWORD,
                                      &guest->gamer));
    assert_ok(join_first_found(guest, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER)));
    if (host->client) {
        game_await(host, "joined Ivo;");
        assert_ok(playlog_start_game(host->client));
        assert_ok(match_say(host, host->gamer, PLAYLOG_ALL_MEMBERS, "go"));
    }
    await_heard(guest, "started;");
    await_that(match_mail(guest, guest->gamer)[0]);
    assert_text(guest->text, "1 go;");
    assert_ok(playlog_save_bundle(guest->client, "bug", 0));
}

Test(online_matches, a_game_replays_its_match_with_the_server_stopped)
{
    player_start(&company.pell, "Pell");
    assert_ok(playlog_create_match(host->client, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER)));
    player_open(&company.ivo);
    play_as_guest();
    close_company();
    server_stop();

    forget_heard();
    playlog_options options = game_options(guest);
    options.replay_file = "bug";
    game_open_with(guest, options);
    play_as_guest();
    assert_ok(playlog_close(guest->client));
}

Test(online_matches, polls_and_packets_add_nothing_to_the_log)
{
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER));
    start_game();
    player_settle(&company.pell);
    uint64_t recorded = game_recorded(host);
    for (int round = 0; round < 20; round++) {
        assert_ok(match_say(guest, guest->gamer, match_member(guest, "Pell"), "tick"));
        await_that(match_mail(host, host->gamer)[0]);
        uint64_t asked = touch_match_now(host->client);
        await_that(touch_match_now(host->client) > asked);
    }
    cr_assert_eq(game_recorded(host), recorded + 1, "one event notes that there is a data tape");
    close_company();
}
