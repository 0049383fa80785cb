/*
 * Packets, from playlog_send to playlog_receive. None is in the log. What a call got, unless that
 * was the usual nothing, goes to the data tape with the call's number in its update, and a replay
 * takes it from there.
 */
#include "engine/client/matches/matches.h"
#include "engine/client/playback.h"
#include "engine/online/matches/venue.h"

#include <playlog/replay.h>
#include <stdlib.h>

#define TAPE_NAME "playlog.packet"

enum {
    HEAD_SIZE_MAX = 4 * VARINT_SIZE_MAX,
    PIECE_SIZE_MAX = PLAYLOG_REPLAYABLE_MAX - HEAD_SIZE_MAX,
};

/* Each packet is the update from which it may be taken, its sender, and its data. */
struct inbox {
    struct buffer packets;
    size_t taken;
};

struct mailroom {
    struct inbox inboxes[PLAYLOG_PLAYERS_MAX];
    struct buffer received;
    struct buffer piece;
    uint64_t update;
    uint64_t calls; /* in that update */
};

/* What became of a send or a receive. The data is in `received`. */
struct handling {
    playlog_result result;
    playlog_member sender;
};

void mailroom_clear(struct mailroom *mailroom)
{
    for (uint32_t player = 0; mailroom && player < PLAYLOG_PLAYERS_MAX; player++) {
        buffer_free(&mailroom->inboxes[player].packets);
        mailroom->inboxes[player] = (struct inbox){0};
    }
}

void mailroom_free(struct mailroom *mailroom)
{
    if (!mailroom) return;
    mailroom_clear(mailroom);
    buffer_free(&mailroom->received);
    buffer_free(&mailroom->piece);
    free(mailroom);
}

static bool mailroom_open(playlog_client *client)
{
    if (client->mailroom) return true;
    struct mailroom *mailroom = calloc(1, sizeof *mailroom);
    if (mailroom && buffer_reserve(&mailroom->piece, PLAYLOG_REPLAYABLE_MAX))
        client->mailroom = mailroom;
    else
        free(mailroom);
    return client->mailroom != NULL;
}

/* NULL unless that player is a member, and among the recipients. */
static struct inbox *inbox_of(playlog_client *client, uint32_t player, uint32_t recipients)
{
    const struct session *session = &client->session;
    const struct member *member =
        session_member(session, match_member_of(session, session->players[player]));
    return member && (recipients & bit_of(member->ordinal)) ? &client->mailroom->inboxes[player]
                                                            : NULL;
}

playlog_result mailroom_reserve(playlog_client *client, uint32_t recipients, size_t size)
{
    if (!mailroom_open(client)) return PLAYLOG_NO_MEMORY;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        struct inbox *inbox = inbox_of(client, player, recipients);
        if (!inbox) continue;
        struct buffer *packets = &inbox->packets;
        size_t waiting = packets->size - inbox->taken;
        if (waiting >= PACKET_BYTES_WAITING_MAX) return PLAYLOG_QUEUE_FULL;
        if (inbox->taken > waiting) {
            memcpy(packets->data, packets->data + inbox->taken, waiting);
            inbox->taken = 0;
        }
        buffer_rewind(packets, inbox->taken + waiting);
        if (!buffer_reserve(packets, HEAD_SIZE_MAX + size)) return PLAYLOG_NO_MEMORY;
    }
    return PLAYLOG_OK;
}

void mailroom_post(playlog_client *client, playlog_member sender, uint32_t recipients,
                   struct span data)
{
    /* Or a game that answers each packet to everyone would never finish receiving. */
    bool is_local = session_member(&client->session, sender)->seat != 0;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        struct inbox *inbox = inbox_of(client, player, recipients);
        if (!inbox) continue;
        put_varint(&inbox->packets, client->session.update + is_local);
        put_varint(&inbox->packets, sender);
        put_span(&inbox->packets, data);
    }
}

static playlog_result count_call(playlog_client *client)
{
    if (!mailroom_open(client)) return fail_no_memory(&client->error);
    struct mailroom *mailroom = client->mailroom;
    if (mailroom->update != client->session.update) mailroom->calls = 0;
    mailroom->update = client->session.update;
    mailroom->calls++;
    return PLAYLOG_OK;
}

static struct event piece_event(const playlog_client *client, size_t size)
{
    struct event event = {.type = EVENT_game_data, .update = client->session.update};
    event.game_data = (struct game_data_event){client->session.sequence, span_of(TAPE_NAME),
                                               .data = {client->mailroom->piece.data, size}};
    return event;
}

static void record_handling(playlog_client *client, struct handling handling)
{
    struct mailroom *mailroom = client->mailroom;
    if (handling.result == PLAYLOG_OK && handling.sender == 0) return;
    struct reader data = reader_of(buffer_span(&mailroom->received));
    if (handling.sender == 0) data.left = 0;
    do {
        struct span bytes =
            get_bytes(&data, data.left < PIECE_SIZE_MAX ? data.left : PIECE_SIZE_MAX);
        buffer_rewind(&mailroom->piece, 0);
        put_varint(&mailroom->piece, mailroom->calls);
        put_varint(&mailroom->piece, handling.result);
        put_varint(&mailroom->piece, handling.sender);
        put_bytes(&mailroom->piece, bytes.data, bytes.size);
        struct event event = piece_event(client, mailroom->piece.size);
        client_record_data(client, &event);
    } while (data.left > 0);
}

static struct handling replay_handling(playlog_client *client, struct buffer *data)
{
    struct mailroom *mailroom = client->mailroom;
    struct handling handling = {PLAYLOG_OK, 0};
    for (const struct game_data_event *next; (next = playback_next_data(client));) {
        struct reader piece = reader_of(next->data);
        if (!span_equal(next->name, span_of(TAPE_NAME)) ||
            next->data.size > PLAYLOG_REPLAYABLE_MAX || get_varint(&piece) != mailroom->calls)
            break;
        handling.result = (playlog_result)get_bounded(&piece, PLAYLOG_NO_MEMORY);
        handling.sender =
            (playlog_member)get_bounded(&piece, client->session.matches->members.count);
        if (data) put_bytes(data, piece.at, piece.left);
        struct event asked = piece_event(client, next->data.size);
        playlog_result result = playback_data(client, &asked, mailroom->piece.data);
        if (result != PLAYLOG_OK) return (struct handling){result, 0};
    }
    return data && data->failed ? (struct handling){PLAYLOG_NO_MEMORY, 0} : handling;
}

static playlog_result explain_handling(playlog_client *client, playlog_result result)
{
    if (result == PLAYLOG_NO_MEMORY) return fail_no_memory(&client->error);
    if (result != PLAYLOG_QUEUE_FULL) return result;
    return fail(&client->error, result,
                "8 MiB of packets wait for a recipient; call playlog_update, and playlog_receive "
                "for every gamer of this machine");
}

static playlog_result dispatch(playlog_client *client, playlog_member sender, uint32_t recipients,
                               playlog_delivery delivery, struct span data)
{
    const struct session *session = &client->session;
    TRY(mailroom_reserve(client, recipients, data.size));
    if (is_online_kind(session_match(session)->kind))
        TRY(peers_send(client, session_member(session, sender)->ordinal, recipients, delivery,
                       data));
    mailroom_post(client, sender, recipients, data);
    return PLAYLOG_OK;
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
    if ((uint32_t)delivery > PLAYLOG_RELIABLE)
        return refuse(client, __func__, PLAYLOG_OUT_OF_RANGE, "%d is not a playlog_delivery",
                      (int)delivery);
    if (size > PLAYLOG_PACKET_MAX)
        return refuse(client, __func__, PLAYLOG_LIMIT_EXCEEDED,
                      "the packet has %zu bytes; the limit is %u", size, PLAYLOG_PACKET_MAX);
    if (to != PLAYLOG_ALL_MEMBERS && !match_has(session, to))
        return refuse(client, __func__, PLAYLOG_NOT_FOUND, "the recipient is not in the match");
    TRY(count_call(client));
    if (client->playback) return explain_handling(client, replay_handling(client, NULL).result);

    uint32_t recipients =
        to == PLAYLOG_ALL_MEMBERS ? UINT32_MAX : bit_of(session_member(session, to)->ordinal);
    playlog_result result =
        dispatch(client, sender, recipients, delivery, (struct span){data, size});
    record_handling(client, (struct handling){result, 0});
    return explain_handling(client, result);
}

static struct handling take_packet(struct mailroom *mailroom, struct inbox *inbox)
{
    struct reader packets = reader_of(buffer_span(&inbox->packets));
    get_bytes(&packets, inbox->taken);
    if (packets.left == 0 || get_varint(&packets) > mailroom->update)
        return (struct handling){PLAYLOG_OK, 0};
    playlog_member sender = (playlog_member)get_varint(&packets);
    struct span data = get_span(&packets);
    put_bytes(&mailroom->received, data.data, data.size);
    if (mailroom->received.failed) return (struct handling){PLAYLOG_NO_MEMORY, 0};
    inbox->taken = inbox->packets.size - packets.left;
    return (struct handling){PLAYLOG_OK, sender};
}

playlog_result playlog_receive(playlog_client *client, playlog_gamer gamer, playlog_packet *packet)
{
    TRY(client_check_place(client, packet));
    *packet = (playlog_packet){0};
    const struct session *session = &client->session;
    if (!session_match(session) || !match_member_of(session, gamer))
        return refuse(client, __func__, PLAYLOG_INVALID_OPERATION, "the gamer is in no match");
    TRY(count_call(client));

    struct mailroom *mailroom = client->mailroom;
    struct handling handling;
    buffer_rewind(&mailroom->received, 0);
    if (client->playback) {
        handling = replay_handling(client, &mailroom->received);
    } else {
        handling = take_packet(mailroom, &mailroom->inboxes[session_seat(session, gamer)->player]);
        record_handling(client, handling);
    }
    if (handling.sender != 0)
        *packet = (playlog_packet){handling.sender,
                                   mailroom->received.size > 0 ? mailroom->received.data : "",
                                   mailroom->received.size};
    return explain_handling(client, handling.result);
}
