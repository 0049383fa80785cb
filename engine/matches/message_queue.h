/* Messages that wait in order, each until a time or until a place in a stream. */
#ifndef ENGINE_MATCHES_MESSAGE_QUEUE_H
#define ENGINE_MATCHES_MESSAGE_QUEUE_H

#include "events/util/bytes.h"

/* A zeroed struct is an empty queue. Free its `bytes`. */
struct message_queue {
    struct buffer bytes;
    size_t taken;
};

struct queued_message {
    int64_t until;
    uint32_t label; /* The queue's owner gives it a meaning. */
    struct span head;
    struct span body;
};

/* Counts the bytes that wait. */
static inline size_t message_queue_size(const struct message_queue *queue)
{
    return queue->bytes.size - queue->taken;
}

/* These make room for a message of this size, and add one. They return false without memory. */
bool message_queue_reserve(struct message_queue *queue, size_t size);
bool message_queue_put(struct message_queue *queue, struct queued_message message);

/* These show and remove the oldest message. What is shown lasts until one is added. */
bool message_queue_peek(const struct message_queue *queue, struct queued_message *message);
void message_queue_pop(struct message_queue *queue);

#endif
