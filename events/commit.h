/* A commit holds consecutive events of one session that became durable together. */
#ifndef EVENTS_COMMIT_H
#define EVENTS_COMMIT_H

#include "events/event.h"

enum {
    FORMAT_VERSION = 2, /* playlog writes this format, and reads every earlier one too. */
    SESSION_ID_SIZE = 16,
    NAME_SALT_SIZE = 16,
    NAME_HASH_SIZE = 16,
    COMMIT_HASH_SIZE = 32,
    COMMIT_SALT_SIZE = 16,
};

struct session_id {
    uint8_t bytes[SESSION_ID_SIZE];
};

static inline bool session_id_equal(const struct session_id *a, const struct session_id *b)
{
    return memcmp(a->bytes, b->bytes, SESSION_ID_SIZE) == 0;
}

static inline struct span session_id_span(const struct session_id *id)
{
    return (struct span){(const char *)id->bytes, SESSION_ID_SIZE};
}

/* Decodes a session's id from 32 lower-case hex digits. Any other text gives zeros. */
struct session_id session_id_of_hex(struct span digits);

/* Copies an id from an event's field. Bytes of another size give zeros. */
static inline struct session_id session_id_of(struct span bytes)
{
    struct session_id id = {{0}};
    if (bytes.size == SESSION_ID_SIZE) memcpy(id.bytes, bytes.data, SESSION_ID_SIZE);
    return id;
}

/* A redacted commit keeps the place in the chain that it had. */
struct chain_link {
    uint8_t previous[COMMIT_HASH_SIZE];
    uint8_t hash[COMMIT_HASH_SIZE];
};

struct commit {
    uint64_t position; /* Its first event has this position in the log, counted from 1. */
    uint32_t count;
    struct session_id session;
    uint64_t sequence; /* Its first event has this number in the session, counted from 1. */
    playlog_ticks stamp;
    bool is_merged; /* It came from another copy of the store, and keeps the stamp it had there. */
    bool is_last;   /* It has its session's end. */
    uint8_t format; /* Its hash covers this, so a copy keeps it. A new commit leaves it 0. */
    gamer_id first_gamer;    /* It introduces the gamers from this id on, or none if it is 0. */
    struct span name_hashes; /* This has NAME_HASH_SIZE bytes for each of those gamers. */
    struct span events;
    struct span names; /* Their row of the side table is read with the commit, but is not in it. */
    bool is_redacted;  /* The text of an erased gamer has been taken out of its events. */
    struct chain_link original; /* Only a redacted commit has this. */
    /* A redaction replaces the salt, so the hash that remains cannot confirm a guess of the text.
     */
    bool is_salted;
    uint8_t salt[COMMIT_SALT_SIZE];
};

/* Returns the format that the commit was first written in, or will be. */
static inline unsigned commit_format(const struct commit *commit)
{
    return commit->format ? commit->format : FORMAT_VERSION;
}

/* An origin says where an event stands: in which commit, and at which position of the log. */
struct origin {
    const struct commit *commit;
    uint64_t position;
};

/* Returns the event's number in its session. */
static inline uint64_t origin_sequence(struct origin origin)
{
    return origin.commit->sequence + (origin.position - origin.commit->position);
}

/* Returns whether release one wrote the event. A rule that has changed since then asks this. */
static inline bool is_of_release_one(struct origin origin)
{
    return origin.commit && commit_format(origin.commit) == 1;
}

/* A filler belongs to no session. It holds the place of events that were left out or lost. */
static inline bool commit_is_filler(const struct commit *commit)
{
    return session_id_equal(&commit->session, &(struct session_id){{0}});
}

static inline uint64_t commit_last_position(const struct commit *commit)
{
    return commit->position + commit->count - 1;
}

/* Returns how many gamers the commit introduces. */
static inline uint32_t commit_new_gamers(const struct commit *commit)
{
    return (uint32_t)(commit->name_hashes.size / NAME_HASH_SIZE);
}

/* These write and read all but `position` and `names`. Reading returns false if it is malformed. */
void commit_put_body(struct buffer *out, const struct commit *commit);
bool commit_get_body(struct span body, struct commit *commit);

/* This is one gamer in a row of the side table. An erasure makes both members empty. */
struct name_entry {
    struct span salt;
    struct span name;
};

void name_entry_put(struct buffer *out, struct name_entry entry);

/* Reads the row's next entry. Returns false at its end, and on malformed bytes. */
bool name_entry_next(struct reader *row, struct name_entry *entry);

#endif
