/* An event buffer holds numbered events outside any log, such as the content of a tape. */
#ifndef EVENTS_EVENT_BUFFER_H
#define EVENTS_EVENT_BUFFER_H

#include "events/codec.h"

struct event_buffer_entry {
    uint64_t number;
    struct span gamertag; /* It is empty unless the event's gamer is provisional. */
    struct event event;
};

/* A zeroed buffer is empty. */
struct event_buffer {
    struct encoder entries;
    uint64_t last_number;
};

/* Appends an entry. Returns false if memory ran out. */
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

/* Returns the first entry from this number on, or NULL. The number must not fall between calls. */
const struct event_buffer_entry *event_buffer_seek(struct event_buffer_reader *reader,
                                                   uint64_t number);

#endif
