/* The awards, ratings and reports of accounts that their server has yet to answer, oldest first. */
#ifndef PROJECTIONS_OUTBOX_H
#define PROJECTIONS_OUTBOX_H

#include "events/commit.h"

struct outbox_entry {
    gamer_id gamer; /* 0 once it is gone */
    struct session_id session;
    uint64_t sequence;
    playlog_ticks time;
    bool is_award;
    /* Of a Ranked game: `key` is the match, `rating` its revision, and `columns` the entries. */
    bool is_report;
    int32_t mode;
    int64_t rating;
    struct span key; /* of the achievement or the board; it owns the memory of both spans */
    struct span columns;
};

/* Zero is empty. */
struct outbox {
    ARRAY(struct outbox_entry) entries; /* One that has left is a gap, with gamer 0. */
    uint32_t first;                     /* that is no gap */
    uint32_t gaps;
    uint64_t changes; /* not part of the state: it only tells a watcher when to look */
};

void outbox_free(struct outbox *outbox);

/* Copies its spans. False if memory ran out. */
bool outbox_add(struct outbox *outbox, struct outbox_entry entry);

/* The next of this gamer's, or with 0 of anyone's. `after` is NULL for the first; NULL at the end.
 */
const struct outbox_entry *outbox_next(const struct outbox *outbox, gamer_id gamer,
                                       const struct outbox_entry *after);

/* NULL if it is not there. */
const struct outbox_entry *outbox_find(const struct outbox *outbox, struct span session,
                                       uint64_t sequence);
const struct outbox_entry *outbox_find_award(const struct outbox *outbox, gamer_id gamer,
                                             struct span key);

/* Accepts NULL. */
void outbox_remove(struct outbox *outbox, const struct outbox_entry *entry);
void outbox_remove_gamer(struct outbox *outbox, gamer_id gamer);

static inline struct span outbox_entry_session(const struct outbox_entry *entry)
{
    return (struct span){(const char *)entry->session.bytes, SESSION_ID_SIZE};
}

#endif
