#include "projections/state.h"

#include "events/remote_names.h"
#include "events/util/calendar.h"
#include "projections/account_folds.h"
#include "projections/facts.h"
#include "projections/rating_batches.h"
#include "projections/service/service.h"

#include <stdlib.h>

void state_free(struct state *state)
{
    names_free(&state->gamers);
    free(state->namesakes.all.items);
    free(state->display_names.all.items);
    free(state->preferences.all.items);
    free(state->preferences.voice.items);
    free(state->avatars.all.items);
    catalog_free(&state->catalog);
    awards_free(&state->awards);
    stats_free(&state->stats);
    boards_free(&state->boards);
    outbox_free(&state->outbox);
    bringings_free(&state->bringings);
    synced_free(&state->synced);
    buffer_free(&state->held.events.bytes);
    service_free(state->service);
    free(state->erased.items);
    *state = (struct state){0};
}

static int compare_gamers(const void *left, const void *right)
{
    gamer_id a = *(const gamer_id *)left;
    gamer_id b = *(const gamer_id *)right;
    return (a > b) - (a < b);
}

bool state_is_erased(const struct state *state, gamer_id gamer)
{
    return state->erased.count > 0 &&
           bsearch(&gamer, state->erased.items, state->erased.count, sizeof gamer, compare_gamers);
}

uint32_t state_count_players(struct state *state)
{
    if (!state->chosen_title) players_add_named(&state->awards.players, &state->gamers);
    return state->awards.players.count - state->namesakes.all.count;
}

const struct outbox_entry *state_find_queued_award(const struct state *state, gamer_id gamer,
                                                   struct span key)
{
    const struct renames *renames = &state->awards.renames;
    struct span current = renames_resolve(renames, key);
    const struct outbox_entry *entry = outbox_find_award(&state->outbox, gamer, current);
    for (uint32_t number = 0; !entry && renames_next_former(renames, current, &number, &key);)
        entry = outbox_find_award(&state->outbox, gamer, key);
    return entry;
}

struct outcome state_fold_catalog(struct state *state, const struct catalog_event *catalog)
{
    struct outcome outcome = {.result = catalog_set(&state->catalog, catalog)};
    if (outcome.result != PLAYLOG_OK) return outcome;
    return awards_follow_catalog(&state->awards, &state->catalog, &outcome.changed)
               ? outcome
               : changed_if(false);
}

/* Passes on the outcome of an award, a rating or a stat, which an account may bring later. */
static inline struct outcome followed(struct state *state, const struct event *fact,
                                      struct origin origin, struct outcome outcome)
{
    if (!bringings_are_following(&state->bringings)) return outcome;
    return bringings_follow(state, fact, origin, outcome) ? outcome : changed_if(false);
}

/*
 * In a merged history, an award's time is in doubt if it is a day or more from its commit's date.
 * One that is a year ahead gets that date. Any other may be right, and the merging machine wrong.
 */
static void date_merged_award(struct award *award, playlog_ticks date)
{
    if (date == 0 || award->source == PLAYLOG_SOURCE_IMPORT) return;
    award->is_doubtful = llabs(award->earned - date) >= TICKS_PER_DAY;
    if (award->earned - date >= 365 * TICKS_PER_DAY) award->earned = date;
}

static struct outcome fold_award(struct state *state, const struct event *event,
                                 struct origin origin)
{
    struct outcome outcome = {0};
    struct awarded it = awarded_in(event, origin);
    if (!counts(state, it.gamer, &outcome)) return outcome;
    const struct award *held = awards_find(&state->awards, it.gamer, it.key);
    bool is_account = is_account_name(names_get(&state->gamers, it.gamer));
    if (!is_account) date_merged_award(&it.award, state->commit_date);
    if (held && state->commit_date && held->is_doubtful && !it.award.is_doubtful) {
        it.award.is_revoked = held->is_revoked;
        return changed_if(awards_put(&state->awards, it.gamer, it.key, it.award));
    }
    bool is_own = is_account && event->type != EVENT_imported_award;
    bool is_again = is_own && held && !held->is_revoked;
    /* The server may have been reset, and then this earns it anew. */
    if (is_again && is_award_call(event->type) && !is_of_release_one(origin))
        state->awards.all.items[held - state->awards.all.items].repeated = event->time;
    /* Merged copies may each have earned it, and only the server's clock shows which did first. */
    bool may_be_earlier = event->type != EVENT_repeated_award &&
                          origin.position < state->merged_through && !is_of_release_one(origin);
    bool is_for_server = is_own && (!is_again || may_be_earlier);
    if (is_for_server)
        outcome = add_to_outbox(state, (struct outbox_entry){it.gamer, OUTBOX_AWARD, .key = it.key},
                                event, origin);
    /* Writers may race to the same award; the first in the log stays. */
    outcome.changed = !held && outcome.result == PLAYLOG_OK;
    if (!outcome.changed || awards_put(&state->awards, it.gamer, it.key, it.award)) return outcome;
    if (is_for_server)
        outbox_remove(&state->outbox, outbox_find_award(&state->outbox, it.gamer, it.key));
    return changed_if(false);
}

static struct outcome fold_rating(struct state *state, const struct event *event,
                                  struct origin origin)
{
    struct outcome outcome;
    struct rated rated = rated_in(event, origin);
    if (!counts(state, rated.submission.gamer, &outcome)) return outcome;
    /* The order of folding breaks ties. After a merge it follows stamps, and positions do not. */
    rated.submission.position = state->position + 1;
    outcome = boards_submit(&state->boards, rated.board, rated.mode, rated.time, &rated.submission);
    return followed(state, event, origin, outcome);
}

static struct outcome fold_hold(struct state *state, const struct held_rating_event *it)
{
    struct outcome outcome;
    if (!counts(state, it->gamer, &outcome)) return outcome;
    return changed_if(held_put(&state->held, *it));
}

static struct outcome queue_held(struct state *state, const struct held_rating_event *it)
{
    struct outbox_entry entry = {.gamer = it->gamer,
                                 .kind = OUTBOX_RATING,
                                 .key = it->board,
                                 .session = held_outbox_session(it->holder),
                                 .sequence = it->number,
                                 .time = it->given,
                                 .rating = {it->mode, it->rating, it->columns}};
    struct session_id holder = session_id_of(it->holder);
    entry.source = session_clocks_get(&state->outbox.clocks, &holder);
    /* The clocks may have been compared since it was given, when it was not yet in the outbox. */
    struct clock_check last =
        clock_checks_last(&outbox_sync(&state->outbox, it->gamer)->checks, entry.source);
    playlog_ticks dated = it->given + last.offset;
    entry.is_dated = dated >= PLAYLOG_TICKS_UNIX_EPOCH && dated < last.server_time;
    if (entry.is_dated) entry.time = dated;
    return changed_if(outbox_add(&state->outbox, entry) != NULL);
}

/* It is the held rating that counts, since whoever released it may have read an earlier one. */
static struct outcome count_held(struct state *state, struct held_rating_event it,
                                 bool is_for_server, struct origin origin)
{
    /* The rating's spans must last until it has counted, so it leaves a copy of the list. */
    struct held_ratings rest;
    if (!held_without(&state->held, &it, &rest)) return changed_if(false);
    struct event release = held_release(&it, false);
    struct outcome outcome =
        is_for_server ? queue_held(state, &it) : fold_rating(state, &release, origin);
    held_adopt(&state->held, &rest, outcome.result != PLAYLOG_NO_MEMORY);
    return outcome;
}

static struct outcome fold_release(struct state *state, const struct released_rating_event *it,
                                   struct origin origin)
{
    struct outcome outcome = {0};
    struct held_rating_event next;
    while (outcome.result == PLAYLOG_OK && held_next_released(&state->held, it, &next))
        outcome = count_held(state, next, it->is_for_server, origin);
    return outcome;
}

static struct outcome fold_stat(struct state *state, const struct stat_event *it,
                                const struct event *event, struct origin origin)
{
    struct outcome outcome;
    if (!counts(state, it->gamer, &outcome)) return outcome;
    bool is_for_server = outbox_takes_stats(&state->outbox, it->gamer);
    if (is_for_server) {
        struct outbox_entry entry = {it->gamer, OUTBOX_STAT, it->name, .stat = tally_of(it)};
        outcome = add_to_outbox(state, entry, event, origin);
        if (!outcome.changed) return outcome;
    }
    playlog_result result = stats_apply(&state->stats, it->gamer, it->name, tally_of(it));
    if (result != PLAYLOG_OK && is_for_server)
        outbox_remove(&state->outbox, outbox_find(&state->outbox, it->gamer,
                                                  session_id_span(&origin.commit->session),
                                                  origin_sequence(origin)));
    return (struct outcome){.result = result, .changed = result == PLAYLOG_OK};
}

static struct outcome fold_preferences(struct state *state,
                                       const struct account_preferences_event *it)
{
    struct outcome outcome;
    if (!counts(state, it->gamer, &outcome)) return outcome;
    if (it->status >= status_words.count) return damaged;
    return changed_if(preferences_set(&state->preferences, *it));
}

static struct outcome fold_voice_preference(struct state *state,
                                            const struct voice_preference_event *it)
{
    struct outcome outcome;
    if (!counts(state, it->gamer, &outcome)) return outcome;
    if (it->mode >= VOICE_MODES) return damaged;
    return changed_if(preferences_set_voice(&state->preferences, *it));
}

static struct outcome fold_avatar(struct state *state, const struct event *event)
{
    struct outcome outcome;
    if (!counts(state, event_gamer(event), &outcome)) return outcome;
    struct span name = names_get(&state->gamers, event_gamer(event));
    if (is_account_name(name)) return changed_if(avatars_fold(&state->avatars, event));
    roster_fold(&state->roster, event, name);
    return changed_if(true);
}

static struct outcome fold_display_name(struct state *state, const struct display_name_event *it)
{
    struct outcome outcome;
    if (!counts(state, it->gamer, &outcome)) return outcome;
    return changed_if(display_names_put(&state->display_names, it));
}

static struct outcome fold_bringing(struct state *state, const struct event *event)
{
    struct outcome outcome;
    if (!counts(state, event_gamer(event), &outcome)) return outcome;
    if (event->type == EVENT_bringing) return bringings_fold(state, &event->bringing);
    return bringings_fold_source(&state->bringings, &event->bringing_source);
}

static struct outcome fold_reset(struct state *state, gamer_id gamer)
{
    struct outcome outcome;
    if (!counts(state, gamer, &outcome)) return outcome;
    outbox_remove_gamer(&state->outbox, gamer);
    bringings_reset_gamer(&state->bringings, gamer);
    return changed_if(awards_remove_gamer(&state->awards, gamer) &&
                      stats_remove_gamer(&state->stats, gamer) &&
                      boards_remove_gamer(&state->boards, gamer));
}

static struct outcome fold_erasure(struct state *state, gamer_id gamer)
{
    if (!array_reserve(&state->erased, 1)) return changed_if(false);
    struct outcome outcome = fold_reset(state, gamer);
    if (!outcome.changed) return outcome;
    if (state->service && !service_remove_gamer(state->service, gamer)) return changed_if(false);
    if (!held_remove_gamer(&state->held, gamer)) return changed_if(false);
    roster_drop(&state->roster, names_get(&state->gamers, gamer));
    display_names_remove(&state->display_names, gamer);
    preferences_remove_gamer(&state->preferences, gamer);
    bringings_erase_gamer(&state->bringings, gamer);
    avatars_remove_gamer(&state->avatars, gamer);
    namesakes_remove_gamer(&state->namesakes, gamer);
    players_remove(&state->awards.players, gamer);
    names_blank(&state->gamers, gamer);
    array_push(&state->erased, gamer);
    qsort(state->erased.items, state->erased.count, sizeof gamer, compare_gamers);
    return outcome;
}

static struct outcome fold_namesake(struct state *state, gamer_id gamer, struct origin origin)
{
    gamer_id owner = namesakes_find_unjoined(&state->namesakes, &state->gamers, gamer);
    if (owner == 0) return (struct outcome){0};
    if (!namesakes_join(&state->namesakes, (struct namesake){gamer, owner}))
        return changed_if(false);
    /* An image has the event too, with progress that is joined already. */
    state->boards.needs_history |= origin.commit != NULL;
    return changed_if(true);
}

static void fold_merge(struct state *state, struct origin origin)
{
    for (uint32_t i = 0; i < state->outbox.queues.count; i++) {
        struct sync_record *sync = &state->outbox.queues.items[i].sync;
        sync->must_rewind = sync->rewinds > 0;
    }
    if (state->is_reordered) return;
    state->merged_through = origin.position;
    state->boards.needs_history = true;
}

bool event_rewrites_history(const struct event *event)
{
    return event->type == EVENT_board_rules || event->type == EVENT_rating_revocation ||
           event->type == EVENT_merge || event->type == EVENT_outbox_rewind ||
           event->type == EVENT_redaction || event->type == EVENT_namesake ||
           (event->type == EVENT_bringing && event->bringing.mark != 0);
}

bool state_needs_history(const struct state *state)
{
    return state->boards.needs_history || state->outbox.needs_history ||
           (state->service && service_needs_history(state->service));
}

bool state_take_hindsight(struct state *state, const struct state *final)
{
    if (!final->service)
        return boards_take_hindsight(&state->boards, &final->boards) &&
               outbox_take_hindsight(&state->outbox, &final->outbox) &&
               bringings_take_hindsight(&state->bringings, &final->bringings);
    state->service = service_create();
    if (state->service) state->service->hindsight = final->service;
    return state->service != NULL;
}

void state_end_hindsight(struct state *state)
{
    state->boards.has_hindsight = false;
    bringings_end_hindsight(&state->bringings);
    if (!state->service) return;
    state->service->hindsight = NULL;
    for (uint32_t i = 0; i < state->service->titles.count; i++)
        state->service->titles.items[i].boards.has_hindsight = false;
}

static struct outcome fold(struct state *state, const struct event *event, struct origin origin)
{
    if (event->refusal != PLAYLOG_OK) return (struct outcome){0};
    /* A merged event counts from the `merge` that follows it, when the log is folded again. */
    if (origin.commit && origin.commit->is_merged) return (struct outcome){0};

    const struct event_info *info = &event_infos[event->type];
    bool is_erasing = event->type == EVENT_erasure || event->type == EVENT_redaction;
    if (info->family == FAMILY_SERVER || (state->service && event_is_fact(event) && !is_erasing))
        return service_fold(state, event, origin);

        /* Each fact of a game needs a case. */
#define FOLDED_CORE_STORED_CALL ,
#define FOLDED_CORE_STORED_INPUT ,
#define FOLDED_CORE_STORED_DERIVED ,
#define NOT_FOLDED(tag, name, family, origin, scope, fields) \
    CASE_UNLESS(name, FOLDED_##family##_##scope##_##origin)
    switch (event->type) {
    case EVENT_rating:
    case EVENT_imported_rating:
        return fold_rating(state, event, origin);
    case EVENT_stat:
        return followed(state, event, origin, fold_stat(state, &event->stat, event, origin));
    case EVENT_award:
    case EVENT_repeated_award:
    case EVENT_rule_award:
    case EVENT_imported_award:
        return followed(state, event, origin, fold_award(state, event, origin));
    case EVENT_account_rating:
        return fold_account_rating(state, event, origin);
    case EVENT_account_report:
        return fold_account_report(state, event, origin);
    case EVENT_held_rating:
        return fold_hold(state, &event->held_rating);
    case EVENT_released_rating:
        return fold_release(state, &event->released_rating, origin);
    case EVENT_receipt:
        return fold_receipt(state, &event->receipt);
    case EVENT_rating_batch:
        batch_fix(&state->outbox, &event->rating_batch);
        break;
    case EVENT_batch_receipt:
        batch_take_receipt(&state->outbox, &event->batch_receipt);
        break;
    case EVENT_award_delay:
        break;
    case EVENT_clock_source:
        return fold_clock_source(state, &event->clock_source, origin);
    case EVENT_sync_receipt:
    case EVENT_outbox_rewind:
    case EVENT_stat_total:
    case EVENT_award_correction:
    case EVENT_award_claim:
    case EVENT_mirror_end:
        return fold_sync(state, event, origin);
    case EVENT_bringing_source:
    case EVENT_bringing:
        return fold_bringing(state, event);
    case EVENT_award_revocation:
        awards_set_revoked(&state->awards, event->award_revocation.gamer,
                           event->award_revocation.key, !event->award_revocation.undoes);
        break;
    case EVENT_rating_revocation:
        return changed_if(boards_revoke(&state->boards, &event->rating_revocation));
    case EVENT_progress_reset:
        return fold_reset(state, event->progress_reset.gamer);
    case EVENT_erasure:
        return fold_erasure(state, event->erasure.gamer);
    case EVENT_namesake:
        return fold_namesake(state, event->namesake.gamer, origin);
    case EVENT_merge:
        fold_merge(state, origin);
        break;
    case EVENT_redaction:
        /* Others' reports and replies in this state may still have the text. */
        state->boards.needs_history |= !state->is_reordered;
        break;
    case EVENT_catalog:
        return state_fold_catalog(state, &event->catalog);
    case EVENT_board_rules:
        return (struct outcome){
            .result = boards_set_rules(&state->boards, event->board_rules.definitions)};
    case EVENT_roster_entry:
    case EVENT_roster_preferences:
    case EVENT_roster_avatar:
        roster_fold(&state->roster, event, names_get(&state->gamers, event_gamer(event)));
        break;
    case EVENT_avatar_change:
    case EVENT_account_avatar:
        return fold_avatar(state, event);
    case EVENT_display_name:
        return fold_display_name(state, &event->display_name);
    case EVENT_voice_preference:
        return fold_voice_preference(state, &event->voice_preference);
    case EVENT_account_preferences:
        return fold_preferences(state, &event->account_preferences);
        EVENTS(NOT_FOLDED, NOT_LISTED)
        if (info->origin == ORIGIN_PART) return damaged;
    }
    return (struct outcome){0};
}

playlog_result state_fold(struct state *state, const struct event *event, struct origin origin,
                          struct outcome *outcome)
{
    struct event resolved;
    if (state->namesakes.all.count > 0) {
        resolved = *event;
        namesakes_resolve(&state->namesakes, &resolved);
        event = &resolved;
    }
    *outcome = fold(state, event, origin);
    if (outcome->result == PLAYLOG_DAMAGED || outcome->result == PLAYLOG_NO_MEMORY)
        return outcome->result;
    state->position++;
    return PLAYLOG_OK;
}

playlog_result gamers_introduce(struct names *gamers, const struct commit *commit,
                                struct introduction *progress, uint32_t limit)
{
    uint32_t count = commit_new_gamers(commit);
    if (count == 0) return PLAYLOG_OK;
    if (commit->first_gamer == 0 || commit->first_gamer > names_count(gamers) + 1)
        return PLAYLOG_DAMAGED;

    if (progress->done == 0) progress->row = reader_of(commit->names);
    for (; progress->done < count && limit > 0; progress->done++, limit--) {
        struct name_entry entry;
        if (!name_entry_next(&progress->row, &entry)) return PLAYLOG_DAMAGED;
        bool is_new = commit->first_gamer + progress->done > names_count_with_staged(gamers);
        if (is_new && !names_stage(gamers, entry.name)) return PLAYLOG_NO_MEMORY;
    }
    if (progress->done == count) names_reveal(gamers);
    return PLAYLOG_OK;
}

playlog_result gamers_add(struct names *gamers, const struct commit *commit)
{
    return gamers_introduce(gamers, commit, &(struct introduction){0}, UINT32_MAX);
}

enum {
    EVENTS_AHEAD = 32
};

/*
 * Decodes some events, prefetches their rows in the board that was used last, and returns their
 * count.
 */
static uint32_t decode_ahead(const struct state *state, struct decoder *decoder,
                             struct event *events, uint64_t wanted)
{
    gamer_id raters[EVENTS_AHEAD];
    uint32_t ratings = 0;
    uint32_t count = 0;
    for (; count < EVENTS_AHEAD && count < wanted && decoder_next(decoder, &events[count]);
         count++) {
        if (is_rating(&events[count]))
            raters[ratings++] = rated_in(&events[count], (struct origin){0}).submission.gamer;
    }
    const struct boards *boards = &state->boards;
    if (boards->latest < boards->all.count)
        board_prefetch(&boards->all.items[boards->latest], raters, ratings);
    return count;
}

playlog_result state_fold_events(struct state *state, const struct commit *commit, uint64_t first,
                                 uint64_t last, uint64_t *stopped_at)
{
    if (last > commit_last_position(commit)) last = commit_last_position(commit);
    struct decoder decoder;
    decoder_start(&decoder, commit->events);
    struct origin origin = {commit, commit->position};
    playlog_result result = PLAYLOG_OK;
    while (result == PLAYLOG_OK && origin.position <= last) {
        struct event events[EVENTS_AHEAD];
        uint32_t count = decode_ahead(state, &decoder, events, last - origin.position + 1);
        if (count == 0) result = PLAYLOG_DAMAGED;
        for (uint32_t i = 0; i < count && result == PLAYLOG_OK; i++) {
            struct outcome outcome;
            if (origin.position >= first) result = state_fold(state, &events[i], origin, &outcome);
            if (result == PLAYLOG_OK) origin.position++;
        }
    }
    *stopped_at = origin.position;
    return result;
}

playlog_result state_fold_commit(struct state *state, const struct commit *commit, uint64_t through)
{
    if (through <= state->position || commit_last_position(commit) <= state->position)
        return PLAYLOG_OK;
    if (commit->position > state->position + 1) return PLAYLOG_DAMAGED;
    playlog_result result = gamers_add(&state->gamers, commit);
    if (result != PLAYLOG_OK) return result;
    uint64_t stopped_at = 0;
    return state_fold_events(state, commit, state->position + 1, through, &stopped_at);
}
