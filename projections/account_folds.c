#include "projections/account_folds.h"

/* Returns the clock that an event's time was read from. */
static struct clock_source source_of(const struct state *state, struct origin origin)
{
    if (!origin.commit) return (struct clock_source){0};
    return session_clocks_get(&state->outbox.clocks, &origin.commit->session);
}

struct outcome fold_clock_source(struct state *state, const struct clock_source_event *it,
                                 struct origin origin)
{
    if (!origin.commit) return damaged;
    struct clock_source source = {it->machine, it->boot, it->start % (PLAYLOG_TICKS_MAX + 1)};
    session_clocks_set(&state->outbox.clocks,
                       (struct session_clock){origin.commit->session, source});
    return changed_if(true);
}

struct outcome add_to_outbox(struct state *state, struct outbox_entry entry,
                             const struct event *event, struct origin origin)
{
    struct outcome outcome;
    if (!counts(state, entry.gamer, &outcome)) return outcome;
    if (!origin.commit) return damaged;
    entry.session = origin.commit->session;
    entry.sequence = origin_sequence(origin);
    entry.source = source_of(state, origin);
    if (!entry.is_dated) entry.time = event->time;
    outcome = changed_if(outbox_add(&state->outbox, entry) != NULL);
    outcome.is_queued = outcome.changed;
    outcome.rating = outbox_entry_number(&entry);
    return outcome;
}

struct outcome fold_account_rating(struct state *state, const struct event *event,
                                   struct origin origin)
{
    const struct account_rating_event *it = &event->account_rating;
    struct outbox_entry entry = {it->gamer, OUTBOX_RATING, it->board,
                                 .rating = {it->mode, it->rating, it->columns}};
    return add_to_outbox(state, entry, event, origin);
}

struct outcome fold_account_report(struct state *state, const struct event *event,
                                   struct origin origin)
{
    const struct account_report_event *it = &event->account_report;
    struct outbox_entry entry = {it->gamer, OUTBOX_REPORT, it->match,
                                 .report = {it->revision, it->entries}};
    return add_to_outbox(state, entry, event, origin);
}

struct outcome fold_receipt(struct state *state, const struct receipt_event *it)
{
    const struct outbox_entry *entry =
        outbox_find(&state->outbox, it->gamer, it->session, it->sequence);
    struct outcome outcome = {.changed = entry != NULL,
                              .rating = entry ? outbox_entry_number(entry) : 0};
    outbox_remove(&state->outbox, entry);
    return outcome;
}

/* Returns whether a sum or an average seems to have more reports in it than the stored one. */
static bool has_more_reports(struct tally total, struct tally stored)
{
    if (total.kind == PLAYLOG_STAT_AVERAGE)
        return decimal_is_below(stored.value.weight, total.value.weight);
    return total.kind == PLAYLOG_STAT_SUM &&
           decimal_is_below(tally_number(stored), tally_number(total));
}

static bool fold_stat_total(struct state *state, const struct stat_total_event *it,
                            struct origin origin)
{
    struct tally total = tally_of_total(it);
    total = outbox_add_up(&state->outbox, it->gamer, it->name, total);
    /* A total that one copy of a merged store heard may include the other copy's reports. */
    if (origin.position < state->merged_through &&
        has_more_reports(total, stats_get(&state->stats, it->gamer, it->name)))
        return true;
    return stats_set(&state->stats, it->gamer, it->name, total);
}

static bool fold_award_correction(struct state *state, const struct award_correction_event *it,
                                  struct origin origin)
{
    const struct award *held = awards_find(&state->awards, it->gamer, it->key);
    struct award award = {.position = origin.position, .source = PLAYLOG_SOURCE_IMPORT};
    if (held) award = *held;
    award.earned = it->earned;
    award.repeated = 0;
    award.is_void = it->earned == 0;
    award.is_revoked = it->is_revoked || award.is_void;
    return awards_put(&state->awards, it->gamer, it->key, award);
}

static struct outcome fold_award_claim(struct state *state, const struct event *event,
                                       struct origin origin)
{
    const struct award_claim_event *it = &event->award_claim;
    const struct award *held = awards_find(&state->awards, it->gamer, it->key);
    if (!held) return (struct outcome){0};
    struct outbox_entry entry = {it->gamer, OUTBOX_AWARD, it->key, .time = held->earned,
                                 .is_dated = true};
    return add_to_outbox(state, entry, event, origin);
}

static bool fold_mirror_end(struct state *state, const struct mirror_end_event *it)
{
    struct outbox_queue *queue = outbox_open(&state->outbox, it->gamer);
    if (queue) queue->sync.reset = it->reset;
    return queue != NULL;
}

/*
 * Another copy may bring a merged store's last fact to a restored server, without the facts before
 * it. So a rewind after a merge ends with a mark, which only this store has, to be the head.
 */
static struct outcome fold_rewind(struct state *state, const struct event *event,
                                  struct origin origin)
{
    gamer_id gamer = event_gamer(event);
    if (!outbox_rewind(&state->outbox, gamer, stats_latest(&state->stats, gamer) != NO_ITEM))
        return changed_if(false);
    if (state->merged_through == 0 || origin.position < state->merged_through)
        return changed_if(true);
    struct outbox_entry mark = {gamer, OUTBOX_STAT, span_of(""), .stat.is_set = true};
    return changed_if(add_to_outbox(state, mark, event, origin).changed);
}

struct outcome fold_sync(struct state *state, const struct event *event, struct origin origin)
{
    struct outcome outcome;
    gamer_id gamer = event_gamer(event);
    if (!counts(state, gamer, &outcome)) return outcome;
    switch (event->type) {
    case EVENT_sync_receipt:
        return changed_if(outbox_take_receipt(&state->outbox, &event->sync_receipt,
                                              source_of(state, origin),
                                              origin.position < state->merged_through));
    case EVENT_outbox_rewind:
        return fold_rewind(state, event, origin);
    case EVENT_stat_total:
        return changed_if(fold_stat_total(state, &event->stat_total, origin));
    case EVENT_award_correction:
        return changed_if(fold_award_correction(state, &event->award_correction, origin));
    case EVENT_award_claim:
        return fold_award_claim(state, event, origin);
    default:
        return changed_if(fold_mirror_end(state, &event->mirror_end));
    }
}
