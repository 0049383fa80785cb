/* A packet from one game to another on a LAN and back, with the same over bare ENet as the peer. */
#include "tests/bench/sides/audio.h"
#include "tests/bench/sides/game.h"
#include "tests/bench/subjects/subjects.h"
#include "tests/support/namespace.h"

#include <enet/enet.h>
#include <playlog/voice.h>
#include <stdlib.h>

enum {
    PACKET_SIZE = 64,
    BARE_PORT = 27400,
};

/* One thread pumps both ends in turn, as fast as it can, and each end once in a round. */
struct trip_side {
    void *ends[2];
    void (*send)(void *end, const char *bytes, bool is_reliable);
    bool (*pump)(void *end, char *bytes); /* It returns whether a packet has come. */
};

static void send_in_match(void *end, const char *bytes, bool is_reliable)
{
    struct game *game = end;
    playlog_member other = session_member(&game->client->session, 1)->seat ? 2 : 1;
    MUST(playlog_send(game->client, game->player, other,
                      is_reliable ? PLAYLOG_RELIABLE : PLAYLOG_UNRELIABLE, bytes, PACKET_SIZE));
}

static bool pump_match(void *end, char *bytes)
{
    struct game *game = end;
    playlog_packet packet;
    bool has_come = false;
    playlog_update(game->client);
    while (playlog_receive(game->client, game->player, &packet) == PLAYLOG_OK && packet.sender) {
        memcpy(bytes, packet.data, PACKET_SIZE);
        has_come = true;
    }
    return has_come;
}

static void send_bare(void *end, const char *bytes, bool is_reliable)
{
    ENetHost *host = end;
    ENetPacket *packet =
        enet_packet_create(bytes, PACKET_SIZE, is_reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (!packet || enet_peer_send(host->peers, 0, packet) != 0) die("ENet cannot send");
}

static bool pump_bare(void *end, char *bytes)
{
    ENetEvent event;
    bool has_come = false;
    while (enet_host_service(end, &event, 0) > 0) {
        if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
        memcpy(bytes, event.packet->data, PACKET_SIZE);
        enet_packet_destroy(event.packet);
        has_come = true;
    }
    return has_come;
}

static double time_trips(const struct trip_side *side, const struct work *work)
{
    bool is_reliable = work->variant == TRIP_RELIABLE;
    double *times = must_allocate(work->count, sizeof *times);
    for (uint32_t trip = 0; trip < work->count; trip++) {
        char bytes[2][PACKET_SIZE] = {{0}};
        memcpy(bytes[0], &trip, sizeof trip);
        int64_t start_ns = clock_steady_ns();
        for (int from = 0; from < 2; from++) {
            side->send(side->ends[from], bytes[from], is_reliable);
            do {
                side->pump(side->ends[from], bytes[from]);
                if (ns_since(start_ns) > 10 * SECOND_NS) die("a packet was lost on loopback");
            } while (!side->pump(side->ends[!from], bytes[!from]));
        }
        times[trip] = ns_since(start_ns);
        must_agree("the packet", load_fixed(bytes[1], sizeof trip), trip);
    }
    double middle = median(times, work->count);
    free(times);
    return middle;
}

static void open_match(struct game games[2])
{
    static const char *const stores[] = {"host", "guest"};
    if (!namespace_enter_new())
        die("no network namespace can be made, and no other network is used");
    title_write_catalog(1);
    for (uint32_t i = 0; i < 2; i++) {
        playlog_options options = game_options();
        options.app_name = "Bench";
        options.store_directory = stores[i];
        games[i] = game_open_with(&options);
        game_sign_in(&games[i], PLAYER);
    }
    playlog_match_options options = {.size = sizeof options, .kind = PLAYLOG_MATCH_SYSTEM_LINK};
    playlog_listings *found = NULL;
    playlog_operation joining = 0;
    MUST(playlog_create_match(games[0].client, &options));
    MUST(playlog_find_matches(games[1].client, &options, &found));
    must_agree("the matches found", found->count, 1);
    MUST(
        playlog_begin_join_match(games[1].client, found->items[0]->id, NULL, NULL, NULL, &joining));
    playlog_free(found);
    while (!playlog_is_complete(games[1].client, joining)) {
        playlog_update(games[0].client);
        playlog_update(games[1].client);
    }
    MUST(playlog_wait(games[1].client, joining, NULL));
}

static void connect_bare(ENetHost *hosts[2])
{
    ENetAddress address = {ENET_HOST_TO_NET_32(LOOPBACK_IP), BARE_PORT};
    hosts[0] = enet_host_create(&address, 1, 1, 0, 0);
    hosts[1] = enet_host_create(NULL, 1, 1, 0, 0);
    if (!hosts[0] || !hosts[1] || !enet_host_connect(hosts[1], &address, 1, 0))
        die("ENet cannot connect");
    while (hosts[0]->connectedPeers == 0) {
        enet_host_service(hosts[1], &(ENetEvent){0}, 0);
        enet_host_service(hosts[0], &(ENetEvent){0}, 0);
    }
    /* Otherwise it drops unreliable packets after a pause, such as the other side's turn. */
    for (int i = 0; i < 2; i++)
        enet_peer_throttle_configure(hosts[i]->peers, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
}

void measure_lan_trip(struct trial *trial)
{
    struct game games[2];
    ENetHost *hosts[2];
    open_match(games);
    connect_bare(hosts);
    struct trip_side ours = {{&games[0], &games[1]}, send_in_match, pump_match};
    struct trip_side bare = {{hosts[0], hosts[1]}, send_bare, pump_bare};
    while (trial_wants_sample(trial)) {
        double peer = time_trips(&bare, &trial->work);
        trial_record(trial, time_trips(&ours, &trial->work), peer);
    }
    for (int i = 0; i < 2; i++) {
        MUST(playlog_close(games[i].client));
        enet_host_destroy(hosts[i]);
    }
}

void measure_lan_voice_delay(struct trial *trial)
{
    struct game games[2];
    open_match(games);
    for (int i = 0; i < 2; i++)
        MUST(playlog_enable_voice(games[i].client, true));
    sample_voice_delay(trial, games[1].client, games[0].client);
    for (int i = 0; i < 2; i++)
        MUST(playlog_close(games[i].client));
}
