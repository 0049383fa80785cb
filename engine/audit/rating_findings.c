/* The findings about one board. */
#include "engine/audit/findings.h"
#include "projections/boards/page.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    BURST_RATINGS = 60,
    OUTLIER_ROWS_MIN = 10,
    OUTLIER_GAP = 4,    /* times as far from the median as the best of the rest */
    OUTLIER_SPREAD = 5, /* times as far from the median as the top tenth begins */
    JUMP_RATINGS_MIN = 5,
    JUMP_SPREAD = 10, /* times the range of the gamer's earlier ratings */
    JUMP_RATIO = 3,
};

/* Doubles are exact enough to compare sizes, and cannot overflow. */
static double distance(int64_t a, int64_t b)
{
    return a > b ? (double)a - (double)b : (double)b - (double)a;
}

/* Returns the rating that set this row, or else the gamer's latest in its mode, or NULL. */
static const struct provenance *submission_of(const struct audit *audit, const struct board *board,
                                              uint32_t row)
{
    const struct provenance *latest = NULL;
    for (uint32_t i = 0; i < audit->ratings.count; i++) {
        const struct audited_rating *rating = &audit->ratings.items[i];
        if (rating->from.gamer != board_gamer(board, row) || rating->mode != board->mode ||
            rating->from.is_revoked || rating->status != SYNC_OK)
            continue;
        latest = &rating->from;
        if (rating->rating == board_rating(board, row)) break;
    }
    return latest;
}

/* A long tail is normal on a board, so an outlier must also stand apart from the next best. */
static void find_outliers(struct audit *audit, struct board *board)
{
    enum {
        OUTLIERS_MAX = 20
    };
    if (board->rows.count < OUTLIER_ROWS_MIN) return;
    struct page page;
    audit->failed |=
        !page_select(board, &(struct page_request){.size = board->rows.count / 2 + 1}, &page);
    const struct ranked_row *rows = page.rows.items;
    uint32_t tenth = board->rows.count / 10;
    int64_t median = audit->failed ? 0 : board_rating(board, rows[page.rows.count - 1].row);

    uint32_t outliers = 0;
    for (uint32_t count = 1; !audit->failed && count <= tenth && count <= OUTLIERS_MAX; count++) {
        double lead = distance(board_rating(board, rows[count - 1].row), median);
        double next = distance(board_rating(board, rows[count].row), median);
        double spread = distance(board_rating(board, rows[tenth].row), median);
        /* One is added, or a lead of one over equal rows would be infinitely many times as far. */
        if (lead > OUTLIER_GAP * (next + 1) && lead > OUTLIER_SPREAD * (spread + 1))
            outliers = count;
    }
    for (uint32_t i = 0; i < outliers; i++) {
        const struct provenance *from = submission_of(audit, board, rows[i].row);
        if (!from) continue;
        add_finding(audit, FINDING_OUTLIER, from,
                    "%" PRId64 " stands far apart in mode %" PRId32
                    ": the best of the rest is %" PRId64 ", and the median of %" PRIu32
                    " rows is %" PRId64 ".",
                    board_rating(board, rows[i].row), board->mode,
                    board_rating(board, rows[outliers].row), board->rows.count, median);
    }
    free(page.rows.items);
}

struct record_so_far {
    uint32_t count;
    int64_t best;
    int64_t worst;
};

static bool is_jump(const struct record_so_far *record, int64_t rating)
{
    double larger = distance(rating, 0) > distance(record->best, 0) ? distance(rating, 0)
                                                                    : distance(record->best, 0);
    double step = distance(rating, record->best);
    return record->count >= JUMP_RATINGS_MIN &&
           step > JUMP_SPREAD * (distance(record->best, record->worst) + 1) &&
           step >= larger - larger / JUMP_RATIO;
}

static void find_jumps_in(struct audit *audit, const struct audited_rating *ratings,
                          bool is_ascending)
{
    struct keyed_index subjects = {0}; /* a gamer and a mode */
    ARRAY(struct record_so_far) records = {0};
    for (uint32_t i = 0; i < audit->ratings.count && !audit->failed; i++) {
        const struct audited_rating *it = &ratings[i];
        if (it->from.is_revoked) continue;
        struct span mode = {(const char *)&it->mode, sizeof it->mode};
        uint32_t entry = keyed_index_find(&subjects, it->from.gamer, mode);
        if (entry >= records.count) {
            audit->failed = !array_reserve(&records, 1) ||
                            keyed_index_add(&subjects, it->from.gamer, mode) == NO_ITEM;
            if (!audit->failed)
                array_push(&records, (struct record_so_far){1, it->rating, it->rating});
            continue;
        }
        struct record_so_far *record = &records.items[entry];
        bool is_best = is_ascending ? it->rating < record->best : it->rating > record->best;
        bool is_worst = is_ascending ? it->rating > record->worst : it->rating < record->worst;
        if (is_best && is_jump(record, it->rating))
            add_finding(audit, FINDING_SUDDEN_JUMP, &it->from,
                        "%" PRId64 " follows %" PRIu32 " ratings that all lay between %" PRId64
                        " and %" PRId64 ".",
                        it->rating, record->count, record->worst, record->best);
        if (is_best) record->best = it->rating;
        if (is_worst) record->worst = it->rating;
        record->count++;
    }
    keyed_index_free(&subjects);
    free(records.items);
}

/* A server receives the ratings of an account's machines in any order, so it goes by their times.
 */
static void find_jumps(struct audit *audit, bool is_ascending)
{
    if (!audit->state->chosen_title || audit->ratings.count == 0) {
        find_jumps_in(audit, audit->ratings.items, is_ascending);
        return;
    }
    struct audited_rating *sorted = calloc(audit->ratings.count, sizeof *sorted);
    audit->failed |= !sorted;
    if (!sorted) return;
    memcpy(sorted, audit->ratings.items, audit->ratings.count * sizeof *sorted);
    qsort(sorted, audit->ratings.count, sizeof *sorted, compare_by_gamer_and_time);
    find_jumps_in(audit, sorted, is_ascending);
    free(sorted);
}

void find_in_ratings(struct audit *audit)
{
    struct boards *boards = &audit->state->boards;
    uint32_t key = names_find(&boards->keys, audit->board);
    for (uint32_t i = 0; i < boards->all.count; i++) {
        if (boards->all.items[i].key == key) find_outliers(audit, &boards->all.items[i]);
    }
    find_jumps(audit, rules_rule(&boards->rules, audit->board).direction == BOARD_ASCENDING);

    ARRAY(struct provenance) played = {0};
    audit->failed |= !array_reserve(&played, audit->ratings.count);
    for (uint32_t i = 0; i < audit->ratings.count && !audit->failed; i++) {
        const struct provenance *from = &audit->ratings.items[i].from;
        if (from->source == PLAYLOG_SOURCE_GAME && !from->is_revoked) array_push(&played, *from);
    }
    find_bursts(audit, played.items, played.count, BURST_RATINGS, FINDING_SUBMISSION_RATE);
    free(played.items);
}
