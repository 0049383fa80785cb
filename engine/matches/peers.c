/* What machines say to each other over their channels. docs/matches.md has the format. */
#include "engine/matches/match_client.h"
#include "io/system.h"

#include <sodium.h>

enum message_kind {
    MESSAGE_PACKET,
    MESSAGE_READY,
    MESSAGE_RESET_READY,
    MESSAGE_STARTED,
    MESSAGE_ENDED,
    MESSAGE_CHANGED, /* The directory has changed, or is about to. */
    MESSAGE_IN_ORDER,
    MESSAGE_PING,
    MESSAGE_PONG,
};

enum {
    TO_ALL = 0xff,
    PACKET_HEAD_SIZE = 3,
    ORDERED_BYTES_MAX = 16 * CHANNEL_PIECE_MAX,
    ROUND_TRIP_US_MAX = 30000000,
    PINGS_A_SECOND = 10, /* to all peers together, and at most one to each */
};

#define NOTHING_TOLD UINT32_MAX
#define HELD_NS (SECOND_NS / 50)

_Static_assert(CHANNEL_DATAGRAM_MAX == (int)PROTOCOL_DATAGRAM_SIZE_MAX,
               "a datagram fills a frame at most");
_Static_assert(PACKET_HEAD_SIZE + PLAYLOG_UNRELIABLE_MAX == CHANNEL_PIECE_MAX,
               "an unreliable packet fits one datagram");

static struct peer *peers_end(struct match_client *client)
{
    return client->peers.count > 0 ? &client->peers.items[client->peers.count]
                                   : client->peers.items;
}

static void free_peer(struct peer *peer)
{
    channel_free(&peer->channel);
    buffer_free(&peer->delayed.bytes);
    buffer_free(&peer->ordered.bytes);
}

static void expedite(struct match_client *client)
{
    if (client->network->expedite) client->network->expedite(client->context);
}

/* Tells voice which machine each remote member is on. */
static void place_peers(struct match_client *client)
{
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        const uint8_t *machine = NULL;
        for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
            if (peer->ordinals & bit_of(ordinal)) machine = peer->address;
        }
        voice_link_place(client->setup.voice_link, ordinal, machine);
    }
}

void peers_clear(struct match_client *client)
{
    voice_link_attach(client->setup.voice_link, NULL, NULL);
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++)
        free_peer(peer);
    client->peers.count = 0;
}

static uint32_t ordinals_on(const struct match_snapshot *snapshot, const struct wire_id *machine)
{
    uint32_t ordinals = 0;
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        if (wire_id_equal(&snapshot->machines[ordinal], machine)) ordinals |= bit_of(ordinal);
    }
    return ordinals;
}

bool peers_follow(struct match_client *client)
{
    const struct match_snapshot *snapshot = &client->snapshot;
    if (!array_reserve(&client->peers, PLAYLOG_MEMBERS_MAX)) return false;
    uint32_t known = ordinals_on(snapshot, &snapshot->own_machine);
    uint32_t kept = 0;
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        peer->ordinals = ordinals_on(snapshot, &peer->machine);
        known |= peer->ordinals;
        if (peer->ordinals)
            client->peers.items[kept++] = *peer;
        else
            free_peer(peer);
    }
    client->peers.count = kept;

    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        const struct wire_id *machine = &snapshot->machines[ordinal];
        if (!machine->text[0] || (known & bit_of(ordinal))) continue;
        /* The first message, of who is ready, is how the other machine learns of this one. */
        struct peer peer = {*machine, .ordinals = ordinals_on(snapshot, machine),
                            .told_ready = NOTHING_TOLD};
        (void)sodium_hex2bin(peer.address, sizeof peer.address, machine->text, PROTOCOL_ID_DIGITS,
                             NULL, NULL, NULL);
        peer.channel.acknowledgement_delay_ns = client->network->acknowledgement_delay_ns;
        known |= peer.ordinals;
        array_push(&client->peers, peer);
    }
    place_peers(client);
    return true;
}

/* A packet in order is an unreliable message that says how much of the stream came before it. */
static bool put_in_channel(struct channel *channel, playlog_delivery delivery, struct span head,
                           struct span body)
{
    if (delivery == PLAYLOG_RELIABLE) return channel_put(channel, head, body);
    char bytes[3 * VARINT_SIZE_MAX];
    struct buffer longer_head = buffer_over(bytes, sizeof bytes);
    if (delivery == PLAYLOG_IN_ORDER) {
        put_byte(&longer_head, MESSAGE_IN_ORDER);
        put_varint(&longer_head, channel_bytes_put(channel));
    }
    put_bytes(&longer_head, head.data, head.size);
    channel_put_unreliable(channel, buffer_span(&longer_head), body);
    return true;
}

static bool is_delayed(const struct peer *peer, int64_t arrival_ns)
{
    return arrival_ns > 0 || message_queue_size(&peer->delayed) > 0;
}

/* Every message waits out the simulated latency, so that they all keep their order. */
static bool put_message(struct match_client *client, struct peer *peer, playlog_delivery delivery,
                        struct span head, struct span body)
{
    int64_t arrival_ns = simulated_arrival_ns(client);
    if (!is_delayed(peer, arrival_ns)) return put_in_channel(&peer->channel, delivery, head, body);
    if (delivery != PLAYLOG_RELIABLE &&
        message_queue_size(&peer->delayed) >= PACKET_BYTES_WAITING_MAX)
        return true;
    return message_queue_put(&peer->delayed,
                             (struct queued_message){arrival_ns, delivery, head, body});
}

static void release_delayed(struct match_client *client, struct peer *peer)
{
    for (struct queued_message it; message_queue_peek(&peer->delayed, &it);
         message_queue_pop(&peer->delayed)) {
        if (it.until <= client->now_ns &&
            put_in_channel(&peer->channel, (playlog_delivery)it.label, it.head, it.body))
            continue;
        match_client_poll_at(client, it.until);
        return;
    }
}

static bool tell(struct match_client *client, struct peer *peer, enum message_kind kind,
                 uint32_t value)
{
    char bytes[2 * VARINT_SIZE_MAX];
    struct buffer message = buffer_over(bytes, sizeof bytes);
    put_byte(&message, (uint8_t)kind);
    put_varint(&message, value);
    bool may_be_lost = kind == MESSAGE_PING || kind == MESSAGE_PONG;
    return put_message(client, peer, may_be_lost ? PLAYLOG_UNRELIABLE : PLAYLOG_RELIABLE,
                       buffer_span(&message), (struct span){0});
}

static uint32_t ping_time(const struct match_client *client)
{
    return (uint32_t)(client->now_ns / 1000) & INT32_MAX;
}

/* A newcomer may not know this machine yet, so the first ping is soon repeated. */
static void ping_if_due(struct match_client *client, struct peer *peer)
{
    if (client->now_ns >= peer->pings_ns) {
        int64_t pause_ns = client->peers.count * (SECOND_NS / PINGS_A_SECOND);
        bool is_first = peer->pings_ns == 0;
        peer->pings_ns = client->now_ns + (is_first || pause_ns > SECOND_NS ? pause_ns : SECOND_NS);
        tell(client, peer, MESSAGE_PING, ping_time(client));
    }
    match_client_poll_at(client, peer->pings_ns);
}

static void take_pong(const struct match_client *client, struct peer *peer, uint32_t time)
{
    uint32_t sample = ((ping_time(client) - time) & INT32_MAX) + 1;
    if (sample > ROUND_TRIP_US_MAX) return;
    peer->round_trip_us = peer->round_trip_us ? (peer->round_trip_us + sample) / 2 : sample;
}

/* In the stream, a game's start and end keep their places among the host's packets. */
void peers_tell_change(struct match_client *client, bool toggles_play)
{
    const struct match_snapshot *snapshot = &client->snapshot;
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        if (toggles_play)
            tell(client, peer, snapshot->is_playing ? MESSAGE_STARTED : MESSAGE_ENDED,
                 snapshot->revision);
        if (toggles_play && snapshot->is_playing) peer->heard_ready = 0;
        tell(client, peer, MESSAGE_CHANGED, snapshot->revision);
    }
}

static void tell_readiness(struct match_client *client)
{
    const struct session *session = client->setup.session;
    const struct match *match = session_match(session);
    struct member_sets sets = match_member_sets(session);
    uint32_t ready = match->is_playing ? 0 : sets.ready & sets.local;
    bool is_reset = match->resets != client->resets;
    client->resets = match->resets;
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        if (is_reset) peer->told_ready = NOTHING_TOLD;
        if (is_reset && match_is_hosted_here(session)) {
            tell(client, peer, MESSAGE_RESET_READY, 0);
            peer->heard_ready = 0;
        }
        if (peer->told_ready != ready && tell(client, peer, MESSAGE_READY, ready))
            peer->told_ready = ready;
    }
}

/* Returns false if this signal must wait. */
static bool signal_within_rate(struct match_client *client, enum match_step step, uint32_t value)
{
    if (match_client_may_record(client))
        return match_client_signal(client, step, value, PLAYLOG_OK) == PLAYLOG_OK;
    match_client_poll_at(client, client->now_ns + HELD_NS);
    return false;
}

static void hear_readiness(struct match_client *client)
{
    struct member_sets sets = match_member_sets(client->setup.session);
    uint32_t remote = sets.all & ~sets.local;
    uint32_t ready = 0;
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++)
        ready |= peer->heard_ready & peer->ordinals & remote;
    if (!session_match(client->setup.session)->is_playing && ready != (sets.ready & remote))
        signal_within_rate(client, MATCH_READY, ready);
}

static void flush(struct match_client *client, struct peer *peer, uint32_t window)
{
    release_delayed(client, peer);
    for (struct span it; (it = channel_emit(&peer->channel, client->now_ns, window)).size > 0;) {
        byte_rate_add(&client->sent, client->now_ns, it.size);
        client->network->send(client->context, peer, it, peer->channel.has_piece);
    }
    match_client_poll_at(client, channel_deadline(&peer->channel));
    if (peer->channel.unacknowledged_pieces > 0)
        match_client_poll_at(client, peer->channel.acknowledges_ns);
}

void peers_flush(struct match_client *client)
{
    if (client->peers.count == 0) return;
    uint32_t window = client->network->window(client->context, client->peers.count);
    if (window == 0) {
        match_client_poll_at(client, 0);
        return;
    }
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++)
        flush(client, peer, window);
}

void peers_tell_leaving(struct match_client *client)
{
    static const char changed[] = {MESSAGE_CHANGED, 0};
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        uint32_t window = client->network->window(client->context, client->peers.count);
        channel_put_unreliable(&peer->channel, (struct span){changed, sizeof changed},
                               (struct span){0});
        flush(client, peer, window > 0 ? window : 1);
    }
}

static bool handle_packet(struct match_client *client, const struct peer *peer,
                          struct reader *message)
{
    uint64_t from = get_fixed(message, 1);
    uint64_t to = get_fixed(message, 1);
    if (message->failed || from >= PLAYLOG_MEMBERS_MAX || message->left > PLAYLOG_PACKET_MAX ||
        (to >= PLAYLOG_MEMBERS_MAX && to != TO_ALL))
        return true;
    playlog_member sender = session_match(client->setup.session)->ordinals[from];
    uint32_t recipients = to == TO_ALL ? UINT32_MAX : bit_of((uint32_t)to);
    if (!sender || !(peer->ordinals & bit_of((uint32_t)from)) ||
        !(recipients & match_member_sets(client->setup.session).local)) {
        expedite(client); /* Either machine may just have added a gamer. */
        return false;
    }
    struct packet_queues *packets = client->setup.packets;
    if (packet_queues_reserve(packets, client->setup.session, recipients, message->left) !=
        PLAYLOG_OK)
        return false;
    packet_queues_add(packets, client->setup.session, sender, recipients, reader_rest(message));
    return true;
}

static bool handle_toggle(struct match_client *client, bool starts, uint32_t revision)
{
    const struct match *match = session_match(client->setup.session);
    if (revision <= match->revision || starts == match->host_plays) return true;
    if (match->awaits_writes) return false; /* One game ends before the next begins. */
    /* A game starts with the members whom the directory had just before. */
    if (starts && revision - 1 > client->snapshot.revision) {
        client->is_start_held = true;
        expedite(client);
        return false;
    }
    return signal_within_rate(client, starts ? MATCH_START : MATCH_END, revision);
}

/* Returns false if the message must wait. One that makes no sense is dropped. */
static bool handle_message(struct match_client *client, struct peer *peer, struct span bytes)
{
    const struct match_snapshot *snapshot = &client->snapshot;
    struct reader message = reader_of(bytes);
    uint64_t kind = get_fixed(&message, 1);
    if (kind == MESSAGE_PACKET) return handle_packet(client, peer, &message);
    uint32_t value = (uint32_t)get_bounded(&message, INT32_MAX);
    if (message.failed) return true;
    if (kind == MESSAGE_READY) peer->heard_ready = value;
    if (kind == MESSAGE_PING) tell(client, peer, MESSAGE_PONG, value);
    if (kind == MESSAGE_PONG) take_pong(client, peer, value);
    if (kind == MESSAGE_CHANGED && (value == 0 || value > snapshot->revision)) expedite(client);
    if (!wire_id_equal(&peer->machine, &snapshot->host_machine)) return true;

    if (kind == MESSAGE_RESET_READY) return signal_within_rate(client, MATCH_RESET_READY, 0);
    if (kind != MESSAGE_STARTED && kind != MESSAGE_ENDED) return true;
    if (!handle_toggle(client, kind == MESSAGE_STARTED, value)) return false;
    /* The host has forgotten who is ready, even if this machine has missed so short a game. */
    if (kind == MESSAGE_ENDED) peer->told_ready = NOTHING_TOLD;
    return true;
}

/* Keeps a datagram's packets in order, as they may belong between the messages of its piece. */
static void hold_ordered(struct peer *peer, struct reader unreliable)
{
    while (unreliable.left > 0) {
        struct reader message = reader_of(get_span(&unreliable));
        if (get_fixed(&message, 1) != MESSAGE_IN_ORDER) continue;
        int64_t place = (int64_t)get_bounded(&message, INT64_MAX);
        if (get_fixed(&message, 1) == MESSAGE_PACKET && !message.failed &&
            message_queue_size(&peer->ordered) < ORDERED_BYTES_MAX)
            message_queue_put(&peer->ordered,
                              (struct queued_message){place, .body = reader_rest(&message)});
    }
}

/* Handles those whose place the stream has reached, and drops those whose place it has passed. */
static void handle_ordered(struct match_client *client, struct peer *peer)
{
    int64_t place = (int64_t)channel_bytes_popped(&peer->channel);
    for (struct queued_message it; message_queue_peek(&peer->ordered, &it) && it.until <= place;
         message_queue_pop(&peer->ordered)) {
        struct reader packet = reader_of(it.body);
        if (it.until == place) handle_packet(client, peer, &packet);
    }
}

static void handle_messages(struct match_client *client, struct peer *peer)
{
    handle_ordered(client, peer);
    for (struct span message; channel_peek(&peer->channel, &message);) {
        if (!handle_message(client, peer, message)) {
            match_client_poll_at(client, client->now_ns + HELD_NS);
            return;
        }
        channel_pop(&peer->channel);
        handle_ordered(client, peer);
    }
}

void peers_handle_datagram(struct match_client *client, const uint8_t machine[PROTOCOL_ID_SIZE],
                           struct span datagram)
{
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        if (memcmp(peer->address, machine, PROTOCOL_ID_SIZE) != 0) continue;
        byte_rate_add(&client->received, client->now_ns, datagram.size);
        struct reader unreliable = channel_take(&peer->channel, client->now_ns, datagram);
        hold_ordered(peer, unreliable);
        handle_messages(client, peer);
        while (unreliable.left > 0)
            handle_message(client, peer, get_span(&unreliable));
        return;
    }
    expedite(client); /* It is from a newcomer, who will send it again. */
}

void peers_poll(struct match_client *client)
{
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        handle_messages(client, peer);
        ping_if_due(client, peer);
    }
    tell_readiness(client);
    hear_readiness(client);
}

static playlog_result reserve_reliable(struct match_client *client, struct peer *peer, size_t size)
{
    if (channel_backlog(&peer->channel) + message_queue_size(&peer->delayed) >=
        PACKET_BYTES_WAITING_MAX)
        return PLAYLOG_QUEUE_FULL;
    bool has_room = is_delayed(peer, simulated_arrival_ns(client))
                        ? message_queue_reserve(&peer->delayed, size)
                        : channel_reserve(&peer->channel, size);
    return has_room ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
}

playlog_result peers_send_packet(struct match_client *client, uint32_t from, uint32_t to,
                                 playlog_delivery delivery, struct span data)
{
    uint8_t bytes[PACKET_HEAD_SIZE] = {MESSAGE_PACKET, (uint8_t)from,
                                       to == UINT32_MAX ? TO_ALL : (uint8_t)lowest_bit(to)};
    struct span head = {(const char *)bytes, sizeof bytes};
    tell_readiness(client);
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        if (delivery == PLAYLOG_RELIABLE && (peer->ordinals & to))
            TRY(reserve_reliable(client, peer, head.size + data.size));
    }
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        if ((peer->ordinals & to) && !simulates_loss(client, delivery))
            put_message(client, peer, delivery, head, data);
    }
    match_client_poll_at(client, 0);
    return PLAYLOG_OK;
}
