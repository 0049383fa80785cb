#include "engine/matches/message_queue.h"

enum {
    FRAMING_SIZE_MAX = 4 * VARINT_SIZE_MAX
};

bool message_queue_reserve(struct message_queue *queue, size_t size)
{
    size_t waiting = message_queue_size(queue);
    if (queue->taken > waiting) {
        memcpy(queue->bytes.data, queue->bytes.data + queue->taken, waiting);
        queue->taken = 0;
    }
    buffer_rewind(&queue->bytes, queue->taken + waiting);
    return buffer_reserve(&queue->bytes, FRAMING_SIZE_MAX + size);
}

bool message_queue_put(struct message_queue *queue, struct queued_message message)
{
    if (!message_queue_reserve(queue, message.head.size + message.body.size)) return false;
    put_signed(&queue->bytes, message.until);
    put_varint(&queue->bytes, message.label);
    put_span(&queue->bytes, message.head);
    put_span(&queue->bytes, message.body);
    return true;
}

/* Returns how many bytes wait behind the oldest message. */
static size_t read_oldest(const struct message_queue *queue, struct queued_message *message)
{
    struct reader reader = reader_of(buffer_span(&queue->bytes));
    get_bytes(&reader, queue->taken);
    message->until = get_signed(&reader);
    message->label = (uint32_t)get_varint(&reader);
    message->head = get_span(&reader);
    message->body = get_span(&reader);
    return reader.left;
}

bool message_queue_peek(const struct message_queue *queue, struct queued_message *message)
{
    if (message_queue_size(queue) == 0) return false;
    read_oldest(queue, message);
    return true;
}

void message_queue_pop(struct message_queue *queue)
{
    struct queued_message oldest;
    queue->taken = queue->bytes.size - read_oldest(queue, &oldest);
}
