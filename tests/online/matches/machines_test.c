/* Packets between machines, and machines that crash, lose the relay or misbehave. */
#include "engine/client/client.h"
#include "engine/session/match/match.h"
#include "tests/engine/traffic.h"
#include "tests/online/matches/company.h"
#include "tests/online/matches/meddling.h"
#include "tests/online/support/probe.h"

#include <stdlib.h>

ONLINE_SUITE(match_machines);

#define PLAYER_MATCH MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER)
#define MIGRATING MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER, .allow_host_migration = true)

static void assert_gets(struct game *game, const char *mail)
{
    await_that(match_mail(game, game->gamer)[0]);
    assert_text(game->text, mail);
}

Test(match_machines, reliable_packets_cross_a_restart_of_the_server_once_and_in_order)
{
    enum {
        PACKETS = 40
    };
    static unsigned char data[PLAYLOG_PACKET_MAX];
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER));
    playlog_member to = match_member(host, "Ivo");
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (unsigned char)(i % 251);
    for (int i = 0; i < PACKETS; i++)
        assert_ok(playlog_send(host->client, host->gamer, to, PLAYLOG_RELIABLE, data + i % 20,
                               i == 20 ? sizeof data : 9000));
    for (int i = 0; i < PACKETS; i++) {
        playlog_packet packet;
        await_that(playlog_receive(guest->client, guest->gamer, &packet) == PLAYLOG_OK &&
                   packet.sender);
        cr_assert_eq(packet.size, i == 20 ? sizeof data : 9000);
        cr_assert_eq(memcmp(packet.data, data + i % 20, packet.size), 0, "packet %d", i);
        if (i != 10) continue;
        server_kill();
        server_come_back();
    }
    assert_ok(playlog_send(host->client, host->gamer, to, PLAYLOG_UNRELIABLE, "last", 4));
    await_that(match_mail(guest, guest->gamer)[0]);
    assert_text(guest->text, "1 last;");
    close_company();
}

enum {
    MACHINES = 3,
    ROUNDS = 30
};

/* Each has joined after the one before, so members have the same numbers on all. */
static uint32_t take_rounds(struct game *game, uint32_t taken[MACHINES])
{
    playlog_packet packet;
    while (playlog_receive(game->client, game->gamer, &packet) == PLAYLOG_OK && packet.sender) {
        const uint8_t *bytes = packet.data;
        cr_assert_eq(bytes[0], packet.sender - 1);
        cr_assert_eq(bytes[packet.size - 1], taken[packet.sender - 1]++);
    }
    return taken[0] + taken[1] + taken[2];
}

Test(match_machines, three_machines_hear_each_other_once_and_in_order_across_a_restart)
{
    struct game *const games[MACHINES] = {host, guest, third};
    uint32_t taken[MACHINES][MACHINES] = {{0}};
    given_three_machines(PLAYER_MATCH);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < MACHINES; i++) {
            uint8_t data[3000] = {(uint8_t)i, [sizeof data - 1] = (uint8_t)round};
            assert_ok(playlog_send(games[i]->client, games[i]->gamer, PLAYLOG_ALL_MEMBERS,
                                   PLAYLOG_RELIABLE, data, sizeof data));
        }
        update_company(0, "");
        if (round == ROUNDS / 3) server_kill();
        if (round == ROUNDS / 2) server_come_back();
    }
    for (int i = 0; i < MACHINES; i++) {
        await_that(take_rounds(games[i], taken[i]) == MACHINES * ROUNDS);
    }
    close_company();
}

Test(match_machines, a_machine_whose_account_has_signed_in_again_still_regains_the_relay)
{
    given_a_match(PLAYER_MATCH);
    assert_ok(
        playlog_sign_in_account(host->client, PLAYLOG_ANY_PLAYER, "Pell", PLAYER_PASSWORD, NULL));
    player_settle(&company.pell);
    server_kill();
    server_come_back();
    assert_ok(match_say(host, host->gamer, match_member(host, "Ivo"), "still here"));
    assert_gets(guest, "1 still here;");
    close_company();
}

/* The server gives a machine that has lost the relay 20 seconds. */
static void outlast_a_crashed_machine(struct game *witness, const char *response)
{
    for (int tries = 0; !strstr(witness->heard, response); tries++) {
        cr_assert_lt(tries, 1000, "never %s; heard %s", response, witness->heard);
        pass_seconds(10);
        read_directory(third);
        read_directory(witness);
    }
}

Test(match_machines, the_next_machine_takes_over_from_a_host_that_has_crashed)
{
    given_three_machines(MIGRATING);
    start_game();
    crash(host);
    outlast_a_crashed_machine(guest, "left Pell;host Ivo;");
    await_heard(third, "left Pell;host Ivo;");
    assert_ok(match_say(guest, guest->gamer, match_member(guest, "Wren"), "mine now"));
    assert_ok(playlog_end_game(guest->client));
    await_heard(third, "write Wren;ended;");
    assert_gets(third, "2 mine now;");
    close_company();
}

Test(match_machines, one_who_comes_back_after_a_crash_is_a_new_member_and_is_heard)
{
    given_a_match(PLAYER_MATCH);
    const char *id = text("%s", session_match(&host->client->session)->id);
    assert_ok(match_say(guest, guest->gamer, match_member(guest, "Pell"), "before the crash"));
    assert_gets(host, "2 before the crash;");
    crash(guest);

    player_start(&company.ivo, "Ivo");
    assert_ok(playlog_join_match(guest->client, id, NULL));
    assert_ok(match_say(guest, guest->gamer, match_member(guest, "Pell"), "back"));
    await_heard(host, "left Ivo;joined Ivo;");
    assert_gets(host, "3 back;");
    close_company();
}

Test(match_machines, a_long_outage_ends_the_match_and_another_can_be_opened_after_it)
{
    setenv("PLAYLOG_ONLINE_SPEEDUP", "5", 1);
    given_a_match(PLAYER_MATCH);
    start_game();
    playlog_rating lap = {.board = "lap", .rating = 61};
    assert_ok(playlog_match_rate(host->client, match_member(host, "Pell"), &lap));
    server_kill();
    await_heard(host, "write Pell leaving;skill Pell leaving;");
    await_heard(host, "closed NETWORK;");
    await_heard(guest, "closed NETWORK;");
    assert_ok(playlog_leave_match(host->client));
    player_settle(&company.pell);

    /* The server never heard of the leave, and a restart renews its leases. */
    server_come_back();
    await_that(playlog_is_connected(host->client));
    assert_ok(playlog_create_match(host->client, PLAYER_MATCH));
    player_settle(&company.pell);
    assert_text(game_board(host, "lap"), "1 Pell 61;");
    close_company();
}

Test(match_machines, a_packet_waits_for_a_gamer_whom_its_sender_has_heard_of_first)
{
    given_a_match(PLAYER_MATCH);
    say_raw(host, "\0\0\2early");
    assert_ok(match_say(host, host->gamer, match_member(host, "Ivo"), "later"));
    read_directory(guest);
    add_account("Wren");
    playlog_gamer wren = 0;
    assert_ok(
        playlog_sign_in_account(guest->client, PLAYLOG_ANY_PLAYER, "Wren", PLAYER_PASSWORD, &wren));
    assert_ok(playlog_add_to_match(guest->client, wren));
    assert_gets(guest, "1 later;");
    assert_text(match_mail(guest, wren), "1 early;");
    close_company();
}

Test(match_machines, a_machine_that_takes_nothing_stops_only_reliable_packets)
{
    static const char large[PLAYLOG_PACKET_MAX];
    given_a_match(PLAYER_MATCH);
    playlog_member to = match_member(host, "Ivo");
    for (int i = 0; i < 8; i++)
        assert_ok(
            playlog_send(host->client, host->gamer, to, PLAYLOG_RELIABLE, large, sizeof large));
    cr_assert_eq(match_say(host, host->gamer, to, "more"), PLAYLOG_QUEUE_FULL);
    assert_ok(playlog_send(host->client, host->gamer, PLAYLOG_ALL_MEMBERS, PLAYLOG_UNRELIABLE,
                           large, PLAYLOG_UNRELIABLE_MAX));
    close_company();
}

Test(match_machines, a_game_that_sends_more_often_than_the_relay_allows_loses_nothing)
{
    enum {
        PACKETS = 2000
    };
    given_a_match(PLAYER_MATCH);
    playlog_member to = match_member(host, "Ivo");
    assert_ok(match_say(host, host->gamer, to, "the relay is up"));
    assert_gets(guest, "1 the relay is up;");
    for (int i = 0; i < PACKETS; i++) {
        uint8_t number = (uint8_t)i;
        assert_ok(playlog_send(host->client, host->gamer, to, PLAYLOG_UNRELIABLE, &number, 1));
        playlog_update(host->client);
    }
    for (int i = 0; i < PACKETS; i++) {
        playlog_packet packet;
        await_that(playlog_receive(guest->client, guest->gamer, &packet) == PLAYLOG_OK &&
                   packet.sender);
        cr_assert_eq(*(const uint8_t *)packet.data, (uint8_t)i);
    }
    close_company();
}

Test(match_machines, only_the_host_steers_and_nobody_speaks_for_another)
{
    given_three_machines(PLAYER_MATCH);
    say_raw(third, "");
    say_raw(third, "\x09nonsense");
    say_raw(third, "\0\2");      /* a packet that is cut short */
    say_raw(third, "\0\x40\1x"); /* from an ordinal that nobody can have */
    say_raw(third, "\3\4");      /* a start */
    say_raw(third, "\1\7");      /* that everyone is ready */
    say_raw(third, "\0\2\xffhonest");
    say_raw(third, "\0\0\xff"
                   "as the host");
    assert_gets(guest, "3 honest;");
    read_directory(guest);
    assert_text(match_roster(guest), "lobby;Pell host;Ivo;Wren ready;");
    assert_text(match_mail(guest, guest->gamer), "");
    close_company();
}

Test(match_machines, a_host_cannot_fill_the_log_of_another_machine)
{
    given_a_match(PLAYER_MATCH);
    uint64_t recorded = game_recorded(guest);
    for (int i = 0; i < 100000; i++)
        say_raw(host, "\2\0");
    await_that(game_recorded(guest) > recorded + 30);
    read_directory(guest);
    cr_assert_lt(game_recorded(guest), recorded + 1333, "the first datagram alone has that many");
    close_company();
}

Test(match_machines, a_revision_that_a_host_has_made_up_does_not_outlast_it)
{
    given_a_match(MIGRATING);
    start_game();
    say_raw(host, "\4\xff\xff\xff\xff\7");
    await_heard(guest, "ended;");
    player_close(&company.pell);
    await_heard(guest, "host Ivo;started;");
    assert_ok(playlog_end_game(guest->client));
    await_roster(guest, "lobby;Ivo host;");
    close_company();
}

Test(match_machines, packets_in_order_keep_their_places_and_a_simulated_network_is_measured)
{
    given_a_host(PLAYER_MATCH);
    playlog_listings *found = NULL;
    assert_ok(playlog_find_matches(guest->client, PLAYER_MATCH, &found));
    cr_assert(found->count == 1 && found->items[0]->round_trip_us > 0);
    assert_ok(playlog_join_match(guest->client, found->items[0]->id, NULL));
    playlog_free(found);
    struct two_machines two = {host, guest, update_company};
    assert_packets_in_order_keep_their_places(two);
    assert_simulation_delays_and_loses_and_is_measured(two);
    close_company();
}
