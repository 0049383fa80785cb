/*
 * Free pages hold more than history: commits that have since been packed, and those of transactions
 * that failed. So history is traced backwards, hash by hash, from the surest pieces first; another
 * piece is taken only where it contradicts none of those.
 */
#include "engine/recovery/chain.h"

#include "events/codec.h"

#include <stdlib.h>

/* A run of chosen pieces, each linked to the next. */
struct stretch {
    uint64_t first;
    uint64_t last;
    struct digest previous;
    struct digest hash;
};

struct tracing {
    struct chain *chain; /* Its pieces are all that were found, by last position. */
    ARRAY(struct stretch) stretches;
};

playlog_result piece_unpack(struct piece *piece, struct batch *batch)
{
    batch->commits.count = 0;
    buffer_rewind(&batch->bodies, 0);
    TRY(put_commit_bodies(&batch->bodies, piece->frame, &piece->hash));

    uint64_t position = piece->frame->first;
    for (struct reader bodies = reader_of(buffer_span(&batch->bodies)); bodies.left > 0;) {
        struct commit commit = {.position = position};
        if (!commit_get_body(get_span(&bodies), &commit)) return PLAYLOG_DAMAGED;
        if (!array_reserve(&batch->commits, 1)) return PLAYLOG_NO_MEMORY;
        array_push(&batch->commits, commit);
        position += commit.count;
    }
    piece->last_position = position - 1;
    return piece->frame->first > 0 && position > piece->frame->first ? PLAYLOG_OK : PLAYLOG_DAMAGED;
}

static gamer_id higher(gamer_id a, gamer_id b)
{
    return a > b ? a : b;
}

static void describe(struct piece *piece, const struct commit *commit)
{
    if (!commit->is_merged && !commit_is_filler(commit)) {
        if (piece->first_stamp == 0) piece->first_stamp = commit->stamp;
        piece->last_stamp = commit->stamp;
    }
    if (commit_new_gamers(commit) > 0) {
        if (piece->first_gamer == 0) piece->first_gamer = commit->first_gamer;
        piece->last_gamer = commit->first_gamer + commit_new_gamers(commit) - 1;
    }
    struct decoder decoder = decoder_of(commit->events);
    for (struct event event; decoder_next(&decoder, &event);)
        piece->highest_gamer = higher(piece->highest_gamer, event_gamer(&event));
}

static bool gather(const struct salvage_scan *found, struct chain *chain, struct batch *batch)
{
    for (uint32_t i = 0; i < found->frames.count; i++) {
        struct piece piece = {.frame = &found->frames.items[i]};
        playlog_result result = piece_unpack(&piece, batch);
        if (result == PLAYLOG_DAMAGED) continue; /* mostly, a frame of another kind */
        if (result != PLAYLOG_OK || !array_reserve(&chain->pieces, 1)) return false;
        for (uint32_t j = 0; j < batch->commits.count; j++)
            describe(&piece, &batch->commits.items[j]);
        array_push(&chain->pieces, piece);
    }
    return true;
}

static bool is_segment(const struct piece *piece)
{
    return piece->frame->kind == FRAME_SEGMENT;
}

static int compare_by_end(const void *left, const void *right)
{
    const struct piece *a = left;
    const struct piece *b = right;
    if (a->last_position != b->last_position) return a->last_position < b->last_position ? -1 : 1;
    return is_segment(b) - is_segment(a); /* so that it is found before its own last commit */
}

/* What failed was tried before what took its place, so the later stamp is the likelier. */
static int compare_latest_first(const void *left, const void *right)
{
    const struct piece *a = *(struct piece *const *)left;
    const struct piece *b = *(struct piece *const *)right;
    if (a->last_stamp != b->last_stamp) return a->last_stamp > b->last_stamp ? -1 : 1;
    return compare_by_end(b, a);
}

static struct piece *find_piece(const struct chain *chain, uint64_t last, const struct digest *hash)
{
    uint32_t low = 0;
    for (uint32_t high = chain->pieces.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (chain->pieces.items[middle].last_position < last)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < chain->pieces.count && chain->pieces.items[low].last_position == last; low++) {
        if (digest_equal(&chain->pieces.items[low].hash, hash)) return &chain->pieces.items[low];
    }
    return NULL;
}

static bool contradicts(const struct piece *piece, const struct stretch *stretch)
{
    uint64_t first = piece->frame->first;
    uint64_t last = piece->last_position;
    if (last == stretch->first - 1) return !digest_equal(&piece->hash, &stretch->previous);
    if (first - 1 == stretch->last) return !digest_equal(&piece->frame->previous, &stretch->hash);
    return first <= stretch->last && last >= stretch->first;
}

static bool fits(const struct tracing *tracing, const struct piece *piece)
{
    for (uint32_t i = 0; i < tracing->stretches.count; i++) {
        if (contradicts(piece, &tracing->stretches.items[i])) return false;
    }
    return true;
}

/* Chooses the piece if it fits, then the one before it, and so on. False if memory ran out. */
static bool trace_back(struct tracing *tracing, struct piece *piece)
{
    if (!piece || piece->is_chosen || !fits(tracing, piece)) return true;
    if (!array_reserve(&tracing->stretches, 1)) return false;
    struct stretch stretch = {.last = piece->last_position, .hash = piece->hash};
    do {
        piece->is_chosen = true;
        stretch.first = piece->frame->first;
        stretch.previous = piece->frame->previous;
        piece = find_piece(tracing->chain, stretch.first - 1, &stretch.previous);
    } while (piece && fits(tracing, piece));
    array_push(&tracing->stretches, stretch);
    return true;
}

/* Only what was committed is ever packed. */
static bool trace_segments(struct tracing *tracing)
{
    for (uint32_t i = tracing->chain->pieces.count; i-- > 0;) {
        struct piece *piece = &tracing->chain->pieces.items[i];
        if (is_segment(piece) && !trace_back(tracing, piece)) return false;
    }
    return true;
}

static bool trace_head(struct tracing *tracing, const struct log_head *head)
{
    if (!array_reserve(&tracing->stretches, 1)) return false;
    struct stretch never_committed = {head->position + 1, UINT64_MAX, .previous = head->hash};
    array_push(&tracing->stretches, never_committed);
    return trace_back(tracing, find_piece(tracing->chain, head->position, &head->hash));
}

static bool trace_the_rest(struct tracing *tracing)
{
    uint32_t count = tracing->chain->pieces.count;
    struct piece **order = calloc((size_t)count + 1, sizeof *order);
    if (!order) return false;
    for (uint32_t i = 0; i < count; i++)
        order[i] = &tracing->chain->pieces.items[i];
    qsort(order, count, sizeof *order, compare_latest_first);
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < count; i++)
        has_memory = trace_back(tracing, order[i]);
    free(order);
    return has_memory;
}

/* No hash reaches across a gap, but there too stamps and gamers' ids can only rise. */
static void drop_what_is_out_of_order(struct chain *chain)
{
    playlog_ticks next_stamp = INT64_MAX;
    gamer_id next_gamer = GAMER_PROVISIONAL;
    for (uint32_t i = chain->pieces.count; i-- > 0;) {
        struct piece *piece = &chain->pieces.items[i];
        if (piece->last_stamp >= next_stamp || piece->last_gamer >= next_gamer)
            piece->is_chosen = false;
        if (!piece->is_chosen) continue;
        if (piece->first_stamp != 0) next_stamp = piece->first_stamp;
        if (piece->first_gamer != 0) next_gamer = piece->first_gamer;
    }
}

static void keep_chosen(struct chain *chain)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < chain->pieces.count; i++) {
        const struct piece *piece = &chain->pieces.items[i];
        if (!piece->is_chosen) continue;
        if (piece->last_position > chain->end) chain->end = piece->last_position;
        chain->gamers = higher(chain->gamers, higher(piece->last_gamer, piece->highest_gamer));
        chain->pieces.items[kept++] = *piece;
    }
    chain->pieces.count = kept;

    gamer_id before = chain->gamers;
    for (uint32_t i = kept; i-- > 0;) {
        struct piece *piece = &chain->pieces.items[i];
        if (piece->first_gamer != 0) before = piece->first_gamer - 1;
        piece->gamers_before = before;
    }
}

playlog_result chain_recover(const struct salvage_scan *found, struct chain *chain,
                             playlog_error *error)
{
    *chain = (struct chain){.end = found->head.position, .gamers = found->head.gamers};
    struct batch batch = {0};
    bool has_memory = gather(found, chain, &batch);
    batch_free(&batch);
    if (chain->pieces.count > 1)
        qsort(chain->pieces.items, chain->pieces.count, sizeof(struct piece), compare_by_end);

    struct tracing tracing = {.chain = chain};
    has_memory = has_memory && trace_segments(&tracing) &&
                 (!found->is_head_certain || trace_head(&tracing, &found->head)) &&
                 trace_the_rest(&tracing);
    free(tracing.stretches.items);
    if (!has_memory) return fail_no_memory(error);
    drop_what_is_out_of_order(chain);
    keep_chosen(chain);
    return PLAYLOG_OK;
}
