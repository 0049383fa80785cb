/* The facts of accounts that their server has yet to answer, in a queue for each account. */
#ifndef PROJECTIONS_OUTBOX_H
#define PROJECTIONS_OUTBOX_H

#include "projections/clocks.h"
#include "projections/stats.h"

struct outbox_entry {
    gamer_id gamer; /* It is 0 in the gap that a removed entry leaves. */
    enum outbox_kind kind;
    struct span key;           /* It names the achievement, the board, the match or the stat. */
    struct session_id session; /* With `sequence`, it is the identity of the entry's event. */
    uint64_t sequence;
    playlog_ticks time;
    struct clock_source source;
    bool is_dated;  /* `time` is by the server's clock, and no longer by `source`. */
    uint64_t order; /* outbox_add sets it. It rises across all queues, and is not in the image. */
    uint32_t next_of_kind; /* It is 1 more than the place of the next entry of this kind, or 0. */
    /* A rating that is in a recorded batch has that batch's last sequence number, and its splits.
     */
    uint32_t batch_splits;
    uint64_t batch_end;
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
        struct tally stat;
    };
};

/* A server's proof that it had this fact at that time. It is zero if there is none. */
struct sealed_fact {
    struct session_id session;
    uint64_t sequence;
    playlog_ticks server_time;
    uint64_t seal;
};

/* What a store remembers of an account's syncs with playlogd. */
struct sync_record {
    uint32_t rewinds; /* The first sync begins with one. Until then no stat enters the outbox. */
    bool must_rewind; /* A merge has brought receipts that the head does not vouch for. */
    /* The head is the last fact that the server took. If it has that, it has all before it. */
    struct session_id head_session;
    uint64_t head_sequence;
    struct sealed_fact sealed; /* the last that the server gave */
    struct sealed_fact lost;   /* the last before a rewind, until the server has that fact again */
    struct clock_checks checks;
    playlog_ticks reset; /* The store has caught up with the server's reset of this time. */
};

typedef ARRAY(struct outbox_entry) outbox_entries;

struct outbox_queue {
    gamer_id gamer;
    struct sync_record sync;
    outbox_entries entries;
    uint32_t first; /* All entries before this one are gaps. */
    uint32_t gaps;
    /* Each kind's entries are linked. These are 1 more than places, and 0 if there is none. */
    uint32_t first_of_kind[OUTBOX_STAT + 1];
    uint32_t last_of_kind[OUTBOX_STAT + 1];
    uint64_t dated_through; /* No entry up to this order is left to date. */

    /* A refold knows the final count of rewinds, and keeps what was synced before the last. */
    uint32_t final_rewinds;
    outbox_entries synced;
};

/* A zeroed struct is an empty outbox. */
struct outbox {
    ARRAY(struct outbox_queue) queues; /* They are in order of gamer. */
    struct session_clocks clocks;
    uint64_t changes;       /* It counts additions and removals, and is no part of the image. */
    uint64_t award_changes; /* It counts those of awards alone. */
    bool needs_history;     /* A rewind or a bringing needs entries that only a refold has. */
};

void outbox_free(struct outbox *outbox);

/* Returns the gamer's queue, which it adds if need be, or NULL if memory ran out. */
struct outbox_queue *outbox_open(struct outbox *outbox, gamer_id gamer);

/* Returns what is known of the gamer's syncs. It is all zero if there has been none. */
const struct sync_record *outbox_sync(const struct outbox *outbox, gamer_id gamer);

/* Appends an entry, with copies of its spans. Returns it, or NULL if memory ran out. */
const struct outbox_entry *outbox_add(struct outbox *outbox, struct outbox_entry entry);

/* Returns the gamer's entry after `after`, or NULL. NULL starts a walk, and gamer 0 is anyone. */
const struct outbox_entry *outbox_next(const struct outbox *outbox, gamer_id gamer,
                                       const struct outbox_entry *after);

/*
 * Does the same for the entries of one kind, at no cost for the others. It leaves out what was
 * brought from a profile, which only a sync can send with its time and count once.
 */
const struct outbox_entry *outbox_next_of_kind(const struct outbox *outbox, gamer_id gamer,
                                               enum outbox_kind kind,
                                               const struct outbox_entry *after);

/* These return the gamer's entry with this identity, and that for this award, or NULL. */
const struct outbox_entry *outbox_find(const struct outbox *outbox, gamer_id gamer,
                                       struct span session, uint64_t sequence);
const struct outbox_entry *outbox_find_award(const struct outbox *outbox, gamer_id gamer,
                                             struct span key);

/* These remove one entry, which may be NULL, and all entries of a gamer. */
void outbox_remove(struct outbox *outbox, const struct outbox_entry *entry);
void outbox_remove_gamer(struct outbox *outbox, gamer_id gamer);

/* Returns whether the gamer's stat reports belong in the outbox. */
bool outbox_takes_stats(const struct outbox *outbox, gamer_id gamer);

/* Returns a server's total with the gamer's own waiting reports for that stat applied. */
struct tally outbox_add_up(const struct outbox *outbox, gamer_id gamer, struct span name,
                           struct tally total);

/* Each function below returns false if memory ran out. */

/*
 * Dates the gamer's entries by the receipt, which compared `source` with the server's clock, and
 * removes those that it covers. `is_merged` says that a merge follows it in the log.
 */
bool outbox_take_receipt(struct outbox *outbox, const struct sync_receipt_event *receipt,
                         struct clock_source source, bool is_merged);

/* Folds a rewind. It needs a refold if the gamer has synced anything, or has stats. */
bool outbox_rewind(struct outbox *outbox, gamer_id gamer, bool has_stats);

/* Prepares an empty outbox for a refold, with the rewinds of `final`. */
bool outbox_take_hindsight(struct outbox *outbox, const struct outbox *final);

static inline struct span outbox_entry_session(const struct outbox_entry *entry)
{
    return session_id_span(&entry->session);
}

/* These return the numbers that the API and the image give as the entry's mode and rating. */
static inline int32_t outbox_entry_mode(const struct outbox_entry *entry)
{
    if (entry->kind == OUTBOX_STAT) return (int32_t)entry->stat.kind;
    return entry->kind == OUTBOX_RATING ? entry->rating.mode : 0;
}

static inline int64_t outbox_entry_number(const struct outbox_entry *entry)
{
    if (entry->kind == OUTBOX_REPORT) return entry->report.revision;
    if (entry->kind == OUTBOX_STAT) return entry->stat.value.number.whole;
    return entry->kind == OUTBOX_RATING ? entry->rating.value : 0;
}

/* Returns a rating's columns, or a report's JSON. */
static inline struct span outbox_entry_body(const struct outbox_entry *entry)
{
    if (entry->kind == OUTBOX_REPORT) return entry->report.json;
    return entry->kind == OUTBOX_RATING ? entry->rating.columns : (struct span){0};
}

#endif
