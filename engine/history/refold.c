#include "engine/history/refold.h"

#include "io/log/read.h"

#include <stdlib.h>

struct refolding {
    struct log *log;
    const struct state *outdated;
    playlog_error *error;
    ARRAY(struct commit) merged; /* in order; each owns its events */
};

int commit_order(const struct commit *a, const struct commit *b)
{
    if (a->stamp != b->stamp) return a->stamp < b->stamp ? -1 : 1;
    int order = memcmp(&a->session, &b->session, sizeof a->session);
    return order != 0 ? order : (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

static int compare_commits(const void *a, const void *b)
{
    return commit_order(a, b);
}

/* One that no `merge` follows is left over from a merge that was cut off, and does not count. */
static bool counts_as_merged(const struct refolding *refolding, const struct commit *commit)
{
    return commit->is_merged && commit->position < refolding->outdated->merged_through;
}

static playlog_result keep_merged(struct refolding *refolding, const struct commit *commit)
{
    void *events = array_reserve(&refolding->merged, 1) ? malloc(commit->events.size + 1) : NULL;
    if (!events) return fail_no_memory(refolding->error);
    struct commit kept = *commit;
    kept.is_merged = false;
    if (kept.events.size > 0) memcpy(events, kept.events.data, kept.events.size);
    kept.events.data = events;
    array_push(&refolding->merged, kept);
    return PLAYLOG_OK;
}

static playlog_result gather_merged(struct refolding *refolding, struct scan *scan)
{
    for (uint64_t position = 0; position < refolding->outdated->merged_through;) {
        const struct commit *commit = NULL;
        TRY(scan_next(scan, &commit, refolding->error));
        if (!commit) break;
        if (counts_as_merged(refolding, commit)) TRY(keep_merged(refolding, commit));
        position = commit_last_position(commit);
    }
    if (refolding->merged.count > 1)
        qsort(refolding->merged.items, refolding->merged.count, sizeof(struct commit),
              compare_commits);
    return PLAYLOG_OK;
}

static playlog_result fold_events(const struct refolding *refolding, const struct commit *commit,
                                  struct state *state)
{
    uint64_t stopped_at = 0;
    playlog_result result = state_fold_events(state, commit, commit->position,
                                              refolding->outdated->position, &stopped_at);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    return fail_at_event(refolding->log, result, stopped_at, refolding->error);
}

/* The log's own commits are in order already; the merged ones are woven in between. */
static playlog_result fold_in_order(const struct refolding *refolding, struct scan *scan,
                                    struct state *state)
{
    const struct commit *merged = refolding->merged.items;
    uint32_t woven = 0;
    for (uint64_t position = 0; position < refolding->outdated->position;) {
        const struct commit *commit = NULL;
        TRY(scan_next(scan, &commit, refolding->error));
        if (!commit) break;
        position = commit_last_position(commit);
        if (counts_as_merged(refolding, commit)) continue;
        while (!commit->is_merged && woven < refolding->merged.count &&
               commit_order(&merged[woven], commit) < 0)
            TRY(fold_events(refolding, &merged[woven++], state));
        TRY(fold_events(refolding, commit, state));
    }
    while (woven < refolding->merged.count)
        TRY(fold_events(refolding, &merged[woven++], state));
    return PLAYLOG_OK;
}

static playlog_result fold_all(const struct refolding *refolding, const struct boards *hindsight,
                               struct state *state)
{
    if (!names_extend(&state->gamers, &refolding->outdated->gamers) ||
        (hindsight && !boards_take_hindsight(&state->boards, hindsight)))
        return fail_no_memory(refolding->error);
    state->is_reordered = true;
    struct scan scan = scan_after(refolding->log, 0);
    playlog_result result = fold_in_order(refolding, &scan, state);
    scan_free(&scan);
    state->is_reordered = false;
    state->boards.has_hindsight = false;
    state->merged_through = refolding->outdated->merged_through;
    return result;
}

/* Which rules and revocations are the last can be seen only in the merged order. */
static playlog_result fold_merged(struct refolding *refolding, struct state *again)
{
    struct scan scan = scan_after(refolding->log, 0);
    playlog_result result = gather_merged(refolding, &scan);
    scan_free(&scan);
    TRY(result);
    TRY(fold_all(refolding, NULL, again));
    if (!state_needs_history(again)) return PLAYLOG_OK;

    struct state first = *again;
    *again = (struct state){0};
    result = fold_all(refolding, &first.boards, again);
    state_free(&first);
    return result;
}

playlog_result refold(struct log *log, const struct state *outdated, struct state *again,
                      playlog_error *error)
{
    struct refolding refolding = {.log = log, .outdated = outdated, .error = error};
    playlog_result result = outdated->merged_through > 0
                                ? fold_merged(&refolding, again)
                                : fold_all(&refolding, &outdated->boards, again);
    for (uint32_t i = 0; i < refolding.merged.count; i++)
        free((void *)refolding.merged.items[i].events.data);
    free(refolding.merged.items);
    return result;
}
