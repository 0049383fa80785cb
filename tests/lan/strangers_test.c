/* What a host and its members do with datagrams from others, and what keeps tests off the network.
 */
#include "io/lan/discovery.h"
#include "io/system.h"
#include "tests/lan/party.h"
#include "tests/replay/tool.h"

#include <enet/enet.h>
#include <stdlib.h>
#include <unistd.h>

SANDBOXED_SUITE(lan_strangers);

enum {
    HOSTS_PORT = DISCOVERY_PORT_FIRST + DISCOVERY_PORTS, /* The next is the first joiner's. */
    QUIET_MS = 300,
};

static ENetAddress on_loopback(int port)
{
    return (ENetAddress){ENET_HOST_TO_NET_32(LOOPBACK_IP), (uint16_t)port};
}

static void send_bytes(ENetSocket stranger, int port, void *bytes, size_t size)
{
    ENetAddress to = on_loopback(port);
    ENetBuffer buffer = {.data = bytes, .dataLength = size};
    cr_assert_eq(enet_socket_send(stranger, &to, &buffer, 1), (int)size);
}

/* Returns an empty packet if none comes in that time. */
static struct discovery_packet receive_within(ENetSocket stranger, uint32_t ms)
{
    struct discovery_packet packet = {0};
    ENetBuffer buffer = {.data = packet.bytes, .dataLength = sizeof packet.bytes};
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    if (enet_socket_wait(stranger, &condition, ms) != 0 || !condition) return packet;
    int size = enet_socket_receive(stranger, NULL, &buffer, 1);
    cr_assert_gt(size, 0, "the answer is larger than a query");
    packet.size = (size_t)size;
    return packet;
}

static bool is_port_free(int port)
{
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    bool is_free = enet_socket_bind(socket, &(ENetAddress){ENET_HOST_ANY, (uint16_t)port}) == 0;
    enet_socket_destroy(socket);
    return is_free;
}

Test(lan_strangers, a_host_answers_only_whole_queries_for_its_title_and_only_so_many)
{
    lan_isolate();
    lan_host("Pell", ANY_LAN_MATCH);
    ENetSocket stranger = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    struct discovery_packet query = query_encode(lan_title_of(span_of("Tanks")), 1);
    struct discovery_packet foreign = query_encode(lan_title_of(span_of("Planes")), 2);
    send_bytes(stranger, DISCOVERY_PORT_FIRST, foreign.bytes, foreign.size);
    send_bytes(stranger, DISCOVERY_PORT_FIRST, query.bytes, query.size - 1);
    cr_assert_eq(receive_within(stranger, QUIET_MS).size, 0);

    int64_t started_ns = clock_steady_ns();
    int answers = 0;
    for (int i = 0; i < 400; i++) {
        send_bytes(stranger, DISCOVERY_PORT_FIRST, query.bytes, query.size);
        uint32_t pause_ms = i % 20 == 0 ? 1U : 0U;
        answers += receive_within(stranger, i == 0 ? 60000U : pause_ms).size > 0;
    }
    while (receive_within(stranger, QUIET_MS).size > 0)
        answers++;
    int64_t allowed =
        ANSWER_BURST + (clock_steady_ns() - started_ns) * ANSWERS_A_SECOND / SECOND_NS;
    cr_assert(answers > 0 && answers <= allowed + 1, "%d answers", answers);
    enet_socket_destroy(stranger);
    lan_close_all();
}

Test(lan_strangers, a_game_listens_for_searches_only_while_it_hosts)
{
    lan_isolate();
    struct game *pell = lan_host("Pell", ANY_LAN_MATCH);
    struct game *ivo = lan_joiner("Ivo");
    cr_assert(!is_port_free(DISCOVERY_PORT_FIRST) && is_port_free(DISCOVERY_PORT_FIRST + 1));
    assert_ok(playlog_leave_match(ivo->client));
    assert_ok(playlog_leave_match(pell->client));
    await_on_lan(is_port_free(DISCOVERY_PORT_FIRST) && is_port_free(HOSTS_PORT) &&
                 is_port_free(HOSTS_PORT + 1));
    lan_close_all();
}

/* Returns the stranger's ENet host, which has heard something if it has connected. */
static ENetHost *try_to_connect(int port, uint32_t key, uint32_t wait_ms)
{
    ENetHost *stranger = enet_host_create(NULL, 1, 1, 0, 0);
    ENetAddress address = on_loopback(port);
    cr_assert(stranger && enet_host_connect(stranger, &address, 1, key));
    enet_host_service(stranger, &(ENetEvent){0}, wait_ms);
    return stranger;
}

static void assert_unanswered(int port, uint32_t key)
{
    ENetHost *stranger = try_to_connect(port, key, QUIET_MS);
    cr_assert(stranger->totalSentPackets > 0 && stranger->totalReceivedPackets == 0);
    enet_host_destroy(stranger);
}

static uint32_t ask_for_cookie(ENetSocket stranger)
{
    struct discovery_packet query = query_encode(lan_title_of(span_of("Tanks")), 1);
    send_bytes(stranger, DISCOVERY_PORT_FIRST, query.bytes, query.size);
    struct discovery_packet packet = receive_within(stranger, 60000);
    struct host_answer answer;
    cr_assert(answer_read((struct span){packet.bytes, packet.size}, &answer));
    return answer.cookie;
}

Test(lan_strangers, nobody_answers_a_connection_without_its_key_and_noise_harms_no_match)
{
    lan_isolate();
    struct game *pell = lan_host("Pell", ANY_LAN_MATCH);
    struct game *ivo = lan_joiner("Ivo");
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    uint32_t cookie = ask_for_cookie(socket);
    assert_unanswered(HOSTS_PORT, cookie + 1);
    assert_unanswered(HOSTS_PORT + 1, cookie);
    ENetHost *stranger = try_to_connect(HOSTS_PORT, cookie, 60000);
    cr_assert_eq(stranger->peers[0].state, ENET_PEER_STATE_CONNECTED);

    static const int ports[] = {DISCOVERY_PORT_FIRST, HOSTS_PORT, HOSTS_PORT + 1};
    uint64_t seed = 1;
    uint64_t recorded = game_recorded(pell);
    for (int round = 0; round < 600; round++) {
        uint8_t noise[5000];
        size_t size = 2 + random_below(&seed, round % 8 ? 60 : sizeof noise - 2);
        for (size_t i = 0; i < size; i++)
            noise[i] = (uint8_t)random_below(&seed, i < 2 && round % 2 ? 3 : 256);
        send_bytes(socket, ports[round % 3], noise, size);
        if (round % 10 != 1) continue;
        ENetPacket *packet = enet_packet_create(noise, size, ENET_PACKET_FLAG_RELIABLE);
        if (enet_peer_send(stranger->peers, 0, packet) != 0) enet_packet_destroy(packet);
        enet_host_flush(stranger);
        lan_update_all(0, "");
    }
    assert_ok(match_say(ivo, ivo->gamer, match_member(ivo, "Pell"), "unharmed"));
    await_mail(pell, "2 unharmed;");
    assert_text(match_roster(pell), "lobby;Pell host;Ivo;");
    cr_assert_leq(game_recorded(pell) - recorded, 4); /* The log's own deliveries may be late. */
    enet_host_destroy(stranger);
    enet_socket_destroy(socket);
    lan_close_all();
}

Test(lan_strangers, a_game_in_the_sandbox_or_under_the_fuzzer_sends_nothing)
{
    cr_assert_str_eq(getenv("PLAYLOG_LAN"), "0");
    lan_isolate();
    const char *report = tool_output("fuzz", "--json", "--seed", "1", "--runs", "3", "-o",
                                     "bug.playlog", "--", LAN_MACHINE, "seek");
    expect_json(parse_json(report), "runs", "3");

    cr_assert_eq(setenv("PLAYLOG_LAN", "0", 1), 0);
    lan_host("Pell", ANY_LAN_MATCH);
    playlog_listings *found = lan_search(lan_open("Ivo"), ANY_LAN_MATCH);
    cr_assert_eq(found->count, 0);
    playlog_free(found);
    cr_assert(is_port_free(DISCOVERY_PORT_FIRST) && is_port_free(HOSTS_PORT));
    cr_assert_eq(network_datagrams_sent(), 0);
    lan_close_all();

    cr_assert_eq(unsetenv("PLAYLOG_LAN"), 0);
    cr_assert_eq(run_program(LAN_MACHINE, "", WORDS("seek"))->status, 0);
    cr_assert_gt(network_datagrams_sent(), 0);
}
