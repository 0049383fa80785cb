/* What machines say to each other over their channels. docs/matches.md has the format. */
#include "engine/online/state.h"

#include <sodium.h>

enum message_kind {
    MESSAGE_PACKET,
    MESSAGE_READY,
    MESSAGE_RESET_READY,
    MESSAGE_STARTED,
    MESSAGE_ENDED,
    MESSAGE_CHANGED, /* The directory has changed, or is about to. */
};

enum {
    TO_ALL = 0xff,
    PACKET_HEAD_SIZE = 3,
    /* So many frames of the streams may be in flight. The relay queues 64 for a machine. */
    FRAMES_IN_FLIGHT = 24,
    BACKLOG_MAX = 8,
};

#define NOTHING_TOLD UINT32_MAX
#define HELD_NS (SECOND_NS / 50)
#define SIGNAL_NS (SECOND_NS / 10)
#define SIGNAL_BURST_NS (32 * SIGNAL_NS)

_Static_assert(CHANNEL_DATAGRAM_MAX == (int)PROTOCOL_DATAGRAM_SIZE_MAX,
               "a datagram fills a frame at most");
_Static_assert(PACKET_HEAD_SIZE + PLAYLOG_UNRELIABLE_MAX == CHANNEL_PIECE_MAX,
               "an unreliable packet fits one datagram");

static struct peer *peers_end(struct match_client *client)
{
    return client->peers.count > 0 ? &client->peers.items[client->peers.count]
                                   : client->peers.items;
}

/* Tells voice which machine each remote member is on. */
static void place_peers(struct match_client *client)
{
    for (uint32_t ordinal = 0; client->voice_link && ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        const uint8_t *machine = NULL;
        for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
            if (peer->ordinals & bit_of(ordinal)) machine = peer->address;
        }
        voice_link_place(client->voice_link, ordinal, machine);
    }
}

void peers_clear(struct match_client *client)
{
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++)
        channel_free(&peer->channel);
    client->peers.count = 0;
    if (client->voice_link) voice_link_attach(client->voice_link, NULL, NULL);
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
            channel_free(&peer->channel);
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
        known |= peer.ordinals;
        array_push(&client->peers, peer);
    }
    place_peers(client);
    return true;
}

static bool tell(struct peer *peer, enum message_kind kind, uint32_t value)
{
    char bytes[2 * VARINT_SIZE_MAX];
    struct buffer message = {.data = bytes, .capacity = sizeof bytes};
    put_byte(&message, (uint8_t)kind);
    put_varint(&message, value);
    return channel_put(&peer->channel, buffer_span(&message), (struct span){0});
}

/* In the stream, a game's start and end keep their places among the host's packets. */
void peers_tell_change(struct match_client *client, bool toggles_play)
{
    const struct match_snapshot *snapshot = &client->snapshot;
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        if (toggles_play)
            tell(peer, snapshot->is_playing ? MESSAGE_STARTED : MESSAGE_ENDED, snapshot->revision);
        if (toggles_play && snapshot->is_playing) peer->heard_ready = 0;
        tell(peer, MESSAGE_CHANGED, snapshot->revision);
    }
}

static void tell_readiness(struct online *online)
{
    const struct session *session = online->session;
    const struct match *match = session_match(session);
    struct match_client *client = &online->match;
    struct member_sets sets = match_member_sets(session);
    uint32_t ready = match->is_playing ? 0 : sets.ready & sets.local;
    bool is_reset = match->resets != client->resets;
    client->resets = match->resets;
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        if (is_reset) peer->told_ready = NOTHING_TOLD;
        if (is_reset && match_is_hosted_here(session)) {
            tell(peer, MESSAGE_RESET_READY, 0);
            peer->heard_ready = 0;
        }
        if (peer->told_ready != ready && tell(peer, MESSAGE_READY, ready)) peer->told_ready = ready;
    }
}

/*
 * Each signal is an event, and another player's program must not fill the log. Returns false if
 * this one must wait.
 */
static bool signal_within_rate(struct online *online, enum match_step step, uint32_t value)
{
    int64_t *paid_ns = &online->match.signals_paid_ns;
    if (*paid_ns < online->now_ns) *paid_ns = online->now_ns;
    if (*paid_ns - online->now_ns >= SIGNAL_BURST_NS) {
        online_poll_at(online, online->now_ns + HELD_NS);
        return false;
    }
    *paid_ns += SIGNAL_NS;
    return match_client_signal(online, step, value, PLAYLOG_OK) == PLAYLOG_OK;
}

static void hear_readiness(struct online *online)
{
    struct match_client *client = &online->match;
    struct member_sets sets = match_member_sets(online->session);
    uint32_t remote = sets.all & ~sets.local;
    uint32_t ready = 0;
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++)
        ready |= peer->heard_ready & peer->ordinals & remote;
    if (!session_match(online->session)->is_playing && ready != (sets.ready & remote))
        signal_within_rate(online, MATCH_READY, ready);
}

static void flush(struct online *online, struct peer *peer)
{
    uint32_t share = FRAMES_IN_FLIGHT / online->match.peers.count;
    if (share == 0) share = 1;
    for (struct span it; (it = channel_emit(&peer->channel, online->now_ns, share)).size > 0;)
        connection_relay_send(online->connection, peer->address, it);
    online_poll_at(online, channel_deadline(&peer->channel));
}

void peers_flush(struct online *online)
{
    struct match_client *client = &online->match;
    /* The relay takes only so many frames a second. Packets that wait here can share one. */
    if (connection_relay_backlog(online->connection) >= BACKLOG_MAX) {
        online_poll_at(online, 0);
        return;
    }
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++)
        flush(online, peer);
}

void peers_tell_leaving(struct online *online)
{
    static const char changed[] = {MESSAGE_CHANGED, 0};
    struct match_client *client = &online->match;
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        channel_put_unreliable(&peer->channel, (struct span){changed, sizeof changed},
                               (struct span){0});
        flush(online, peer);
    }
}

static bool handle_packet(struct online *online, const struct peer *peer, struct reader *message)
{
    uint64_t from = get_fixed(message, 1);
    uint64_t to = get_fixed(message, 1);
    if (message->failed || from >= PLAYLOG_MEMBERS_MAX || message->left > PLAYLOG_PACKET_MAX ||
        (to >= PLAYLOG_MEMBERS_MAX && to != TO_ALL))
        return true;
    playlog_member sender = session_match(online->session)->ordinals[from];
    uint32_t recipients = to == TO_ALL ? UINT32_MAX : bit_of((uint32_t)to);
    if (!sender || !(peer->ordinals & bit_of((uint32_t)from)) ||
        !(recipients & match_member_sets(online->session).local)) {
        directory_expedite(online); /* Either machine may just have added a gamer. */
        return false;
    }
    struct packet_queues *packets = online->setup.packets;
    if (packet_queues_reserve(packets, online->session, recipients, message->left) != PLAYLOG_OK)
        return false;
    packet_queues_add(packets, online->session, sender, recipients, reader_rest(message));
    return true;
}

static bool handle_toggle(struct online *online, bool starts, uint32_t revision)
{
    const struct match *match = session_match(online->session);
    struct match_client *client = &online->match;
    if (revision <= match->revision || starts == match->host_plays) return true;
    if (match->awaits_writes) return false; /* One game ends before the next begins. */
    /* A game starts with the members whom the directory had just before. */
    if (starts && revision - 1 > client->snapshot.revision) {
        client->is_start_held = true;
        directory_expedite(online);
        return false;
    }
    return signal_within_rate(online, starts ? MATCH_START : MATCH_END, revision);
}

/* Returns false if the message must wait. One that makes no sense is dropped. */
static bool handle_message(struct online *online, struct peer *peer, struct span bytes)
{
    const struct match_snapshot *snapshot = &online->match.snapshot;
    struct reader message = reader_of(bytes);
    uint64_t kind = get_fixed(&message, 1);
    if (kind == MESSAGE_PACKET) return handle_packet(online, peer, &message);
    uint32_t value = (uint32_t)get_bounded(&message, INT32_MAX);
    if (message.failed) return true;
    if (kind == MESSAGE_READY) peer->heard_ready = value;
    if (kind == MESSAGE_CHANGED && (value == 0 || value > snapshot->revision))
        directory_expedite(online);
    if (!wire_id_equal(&peer->machine, &snapshot->host_machine)) return true;

    if (kind == MESSAGE_RESET_READY) return signal_within_rate(online, MATCH_RESET_READY, 0);
    if (kind != MESSAGE_STARTED && kind != MESSAGE_ENDED) return true;
    if (!handle_toggle(online, kind == MESSAGE_STARTED, value)) return false;
    /* The host has forgotten who is ready, even if this machine has missed so short a game. */
    if (kind == MESSAGE_ENDED) peer->told_ready = NOTHING_TOLD;
    return true;
}

static void handle_messages(struct online *online, struct peer *peer)
{
    for (struct span message; channel_peek(&peer->channel, &message); channel_pop(&peer->channel)) {
        if (handle_message(online, peer, message)) continue;
        online_poll_at(online, online->now_ns + HELD_NS);
        return;
    }
}

void peers_handle_datagram(struct online *online, const struct response *response)
{
    struct match_client *client = &online->match;
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        if (memcmp(peer->address, response->machine, PROTOCOL_ID_SIZE) != 0) continue;
        struct reader unreliable =
            channel_take(&peer->channel, online->now_ns, buffer_span(&response->bytes));
        handle_messages(online, peer);
        while (unreliable.left > 0)
            handle_message(online, peer, get_span(&unreliable));
        return;
    }
    directory_expedite(online); /* It is from a newcomer, who will send it again. */
}

void peers_poll(struct online *online)
{
    struct match_client *client = &online->match;
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++)
        handle_messages(online, peer);
    tell_readiness(online);
    hear_readiness(online);
}

playlog_result online_send_packet(struct online *online, uint32_t from, uint32_t to,
                                  playlog_delivery delivery, struct span data)
{
    if (!online) return PLAYLOG_OK;
    struct match_client *client = &online->match;
    uint8_t bytes[PACKET_HEAD_SIZE] = {MESSAGE_PACKET, (uint8_t)from,
                                       to == UINT32_MAX ? TO_ALL : (uint8_t)count_bits(to - 1)};
    struct span head = {(const char *)bytes, sizeof bytes};
    bool is_reliable = delivery == PLAYLOG_RELIABLE || data.size > PLAYLOG_UNRELIABLE_MAX;
    tell_readiness(online);
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        if (!is_reliable || !(peer->ordinals & to)) continue;
        if (channel_backlog(&peer->channel) >= PACKET_BYTES_WAITING_MAX) return PLAYLOG_QUEUE_FULL;
        if (!channel_reserve(&peer->channel, head.size + data.size)) return PLAYLOG_NO_MEMORY;
    }
    for (struct peer *peer = client->peers.items; peer != peers_end(client); peer++) {
        if (!(peer->ordinals & to)) continue;
        if (is_reliable)
            channel_put(&peer->channel, head, data);
        else
            channel_put_unreliable(&peer->channel, head, data);
    }
    online_poll_at(online, 0);
    return PLAYLOG_OK;
}
