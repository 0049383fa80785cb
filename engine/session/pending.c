#include "engine/session/pending.h"

#include "engine/session/remote.h"
#include "engine/session/stats.h"
#include "projections/facts.h"

static uint32_t asked_award_entry(struct session *session, struct span gamertag, struct span key)
{
    uint32_t name_id = names_intern(&session->gamertags, gamertag);
    if (name_id == 0 || !array_reserve(&session->asked_awards, 1)) return NO_ITEM;
    uint32_t entry = keyed_index_find(&session->asked_award_keys, name_id, key);
    if (entry != NO_ITEM) return entry;
    entry = keyed_index_add(&session->asked_award_keys, name_id, key);
    if (entry != NO_ITEM) array_push(&session->asked_awards, (struct asked_award){0});
    return entry;
}

bool pending_prepare(struct session *session, const struct input *made, struct pending *pending)
{
    const struct event *event = &made->event;
    *pending = (struct pending){.sequence = session->sequence + 1, .type = event->type};
    switch (event->type) {
    case EVENT_award:
        pending->entry = asked_award_entry(session, made->gamertag, event->award.key);
        break;
    case EVENT_rule_award:
        pending->entry = asked_award_entry(session, made->gamertag, event->rule_award.key);
        break;
    case EVENT_stat:
        pending->entry = stat_buffer_open(session, made->gamertag, event->stat.name);
        pending->report = tally_of(&event->stat);
        break;
    case EVENT_flush:
        pending->earlier_failure = session->unflushed_failure;
        break;
    case EVENT_account_rating:
        pending->report.value = event->account_rating.rating; /* for when it completes as queued */
        break;
    case EVENT_rating:
    case EVENT_account_report:
    case EVENT_receipt:
    case EVENT_board_rules:
    case EVENT_progress_reset:
        break;
    default:
        pending->sequence = 0;
        return true;
    }
    queue_compact(&session->pending, &session->pending_first);
    return pending->entry != NO_ITEM && array_reserve(&session->pending, 1);
}

void pending_add(struct session *session, struct pending pending)
{
    if (pending.type == EVENT_award || pending.type == EVENT_rule_award)
        session->asked_awards.items[pending.entry] = (struct asked_award){pending.sequence, false};
    if (pending.type == EVENT_stat) stat_buffer_send(session, pending.entry, pending.report);
    array_push(&session->pending, pending);
}

static void complete(struct session *session, const struct pending *pending, struct outcome outcome)
{
    if (pending->type == EVENT_flush) {
        if (outcome.result == PLAYLOG_OK) outcome.result = pending->earlier_failure;
        if (pending->sequence >= session->failed_through) session->unflushed_failure = PLAYLOG_OK;
    }
    if (pending->type == EVENT_receipt) return;
    /* A stat has no caller who waits, so only its failure is news. */
    if (pending->type != EVENT_stat)
        array_push(&session->notices,
                   (struct notice){NOTICE_COMPLETION, pending->sequence, outcome});
    else if (outcome.result == PLAYLOG_OVERFLOW)
        array_push(&session->notices, (struct notice){NOTICE_PROBLEM, EVENT_stat, outcome});
}

static void settle(struct session *session, const struct pending *pending, struct outcome outcome)
{
    if (pending->type == EVENT_award || pending->type == EVENT_rule_award)
        session->asked_awards.items[pending->entry].is_settled = true;
    if (pending->type == EVENT_stat) stat_buffer_settle(session, pending->entry);
    complete(session, pending, outcome);
}

/* One that has gone to the outbox completes when the server has answered, or when it is late. */
static void settle_durable(struct session *session, const struct pending *pending,
                           struct outcome outcome)
{
    session->is_failing = false;
    if (outcome.is_queued && session->remote && pending->type != EVENT_rule_award)
        array_push(&session->remote->posted, *pending);
    else
        settle(session, pending, outcome);
}

static void settle_posted(struct session *session, const struct receipt_event *receipt,
                          int64_t rating)
{
    struct remote *remote = session->remote;
    if (!remote || !span_equal(receipt->session,
                               (struct span){(const char *)&session->id, sizeof session->id}))
        return;
    struct outcome outcome = {receipt->outcome, receipt->changed,
                              .value = receipt->outcome == PLAYLOG_OK ? rating : receipt->code};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < remote->posted.count; i++) {
        struct pending posted = remote->posted.items[i];
        if (posted.sequence == receipt->sequence)
            settle(session, &posted, outcome);
        else
            remote->posted.items[kept++] = posted;
    }
    remote->posted.count = kept;
}

void pending_postpone(struct session *session)
{
    struct remote *remote = session->remote;
    for (uint32_t i = 0; i < remote->posted.count; i++) {
        const struct pending *posted = &remote->posted.items[i];
        settle(session, posted, (struct outcome){.is_queued = true, .value = posted->report.value});
    }
    remote->posted.count = 0;
}

/* What was asked for before a reset, or an account's revocation, is no repeat after it. */
static void allow_awards_again(struct session *session, gamer_id gamer)
{
    uint32_t name_id = names_find(&session->gamertags, names_get(&session->stored.gamers, gamer));
    for (uint32_t entry = 0; entry < session->asked_awards.count; entry++) {
        struct asked_award *asked = &session->asked_awards.items[entry];
        if (asked->is_settled && keyed_index_owner(&session->asked_award_keys, entry) == name_id)
            asked->sequence = 0;
    }
    stat_buffers_aim(session);
}

/* The notice for an award, should it turn out to be new. False if memory ran out. */
static bool prepare_award_notice(struct session *session, struct awarded awarded,
                                 struct notice *notice)
{
    uint32_t key = names_intern(&session->awarded_keys, awarded.key);
    *notice = (struct notice){
        NOTICE_AWARDED, (uint64_t)awarded.gamer << 32 | key, {.value = awarded.award.source}};
    return key != 0;
}

static bool changes_stats(const struct event *event)
{
    return event->type == EVENT_stat || event->type == EVENT_progress_reset ||
           event->type == EVENT_erasure || event->type == EVENT_merge;
}

playlog_result session_fold_stored(struct session *session, const struct event *event,
                                   struct origin origin)
{
    if (!array_reserve(&session->notices, 2) || !array_reserve(&session->settled_stats, 1))
        return PLAYLOG_NO_MEMORY;
    if (session->remote && !array_reserve(&session->remote->posted, 1)) return PLAYLOG_NO_MEMORY;
    struct notice awarded = {0};
    bool awards = is_award(event) && event_is_fact(event);
    if (awards && !prepare_award_notice(session, awarded_in(event, origin), &awarded))
        return PLAYLOG_NO_MEMORY;
    struct outcome outcome;
    playlog_result result = state_fold(&session->stored, event, origin, &outcome);
    if (result != PLAYLOG_OK) return result;

    if (event_is_fact(event)) session->has_folded_facts = true;
    if (changes_stats(event)) session->has_stale_stats = true;
    if (awards && outcome.changed) array_push(&session->notices, awarded);
    if (event->type == EVENT_receipt && outcome.changed)
        settle_posted(session, &event->receipt, outcome.value);
    /* Reads go by the stored rules, which another process may have changed. */
    if (event->type == EVENT_board_rules)
        session_note_seasons(session, &session->stored.boards.rules);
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

void pending_fail(struct session *session, const struct commit_failure_event *failure)
{
    struct outcome outcome = {.result = failure->cause};
    if (!session->is_failing)
        array_push(&session->notices,
                   (struct notice){NOTICE_PROBLEM, EVENT_commit_failure, outcome});
    session->is_failing = true;
    session->unflushed_failure = failure->cause;
    session->failed_through = failure->last_sequence;
    names_free(&session->refusals);
    stat_buffers_take_back(session, failure);

    uint32_t kept = session->pending_first;
    for (uint32_t i = session->pending_first; i < session->pending.count; i++) {
        struct pending pending = session->pending.items[i];
        if (pending.sequence > failure->last_sequence) pending.earlier_failure = failure->cause;
        if (!pending_is_lost(&pending, failure)) {
            session->pending.items[kept++] = pending;
            continue;
        }
        if (pending.type == EVENT_award || pending.type == EVENT_rule_award)
            session->asked_awards.items[pending.entry].sequence = 0;
        if (pending.type == EVENT_rule_award) session->has_lost_unlocks = true;
        complete(session, &pending, outcome);
    }
    session->pending.count = kept;
    stat_buffers_recount(session);
}
