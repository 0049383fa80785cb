#include "projections/rating_batches.h"

/* The session's ratings through this sequence number. */
struct run {
    gamer_id gamer;
    struct span session;
    uint64_t through;
};

static bool is_of_session(const struct outbox_entry *entry, struct run run)
{
    return span_equal(outbox_entry_session(entry), run.session);
}

static const struct outbox_entry *next_in_run(const struct outbox *outbox, struct run run,
                                              const struct outbox_entry *after)
{
    if (after && after->sequence == run.through) return NULL;
    const struct outbox_entry *entry = outbox_next_of_kind(outbox, run.gamer, OUTBOX_RATING, after);
    while (entry && !is_of_session(entry, run))
        entry = outbox_next_of_kind(outbox, run.gamer, OUTBOX_RATING, entry);
    return entry && entry->sequence <= run.through ? entry : NULL;
}

void batch_fix(struct outbox *outbox, const struct rating_batch_event *batch)
{
    bool is_split = batch->refused_end != 0;
    struct run run = {batch->gamer, batch->of_session,
                      is_split ? batch->refused_end : batch->through};
    const struct outbox_entry *oldest = next_in_run(outbox, run, NULL);
    if (!oldest || oldest->batch_end != batch->refused_end || oldest->batch_splits != batch->splits)
        return;
    for (const struct outbox_entry *it = oldest; it; it = next_in_run(outbox, run, it)) {
        struct outbox_entry *entry = (struct outbox_entry *)it;
        if (entry->sequence > batch->through) {
            /* The refusal has used up the request ID that the rest would have. */
            entry->batch_splits++;
            continue;
        }
        /* The oldest needs no record to be sent alone, so someone may have done that. */
        entry->batch_end = entry == oldest && !is_split ? entry->sequence : batch->through;
        entry->batch_splits = 0;
    }
}

const struct outbox_entry *batch_next_answered(const struct outbox *outbox,
                                               const struct batch_receipt_event *receipt,
                                               const struct outbox_entry *after)
{
    struct run run = {receipt->gamer, receipt->of_session, receipt->through};
    const struct outbox_entry *entry = next_in_run(outbox, run, after);
    while (entry && receipt->board.size > 0 &&
           !(entry->rating.mode == receipt->mode && span_equal(entry->key, receipt->board)))
        entry = next_in_run(outbox, run, entry);
    return entry;
}

void batch_take_receipt(struct outbox *outbox, const struct batch_receipt_event *receipt)
{
    const struct outbox_entry *next = batch_next_answered(outbox, receipt, NULL);
    while (next) {
        const struct outbox_entry *entry = next;
        next = batch_next_answered(outbox, receipt, entry);
        outbox_remove(outbox, entry);
    }
}
