#include "io/net/realtime/relay_voice.h"

/* No datagram of a match's channel starts so, and a machine that knows no voice drops it whole. */
static const char marker[] = "\x80\x00\x00\xff\x7f";

enum {
    MARKER_SIZE = sizeof marker - 1,
    SPAN_SIZE_MAX = VARINT_SIZE_MAX + VOICE_FRAME_MAX,
};

_Static_assert(MARKER_SIZE + SPAN_SIZE_MAX <= RELAY_MULTICAST_PAYLOAD_MAX, "a frame fits");

static struct queued_voice *frame_at(struct relay_voice_queue *queue, uint32_t place)
{
    return &queue->frames[(queue->first + place) % RELAY_VOICE_FRAMES_MAX];
}

static void drop_oldest(struct relay_voice_queue *queue)
{
    queue->first = (queue->first + 1) % RELAY_VOICE_FRAMES_MAX;
    queue->count--;
}

void relay_voice_put(struct relay_voice_queue *queue, const struct machine_list *to,
                     struct span frame)
{
    if (queue->count == RELAY_VOICE_FRAMES_MAX) drop_oldest(queue);
    struct queued_voice *queued = frame_at(queue, queue->count++);
    queued->to = *to;
    queued->size = frame.size;
    memcpy(queued->bytes, frame.data, frame.size);
}

/* Returns whether the list had the machine. The rest keep their order, and so their turns. */
static bool remove_machine(struct machine_list *list, const uint8_t machine[PROTOCOL_ID_SIZE])
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (memcmp(list->ids[i], machine, PROTOCOL_ID_SIZE) != 0) continue;
        list->count--;
        memmove(list->ids + i, list->ids + i + 1, (list->count - i) * sizeof list->ids[0]);
        return true;
    }
    return false;
}

struct relay_message relay_voice_take(struct relay_voice_queue *queue, bool can_multicast,
                                      char room[RELAY_FRAME_MAX])
{
    char bytes[PROTOCOL_DATAGRAM_SIZE_MAX];
    struct buffer payload = buffer_over(bytes, sizeof bytes);
    put_bytes(&payload, marker, MARKER_SIZE);
    const struct queued_voice *oldest = frame_at(queue, 0);
    if (can_multicast) {
        put_span(&payload, (struct span){oldest->bytes, oldest->size});
        struct relay_multicast multicast = {oldest->to, buffer_span(&payload)};
        drop_oldest(queue);
        return (struct relay_message){relay_multicast_encode(&multicast, room),
                                      relay_multicast_weight(&multicast)};
    }
    struct relay_frame datagram;
    memcpy(datagram.machine, oldest->to.ids[0], PROTOCOL_ID_SIZE);
    for (uint32_t i = 0; i < queue->count && payload.size + SPAN_SIZE_MAX <= sizeof bytes; i++) {
        struct queued_voice *queued = frame_at(queue, i);
        if (remove_machine(&queued->to, datagram.machine))
            put_span(&payload, (struct span){queued->bytes, queued->size});
    }
    while (queue->count > 0 && frame_at(queue, 0)->to.count == 0)
        drop_oldest(queue);
    datagram.payload = buffer_span(&payload);
    struct span message = relay_frame_encode(&datagram, room);
    return (struct relay_message){message, message.size};
}

bool relay_voice_deliver(struct voice_link *link, const struct relay_frame *datagram)
{
    struct reader in = reader_of(datagram->payload);
    if (!span_equal(get_bytes(&in, MARKER_SIZE), (struct span){marker, MARKER_SIZE})) return false;
    while (link && in.left > 0)
        voice_link_deliver(link, datagram->machine, get_span(&in));
    return true;
}
