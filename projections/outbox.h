/* The awards, ratings and reports of accounts that their server has yet to answer, oldest first. */
#ifndef PROJECTIONS_OUTBOX_H
#define PROJECTIONS_OUTBOX_H

#include "events/commit.h"

/* The image stores these numbers. */
enum outbox_kind {
    OUTBOX_RATING,
    OUTBOX_AWARD,
    OUTBOX_REPORT, /* It is this machine's result of a Ranked game. */
};

struct outbox_entry {
    gamer_id gamer; /* It is 0 in the gap that a removed entry leaves. */
    enum outbox_kind kind;
    struct span key;           /* It names the achievement, the board or the match. */
    struct session_id session; /* With `sequence`, it is the identity of the entry's event. */
    uint64_t sequence;
    playlog_ticks time;
    union {
        struct {
            int32_t mode;
            int64_t value;
            struct span columns;
        } rating;
        struct {
            uint32_t revision;
            struct span json;
        } report;
    };
};

/* A zeroed struct is an empty outbox. */
struct outbox {
    ARRAY(struct outbox_entry) entries;
    uint32_t first; /* All entries before this one are gaps. */
    uint32_t gaps;
    uint64_t changes; /* It counts additions and removals, and is no part of the image. */
};

void outbox_free(struct outbox *outbox);

/* Appends an entry, with copies of its spans. Returns false if memory ran out. */
bool outbox_add(struct outbox *outbox, struct outbox_entry entry);

/* Returns the gamer's entry after `after`, or NULL. NULL starts a walk, and gamer 0 is anyone. */
const struct outbox_entry *outbox_next(const struct outbox *outbox, gamer_id gamer,
                                       const struct outbox_entry *after);

/* These return the entry with this identity, and the gamer's entry for this award, or NULL. */
const struct outbox_entry *outbox_find(const struct outbox *outbox, struct span session,
                                       uint64_t sequence);
const struct outbox_entry *outbox_find_award(const struct outbox *outbox, gamer_id gamer,
                                             struct span key);

/* These remove one entry, which may be NULL, and all entries of a gamer. */
void outbox_remove(struct outbox *outbox, const struct outbox_entry *entry);
void outbox_remove_gamer(struct outbox *outbox, gamer_id gamer);

static inline struct span outbox_entry_session(const struct outbox_entry *entry)
{
    return (struct span){(const char *)entry->session.bytes, SESSION_ID_SIZE};
}

/* Returns the number that the API and the image give as the entry's rating. */
static inline int64_t outbox_entry_number(const struct outbox_entry *entry)
{
    if (entry->kind == OUTBOX_REPORT) return entry->report.revision;
    return entry->kind == OUTBOX_RATING ? entry->rating.value : 0;
}

#endif
