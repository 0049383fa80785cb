#include "engine/session/match/packet_queues.h"

enum {
    HEAD_SIZE_MAX = 3 * VARINT_SIZE_MAX
};

void packet_queues_clear(struct packet_queues *queues)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        buffer_free(&queues->players[player].packets);
    *queues = (struct packet_queues){0};
}

static bool is_recipient(const struct session *session, uint32_t player, uint32_t recipients)
{
    const struct member *member =
        session_member(session, match_member_of(session, session->players[player]));
    return member && (recipients & bit_of(member->ordinal));
}

playlog_result packet_queues_reserve(struct packet_queues *queues, const struct session *session,
                                     uint32_t recipients, size_t size)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (!is_recipient(session, player, recipients)) continue;
        struct packet_queue *queue = &queues->players[player];
        struct buffer *packets = &queue->packets;
        size_t waiting = packets->size - queue->taken;
        if (waiting >= PACKET_BYTES_WAITING_MAX) return PLAYLOG_QUEUE_FULL;
        if (queue->taken > waiting) {
            memcpy(packets->data, packets->data + queue->taken, waiting);
            queue->taken = 0;
        }
        buffer_rewind(packets, queue->taken + waiting);
        if (!buffer_reserve(packets, HEAD_SIZE_MAX + size)) return PLAYLOG_NO_MEMORY;
    }
    return PLAYLOG_OK;
}

void packet_queues_add(struct packet_queues *queues, const struct session *session,
                       playlog_member sender, uint32_t recipients, struct span data)
{
    /* A local packet waits an update, or a game that answers each would never stop receiving. */
    bool is_local = session_member(session, sender)->seat != 0;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (!is_recipient(session, player, recipients)) continue;
        struct buffer *packets = &queues->players[player].packets;
        put_varint(packets, session->update + is_local);
        put_varint(packets, sender);
        put_span(packets, data);
    }
}

playlog_result packet_queue_read(struct packet_queue *queue, uint64_t update, bool removes,
                                 playlog_member *sender, struct buffer *data)
{
    struct reader packets = reader_of(buffer_span(&queue->packets));
    get_bytes(&packets, queue->taken);
    if (packets.left == 0 || get_varint(&packets) > update) return PLAYLOG_OK;
    playlog_member from = (playlog_member)get_varint(&packets);
    struct span bytes = get_span(&packets);
    put_bytes(data, bytes.data, bytes.size);
    if (data->failed) return PLAYLOG_NO_MEMORY;
    if (removes) queue->taken = queue->packets.size - packets.left;
    *sender = from;
    return PLAYLOG_OK;
}
