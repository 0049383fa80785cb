#include "engine/replay/renumbering.h"

/* Returns the new number of the last event that stands for this one or an earlier, or 0. */
static uint64_t last_through(const renumbering *originals, uint64_t sequence)
{
    uint32_t low = 0;
    for (uint32_t high = originals->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (originals->items[middle] <= sequence)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Returns that of the first for this one or a later, which may be the event that comes next. */
static uint64_t first_from(const renumbering *originals, uint64_t sequence)
{
    return sequence > 0 ? last_through(originals, sequence - 1) + 1 : 1;
}

static bool renumber_range(const renumbering *originals, uint64_t *first, uint64_t *last)
{
    *first = first_from(originals, *first);
    *last = last_through(originals, *last);
    return *first <= *last;
}

static bool renumber_one(const renumbering *originals, uint64_t *sequence)
{
    uint64_t last = *sequence;
    return renumber_range(originals, sequence, &last);
}

bool renumber_references(const renumbering *originals, const struct session_id *session,
                         struct event *event)
{
    struct span own = session_id_span(session);
    switch (event->type) {
    case EVENT_commit_failure:
        return renumber_range(originals, &event->commit_failure.first_sequence,
                              &event->commit_failure.last_sequence);
    case EVENT_answer:
        return event->answer.call == 0 || renumber_one(originals, &event->answer.call);
    case EVENT_receipt:
        return !span_equal(event->receipt.session, own) ||
               renumber_one(originals, &event->receipt.sequence);
    case EVENT_sync_receipt:
        return !span_equal(event->sync_receipt.session, own) ||
               renumber_one(originals, &event->sync_receipt.sequence);
    case EVENT_award_delay:
        return !span_equal(event->award_delay.of_session, own) ||
               renumber_one(originals, &event->award_delay.of_sequence);
    case EVENT_rating_batch:
        if (!span_equal(event->rating_batch.of_session, own)) return true;
        event->rating_batch.through = last_through(originals, event->rating_batch.through);
        event->rating_batch.refused_end = last_through(originals, event->rating_batch.refused_end);
        return true;
    case EVENT_batch_receipt:
        if (span_equal(event->batch_receipt.of_session, own))
            event->batch_receipt.through = last_through(originals, event->batch_receipt.through);
        return true;
    case EVENT_held_rating:
        if (span_equal(event->held_rating.holder, own))
            event->held_rating.number = first_from(originals, event->held_rating.number);
        return true;
    case EVENT_released_rating:
        if (span_equal(event->released_rating.holder, own))
            event->released_rating.number = first_from(originals, event->released_rating.number);
        return true;
    default:
        return true;
    }
}
