/* Numbered events outside any log: what a tape held, wound into one run of bytes. */
#ifndef EVENTS_REEL_H
#define EVENTS_REEL_H

#include "events/codec.h"

struct reel_entry {
    uint64_t number;
    struct span gamertag; /* empty unless the event's gamer is provisional */
    struct event event;
};

/* Zero is an empty reel. */
struct reel {
    struct encoder entries;
    uint64_t last_number;
};

/* False if memory ran out. */
bool reel_add(struct reel *reel, const struct reel_entry *entry);

static inline struct span reel_bytes(const struct reel *reel)
{
    return buffer_span(&reel->entries.bytes);
}

void reel_free(struct reel *reel);

struct reel_reader {
    struct decoder decoder;
    struct reel_entry entry;
    bool has_entry;
};

struct reel_reader reel_reader_of(const struct reel *reel);

/* The first entry with this number or a higher one; NULL if there is none. Numbers must not fall.
 */
const struct reel_entry *reel_seek(struct reel_reader *reader, uint64_t number);

#endif
