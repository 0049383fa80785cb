/* What machines say to each other over their channels. docs/matches.md has the format. */
#include "engine/client/matches/matches.h"
#include "engine/online/matches/venue.h"

#include <sodium.h>

enum message_kind {
    MESSAGE_PACKET,
    MESSAGE_READY,
    MESSAGE_RESET_READY,
    MESSAGE_STARTED,
    MESSAGE_ENDED,
    MESSAGE_CHANGED, /* The directory has, or is about to. */
};

enum {
    TO_ALL = 0xff,
    PACKET_HEAD_SIZE = 3,
    /* Of the 64 that the relay queues for a machine. Other datagrams take the rest. */
    FRAMES_IN_FLIGHT = 24,
    BACKLOG_MAX = 8,
};

#define NOTHING_TOLD UINT32_MAX
#define HELD_NS (SECOND_NS / 50)
#define SIGNAL_NS (SECOND_NS / 10)
#define SIGNAL_BURST_NS (32 * SIGNAL_NS)

_Static_assert(CHANNEL_DATAGRAM_MAX == (int)DATAGRAM_SIZE_LIMIT,
               "a datagram fills a frame at most");
_Static_assert(PACKET_HEAD_SIZE + PLAYLOG_UNRELIABLE_MAX == CHANNEL_PIECE_MAX,
               "an unreliable packet fits one datagram");

static struct peer *peers_end(struct venue *venue)
{
    return venue->peers.count > 0 ? &venue->peers.items[venue->peers.count] : venue->peers.items;
}

void peers_clear(struct venue *venue)
{
    for (struct peer *peer = venue->peers.items; peer != peers_end(venue); peer++)
        channel_free(&peer->channel);
    venue->peers.count = 0;
}

static uint32_t ordinals_on(const struct snapshot *snapshot, const struct wire_id *machine)
{
    uint32_t ordinals = 0;
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        if (wire_id_equal(&snapshot->machines[ordinal], machine)) ordinals |= bit_of(ordinal);
    }
    return ordinals;
}

bool peers_follow(struct venue *venue)
{
    const struct snapshot *snapshot = &venue->snapshot;
    if (!array_reserve(&venue->peers, PLAYLOG_MEMBERS_MAX)) return false;
    uint32_t known = ordinals_on(snapshot, &snapshot->own_machine);
    uint32_t kept = 0;
    for (struct peer *peer = venue->peers.items; peer != peers_end(venue); peer++) {
        peer->ordinals = ordinals_on(snapshot, &peer->machine);
        known |= peer->ordinals;
        if (peer->ordinals)
            venue->peers.items[kept++] = *peer;
        else
            channel_free(&peer->channel);
    }
    venue->peers.count = kept;

    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        const struct wire_id *machine = &snapshot->machines[ordinal];
        if (!machine->text[0] || (known & bit_of(ordinal))) continue;
        /* Its first message, of who is ready, is what tells a machine of a newcomer. */
        struct peer peer = {*machine, .ordinals = ordinals_on(snapshot, machine),
                            .told_ready = NOTHING_TOLD};
        (void)sodium_hex2bin(peer.address, sizeof peer.address, machine->text, USER_ID_DIGITS, NULL,
                             NULL, NULL);
        known |= peer.ordinals;
        array_push(&venue->peers, peer);
    }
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
void peers_tell_change(struct venue *venue, bool toggles_play)
{
    const struct snapshot *snapshot = &venue->snapshot;
    for (struct peer *peer = venue->peers.items; peer != peers_end(venue); peer++) {
        if (toggles_play)
            tell(peer, snapshot->is_playing ? MESSAGE_STARTED : MESSAGE_ENDED, snapshot->revision);
        if (toggles_play && snapshot->is_playing) peer->heard_ready = 0;
        tell(peer, MESSAGE_CHANGED, snapshot->revision);
    }
}

static void tell_readiness(playlog_client *client)
{
    const struct session *session = &client->session;
    const struct match *match = session_match(session);
    struct venue *venue = client->online->venue;
    struct census census = match_count_members(session);
    uint32_t ready = match->is_playing ? 0 : census.ready & census.local;
    bool is_reset = match->resets != venue->resets;
    venue->resets = match->resets;
    for (struct peer *peer = venue->peers.items; peer != peers_end(venue); peer++) {
        if (is_reset) peer->told_ready = NOTHING_TOLD;
        if (is_reset && match_is_hosted_here(session)) {
            tell(peer, MESSAGE_RESET_READY, 0);
            peer->heard_ready = 0;
        }
        if (peer->told_ready != ready && tell(peer, MESSAGE_READY, ready)) peer->told_ready = ready;
    }
}

/* Each is an event, and another player's program must not fill the log. False if it must wait. */
static bool pass_on(playlog_client *client, enum match_step step, uint32_t value)
{
    struct online *online = client->online;
    int64_t *paid_ns = &online->venue->signals_paid_ns;
    if (*paid_ns < online->now_ns) *paid_ns = online->now_ns;
    if (*paid_ns - online->now_ns >= SIGNAL_BURST_NS) {
        look_again_at(online, online->now_ns + HELD_NS);
        return false;
    }
    *paid_ns += SIGNAL_NS;
    return venue_signal(client, step, value, PLAYLOG_OK) == PLAYLOG_OK;
}

static void hear_readiness(playlog_client *client)
{
    struct venue *venue = client->online->venue;
    struct census census = match_count_members(&client->session);
    uint32_t remote = census.all & ~census.local;
    uint32_t ready = 0;
    for (struct peer *peer = venue->peers.items; peer != peers_end(venue); peer++)
        ready |= peer->heard_ready & peer->ordinals & remote;
    if (!session_match(&client->session)->is_playing && ready != (census.ready & remote))
        pass_on(client, MATCH_READY, ready);
}

static void flush(struct online *online, struct peer *peer)
{
    uint32_t share = FRAMES_IN_FLIGHT / online->venue->peers.count;
    if (share == 0) share = 1;
    for (struct span it; (it = channel_emit(&peer->channel, online->now_ns, share)).size > 0;)
        connection_relay_send(online->connection, peer->address, it);
    look_again_at(online, channel_deadline(&peer->channel));
}

void peers_flush(struct online *online)
{
    struct venue *venue = online->venue;
    /* The relay takes only so many frames a second. Packets that wait here can share one. */
    if (connection_relay_backlog(online->connection) >= BACKLOG_MAX) {
        look_again_at(online, 0);
        return;
    }
    for (struct peer *peer = venue->peers.items; peer != peers_end(venue); peer++)
        flush(online, peer);
}

void peers_say_goodbye(playlog_client *client)
{
    static const char changed[] = {MESSAGE_CHANGED, 0};
    struct venue *venue = client->online->venue;
    for (struct peer *peer = venue->peers.items; peer != peers_end(venue); peer++) {
        channel_put_loose(&peer->channel, (struct span){changed, sizeof changed}, (struct span){0});
        flush(client->online, peer);
    }
}

static bool take_packet(playlog_client *client, const struct peer *peer, struct reader *message)
{
    uint64_t from = get_fixed(message, 1);
    uint64_t to = get_fixed(message, 1);
    if (message->failed || from >= PLAYLOG_MEMBERS_MAX || message->left > PLAYLOG_PACKET_MAX ||
        (to >= PLAYLOG_MEMBERS_MAX && to != TO_ALL))
        return true;
    playlog_member sender = session_match(&client->session)->ordinals[from];
    uint32_t recipients = to == TO_ALL ? UINT32_MAX : bit_of((uint32_t)to);
    if (!sender || !(peer->ordinals & bit_of((uint32_t)from)) ||
        !(recipients & match_count_members(&client->session).local)) {
        directory_hurry(client->online); /* Either machine may just have added a gamer. */
        return false;
    }
    if (mailroom_reserve(client, recipients, message->left) != PLAYLOG_OK) return false;
    mailroom_post(client, sender, recipients, reader_rest(message));
    return true;
}

static bool take_toggle(playlog_client *client, bool starts, uint32_t revision)
{
    const struct match *match = session_match(&client->session);
    struct venue *venue = client->online->venue;
    if (revision <= match->revision || starts == match->host_plays) return true;
    if (match->awaits_writes) return false; /* One game ends before the next begins. */
    /* A game starts with the members whom the directory had just before. */
    if (starts && revision - 1 > venue->snapshot.revision) {
        venue->is_start_held = true;
        directory_hurry(client->online);
        return false;
    }
    return pass_on(client, starts ? MATCH_START : MATCH_END, revision);
}

/* False if it must wait. One that makes no sense is dropped. */
static bool take_message(playlog_client *client, struct peer *peer, struct span bytes)
{
    const struct snapshot *snapshot = &client->online->venue->snapshot;
    struct reader message = reader_of(bytes);
    uint64_t kind = get_fixed(&message, 1);
    if (kind == MESSAGE_PACKET) return take_packet(client, peer, &message);
    uint32_t value = (uint32_t)get_bounded(&message, INT32_MAX);
    if (message.failed) return true;
    if (kind == MESSAGE_READY) peer->heard_ready = value;
    if (kind == MESSAGE_CHANGED && (value == 0 || value > snapshot->revision))
        directory_hurry(client->online);
    if (!wire_id_equal(&peer->machine, &snapshot->host_machine)) return true;

    if (kind == MESSAGE_RESET_READY) return pass_on(client, MATCH_RESET_READY, 0);
    if (kind != MESSAGE_STARTED && kind != MESSAGE_ENDED) return true;
    return take_toggle(client, kind == MESSAGE_STARTED, value);
}

static void take_messages(playlog_client *client, struct peer *peer)
{
    for (struct span message; channel_peek(&peer->channel, &message); channel_pop(&peer->channel)) {
        if (take_message(client, peer, message)) continue;
        look_again_at(client->online, client->online->now_ns + HELD_NS);
        return;
    }
}

void peers_take_datagram(playlog_client *client, const struct response *response)
{
    struct venue *venue = client->online->venue;
    for (struct peer *peer = venue->peers.items; peer != peers_end(venue); peer++) {
        if (memcmp(peer->address, response->machine, MACHINE_ID_SIZE) != 0) continue;
        struct reader loose =
            channel_take(&peer->channel, client->online->now_ns, buffer_span(&response->bytes));
        take_messages(client, peer);
        while (loose.left > 0)
            take_message(client, peer, get_span(&loose));
        return;
    }
    directory_hurry(client->online); /* A newcomer, who will say it again. */
}

void peers_look(playlog_client *client)
{
    struct venue *venue = client->online->venue;
    for (struct peer *peer = venue->peers.items; peer != peers_end(venue); peer++)
        take_messages(client, peer);
    tell_readiness(client);
    hear_readiness(client);
}

playlog_result peers_send(playlog_client *client, uint32_t from, uint32_t to,
                          playlog_delivery delivery, struct span data)
{
    struct venue *venue = client->online->venue;
    uint8_t bytes[PACKET_HEAD_SIZE] = {MESSAGE_PACKET, (uint8_t)from,
                                       to == UINT32_MAX ? TO_ALL : (uint8_t)count_bits(to - 1)};
    struct span head = {(const char *)bytes, sizeof bytes};
    bool is_reliable = delivery == PLAYLOG_RELIABLE || data.size > PLAYLOG_UNRELIABLE_MAX;
    tell_readiness(client);
    for (struct peer *peer = venue->peers.items; peer != peers_end(venue); peer++) {
        if (!is_reliable || !(peer->ordinals & to)) continue;
        if (channel_backlog(&peer->channel) >= PACKET_BYTES_WAITING_MAX) return PLAYLOG_QUEUE_FULL;
        if (!channel_reserve(&peer->channel, head.size + data.size)) return PLAYLOG_NO_MEMORY;
    }
    for (struct peer *peer = venue->peers.items; peer != peers_end(venue); peer++) {
        if (!(peer->ordinals & to)) continue;
        if (is_reliable)
            channel_put(&peer->channel, head, data);
        else
            channel_put_loose(&peer->channel, head, data);
    }
    look_again_at(client->online, 0);
    return PLAYLOG_OK;
}
