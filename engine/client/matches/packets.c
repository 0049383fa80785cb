/*
 * Sending and receiving packets. No packet is in the log. Instead, each packet that the game reads,
 * each reading of the traffic and each failure goes to the data tape, with the number of its call
 * within the update, and a replay takes it from there.
 */
#include "engine/client/drivers/playback.h"
#include "engine/client/matches/matches.h"

#include <playlog/replay.h>

#define TAPE_NAME "playlog.packet"

enum {
    PIECE_SIZE_MAX = PLAYLOG_REPLAYABLE_MAX - 4 * VARINT_SIZE_MAX
};

/* What became of a call. The sender is that of the packet which it has read, if any. */
struct packet_outcome {
    playlog_result result;
    playlog_member sender;
};

static playlog_result count_call(playlog_client *client)
{
    buffer_rewind(&client->packets.piece, 0);
    if (!buffer_reserve(&client->packets.piece, PLAYLOG_REPLAYABLE_MAX))
        return fail_no_memory(&client->error);
    if (client->packets.update != client->session.update) client->packets.calls = 0;
    client->packets.update = client->session.update;
    client->packets.calls++;
    return PLAYLOG_OK;
}

static playlog_result exchange_piece(playlog_client *client, size_t size)
{
    char *piece = client->packets.piece.data;
    struct event event = {.type = EVENT_game_data, .update = client->session.update};
    event.game_data = (struct game_data_event){client->session.sequence, span_of(TAPE_NAME),
                                               .data = {piece, size}};
    return client->driver->exchange_data(client, &event, piece);
}

static struct packet_outcome record_outcome(playlog_client *client, struct packet_outcome outcome,
                                            struct span read)
{
    struct buffer *piece = &client->packets.piece;
    if (outcome.result == PLAYLOG_OK && outcome.sender == 0 && read.size == 0) return outcome;
    struct reader data = reader_of(read);
    do {
        struct span bytes =
            get_bytes(&data, data.left < PIECE_SIZE_MAX ? data.left : PIECE_SIZE_MAX);
        buffer_rewind(piece, 0);
        put_varint(piece, client->packets.calls);
        put_varint(piece, outcome.result);
        put_varint(piece, outcome.sender);
        put_bytes(piece, bytes.data, bytes.size);
        exchange_piece(client, piece->size);
    } while (data.left > 0);
    return outcome;
}

/* `data` is NULL for a send. */
static struct packet_outcome replay_outcome(playlog_client *client, struct buffer *data)
{
    struct packet_outcome outcome = {PLAYLOG_OK, 0};
    for (const struct game_data_event *next; (next = playback_next_data(client));) {
        struct reader piece = reader_of(next->data);
        if (!span_equal(next->name, span_of(TAPE_NAME)) ||
            next->data.size > PLAYLOG_REPLAYABLE_MAX || get_varint(&piece) != client->packets.calls)
            break;
        outcome.result = (playlog_result)get_bounded(&piece, PLAYLOG_NO_MEMORY);
        outcome.sender =
            (playlog_member)get_bounded(&piece, client->session.matches->members.count);
        if (data) put_bytes(data, piece.at, piece.left);
        playlog_result result = exchange_piece(client, next->data.size);
        if (result != PLAYLOG_OK) return (struct packet_outcome){result, 0};
    }
    return data && data->failed ? (struct packet_outcome){PLAYLOG_NO_MEMORY, 0} : outcome;
}

static playlog_result explain_outcome(playlog_client *client, struct packet_outcome outcome)
{
    if (outcome.result == PLAYLOG_NO_MEMORY) return fail_no_memory(&client->error);
    if (outcome.result != PLAYLOG_QUEUE_FULL) return outcome.result;
    return fail(&client->error, outcome.result,
                "8 MiB of packets wait for a recipient; call playlog_update, and playlog_receive "
                "for every gamer of this machine");
}

static bool is_delivery(const struct session *session, playlog_delivery delivery)
{
    return (uint32_t)delivery <= PLAYLOG_RELIABLE ||
           (delivery == PLAYLOG_IN_ORDER && session_is_since(session, "0.2.0"));
}

playlog_result playlog_send(playlog_client *client, playlog_gamer from, playlog_member to,
                            playlog_delivery delivery, const void *data, size_t size)
{
    TRY(client_check_match(client, __func__));
    const struct session *session = &client->session;
    playlog_member sender = match_member_of(session, from);
    if (!sender || (!data && size > 0))
        return refuse(client, __func__, PLAYLOG_INVALID_ARGUMENT, "%s",
                      sender ? "the data is NULL" : "the sender is not in the match");
    if (!is_delivery(session, delivery))
        return refuse(client, __func__, PLAYLOG_OUT_OF_RANGE, "%d is not a playlog_delivery",
                      (int)delivery);
    if (size > PLAYLOG_PACKET_MAX)
        return refuse(client, __func__, PLAYLOG_LIMIT_EXCEEDED,
                      "the packet has %zu bytes; the limit is %u", size, PLAYLOG_PACKET_MAX);
    if (to != PLAYLOG_ALL_MEMBERS && !match_has(session, to))
        return refuse(client, __func__, PLAYLOG_NOT_FOUND, "the recipient is not in the match");
    TRY(count_call(client));
    if (client->playback) return explain_outcome(client, replay_outcome(client, NULL));
    uint32_t recipients =
        to == PLAYLOG_ALL_MEMBERS ? UINT32_MAX : bit_of(session_member(session, to)->ordinal);
    struct packet_outcome outcome = {match_client_send(&client->live.match, sender, recipients,
                                                       delivery, (struct span){data, size}),
                                     0};
    return explain_outcome(client, record_outcome(client, outcome, (struct span){0}));
}

static playlog_result read_packet(playlog_client *client, const char *function, playlog_gamer gamer,
                                  bool removes, playlog_packet *packet)
{
    TRY(client_check_place(client, packet));
    *packet = (playlog_packet){0};
    const struct session *session = &client->session;
    if (!session_match(session) || !match_member_of(session, gamer))
        return refuse(client, function, PLAYLOG_INVALID_OPERATION, "the gamer is in no match");
    TRY(count_call(client));

    struct buffer *received = &client->packets.received;
    struct packet_outcome outcome = {PLAYLOG_OK, 0};
    buffer_rewind(received, 0);
    if (client->playback) {
        outcome = replay_outcome(client, received);
    } else {
        struct packet_queue *queue =
            &client->packets.queues.players[session_seat(session, gamer)->player];
        match_client_release_packets(&client->live.match);
        outcome.result =
            packet_queue_read(queue, session->update, removes, &outcome.sender, received);
        record_outcome(client, outcome, buffer_span(received));
    }
    if (outcome.sender != 0)
        *packet = (playlog_packet){outcome.sender, received->size > 0 ? received->data : "",
                                   received->size};
    return explain_outcome(client, outcome);
}

playlog_result playlog_receive(playlog_client *client, playlog_gamer gamer, playlog_packet *packet)
{
    return read_packet(client, __func__, gamer, true, packet);
}

playlog_result playlog_peek(playlog_client *client, playlog_gamer gamer, playlog_packet *packet)
{
    return read_packet(client, __func__, gamer, false, packet);
}

/* Zeros at the end are left out, so that a local match records nothing. */
static void encode_traffic(const playlog_traffic *traffic, struct buffer *out)
{
    put_varint(out, traffic->bytes_per_second_sent);
    put_varint(out, traffic->bytes_per_second_received);
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++)
        put_varint(out, traffic->round_trip_us[ordinal]);
    while (out->size > 0 && out->data[out->size - 1] == 0)
        out->size--;
}

static playlog_traffic decode_traffic(struct span bytes)
{
    struct reader reader = reader_of(bytes);
    playlog_traffic traffic = {.size = sizeof traffic};
    traffic.bytes_per_second_sent = (uint32_t)get_varint(&reader);
    traffic.bytes_per_second_received = (uint32_t)get_varint(&reader);
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++)
        traffic.round_trip_us[ordinal] = (uint32_t)get_varint(&reader);
    return traffic;
}

playlog_result playlog_get_traffic(playlog_client *client, playlog_traffic *traffic)
{
    TRY(client_check_place(client, traffic));
    if (traffic->size <= sizeof traffic->size)
        return refuse(client, __func__, PLAYLOG_INVALID_ARGUMENT,
                      "set the traffic's size to sizeof(playlog_traffic)");
    if (!session_match(&client->session))
        return refuse(client, __func__, PLAYLOG_INVALID_OPERATION, "%s",
                      match_validate_open(&client->session).reason);
    TRY(count_call(client));

    struct buffer *encoded = &client->packets.traffic;
    struct packet_outcome outcome = {PLAYLOG_OK, 0};
    buffer_rewind(encoded, 0);
    if (client->playback) {
        outcome = replay_outcome(client, encoded);
    } else {
        playlog_traffic now = match_client_traffic(&client->live.match);
        encode_traffic(&now, encoded);
        if (encoded->failed) outcome.result = PLAYLOG_NO_MEMORY;
        record_outcome(client, outcome, buffer_span(encoded));
    }
    playlog_traffic ours = decode_traffic(buffer_span(encoded));
    ours.size = traffic->size;
    memcpy(traffic, &ours, traffic->size < sizeof ours ? traffic->size : sizeof ours);
    return explain_outcome(client, outcome);
}
