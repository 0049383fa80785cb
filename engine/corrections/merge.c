#include "engine/corrections/merge.h"

#include "engine/corrections/correction.h"
#include "engine/corrections/successors.h"
#include "engine/history/timeline.h"
#include "engine/history/walk.h"
#include "events/remote_names.h"
#include "io/system.h"

#include <stdlib.h>

/* Clocks differ by seconds, so only a stamp that is further ahead shows a jump. */
#define STAMP_LEAD_MAX (60 * PLAYLOG_TICKS_PER_SECOND)

enum {
    EVENTS_PER_COMMIT = 2048
};

struct merging {
    struct correction session; /* on our log */
    struct log *ours;
    struct log *theirs;
    struct state their_state;
    gamer_id *our_ids;        /* by their id; 0 for one whom they have erased and we never knew */
    struct names our_commits; /* by identity */
    bool has_uncounted;       /* Our log has merged commits that no `merge` event follows yet. */
    struct successions our_successions;
    struct successions their_successions; /* Their successors have our ids. */
    struct merge_counts *counts;
    playlog_error *error;

    struct timeline timelines[2]; /* of the two logs before the merge */
    struct scan scan;
    struct walk walk;
    struct encoder events;
    ARRAY(struct commit) lacking; /* their commits that wait to be written */
    struct buffer renumbered;     /* the events of those commits, with our gamer ids */
};

/* An event's session and sequence number, which are the same in every copy of the store. */
struct event_identity {
    char bytes[SESSION_ID_SIZE + sizeof(uint64_t)];
};

static struct span identity_of(struct origin origin, struct event_identity *identity)
{
    memcpy(identity->bytes, &origin.commit->session, SESSION_ID_SIZE);
    store_fixed(identity->bytes + SESSION_ID_SIZE, origin_sequence(origin), sizeof(uint64_t));
    return (struct span){identity->bytes, sizeof identity->bytes};
}

static bool is_lacking(const struct merging *merging, const struct commit *theirs)
{
    struct event_identity identity;
    struct span key = identity_of((struct origin){theirs, theirs->position}, &identity);
    return !commit_is_filler(theirs) && !names_find(&merging->our_commits, key);
}

static struct successions *successions_of(struct merging *merging, const struct log *log)
{
    return log == merging->ours ? &merging->our_successions : &merging->their_successions;
}

/* The events that one log has about its erased gamers. Later ones may be a successor's. */
struct erased_events {
    struct names identities;
    ARRAY(gamer_id) gamers; /* in the same order */
};

static playlog_result list_erased_events(struct merging *merging, struct log *log,
                                         const struct state *state, struct erased_events *events)
{
    walk_free(&merging->walk);
    TRY(walk_start(&merging->walk, log, 0, merging->error));
    for (;;) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(&merging->walk, &logged, merging->error));
        if (!logged) return PLAYLOG_OK;
        gamer_id gamer = event_gamer(&logged->event);
        if (!state_is_erased(state, gamer) ||
            follows_erasure(successions_of(merging, log), gamer, logged->commit))
            continue;
        struct event_identity identity;
        if (!array_reserve(&events->gamers, 1) ||
            !names_add(&events->identities, identity_of(origin_of(logged), &identity)))
            return fail_no_memory(merging->error);
        array_push(&events->gamers, gamer);
    }
}

/* Looks for those events in the other log, and pairs the ids that the two logs give their gamer. */
static playlog_result pair_by_events(struct merging *merging, struct log *log,
                                     const struct erased_events *events)
{
    if (events->gamers.count == 0) return PLAYLOG_OK;
    walk_free(&merging->walk);
    TRY(walk_start(&merging->walk, log, 0, merging->error));
    for (;;) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(&merging->walk, &logged, merging->error));
        if (!logged) return PLAYLOG_OK;
        struct event_identity identity;
        uint32_t known = names_find(&events->identities, identity_of(origin_of(logged), &identity));
        gamer_id found = known ? event_gamer(&logged->event) : 0;
        if (!found) continue;
        gamer_id erased = events->gamers.items[known - 1];
        gamer_id theirs = log == merging->theirs ? found : erased;
        if (theirs <= names_count(&merging->their_state.gamers))
            merging->our_ids[theirs] = log == merging->theirs ? erased : found;
    }
}

/* An erased gamer has no name, so they are recognised by the events that both logs have. */
static playlog_result match_erased(struct merging *merging, struct log *log,
                                   const struct state *state, struct log *other)
{
    if (state->erased.count == 0) return PLAYLOG_OK;
    struct erased_events events = {0};
    playlog_result result = list_erased_events(merging, log, state, &events);
    if (result == PLAYLOG_OK) result = pair_by_events(merging, other, &events);
    names_free(&events.identities);
    free(events.gamers.items);
    return result;
}

static playlog_result note_earnings(struct merging *merging, struct log *log)
{
    scan_free(&merging->scan);
    for (merging->scan = scan_after(log, 0);;) {
        const struct commit *commit = NULL;
        TRY(scan_next(&merging->scan, &commit, merging->error));
        if (!commit) return PLAYLOG_OK;
        if (log == merging->ours || is_lacking(merging, commit))
            successions_note_earnings(successions_of(merging, log), commit);
    }
}

/* Finds who is erased in only one log, and whether they have played on in the other. */
static playlog_result compare_erasures(struct merging *merging)
{
    struct successions *our_all = &merging->our_successions;
    struct successions *their_all = &merging->their_successions;
    bool is_any_erased_here = false;
    uint32_t strangers = 0;
    for (gamer_id theirs = 1; theirs <= their_all->gamers; theirs++) {
        gamer_id ours = merging->our_ids[theirs];
        if (ours == 0 || ours > our_all->gamers) continue;
        bool is_erased_here = state_is_erased(&merging->session.state, ours);
        if (is_erased_here == state_is_erased(&merging->their_state, theirs)) continue;
        is_any_erased_here |= is_erased_here;
        if (is_erased_here) {
            successions_note_erasure(their_all, theirs, our_all->by_gamer[ours].erased_here);
        } else {
            bool is_stranger = is_stranger_name(names_get(&merging->session.state.gamers, ours));
            uint32_t *count = is_stranger ? &strangers : &merging->counts->erased;
            *count += our_all->by_gamer[ours].erased_there == 0;
            successions_note_erasure(our_all, ours, their_all->by_gamer[theirs].erased_here);
        }
    }
    /* Beside an account, a stranger is that account as the server lists it. */
    if (merging->counts->erased == 0) merging->counts->erased = strangers;
    if (merging->counts->erased > 0) TRY(note_earnings(merging, merging->ours));
    return is_any_erased_here ? note_earnings(merging, merging->theirs) : PLAYLOG_OK;
}

/* Finds or adds our gamer of this name. */
static playlog_result name_successor(struct merging *merging, struct span name,
                                     struct succession *succession)
{
    const struct names *gamers = &merging->session.state.gamers;
    const struct event newcomer = {.type = EVENT_merged_gamer, .merged_gamer = {GAMER_PROVISIONAL}};
    if (!gamers_find(gamers, name)) TRY(correction_add(&merging->session, newcomer, &name));
    TRY(correction_commit(&merging->session));
    succession->successor = gamers_find(gamers, name);
    merging->counts->successors++;
    return PLAYLOG_OK;
}

/*
 * The other log may have erased someone and then given their name to a new gamer, or it may go to a
 * successor. The first must be erased here too before names are matched, or the two would be taken
 * for one.
 */
static playlog_result free_retaken_names(struct merging *merging)
{
    const struct state *theirs = &merging->their_state;
    for (uint32_t i = 0; i < theirs->erased.count; i++) {
        gamer_id ours = merging->our_ids[theirs->erased.items[i]];
        struct span name = names_get(&merging->session.state.gamers, ours);
        if (name.size == 0 || ours > merging->our_successions.gamers) continue;
        if (!merging->our_successions.by_gamer[ours].has_earned &&
            !gamers_find(&theirs->gamers, name))
            continue;
        struct event erasure = {.type = EVENT_erasure, .erasure = {ours}};
        TRY(correction_add(&merging->session, erasure, NULL));
        TRY(correction_commit(&merging->session));
    }
    return PLAYLOG_OK;
}

static playlog_result name_successors(struct merging *merging, struct successions *all,
                                      const struct names *names)
{
    for (gamer_id gamer = 1; gamer <= all->gamers; gamer++) {
        struct span name = names_get(names, gamer);
        if (all->by_gamer[gamer].has_earned && name.size > 0)
            TRY(name_successor(merging, name, &all->by_gamer[gamer]));
    }
    return PLAYLOG_OK;
}

/* The side table has a name until its erasure is finished. */
static playlog_result name_our_successors(struct merging *merging)
{
    struct names side_table = {0};
    playlog_result result = log_read_gamers(merging->ours, 0, &side_table, merging->error);
    if (result == PLAYLOG_OK)
        result = name_successors(merging, &merging->our_successions, &side_table);
    names_free(&side_table);
    return result;
}

static bool is_matched_by_name(const struct merging *merging, gamer_id theirs)
{
    return merging->our_ids[theirs] == 0 && !state_is_erased(&merging->their_state, theirs);
}

/* Adds the gamers whose names our log lacks, and then pairs all remaining ids by name. */
static playlog_result match_names(struct merging *merging)
{
    const struct names *our_names = &merging->session.state.gamers;
    const struct names *names = &merging->their_state.gamers;
    const struct event newcomer = {.type = EVENT_merged_gamer, .merged_gamer = {GAMER_PROVISIONAL}};
    uint32_t added = 0;
    for (gamer_id theirs = 1; theirs <= names_count(names); theirs++) {
        struct span name = names_get(names, theirs);
        if (!is_matched_by_name(merging, theirs) || gamers_find(our_names, name)) continue;
        TRY(correction_add(&merging->session, newcomer, &name));
        if (++added % EVENTS_PER_COMMIT == 0) TRY(correction_commit(&merging->session));
    }
    TRY(correction_commit(&merging->session));
    for (gamer_id theirs = 1; theirs <= names_count(names); theirs++) {
        if (is_matched_by_name(merging, theirs))
            merging->our_ids[theirs] = gamers_find(our_names, names_get(names, theirs));
    }
    return PLAYLOG_OK;
}

static playlog_result list_our_commits(struct merging *merging)
{
    for (merging->scan = scan_after(merging->ours, 0);;) {
        const struct commit *commit = NULL;
        TRY(scan_next(&merging->scan, &commit, merging->error));
        if (!commit) return PLAYLOG_OK;
        struct event_identity identity;
        if (!names_add(&merging->our_commits,
                       identity_of((struct origin){commit, commit->position}, &identity)))
            return fail_no_memory(merging->error);
        if (commit->is_merged && commit->position > merging->session.state.merged_through)
            merging->has_uncounted = true;
    }
}

static struct event omitted(struct event event)
{
    return (struct event){.type = EVENT_omitted, .time = event.time, .update = event.update};
}

/* This gives an event as it stands in the merged copy of its commit. */
typedef struct event event_mapper(const struct merging *merging, const struct commit *commit,
                                  struct event event);

/* Keeps only what counts for a successor. All else of our commit counts where it is. */
static struct event as_successors(const struct merging *merging, const struct commit *commit,
                                  struct event event)
{
    gamer_id successor = successor_for(&merging->our_successions, commit, &event);
    if (successor == 0 || is_roster_event(&event) || !event_is_fact(&event)) return omitted(event);
    event_set_gamer(&event, successor);
    return event;
}

/* Returns their event with our id for its gamer. Of an erased gamer, only the tombstone is kept. */
static struct event as_ours(const struct merging *merging, const struct commit *commit,
                            struct event event)
{
    gamer_id theirs = event_gamer(&event);
    if (theirs == 0) return event;
    gamer_id successor = successor_for(&merging->their_successions, commit, &event);
    gamer_id ours =
        theirs <= names_count(&merging->their_state.gamers) ? merging->our_ids[theirs] : 0;
    if (successor) ours = successor;
    bool is_erased = state_is_erased(&merging->their_state, theirs) ||
                     state_is_erased(&merging->session.state, ours);
    if (ours == 0 || (is_erased && event.type != EVENT_erasure)) return omitted(event);
    event_set_gamer(&event, ours);
    return event;
}

static playlog_result add_lacking(struct merging *merging, const struct commit *commit,
                                  event_mapper *map)
{
    encoder_reset(&merging->events);
    struct decoder decoder = decoder_of(commit->events);
    for (struct event event; decoder_next(&decoder, &event);) {
        event = map(merging, commit, event);
        if (!encoder_put(&merging->events, &event)) return fail_no_memory(merging->error);
    }
    if (merging->events.count != commit->count)
        return fail_at_event(merging->theirs, PLAYLOG_DAMAGED, commit->position, merging->error);

    put_span(&merging->renumbered, buffer_span(&merging->events.bytes));
    if (merging->renumbered.failed || !array_reserve(&merging->lacking, 1))
        return fail_no_memory(merging->error);
    struct commit merged = {.count = commit->count,
                            .session = commit->session,
                            .sequence = commit->sequence,
                            .stamp = commit->stamp,
                            .is_merged = true,
                            .is_last = commit->is_last};
    if (commit->is_salted || commit_format(commit) == 1) commit_add_salt(&merged);
    array_push(&merging->lacking, merged);
    return PLAYLOG_OK;
}

static playlog_result write_lacking(struct merging *merging)
{
    if (merging->lacking.count == 0) return PLAYLOG_OK;
    struct reader events = reader_of(buffer_span(&merging->renumbered));
    for (uint32_t i = 0; i < merging->lacking.count; i++)
        merging->lacking.items[i].events = get_span(&events);
    TRY(log_copy(merging->ours, merging->lacking.items, merging->lacking.count, merging->error));
    merging->lacking.count = 0;
    merging->has_uncounted = true;
    buffer_rewind(&merging->renumbered, 0);
    return PLAYLOG_OK;
}

static bool has_successors_event(const struct merging *merging, const struct commit *commit)
{
    struct decoder decoder = decoder_of(commit->events);
    for (struct event event; decoder_next(&decoder, &event);) {
        if (as_successors(merging, commit, event).type != EVENT_omitted) return true;
    }
    return false;
}

/* The copies keep each fact's identity, by which a server counts it once. */
static playlog_result copy_for_successors(struct merging *merging)
{
    scan_free(&merging->scan);
    for (merging->scan = scan_after(merging->ours, 0);;) {
        const struct commit *commit = NULL;
        TRY(scan_next(&merging->scan, &commit, merging->error));
        if (!commit) return write_lacking(merging);
        if (has_successors_event(merging, commit)) TRY(add_lacking(merging, commit, as_successors));
    }
}

static playlog_result copy_their_commits(struct merging *merging)
{
    scan_free(&merging->scan);
    for (merging->scan = scan_after(merging->theirs, 0);;) {
        const struct commit *commit = NULL;
        TRY(scan_next(&merging->scan, &commit, merging->error));
        /* A commit that a game has added there meanwhile may name gamers that were not matched. */
        if (!commit || commit->position > merging->their_state.position)
            return write_lacking(merging);
        if (!is_lacking(merging, commit)) continue;
        TRY(add_lacking(merging, commit, as_ours));
        merging->counts->commits++;
        merging->counts->events += commit->count;
        if (merging->renumbered.size >= BATCH_BYTES) TRY(write_lacking(merging));
    }
}

/* Returns the first trusted time, if that is before `limit`, and otherwise the limit. */
static playlog_ticks first_trusted_time(const struct timeline *timeline, playlog_ticks limit)
{
    for (uint32_t i = 0; i < timeline->commits.count; i++) {
        const struct timed_commit *it = &timeline->commits.items[i];
        if (it->is_trusted) return it->time < limit ? it->time : limit;
    }
    return limit;
}

/*
 * Gives each commit the last trusted time up to it, or else `start`, which keeps the commits'
 * order. Returns whether one of them counts as of a much later time.
 */
static bool date_by_trusted_times(struct timeline *timeline, playlog_ticks start)
{
    bool is_ahead = false;
    playlog_ticks trusted = start;
    for (uint32_t i = 0; i < timeline->commits.count; i++) {
        struct timed_commit *it = &timeline->commits.items[i];
        if (it->is_trusted) trusted = it->time;
        it->time = trusted;
        is_ahead |= it->place.date - trusted > STAMP_LEAD_MAX;
    }
    return is_ahead;
}

static playlog_result record_dates(struct merging *merging, struct timeline *timeline,
                                   playlog_ticks start)
{
    if (!date_by_trusted_times(timeline, start)) return PLAYLOG_OK;
    TRY(correction_commit(&merging->session));
    uint32_t added = 0;
    for (uint32_t i = 0; i < timeline->commits.count; i++) {
        const struct timed_commit *it = &timeline->commits.items[i];
        if (it->time >= it->place.date) continue;
        struct event dated = {.type = EVENT_commit_date};
        dated.commit_date = (struct commit_date_event){session_id_span(&it->place.session),
                                                       it->place.sequence, it->time};
        TRY(correction_add(&merging->session, dated, NULL));
        if (++added % EVENTS_PER_COMMIT == 0) TRY(correction_commit(&merging->session));
    }
    return correction_commit(&merging->session);
}

/* The dates are events, so that every copy that gets them orders the commits alike. */
static playlog_result date_commits(struct merging *merging, uint64_t our_end)
{
    struct timeline *ours = &merging->timelines[0];
    struct timeline *theirs = &merging->timelines[1];
    playlog_ticks now = clock_now() + STAMP_LEAD_MAX;
    TRY(timeline_read(merging->ours, our_end, now, ours, merging->error));
    TRY(timeline_read(merging->theirs, merging->their_state.position, now, theirs, merging->error));
    /* If all of history lies in the future, it is this machine's clock that is wrong. */
    playlog_ticks first = first_trusted_time(theirs, first_trusted_time(ours, INT64_MAX));
    if (first == INT64_MAX) return PLAYLOG_OK;
    playlog_ticks start = first > 0 ? first - 1 : 0;
    TRY(record_dates(merging, ours, start));
    return record_dates(merging, theirs, start);
}

static playlog_result merge(struct merging *merging)
{
    uint64_t our_end = merging->session.state.position;
    struct history their_history = {.log = merging->theirs, .uses_snapshots = true};
    TRY(history_load(&their_history, LOG_END, &merging->their_state, merging->error));
    if (merging->their_state.service)
        return fail_served(merging->theirs, merging->error, "it cannot be merged");
    merging->counts->has_erasures =
        merging->their_state.erased.count > 0 || merging->session.state.erased.count > 0;
    merging->our_ids =
        calloc((size_t)names_count(&merging->their_state.gamers) + 1, sizeof(gamer_id));
    if (!merging->our_ids) return fail_no_memory(merging->error);

    struct state *our_state = &merging->session.state;
    TRY(successions_read(&merging->our_successions, merging->ours, our_state, merging->error));
    TRY(successions_read(&merging->their_successions, merging->theirs, &merging->their_state,
                         merging->error));
    TRY(list_our_commits(merging));
    TRY(match_erased(merging, merging->theirs, &merging->their_state, merging->ours));
    TRY(match_erased(merging, merging->ours, our_state, merging->theirs));
    TRY(compare_erasures(merging));
    TRY(free_retaken_names(merging));
    if (merging->counts->erased > 0) TRY(name_our_successors(merging));
    if (merging->counts->successors > 0) TRY(copy_for_successors(merging));
    TRY(name_successors(merging, &merging->their_successions, &merging->their_state.gamers));
    TRY(match_names(merging));
    TRY(copy_their_commits(merging));
    if (!merging->has_uncounted) return PLAYLOG_OK;
    TRY(date_commits(merging, our_end));
    struct event merged = {.type = EVENT_merge, .merge = {merging->counts->commits}};
    return correction_add(&merging->session, merged, NULL);
}

playlog_result merge_store(struct history ours, struct log *theirs, const char *game_version,
                           struct merge_counts *counts, playlog_error *error)
{
    *counts = (struct merge_counts){0};
    if (theirs == ours.log || log_excerpt(theirs))
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "%s is not another copy of the store",
                    log_directory(theirs));

    /* Two merges at once would both find a commit lacking, and its stats would count twice. */
    struct path path;
    struct file_lock lock;
    TRY(path_format(&path, error, "%s/merge.lock", log_directory(ours.log)));
    TRY(file_lock(path.text, &lock, error));
    struct merging merging = {.ours = ours.log, .theirs = theirs, .counts = counts, .error = error};
    playlog_result result = correction_begin(&merging.session, ours, game_version, error);
    if (result == PLAYLOG_OK) result = merge(&merging);

    state_free(&merging.their_state);
    free(merging.our_ids);
    free(merging.our_successions.by_gamer);
    free(merging.their_successions.by_gamer);
    names_free(&merging.our_commits);
    free(merging.timelines[0].commits.items);
    free(merging.timelines[1].commits.items);
    scan_free(&merging.scan);
    walk_free(&merging.walk);
    buffer_free(&merging.events.bytes);
    buffer_free(&merging.renumbered);
    free(merging.lacking.items);
    result = correction_end(&merging.session, result);
    file_unlock(&lock);
    return result;
}
