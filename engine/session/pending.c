#include "engine/session/pending.h"

#include "engine/session/erasure.h"
#include "engine/session/remote.h"
#include "engine/session/stats.h"
#include "projections/facts.h"
#include "projections/rating_batches.h"

static uint32_t asked_award_entry(struct session *session, struct span gamertag, struct span key)
{
    uint32_t name_id = session_intern_name(session, gamertag);
    if (name_id == 0 || !array_reserve(&session->asked_awards, 1)) return NO_ITEM;
    uint32_t entry = keyed_index_find(&session->asked_award_keys, name_id, key);
    if (entry != NO_ITEM) return entry;
    entry = keyed_index_add(&session->asked_award_keys, name_id, key);
    if (entry != NO_ITEM) array_push(&session->asked_awards, (struct asked_award){0});
    return entry;
}

static bool is_asked_award(enum event_type type)
{
    return is_award_call(type) || type == EVENT_rule_award;
}

/* The outbox's sender waits for these to be folded, and no call does. */
static bool is_senders(enum event_type type)
{
    return type == EVENT_receipt || type == EVENT_sync_receipt || type == EVENT_outbox_rewind ||
           type == EVENT_mirror_end || type == EVENT_rating_batch || type == EVENT_batch_receipt ||
           type == EVENT_clock_source;
}

static bool is_awaited(const struct event *event)
{
    switch (event->type) {
    case EVENT_rule_award:
    case EVENT_stat:
    case EVENT_flush:
    case EVENT_board_rules:
    case EVENT_erasure:
    case EVENT_released_rating:
        return true;
    case EVENT_account_preferences: /* These take effect at once. */
    case EVENT_voice_preference:
    case EVENT_avatar_change:
    case EVENT_bringing_source: /* The call completes with its `bringing`. */
        return false;
    default: /* A call that makes a fact completes when the fact is durable. */
        return is_senders(event->type) ||
               (event_is_fact(event) && event_infos[event->type].origin == ORIGIN_CALL);
    }
}

bool pending_prepare(struct session *session, const struct input *made, struct pending *pending)
{
    const struct event *event = &made->event;
    *pending = (struct pending){.type = event->type};
    if (!is_awaited(event)) return true;
    pending->sequence = session->sequence + 1;
    if (is_asked_award(event->type)) {
        struct span key = is_award_call(event->type) ? event->award.key : event->rule_award.key;
        pending->asked_award = asked_award_entry(session, made->gamertag, key);
        if (pending->asked_award == NO_ITEM) return false;
    } else if (event->type == EVENT_stat) {
        pending->stat.entry = stat_buffer_open(session, made->gamertag, event->stat.name);
        pending->stat.report = tally_of(&event->stat);
        if (pending->stat.entry == NO_ITEM) return false;
    } else if (event->type == EVENT_flush) {
        pending->earlier_failure = session->unflushed_failure;
    } else if (event->type == EVENT_account_rating) {
        pending->rating = event->account_rating.rating;
    }
    queue_compact(&session->pending, &session->pending_first);
    return array_reserve(&session->pending, 1);
}

void pending_add(struct session *session, struct pending pending)
{
    /* The log gives events back in order, so only the first is ever compared with it. */
    assert(pending.sequence == session->sequence);
    if (is_asked_award(pending.type))
        session->asked_awards.items[pending.asked_award] =
            (struct asked_award){.sequence = pending.sequence};
    if (pending.type == EVENT_stat)
        stat_buffer_send(session, pending.stat.entry, pending.stat.report);
    array_push(&session->pending, pending);
}

static void complete(struct session *session, const struct pending *pending,
                     struct completion_notice it)
{
    it.sequence = pending->sequence;
    if (pending->type == EVENT_flush) {
        if (it.result == PLAYLOG_OK) it.result = pending->earlier_failure;
        if (pending->sequence >= session->failed_through) session->unflushed_failure = PLAYLOG_OK;
    }
    if (is_senders(pending->type) || pending->type == EVENT_erasure) return;
    /* No caller waits for a stat or a released rating, so the game hears only of its refusal. */
    if (pending->type != EVENT_stat && pending->type != EVENT_released_rating)
        session_notify(session, (struct notice){NOTICE_COMPLETION, .completion = it});
    else if (it.result == PLAYLOG_OVERFLOW || it.result == PLAYLOG_OUT_OF_RANGE)
        session_notify(session,
                       (struct notice){NOTICE_PROBLEM, .problem = {it.result, pending->type}});
}

static void settle(struct session *session, const struct pending *pending,
                   struct completion_notice it)
{
    if (is_asked_award(pending->type))
        session->asked_awards.items[pending->asked_award].is_settled = true;
    if (pending->type == EVENT_stat) stat_buffer_settle(session, pending->stat.entry);
    complete(session, pending, it);
}

/* A call that has gone to the outbox completes at its receipt, or when that is overdue. */
static void settle_durable(struct session *session, const struct pending *pending,
                           struct outcome outcome)
{
    session->is_failing = false;
    struct completion_notice it = {0, outcome.result, outcome.changed, outcome.is_queued,
                                   .rating = outcome.rating};
    bool has_caller = pending->type != EVENT_rule_award && pending->type != EVENT_stat;
    if (outcome.is_queued && session->remote && has_caller)
        array_push(&session->remote->unanswered, *pending);
    else
        settle(session, pending, it);
}

/* Returns the completion of a call whose outcome is not known. */
static struct completion_notice queued(const struct pending *pending)
{
    int64_t rating = pending->type == EVENT_account_rating ? pending->rating : 0;
    return (struct completion_notice){.is_queued = true, .rating = rating};
}

static void settle_by_receipt(struct session *session, const struct sync_receipt_event *receipt)
{
    struct remote *remote = session->remote;
    if (!remote || !span_equal(receipt->session, session_id_span(&session->id))) return;
    uint32_t place = remote_find_unanswered(remote, receipt->sequence);
    if (place == NO_ITEM) return;
    struct pending *items = remote->unanswered.items;
    struct completion_notice it = {.result = receipt->outcome, .changed = receipt->changed};
    if (it.result == PLAYLOG_OK)
        it.rating = receipt->rating;
    else
        it.code = (enum wire_code)receipt->code;
    settle(session, &items[place], receipt->is_queued ? queued(&items[place]) : it);

    /* Receipts mostly come in order, so few calls stand before this one. */
    uint32_t first = remote->unanswered_first++;
    memmove(&items[first + 1], &items[first], (place - first) * sizeof *items);
    queue_compact(&remote->unanswered, &remote->unanswered_first);
}

/* CNA's operations do not say what a board holds, so the rating is the one that was sent. */
static void settle_by_cna_receipt(struct session *session, const struct receipt_event *it,
                                  int64_t rating)
{
    settle_by_receipt(session, &(struct sync_receipt_event){it->gamer, it->session, it->sequence,
                                                            it->outcome, it->code, it->changed,
                                                            .rating = rating});
}

/* This comes before the fold, which removes the ratings. Returns false if memory ran out. */
static bool settle_by_batch_receipt(struct session *session, const struct batch_receipt_event *it)
{
    const struct remote *remote = session->remote;
    if (!remote || remote->unanswered.count == 0) return true;
    if (!array_reserve(&session->notices, remote->unanswered.count + 2)) return false;
    struct receipt_event receipt = {it->gamer, it->of_session, .outcome = it->outcome,
                                    .code = it->code, .changed = it->changed};
    for (const struct outbox_entry *entry = NULL;
         (entry = batch_next_answered(&session->stored.outbox, it, entry));) {
        receipt.sequence = entry->sequence;
        settle_by_cna_receipt(session, &receipt, it->has_rating ? it->rating : entry->rating.value);
    }
    return true;
}

static void settle_as_queued(struct session *session, const struct award_delay_event *it)
{
    settle_by_receipt(session, &(struct sync_receipt_event){it->gamer, it->of_session,
                                                            it->of_sequence, .is_queued = true});
}

void pending_postpone(struct session *session)
{
    struct remote *remote = session->remote;
    for (uint32_t i = remote->unanswered_first; i < remote->unanswered.count; i++)
        settle(session, &remote->unanswered.items[i], queued(&remote->unanswered.items[i]));
    remote->unanswered.count = 0;
    remote->unanswered_first = 0;
}

/* After a reset, or a revocation for an account, asking for the same award again is no repeat. */
static void allow_awards_again(struct session *session, gamer_id gamer)
{
    uint32_t name_id = session_find_name(session, names_get(&session->stored.gamers, gamer));
    for (uint32_t entry = 0; entry < session->asked_awards.count; entry++) {
        struct asked_award *asked = &session->asked_awards.items[entry];
        if (asked->is_settled && keyed_index_owner(&session->asked_award_keys, entry) == name_id)
            asked->sequence = 0;
    }
    stat_buffers_find_thresholds(session);
}

/* Makes the notice for an award, in case it is new. Returns false if memory ran out. */
static bool prepare_award_notice(struct session *session, struct awarded awarded,
                                 struct notice *notice)
{
    /* Another version of the game may have earned it, under a key that this one does not use. */
    const struct catalog_entry *own =
        awards_find_entry(&session->stored.awards, &session->catalog, awarded.key);
    uint32_t key = names_intern(&session->awarded_keys, own ? own->definition.key : awarded.key);
    *notice =
        (struct notice){NOTICE_AWARDED, .awarded = {awarded.gamer, key, awarded.award.source}};
    return key != 0;
}

static bool changes_stats(const struct event *event)
{
    return event->type == EVENT_stat || event->type == EVENT_progress_reset ||
           event->type == EVENT_erasure || event->type == EVENT_merge ||
           event->type == EVENT_stat_total;
}

playlog_result session_fold_stored(struct session *session, const struct event *event,
                                   struct origin origin)
{
    assert(origin.position == session->stored.position + 1);
    if (!array_reserve(&session->notices, 2) || !array_reserve(&session->settled_stats, 1))
        return PLAYLOG_NO_MEMORY;
    if (session->remote && !array_reserve(&session->remote->unanswered, 1))
        return PLAYLOG_NO_MEMORY;
    struct notice awarded = {0};
    bool awards = is_award(event) && event_is_fact(event);
    if (awards && !prepare_award_notice(session, awarded_in(event, origin), &awarded))
        return PLAYLOG_NO_MEMORY;
    if (event->type == EVENT_batch_receipt &&
        !settle_by_batch_receipt(session, &event->batch_receipt))
        return PLAYLOG_NO_MEMORY;
    if (event->type == EVENT_erasure) {
        allow_awards_again(session, event->erasure.gamer);
        session_note_erasure(session, event->erasure.gamer);
    }
    struct outcome outcome;
    playlog_result result = state_fold(&session->stored, event, origin, &outcome);
    if (result != PLAYLOG_OK) return result;

    if (event_is_fact(event)) session->has_folded_facts = true;
    if (changes_stats(event)) session->has_stale_stats = true;
    if (awards && outcome.changed) session_notify(session, awarded);
    if (event->type == EVENT_receipt && outcome.changed)
        settle_by_cna_receipt(session, &event->receipt, outcome.rating);
    if (event->type == EVENT_sync_receipt) settle_by_receipt(session, &event->sync_receipt);
    if (event->type == EVENT_award_delay) settle_as_queued(session, &event->award_delay);
    if (event->type == EVENT_mirror_end && session->remote) session->remote->has_new_totals = true;
    if (event->type == EVENT_award_correction && event->award_correction.earned == 0)
        allow_awards_again(session, event->award_correction.gamer);
    /* Reads go by the stored rules, which another process may have changed. */
    if (event->type == EVENT_board_rules)
        session_note_seasons(session, boards_latest_rules(&session->stored.boards));
    if (event->type == EVENT_progress_reset && outcome.changed)
        allow_awards_again(session, event->progress_reset.gamer);
    if (event->type == EVENT_award_revocation && session->remote && !event->award_revocation.undoes)
        allow_awards_again(session, event->award_revocation.gamer);
    if (session_in_flight(session) > 0 &&
        session->pending.items[session->pending_first].sequence == origin_sequence(origin) &&
        session_id_equal(&origin.commit->session, &session->id))
        settle_durable(session, &session->pending.items[session->pending_first++], outcome);
    return PLAYLOG_OK;
}

/* A merge may bring a reset, after which asking for the same award again is no repeat. */
static void allow_lost_awards_again(struct session *session)
{
    const struct keyed_index *keys = &session->asked_award_keys;
    for (uint32_t entry = 0; entry < session->asked_awards.count; entry++) {
        struct asked_award *asked = &session->asked_awards.items[entry];
        struct span gamertag = names_get(&session->gamertags, keyed_index_owner(keys, entry));
        gamer_id gamer = session_gamer(session, gamertag);
        if (asked->is_settled &&
            !awards_find(&session->stored.awards, gamer, keyed_index_key(keys, entry)))
            asked->sequence = 0;
    }
}

/* Awards that a merge brings get no notice: they were announced where they were earned. */
void pending_change_over(struct session *session)
{
    session->has_folded_facts = true;
    session_note_seasons(session, &session->stored.boards.rules);
    allow_lost_awards_again(session);
    stat_buffers_recount(session);
    stat_buffers_find_thresholds(session);
}

void pending_fail(struct session *session, const struct commit_failure_event *failure)
{
    if (!session->is_failing)
        session_notify(session, (struct notice){NOTICE_PROBLEM,
                                                .problem = {failure->cause, EVENT_commit_failure}});
    session->is_failing = true;
    session->unflushed_failure = failure->cause;
    session->failed_through = failure->last_sequence;
    names_free(&session->refusals);
    stat_buffers_take_back(session, failure);

    uint32_t kept = session->pending_first;
    for (uint32_t i = session->pending_first; i < session->pending.count; i++) {
        struct pending pending = session->pending.items[i];
        if (pending.type == EVENT_flush && pending.sequence > failure->last_sequence)
            pending.earlier_failure = failure->cause;
        if (!pending_is_lost(&pending, failure)) {
            session->pending.items[kept++] = pending;
            continue;
        }
        if (is_asked_award(pending.type))
            session->asked_awards.items[pending.asked_award].sequence = 0;
        if (pending.type == EVENT_rule_award) session->has_lost_unlocks = true;
        complete(session, &pending, (struct completion_notice){.result = failure->cause});
    }
    session->pending.count = kept;
    stat_buffers_recount(session);
}
