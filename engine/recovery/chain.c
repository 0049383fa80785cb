/*
 * Free pages hold more than history: commits that have since been packed, and those of transactions
 * that failed. So history is traced backwards, hash by hash, from the surest fragments first.
 * Another fragment is taken only where it contradicts none of those.
 */
#include "engine/recovery/chain.h"

#include "events/codec.h"

#include <stdlib.h>

/* In a run of chosen fragments, each is linked to the next by its hash. */
struct linked_run {
    uint64_t first;
    uint64_t last;
    struct digest previous;
    struct digest hash;
};

struct chain_builder {
    struct chain *chain; /* It holds every fragment that was found, sorted by last position. */
    ARRAY(struct linked_run) runs;
};

playlog_result fragment_unpack(struct fragment *fragment, struct batch *batch)
{
    batch->commits.count = 0;
    buffer_rewind(&batch->bodies, 0);
    TRY(put_commit_bodies(&batch->bodies, fragment->frame, &fragment->hash));

    uint64_t position = fragment->frame->first;
    for (struct reader bodies = reader_of(buffer_span(&batch->bodies)); bodies.left > 0;) {
        struct commit commit = {.position = position};
        if (!commit_get_body(get_span(&bodies), &commit)) return PLAYLOG_DAMAGED;
        if (!array_reserve(&batch->commits, 1)) return PLAYLOG_NO_MEMORY;
        array_push(&batch->commits, commit);
        position += commit.count;
    }
    fragment->last_position = position - 1;
    return fragment->frame->first > 0 && position > fragment->frame->first ? PLAYLOG_OK
                                                                           : PLAYLOG_DAMAGED;
}

static gamer_id higher(gamer_id a, gamer_id b)
{
    return a > b ? a : b;
}

static void describe(struct fragment *fragment, const struct commit *commit)
{
    if (!commit->is_merged && !commit_is_filler(commit)) {
        if (fragment->first_stamp == 0) fragment->first_stamp = commit->stamp;
        fragment->last_stamp = commit->stamp;
    }
    if (commit_new_gamers(commit) > 0) {
        if (fragment->first_gamer == 0) fragment->first_gamer = commit->first_gamer;
        fragment->last_gamer = commit->first_gamer + commit_new_gamers(commit) - 1;
    }
    struct decoder decoder = decoder_of(commit->events);
    for (struct event event; decoder_next(&decoder, &event);)
        fragment->highest_gamer = higher(fragment->highest_gamer, event_gamer(&event));
}

static bool gather(const struct salvage_scan *scan, struct chain *chain, struct batch *batch)
{
    for (uint32_t i = 0; i < scan->frames.count; i++) {
        struct fragment fragment = {.frame = &scan->frames.items[i]};
        playlog_result result = fragment_unpack(&fragment, batch);
        if (result == PLAYLOG_DAMAGED) continue; /* Most such frames are of another kind. */
        if (result != PLAYLOG_OK || !array_reserve(&chain->fragments, 1)) return false;
        for (uint32_t j = 0; j < batch->commits.count; j++)
            describe(&fragment, &batch->commits.items[j]);
        array_push(&chain->fragments, fragment);
    }
    return true;
}

static bool is_segment(const struct fragment *fragment)
{
    return fragment->frame->kind == FRAME_SEGMENT;
}

static int compare_by_end(const void *left, const void *right)
{
    const struct fragment *a = left;
    const struct fragment *b = right;
    if (a->last_position != b->last_position) return a->last_position < b->last_position ? -1 : 1;
    return is_segment(b) - is_segment(a); /* A segment precedes its own last commit. */
}

/* A failed commit was tried before its replacement, so the later stamp is the likelier one. */
static int compare_latest_first(const void *left, const void *right)
{
    const struct fragment *a = *(struct fragment *const *)left;
    const struct fragment *b = *(struct fragment *const *)right;
    if (a->last_stamp != b->last_stamp) return a->last_stamp > b->last_stamp ? -1 : 1;
    return compare_by_end(b, a);
}

static struct fragment *find_fragment(const struct chain *chain, uint64_t last,
                                      const struct digest *hash)
{
    uint32_t low = 0;
    for (uint32_t high = chain->fragments.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (chain->fragments.items[middle].last_position < last)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < chain->fragments.count && chain->fragments.items[low].last_position == last;
         low++) {
        if (digest_equal(&chain->fragments.items[low].hash, hash))
            return &chain->fragments.items[low];
    }
    return NULL;
}

static bool contradicts(const struct fragment *fragment, const struct linked_run *run)
{
    uint64_t first = fragment->frame->first;
    uint64_t last = fragment->last_position;
    if (last == run->first - 1) return !digest_equal(&fragment->hash, &run->previous);
    if (first - 1 == run->last) return !digest_equal(&fragment->frame->previous, &run->hash);
    return first <= run->last && last >= run->first;
}

static bool fits(const struct chain_builder *builder, const struct fragment *fragment)
{
    for (uint32_t i = 0; i < builder->runs.count; i++) {
        if (contradicts(fragment, &builder->runs.items[i])) return false;
    }
    return true;
}

/* Chooses the fragment if it fits, then its predecessor, and so on. False means no memory. */
static bool trace_back(struct chain_builder *builder, struct fragment *fragment)
{
    if (!fragment || fragment->is_chosen || !fits(builder, fragment)) return true;
    if (!array_reserve(&builder->runs, 1)) return false;
    struct linked_run run = {.last = fragment->last_position, .hash = fragment->hash};
    do {
        fragment->is_chosen = true;
        run.first = fragment->frame->first;
        run.previous = fragment->frame->previous;
        fragment = find_fragment(builder->chain, run.first - 1, &run.previous);
    } while (fragment && fits(builder, fragment));
    array_push(&builder->runs, run);
    return true;
}

/* Segments are the surest fragments, because only what was committed is ever packed. */
static bool trace_segments(struct chain_builder *builder)
{
    for (uint32_t i = builder->chain->fragments.count; i-- > 0;) {
        struct fragment *fragment = &builder->chain->fragments.items[i];
        if (is_segment(fragment) && !trace_back(builder, fragment)) return false;
    }
    return true;
}

static bool trace_head(struct chain_builder *builder, const struct log_head *head)
{
    if (!array_reserve(&builder->runs, 1)) return false;
    struct linked_run never_committed = {head->position + 1, UINT64_MAX, .previous = head->hash};
    array_push(&builder->runs, never_committed);
    return trace_back(builder, find_fragment(builder->chain, head->position, &head->hash));
}

static bool trace_the_rest(struct chain_builder *builder)
{
    uint32_t count = builder->chain->fragments.count;
    struct fragment **order = calloc((size_t)count + 1, sizeof *order);
    if (!order) return false;
    for (uint32_t i = 0; i < count; i++)
        order[i] = &builder->chain->fragments.items[i];
    qsort(order, count, sizeof *order, compare_latest_first);
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < count; i++)
        has_memory = trace_back(builder, order[i]);
    free(order);
    return has_memory;
}

/* No hash reaches across a gap, but there too stamps and gamers' ids can only rise. */
static void drop_what_is_out_of_order(struct chain *chain)
{
    playlog_ticks next_stamp = INT64_MAX;
    gamer_id next_gamer = GAMER_PROVISIONAL;
    for (uint32_t i = chain->fragments.count; i-- > 0;) {
        struct fragment *fragment = &chain->fragments.items[i];
        if (fragment->last_stamp >= next_stamp || fragment->last_gamer >= next_gamer)
            fragment->is_chosen = false;
        if (!fragment->is_chosen) continue;
        if (fragment->first_stamp != 0) next_stamp = fragment->first_stamp;
        if (fragment->first_gamer != 0) next_gamer = fragment->first_gamer;
    }
}

static void keep_chosen(struct chain *chain)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < chain->fragments.count; i++) {
        const struct fragment *fragment = &chain->fragments.items[i];
        if (!fragment->is_chosen) continue;
        if (fragment->last_position > chain->end) chain->end = fragment->last_position;
        chain->gamers =
            higher(chain->gamers, higher(fragment->last_gamer, fragment->highest_gamer));
        chain->fragments.items[kept++] = *fragment;
    }
    chain->fragments.count = kept;

    gamer_id before = chain->gamers;
    for (uint32_t i = kept; i-- > 0;) {
        struct fragment *fragment = &chain->fragments.items[i];
        if (fragment->first_gamer != 0) before = fragment->first_gamer - 1;
        fragment->gamers_before = before;
    }
}

playlog_result chain_recover(const struct salvage_scan *scan, struct chain *chain,
                             playlog_error *error)
{
    *chain = (struct chain){.end = scan->head.position, .gamers = scan->head.gamers};
    struct batch batch = {0};
    bool has_memory = gather(scan, chain, &batch);
    batch_free(&batch);
    if (chain->fragments.count > 1)
        qsort(chain->fragments.items, chain->fragments.count, sizeof(struct fragment),
              compare_by_end);

    struct chain_builder builder = {.chain = chain};
    has_memory = has_memory && trace_segments(&builder) &&
                 (!scan->is_head_certain || trace_head(&builder, &scan->head)) &&
                 trace_the_rest(&builder);
    free(builder.runs.items);
    if (!has_memory) return fail_no_memory(error);
    drop_what_is_out_of_order(chain);
    keep_chosen(chain);
    return PLAYLOG_OK;
}
