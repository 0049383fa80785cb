/* Numbered events outside any log: what a tape held, wound into one run of bytes. */
#ifndef EVENTS_EVENT_BUFFER_H
#define EVENTS_EVENT_BUFFER_H

#include "events/codec.h"

struct event_buffer_entry {
    uint64_t number;
    struct span gamertag; /* empty unless the event's gamer is provisional */
    struct event event;
};

/* Zero is an empty reel. */
struct event_buffer {
    struct encoder entries;
    uint64_t last_number;
};

/* False if memory ran out. */
bool event_buffer_add(struct event_buffer *buffer, const struct event_buffer_entry *entry);

static inline struct span event_buffer_bytes(const struct event_buffer *buffer)
{
    return buffer_span(&buffer->entries.bytes);
}

void event_buffer_free(struct event_buffer *buffer);

struct event_buffer_reader {
    struct decoder decoder;
    struct event_buffer_entry entry;
    bool has_entry;
};

struct event_buffer_reader event_buffer_reader_of(const struct event_buffer *buffer);

/* The first entry with this number or a higher one; NULL if there is none. Numbers must not fall.
 */
const struct event_buffer_entry *event_buffer_seek(struct event_buffer_reader *reader,
                                                   uint64_t number);

#endif
