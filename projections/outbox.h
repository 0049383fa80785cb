/* The awards, ratings and reports of accounts that their server has yet to answer, oldest first. */
#ifndef PROJECTIONS_OUTBOX_H
#define PROJECTIONS_OUTBOX_H

#include "events/commit.h"

struct post {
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
    ARRAY(struct post) posts; /* One that has left is a gap, with gamer 0. */
    uint32_t first;           /* that is no gap */
    uint32_t gaps;
    uint64_t changes; /* not part of the state: it only tells a watcher when to look */
};

void outbox_free(struct outbox *outbox);

/* Copies its spans. False if memory ran out. */
bool outbox_add(struct outbox *outbox, struct post post);

/* The next of this gamer's, or with 0 of anyone's. `after` is NULL for the first; NULL at the end.
 */
const struct post *outbox_next(const struct outbox *outbox, gamer_id gamer,
                               const struct post *after);

/* NULL if it is not there. */
const struct post *outbox_find(const struct outbox *outbox, struct span session, uint64_t sequence);
const struct post *outbox_find_award(const struct outbox *outbox, gamer_id gamer, struct span key);

/* Accepts NULL. */
void outbox_remove(struct outbox *outbox, const struct post *post);
void outbox_remove_gamer(struct outbox *outbox, gamer_id gamer);

static inline struct span post_session(const struct post *post)
{
    return (struct span){(const char *)post->session.bytes, SESSION_ID_SIZE};
}

#endif
