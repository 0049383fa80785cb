/* Folds a log again, after an event that changes what earlier ones mean. */
#include "engine/history/dates.h"
#include "engine/history/history.h"
#include "io/log/read.h"

#include <stdlib.h>

struct merged_commit {
    struct commit_place place;
    struct commit commit; /* It owns its events. */
};

struct refold_job {
    const struct history *history;
    const struct state *outdated;
    playlog_error *error;
    struct commit_dates dates;
    ARRAY(struct merged_commit) merged; /* They are sorted. */
    bool checks_clocks;                 /* The merges of release one did not. */
};

/* A merged commit with no `merge` event after it is from a merge that was cut off. */
static bool counts_as_merged(const struct refold_job *job, const struct commit *commit)
{
    return commit->is_merged && commit->position < job->outdated->merged_through;
}

static playlog_result keep_merged(struct refold_job *job, const struct commit *commit)
{
    void *events = array_reserve(&job->merged, 1) ? malloc(commit->events.size + 1) : NULL;
    if (!events) return fail_no_memory(job->error);
    struct commit kept = *commit;
    kept.is_merged = false;
    if (kept.events.size > 0) memcpy(events, kept.events.data, kept.events.size);
    kept.events.data = events;
    array_push(&job->merged, (struct merged_commit){.commit = kept});
    return PLAYLOG_OK;
}

static playlog_result gather_merged(struct refold_job *job, struct scan *scan)
{
    for (uint64_t position = 0; position < job->outdated->merged_through;) {
        const struct commit *commit = NULL;
        TRY(history_next_commit(job->history, scan, &commit, job->error));
        if (!commit) break;
        if (counts_as_merged(job, commit)) TRY(keep_merged(job, commit));
        if (!commit_dates_read(&job->dates, commit)) return fail_no_memory(job->error);
        position = commit_last_position(commit);
        job->checks_clocks = commit_format(commit) > 1;
    }
    struct merged_commit *merged = job->merged.items;
    for (uint32_t i = 0; i < job->merged.count; i++)
        merged[i].place = commit_place_of(&job->dates, &merged[i].commit);
    if (job->merged.count > 1)
        qsort(merged, job->merged.count, sizeof *merged, compare_commit_places);
    return PLAYLOG_OK;
}

static playlog_result fold_events(const struct refold_job *job, const struct commit *commit,
                                  struct state *state)
{
    uint64_t stopped_at = 0;
    if (job->checks_clocks && commit->position < job->outdated->merged_through)
        state->commit_date = commit_place_of(&job->dates, commit).date;
    playlog_result result =
        state_fold_events(state, commit, commit->position, job->outdated->position, &stopped_at);
    state->commit_date = 0;
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    return fail_at_event(job->history->log, result, stopped_at, job->error);
}

/* The log's own commits are in order already, and the merged ones are interleaved with them. */
static playlog_result fold_in_order(const struct refold_job *job, struct scan *scan,
                                    struct state *state)
{
    const struct merged_commit *merged = job->merged.items;
    uint32_t merged_done = 0;
    for (uint64_t position = 0; position < job->outdated->position;) {
        const struct commit *commit = NULL;
        TRY(history_next_commit(job->history, scan, &commit, job->error));
        if (!commit) break;
        position = commit_last_position(commit);
        if (counts_as_merged(job, commit)) continue;
        struct commit_place place = commit_place_of(&job->dates, commit);
        while (!commit->is_merged && merged_done < job->merged.count &&
               compare_commit_places(&merged[merged_done], &place) < 0)
            TRY(fold_events(job, &merged[merged_done++].commit, state));
        TRY(fold_events(job, commit, state));
    }
    while (merged_done < job->merged.count)
        TRY(fold_events(job, &merged[merged_done++].commit, state));
    return PLAYLOG_OK;
}

static playlog_result fold_all(const struct refold_job *job, const struct state *hindsight,
                               struct state *state)
{
    if (!names_extend(&state->gamers, &job->outdated->gamers) ||
        !namesakes_copy(&state->namesakes, &(hindsight ? hindsight : job->outdated)->namesakes) ||
        (hindsight && !state_take_hindsight(state, hindsight)))
        return fail_no_memory(job->error);
    state->is_reordered = true;
    state->merged_through = job->outdated->merged_through;
    struct scan scan = scan_after(job->history->log, 0);
    playlog_result result = fold_in_order(job, &scan, state);
    scan_free(&scan);
    state->is_reordered = false;
    state_end_hindsight(state);
    return result;
}

/* This may fold twice, as only the merged order shows which rules and revocations are last. */
static playlog_result fold_merged(struct refold_job *job, struct state *again)
{
    struct scan scan = scan_after(job->history->log, 0);
    playlog_result result = gather_merged(job, &scan);
    scan_free(&scan);
    TRY(result);
    TRY(fold_all(job, NULL, again));
    if (!state_needs_history(again)) return PLAYLOG_OK;

    struct state first = *again;
    *again = (struct state){0};
    result = fold_all(job, &first, again);
    state_free(&first);
    return result;
}

playlog_result history_refold(const struct history *history, const struct state *outdated,
                              struct state *again, playlog_error *error)
{
    struct refold_job job = {.history = history, .outdated = outdated, .error = error};
    /* A namesake's revocations change their gamer, so those of the outdated state will not do. */
    bool is_merged = outdated->merged_through > 0 || outdated->namesakes.all.count > 0;
    playlog_result result = is_merged ? fold_merged(&job, again) : fold_all(&job, outdated, again);
    for (uint32_t i = 0; i < job.merged.count; i++)
        free((void *)job.merged.items[i].commit.events.data);
    commit_dates_free(&job.dates);
    free(job.merged.items);
    again->is_refolded = true;
    return result;
}
