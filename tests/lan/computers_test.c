/* SystemLink between computers, each a network namespace of its own. */
#include "tests/lan/party.h"
#include "tests/replay/tool.h"

#include <stdlib.h>
#include <unistd.h>

SANDBOXED_SUITE(lan_computers);

static struct game *joiner_on(int computer, const char *gamertag)
{
    network_enter(computer);
    return lan_joiner(gamertag);
}

Test(lan_computers, a_host_that_no_broadcast_reaches_is_found_by_its_address)
{
    network_start(2, (struct network_conditions){.delay_ms = 20, .drops_broadcasts = true});
    network_enter(0);
    lan_host("Pell", ANY_LAN_MATCH);
    network_enter(1);
    struct game *ivo = lan_open("Ivo");
    playlog_listings *found = lan_search(ivo, ANY_LAN_MATCH);
    cr_assert_eq(found->count, 0);
    playlog_free(found);

    cr_assert_eq(setenv("PLAYLOG_LAN_ADDRESSES", "10.7.0.1", 1), 0);
    lan_find(ivo, ANY_LAN_MATCH);
    cr_assert_eq(setenv("PLAYLOG_LAN_ADDRESSES", "next door", 1), 0);
    while ((found = lan_search(ivo, LAN_OPTIONS(.addresses = "10.7.0.9, 10.7.0.1")))->count == 0)
        playlog_free(found);
    assert_contains(ivo->problem.message, "PLAYLOG_LAN_ADDRESSES must be IPv4 addresses");
    cr_assert_geq(found->items[0]->round_trip_us, 40000);
    assert_ok(lan_join(ivo, found->items[0]->id, NULL));
    playlog_free(found);
    lan_close_all();
    network_stop();
}

Test(lan_computers, the_host_carries_the_packets_of_two_that_cannot_reach_each_other)
{
    network_start(3, (struct network_conditions){.loss_percent = 5, .delay_ms = 2});
    network_cut(1, 2);
    network_enter(0);
    lan_host("Pell", ANY_LAN_MATCH);
    struct game *ivo = joiner_on(1, "Ivo");
    struct game *wren = joiner_on(2, "Wren");
    assert_ok(match_say(wren, wren->gamer, match_member(wren, "Ivo"), "round"));
    await_mail(ivo, "3 round;");
    assert_ok(match_say(ivo, ivo->gamer, match_member(ivo, "Wren"), "about"));
    await_mail(wren, "2 about;");
    lan_close_all();
    network_stop();
}

Test(lan_computers,
     one_that_is_cut_off_is_dropped_and_a_second_game_on_the_hosts_computer_takes_over)
{
    network_start(3, (struct network_conditions){.delay_ms = 1});
    network_enter(0);
    struct game *pell = lan_host("Pell", LAN_OPTIONS(.allow_host_migration = true));
    struct game *ivo = joiner_on(0, "Ivo");
    struct game *wren = joiner_on(1, "Wren");
    struct game *una = joiner_on(2, "Una");
    network_cut(2, 0);
    network_cut(2, 1);
    await_on_lan(strstr(una->heard, "closed NETWORK;"));
    await_roster_on_lan(wren, "lobby;Pell host;Ivo;Wren;");
    await_roster_on_lan(ivo, "lobby;Pell host;Ivo;Wren;");

    lan_close(pell);
    await_roster_on_lan(ivo, "lobby;Ivo host;Wren;");
    assert_ok(playlog_start_game(ivo->client));
    await_roster_on_lan(wren, "playing;Ivo host;Wren;");
    lan_close_all();
    network_stop();
}

Test(lan_computers, a_host_that_is_cut_off_gives_the_match_up_to_its_successor)
{
    network_start(2, (struct network_conditions){.delay_ms = 1});
    network_enter(0);
    struct game *pell = lan_host("Pell", LAN_OPTIONS(.allow_host_migration = true));
    joiner_on(1, "Ivo");
    struct game *wren = joiner_on(1, "Wren");
    network_cut(0, 1);
    await_on_lan(strstr(pell->heard, "closed NETWORK;"));
    await_roster_on_lan(wren, "lobby;Ivo host;Wren;");
    lan_close_all();
    network_stop();
}

Test(lan_computers, a_newcomer_stays_if_the_host_leaves_before_it_has_connected_to_the_successor)
{
    network_start(3, (struct network_conditions){.delay_ms = 1});
    network_cut(1, 2);
    network_enter(0);
    struct game *pell = lan_host("Pell", LAN_OPTIONS(.allow_host_migration = true));
    struct game *ivo = joiner_on(1, "Ivo");
    struct game *wren = joiner_on(2, "Wren");
    assert_ok(playlog_leave_match(pell->client));
    await_on_lan(strstr(ivo->heard, "host Ivo;") && strstr(wren->heard, "host Ivo;"));
    network_mend(1, 2);
    assert_ok(playlog_start_game(ivo->client));
    await_roster_on_lan(wren, "playing;Ivo host;Wren;");
    lan_close_all();
    network_stop();
}

Test(lan_computers, the_largest_packet_crosses_a_network_that_loses_and_reorders)
{
    static char large[PLAYLOG_PACKET_MAX];
    uint64_t seed = 3;
    for (size_t i = 0; i < sizeof large; i++)
        large[i] = (char)next_random(&seed);
    network_start(2, (struct network_conditions){.loss_percent = 5, .delay_ms = 2});
    network_enter(0);
    struct game *pell = lan_host("Pell", ANY_LAN_MATCH);
    struct game *ivo = joiner_on(1, "Ivo");
    assert_ok(playlog_send(pell->client, pell->gamer, 2, PLAYLOG_RELIABLE, large, sizeof large));
    playlog_packet packet;
    await_on_lan(playlog_receive(ivo->client, ivo->gamer, &packet) == PLAYLOG_OK && packet.sender);
    cr_assert(packet.size == sizeof large && memcmp(packet.data, large, sizeof large) == 0);
    lan_close_all();
    cr_assert_gt(network_stop(), 0);
}

static struct name {
    char text[32];
} named(int machine, const char *suffix)
{
    struct name name;
    (void)snprintf(name.text, sizeof name.text, "Machine%d%s", machine, suffix);
    return name;
}

static pid_t start_machine(int machine, const char *role)
{
    int nothing = open_empty("nothing");
    int out = open_empty(named(machine, ".out").text);
    network_enter(machine);
    pid_t process = spawn_daemon(LAN_MACHINE, WORDS(role, named(machine, "").text), nothing, out,
                                 STDERR_FILENO);
    close(nothing);
    close(out);
    return process;
}

static bool has_printed(int machine, const char *part)
{
    char *out = read_text(named(machine, ".out").text);
    bool has_it = strstr(out, part) != NULL;
    free(out);
    return has_it;
}

/* The tool decides each event again, and the game itself prints the same with no network. */
static void assert_bundle_replays(int machine, const char *role, const char *printed)
{
    struct name bundle = named(machine, ".playlog");
    tool_output("bundle", "--store", named(machine, "").text, "-o", bundle.text);
    expect_json(tool_json("replay", bundle.text), "identical", "true");
    cr_assert_eq(setenv("PLAYLOG_REPLAY", bundle.text, 1), 0);
    const struct tool_run *again =
        run_program(LAN_MACHINE, "", WORDS(role, named(machine, "").text));
    cr_assert_eq(unsetenv("PLAYLOG_REPLAY"), 0);
    cr_assert_str_eq(again->out, printed, "%s\nis not\n%s\n%s", again->out, printed, again->err);
}

Test(lan_computers, eight_play_on_through_loss_and_delay_when_the_host_is_killed_and_each_replays)
{
    network_start(COMPUTERS_MAX, (struct network_conditions){.loss_percent = 5, .delay_ms = 15});
    pid_t processes[COMPUTERS_MAX];
    for (int machine = 0; machine < COMPUTERS_MAX; machine++)
        processes[machine] = start_machine(machine, machine == 0 ? "host" : "join");
    while (!has_printed(0, "heard all 8") && !process_has_ended(processes[0]))
        usleep(20000);
    signal_process(processes[0], SIGKILL);
    cr_assert_eq(wait_for_process(processes[0]), 128 + SIGKILL);
    for (int machine = 1; machine < COMPUTERS_MAX; machine++)
        cr_assert_eq(wait_for_process(processes[machine]), 0, "machine %d", machine);
    cr_assert_gt(network_stop(), 0);

    lan_isolate();
    char successor[sizeof "host Machine1\n"] = "";
    for (int machine = 0; machine < COMPUTERS_MAX; machine++) {
        char *out = read_text(named(machine, ".out").text);
        if (machine > 0) {
            assert_contains(out, "left Machine0\nhost Machine");
            if (machine == 1) memcpy(successor, strstr(out, "host Machine"), sizeof successor - 1);
            assert_contains(out, successor);
            assert_contains(out, "heard all 7");
            assert_contains(out, "game ended");
        }
        assert_bundle_replays(machine, machine == 0 ? "host" : "join", out);
        free(out);
    }
    cr_assert_eq(network_datagrams_sent(), 0);
}
