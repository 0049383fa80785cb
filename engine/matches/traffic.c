/* Sending a packet in any kind of match, with the simulated latency and loss, and measuring that.
 */
#include "engine/matches/match_client.h"
#include "io/system.h"

bool simulates_loss(const struct match_client *client, playlog_delivery delivery)
{
    uint32_t loss = session_match(client->setup.session)->simulated.loss_per_million;
    return loss > 0 && delivery != PLAYLOG_RELIABLE && random_number() % SIMULATED_LOSS_MAX < loss;
}

int64_t simulated_arrival_ns(const struct match_client *client)
{
    const struct match *match = session_match(client->setup.session);
    if (!match || match->simulated.latency_ms == 0) return 0;
    return clock_steady_ns() + match->simulated.latency_ms * MILLISECOND_NS;
}

playlog_result match_client_send(struct match_client *client, playlog_member sender, uint32_t to,
                                 playlog_delivery delivery, struct span data)
{
    const struct session *session = client->setup.session;
    uint32_t from = session_member(session, sender)->ordinal;
    if (data.size > PLAYLOG_UNRELIABLE_MAX) delivery = PLAYLOG_RELIABLE;

    /* What a gamer sends to itself crosses no network, not even a simulated one. */
    uint32_t at_once = simulates_loss(client, delivery) ? to & bit_of(from) : to;
    struct queued_message later = {simulated_arrival_ns(client), .body = data,
                                   .head = {(const char *)&sender, sizeof sender}};
    if (later.until > 0 || message_queue_size(&client->delayed) > 0)
        later.label = at_once & match_member_sets(session).local & ~bit_of(from);
    at_once &= ~later.label;

    TRY(packet_queues_reserve(client->setup.packets, session, at_once, data.size));
    if (later.label && message_queue_size(&client->delayed) >= PACKET_BYTES_WAITING_MAX)
        return PLAYLOG_QUEUE_FULL;
    if (later.label && !message_queue_reserve(&client->delayed, later.head.size + data.size))
        return PLAYLOG_NO_MEMORY;
    if (client->network) TRY(peers_send_packet(client, from, to, delivery, data));
    packet_queues_add(client->setup.packets, session, sender, at_once, data);
    if (later.label) message_queue_put(&client->delayed, later);
    return PLAYLOG_OK;
}

void match_client_release_packets(struct match_client *client)
{
    const struct session *session = client->setup.session;
    for (struct queued_message it; message_queue_peek(&client->delayed, &it);
         message_queue_pop(&client->delayed)) {
        if (it.until > clock_steady_ns() ||
            packet_queues_reserve(client->setup.packets, session, it.label, it.body.size) !=
                PLAYLOG_OK)
            return;
        playlog_member sender = 0;
        memcpy(&sender, it.head.data, sizeof sender);
        packet_queues_add(client->setup.packets, session, sender, it.label, it.body);
    }
}

void match_client_drop_packets(struct match_client *client)
{
    if (client->setup.packets) packet_queues_clear(client->setup.packets);
    buffer_free(&client->delayed.bytes);
    client->delayed.taken = 0;
}

void byte_rate_add(struct byte_rate *rate, int64_t now_ns, size_t bytes)
{
    int64_t elapsed_ms = (now_ns - rate->since_ns) / MILLISECOND_NS;
    if (elapsed_ms >= 1000)
        *rate = (struct byte_rate){
            now_ns, .per_second = (uint32_t)(rate->bytes * 1000 / (uint64_t)elapsed_ms)};
    rate->bytes += bytes;
}

playlog_traffic match_client_traffic(struct match_client *client)
{
    playlog_traffic traffic = {.size = sizeof traffic};
    if (!client->network) return traffic;
    byte_rate_add(&client->sent, client->now_ns, 0);
    byte_rate_add(&client->received, client->now_ns, 0);
    traffic.bytes_per_second_sent = client->sent.per_second;
    traffic.bytes_per_second_received = client->received.per_second;
    for (uint32_t i = 0; i < client->peers.count; i++) {
        const struct peer *peer = &client->peers.items[i];
        for (uint32_t left = peer->ordinals; left; left &= left - 1)
            traffic.round_trip_us[lowest_bit(left)] = peer->round_trip_us;
    }
    return traffic;
}
