/* The ranked board itself, beside a sorted set. Neither side is timed on a disk or a socket. */
#include "tests/bench/sides/redis.h"
#include "tests/bench/sides/stored.h"
#include "tests/bench/subjects/subjects.h"

#include <malloc.h>

enum {
    RANKS_COMPARED = 10000
};

struct rivals {
    const struct work *work;
    struct state state;
    struct redis redis;
    double our_bytes;
    double peer_bytes;
};

static double heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static gamer_id find_gamer(const struct state *state, uint32_t gamer)
{
    struct name name = gamer_name(gamer);
    return names_find(&state->gamers, name_span(&name));
}

/* Both boards grow a row at a time, as in service. */
static struct rivals start_rivals(const struct work *work)
{
    game_create_store(work, work_rows(work));
    struct rivals rivals = {.work = work, .state.boards.keeps_ranks = true};
    rivals.our_bytes = -heap_bytes();
    stored_rebuild(&rivals.state);
    stored_board(&rivals.state, 0);
    rivals.our_bytes += heap_bytes();

    rivals.redis = redis_start();
    rivals.peer_bytes = -redis_used_bytes(&rivals.redis);
    redis_ingest(&rivals.redis, work, 0, work_rows(work));
    rivals.peer_bytes += redis_used_bytes(&rivals.redis);
    return rivals;
}

static double time_ranks(struct rivals *rivals, uint32_t first, uint32_t count, answer *places)
{
    int64_t start_ns = clock_steady_ns();
    for (uint32_t index = first; index < first + count; index++) {
        const struct board *board = stored_board(&rivals->state, 0);
        gamer_id gamer = find_gamer(&rivals->state, work_score(rivals->work, index).gamer);
        uint32_t row = board_find(board, gamer);
        *places = answer_add(*places, board_place(board, row));
    }
    return ns_since(start_ns) / count;
}

struct rank_times {
    double ours_ns;
    double peer_ns;
};

static struct rank_times compare_ranks(struct rivals *rivals, uint32_t first, uint32_t count)
{
    answer ours = 0;
    answer peer = 0;
    struct rank_times times = {.ours_ns = time_ranks(rivals, first, count, &ours)};
    times.peer_ns = redis_rank(&rivals->redis, rivals->work, first, count, &peer);
    must_agree("ranks", ours, peer);
    return times;
}

static void finish_rivals(struct rivals *rivals)
{
    compare_ranks(rivals, work_rows(rivals->work), RANKS_COMPARED);
    redis_stop(&rivals->redis);
    state_free(&rivals->state);
}

void measure_rank(struct trial *trial)
{
    const struct work *work = &trial->work;
    struct rivals rivals = start_rivals(work);
    for (uint32_t first = work_rows(work); trial_wants_sample(trial); first += work->count) {
        struct rank_times times = compare_ranks(&rivals, first, work->count);
        trial_record(trial, times.ours_ns, times.peer_ns);
    }
    finish_rivals(&rivals);
}

static double time_changes(struct rivals *rivals, uint32_t first, uint32_t count)
{
    struct state *state = &rivals->state;
    const struct commit commit = {.position = state->position + 1, .count = count, .sequence = 1};
    struct event event = {.type = EVENT_rating, .rating.board = span_of(BOARD_KEY)};
    int64_t start_ns = clock_steady_ns();
    for (uint32_t index = first; index < first + count; index++) {
        struct score score = work_score(rivals->work, index);
        event.rating.gamer = find_gamer(state, score.gamer);
        event.rating.rating = score.rating;
        struct outcome outcome;
        MUST(state_fold(state, &event, (struct origin){&commit, state->position + 1}, &outcome));
    }
    return ns_since(start_ns) / count;
}

void measure_rating_change(struct trial *trial)
{
    const struct work *work = &trial->work;
    struct rivals rivals = start_rivals(work);
    for (uint32_t first = work_rows(work); trial_wants_sample(trial); first += work->count) {
        double ours_ns = time_changes(&rivals, first, work->count);
        trial_record(trial, ours_ns, redis_ingest(&rivals.redis, work, first, work->count));
    }
    finish_rivals(&rivals);
}

/* What each allocator has handed out, spare capacity included. */
void measure_row_memory(struct trial *trial)
{
    struct rivals rivals = start_rivals(&trial->work);
    uint32_t rows = work_rows(&trial->work);
    trial_record(trial, rivals.our_bytes / rows, rivals.peer_bytes / rows);
    finish_rivals(&rivals);
}
