#include "engine/history/timeline.h"

#include "events/codec.h"
#include "io/log/read.h"

#include <stdlib.h>

playlog_ticks commit_time(const struct commit *commit)
{
    playlog_ticks time = 0;
    struct decoder decoder = decoder_of(commit->events);
    for (struct event event; decoder_next(&decoder, &event);)
        time = event.time;
    return time;
}

static playlog_result list_commits(struct scan *scan, uint64_t through, struct commit_dates *dates,
                                   struct timeline *timeline, playlog_error *error)
{
    for (playlog_ticks highest = 0;;) {
        const struct commit *commit = NULL;
        TRY(scan_next(scan, &commit, error));
        if (!commit || commit->position > through) return PLAYLOG_OK;
        if (commit_is_filler(commit)) continue;
        if (!commit_dates_read(dates, commit) || !array_reserve(&timeline->commits, 1))
            return fail_no_memory(error);
        /* Such a stamp is the clock's own reading, which spares decoding the commit. */
        bool is_reading = !commit->is_merged && highest > 0 && commit->stamp - 1 > highest;
        struct timed_commit timed = {.place = commit_place_of(dates, commit),
                                     .last_position = commit_last_position(commit),
                                     .time = is_reading ? commit->stamp : commit_time(commit),
                                     .is_merged = commit->is_merged};
        array_push(&timeline->commits, timed);
        if (commit->stamp > highest) highest = commit->stamp;
    }
}

/* A commit's date comes later in the log than the commit, so this follows the listing. */
static void put_in_order(struct timeline *timeline, const struct commit_dates *dates)
{
    struct timed_commit *commits = timeline->commits.items;
    for (uint32_t i = 0; i < timeline->commits.count; i++) {
        struct commit_place *it = &commits[i].place;
        struct commit named = {
            .session = it->session, .sequence = it->sequence, .stamp = it->stamp};
        *it = commit_place_of(dates, &named);
    }
    if (timeline->commits.count > 1)
        qsort(commits, timeline->commits.count, sizeof *commits, compare_commit_places);
}

/* Counts the runs that a commit of this time can follow. Their last times are in order. */
static uint32_t count_runs_before(const struct timed_commit *commits, const uint32_t *ends,
                                  uint32_t runs, playlog_ticks time)
{
    uint32_t low = 0;
    while (low < runs) {
        uint32_t middle = low + (runs - low) / 2;
        if (commits[ends[middle]].time <= time)
            low = middle + 1;
        else
            runs = middle;
    }
    return low;
}

/* Marks the longest run of times that never fall. Returns false if memory ran out. */
static bool trust_longest_run(struct timeline *timeline, playlog_ticks now)
{
    struct timed_commit *commits = timeline->commits.items;
    /* For each length, this has the commit that ends a run of that length soonest. */
    uint32_t *ends = calloc((size_t)timeline->commits.count + 1, sizeof *ends);
    if (!ends) return false;
    uint32_t runs = 0;
    for (uint32_t i = 0; i < timeline->commits.count; i++) {
        if (commits[i].time > now) continue;
        uint32_t length = count_runs_before(commits, ends, runs, commits[i].time);
        /* A clock that shows a time before the store began has been reset, however long it runs. */
        if (length == 0 && runs > 0) continue;
        commits[i].earlier = length > 0 ? ends[length - 1] : NO_ITEM;
        ends[length] = i;
        if (length == runs) runs++;
    }
    for (uint32_t i = runs > 0 ? ends[runs - 1] : NO_ITEM; i < timeline->commits.count;
         i = commits[i].earlier)
        commits[i].is_trusted = true;
    free(ends);
    return true;
}

playlog_result timeline_read(struct log *log, uint64_t through, playlog_ticks now,
                             struct timeline *timeline, playlog_error *error)
{
    *timeline = (struct timeline){0};
    struct commit_dates dates = {0};
    struct scan scan = scan_after(log, 0);
    playlog_result result = list_commits(&scan, through, &dates, timeline, error);
    if (result == PLAYLOG_OK) put_in_order(timeline, &dates);
    scan_free(&scan);
    commit_dates_free(&dates);
    TRY(result);
    return trust_longest_run(timeline, now) ? PLAYLOG_OK : fail_no_memory(error);
}
