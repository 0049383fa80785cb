/* Looking at packets, and simulating a network, in a match with no other machine. */
#include "io/system.h"
#include "tests/engine/match.h"

#include <math.h>
#include <unistd.h>

SANDBOXED_SUITE(traffic);

static struct game game;
static playlog_gamer ivo;

static void given_a_local_match(void)
{
    game_start(&game);
    ivo = game_sign_in(&game, "Ivo");
    assert_ok(playlog_create_match(game.client, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_LOCAL)));
}

Test(traffic, a_look_leaves_the_packet_for_the_next_receive)
{
    given_a_local_match();
    playlog_packet packet;
    assert_ok(playlog_peek(game.client, ivo, &packet));
    cr_assert_eq(packet.sender, 0);
    assert_ok(playlog_send(game.client, game.gamer, 2, PLAYLOG_IN_ORDER, "one", 3));
    assert_ok(match_say(&game, game.gamer, 2, "three"));
    playlog_update(game.client);
    for (int look = 0; look < 2; look++) {
        assert_ok(playlog_peek(game.client, ivo, &packet));
        cr_assert(packet.sender == 1 && packet.size == 3 && memcmp(packet.data, "one", 3) == 0);
    }
    assert_text(match_mail(&game, ivo), "1 one;1 three;");
    game_close(&game);
}

Test(traffic, simulated_latency_and_loss_spare_only_what_a_gamer_sends_to_itself)
{
    given_a_local_match();
    assert_ok(playlog_simulate_network(game.client, 60, 1));
    int64_t sent_ns = clock_steady_ns();
    assert_ok(
        playlog_send(game.client, game.gamer, PLAYLOG_ALL_MEMBERS, PLAYLOG_UNRELIABLE, "lost", 4));
    assert_ok(match_say(&game, game.gamer, PLAYLOG_ALL_MEMBERS, "late"));
    assert_ok(playlog_simulate_network(game.client, 0, 0));
    assert_ok(match_say(&game, game.gamer, 2, "behind"));
    playlog_update(game.client);
    assert_text(match_mail(&game, game.gamer), "1 lost;1 late;");
    while (!match_mail(&game, ivo)[0]) {
        usleep(2000);
        playlog_update(game.client);
    }
    assert_text(game.text, "1 late;1 behind;");
    cr_assert_geq(clock_steady_ns() - sent_ns, 60 * MILLISECOND_NS);
    game_close(&game);
}

Test(traffic, the_simulation_is_checked_shown_and_recorded_once)
{
    given_a_local_match();
    assert_result(playlog_simulate_network(game.client, 5001, 0), PLAYLOG_OUT_OF_RANGE);
    assert_result(playlog_simulate_network(game.client, 0, NAN), PLAYLOG_OUT_OF_RANGE);
    assert_message(&game, "the simulated loss must be 0 to 1");
    assert_ok(playlog_simulate_network(game.client, 200, 0.25F));
    uint64_t recorded = game_recorded(&game);
    assert_ok(playlog_simulate_network(game.client, 200, 0.25F));
    playlog_traffic traffic = {sizeof traffic, 1, 1, {1}};
    assert_ok(playlog_get_traffic(game.client, &traffic));
    cr_assert(traffic.bytes_per_second_sent == 0 && traffic.round_trip_us[0] == 0);
    cr_assert_eq(game_recorded(&game), recorded);

    playlog_match *match = NULL;
    assert_ok(playlog_get_match(game.client, &match));
    cr_assert(match->simulated_latency_ms == 200 && match->simulated_loss == 0.25F);
    playlog_free(match);
    game_close(&game);
}

Test(traffic, system_link_names_a_bad_address_and_needs_an_app_name)
{
    game_start(&game);
    playlog_match_options options = {sizeof options, PLAYLOG_MATCH_SYSTEM_LINK,
                                     .addresses = "10.0.0.1,10.0.0.256"};
    playlog_listings *found = NULL;
    assert_result(playlog_find_matches(game.client, &options, &found), PLAYLOG_INVALID_ARGUMENT);
    assert_message(&game, "\"10.0.0.256\" is not one");
    options.addresses = NULL;
    assert_result(playlog_create_match(game.client, &options), PLAYLOG_NOT_AVAILABLE);
    assert_message(&game, "app_name");
    game_close(&game);
}
