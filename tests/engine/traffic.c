#include "tests/engine/traffic.h"

#include "io/system.h"

enum {
    GUEST = 2, /* its member on both machines, and one more than its ordinal */
    LATENCY_MS = 150,
};

static void send_number(struct game *host, playlog_delivery delivery, uint8_t number, size_t size)
{
    static uint8_t bytes[10000];
    bytes[0] = number;
    assert_ok(playlog_send(host->client, host->gamer, GUEST, delivery, bytes, size));
}

static uint8_t await_number(struct two_machines two)
{
    playlog_packet packet = {0};
    for (int tries = 0;; tries++) {
        assert_ok(playlog_receive(two.guest->client, two.guest->gamer, &packet));
        if (packet.sender) return *(const uint8_t *)packet.data;
        two.update(tries, "a packet");
    }
}

static playlog_traffic traffic_of(struct game *game)
{
    playlog_traffic traffic = {.size = sizeof traffic};
    assert_ok(playlog_get_traffic(game->client, &traffic));
    return traffic;
}

/* Once each has measured the other, all is connected, and nothing more is lost. */
static void await_round_trips(struct two_machines two)
{
    for (int tries = 0;
         !traffic_of(two.host).round_trip_us[1] || !traffic_of(two.guest).round_trip_us[0]; tries++)
        two.update(tries, "the round trips");
}

void assert_packets_in_order_keep_their_places(struct two_machines two)
{
    static const size_t sizes[] = {1, 1, 3000, 9000, 1, 1, PLAYLOG_UNRELIABLE_MAX, 5000, 1};
    await_round_trips(two);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        send_number(two.host, i % 2 ? PLAYLOG_RELIABLE : PLAYLOG_IN_ORDER, (uint8_t)i, sizes[i]);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        cr_assert_eq(await_number(two), i);
}

void assert_simulation_delays_and_loses_and_is_measured(struct two_machines two)
{
    await_round_trips(two);
    assert_ok(playlog_simulate_network(two.host->client, LATENCY_MS, 0.5F));
    int64_t sent_ns = clock_steady_ns();
    for (uint8_t i = 0; i < 200; i++)
        send_number(two.host, i % 2 ? PLAYLOG_UNRELIABLE : PLAYLOG_IN_ORDER, 0, 1);
    for (uint8_t i = 1; i <= 50; i++)
        send_number(two.host, PLAYLOG_RELIABLE, i, 100);
    int arrived = 0;
    for (uint8_t next = 1; next <= 50;) {
        uint8_t number = await_number(two);
        cr_assert_geq(clock_steady_ns() - sent_ns, LATENCY_MS * MILLISECOND_NS);
        cr_assert(number == 0 || number == next++);
        arrived += number == 0;
    }
    /* Those in order have all come by now, if they ever will. Chance misses this once in 10^9. */
    cr_assert(arrived > 15 && arrived < 150, "%d arrived", arrived);

    bool has_sent = false;
    bool has_received = false;
    for (int tries = 0; !has_sent || !has_received ||
                        traffic_of(two.guest).round_trip_us[0] < LATENCY_MS * 1000 / 2;
         tries++) {
        if (tries % 50 == 0) send_number(two.host, PLAYLOG_RELIABLE, 0, 2000);
        has_sent |= traffic_of(two.host).bytes_per_second_sent > 1000;
        has_received |= traffic_of(two.guest).bytes_per_second_received > 1000;
        two.update(tries, "the traffic");
    }
    cr_assert_eq(traffic_of(two.guest).round_trip_us[1], 0);
}
