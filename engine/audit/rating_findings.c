/* The findings about boards. */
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
    SHORT_RATIO = 10,      /* times as short as the next time */
    SHORT_OTHERS_MIN = 3,  /* longer times to compare with */
    SHORT_NEXT_MIN = 1000, /* A smaller number may be a count, such as of mistakes. */
};

/* Some of one board's ratings, which stand together. */
struct board_ratings {
    struct audited_rating *items;
    uint32_t count;
};

/* Doubles are exact enough to compare sizes, and cannot overflow. */
static double distance(int64_t a, int64_t b)
{
    return a > b ? (double)a - (double)b : (double)b - (double)a;
}

/* Returns the rating that set this row, or else the gamer's latest in its mode, or NULL. */
static const struct provenance *submission_of(struct board_ratings ratings,
                                              const struct board *board, uint32_t row)
{
    const struct provenance *latest = NULL;
    for (uint32_t i = 0; i < ratings.count; i++) {
        const struct audited_rating *rating = &ratings.items[i];
        if (rating->from.gamer != board_gamer(board, row) || rating->mode != board->mode ||
            rating->from.is_revoked || rating->status != SYNC_OK)
            continue;
        latest = &rating->from;
        if (rating->rating == board_rating(board, row)) break;
    }
    return latest;
}

static bool is_known_outlier(const struct audit *audit, const struct provenance *from)
{
    for (uint32_t i = 0; i < audit->findings.count; i++) {
        const struct finding *it = &audit->findings.items[i];
        if (it->kind == FINDING_OUTLIER && it->about.position == from->position) return true;
    }
    return false;
}

static int compare_numbers(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

/* Returns how many of the sorted times are far shorter than all the others, which are the most. */
static uint32_t count_short_times(const int64_t *times, uint32_t count, int64_t next_min)
{
    for (uint32_t few = count / 2; few > 0; few--) {
        if (count - few >= SHORT_OTHERS_MIN && times[few] >= next_min &&
            times[few - 1] < times[few] / SHORT_RATIO)
            return few;
    }
    return 0;
}

static bool is_live(const struct audited_rating *rating)
{
    return !rating->from.is_revoked && rating->delivery != DELIVERY_REFUSED &&
           rating->status != SYNC_OUT_OF_RANGE;
}

/*
 * No time is much below zero, so one that is impossible need not be far from the median. It is
 * found by its ratio to the others. The ratings are of one mode, and `board` may be NULL.
 */
static void find_short_times(struct audit *audit, struct board_ratings ratings,
                             const struct board *board, int64_t next_min)
{
    /* An audit of one gamer has only their ratings, so it compares with the others' rows too. */
    uint32_t rows = board && audit->gamer ? board->rows.count : 0;
    int64_t *times = calloc((size_t)ratings.count + rows, sizeof *times);
    audit->failed |= !times;
    if (!times) return;
    uint32_t count = 0;
    for (uint32_t i = 0; i < ratings.count; i++) {
        if (is_live(&ratings.items[i])) times[count++] = ratings.items[i].rating;
    }
    for (uint32_t row = 0; row < rows; row++) {
        if (board_gamer(board, row) != audit->gamer) times[count++] = board_rating(board, row);
    }
    qsort(times, count, sizeof *times, compare_numbers);
    uint32_t few = count_short_times(times, count, next_min);
    for (uint32_t i = 0; few > 0 && i < ratings.count; i++) {
        const struct audited_rating *it = &ratings.items[i];
        if (!is_live(it) || it->rating >= times[few]) continue;
        add_finding(audit, FINDING_OUTLIER, &it->from,
                    "%" PRId64 " stands far apart in mode %" PRId32 ": the other %" PRIu32
                    " ratings lie between %" PRId64 " and %" PRId64 ".",
                    it->rating, it->mode, count - few, times[few], times[count - 1]);
    }
    free(times);
}

/* A long tail is normal on a board, so an outlier must also stand apart from the next best. */
static void find_outliers(struct audit *audit, struct board_ratings ratings, struct board *board)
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
        const struct provenance *from = submission_of(ratings, board, rows[i].row);
        if (!from || is_known_outlier(audit, from)) continue;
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

/* The ratings are of one mode, and each gamer's stand together, in the order they were earned. */
static void find_jumps(struct audit *audit, struct board_ratings ratings, bool is_ascending)
{
    struct record_so_far record = {0};
    for (uint32_t i = 0; i < ratings.count; i++) {
        const struct audited_rating *it = &ratings.items[i];
        if (i > 0 && it->from.gamer != ratings.items[i - 1].from.gamer) record.count = 0;
        if (it->from.is_revoked) continue;
        if (record.count == 0) record.best = record.worst = it->rating;
        bool is_best = is_ascending ? it->rating < record.best : it->rating > record.best;
        bool is_worst = is_ascending ? it->rating > record.worst : it->rating < record.worst;
        if (is_best && is_jump(&record, it->rating))
            add_finding(audit, FINDING_SUDDEN_JUMP, &it->from,
                        "%" PRId64 " follows %" PRIu32 " ratings that all lay between %" PRId64
                        " and %" PRId64 ".",
                        it->rating, record.count, record.worst, record.best);
        if (is_best) record.best = it->rating;
        if (is_worst) record.worst = it->rating;
        record.count++;
    }
}

static void find_in_mode(struct audit *audit, struct board_ratings ratings)
{
    struct boards *boards = &audit->state->boards;
    int32_t mode = ratings.items[0].mode;
    /* A finding may move the texts, so the board's name is used up first. */
    struct span name = audit_text(audit, ratings.items[0].from.key);
    uint32_t key = names_find(&boards->keys, name);
    struct board_rule rule = boards_rule(boards, name, mode);
    bool is_time = rules_definition(&boards->rules, name)->format == FORMAT_TIME;
    bool is_ascending = rule.direction == BOARD_ASCENDING;

    const struct board *latest = NULL;
    for (uint32_t i = 0; i < boards->all.count; i++) {
        const struct board *board = &boards->all.items[i];
        if (board->key == key && board->mode == mode) latest = board;
    }
    if (is_ascending && rule.keep != KEEP_SUM)
        find_short_times(audit, ratings, latest, is_time ? SHORT_RATIO : SHORT_NEXT_MIN);
    for (uint32_t i = 0; i < boards->all.count; i++) {
        struct board *board = &boards->all.items[i];
        if (board->key == key && board->mode == mode) find_outliers(audit, ratings, board);
    }
    find_jumps(audit, ratings, is_ascending);
}

static void find_in_board(struct audit *audit, struct board_ratings ratings)
{
    ARRAY(struct provenance) played = {0};
    audit->failed |= !array_reserve(&played, ratings.count);
    for (uint32_t i = 0, first = 0; i < ratings.count && !audit->failed; i++) {
        const struct audited_rating *it = &ratings.items[i];
        if (it->from.source == PLAYLOG_SOURCE_GAME && !it->from.is_revoked)
            array_push(&played, it->from);
        if (i + 1 < ratings.count && ratings.items[i + 1].mode == it->mode) continue;
        find_in_mode(audit, (struct board_ratings){ratings.items + first, i + 1 - first});
        first = i + 1;
    }
    find_bursts(audit, played.items, played.count, BURST_RATINGS, FINDING_SUBMISSION_RATE);
    free(played.items);
}

/* A server receives the ratings of an account's machines in any order, so it goes by their times.
 */
static int compare_ratings(const void *left, const void *right)
{
    const struct audited_rating *a = left;
    const struct audited_rating *b = right;
    if (a->from.key != b->from.key) return a->from.key < b->from.key ? -1 : 1;
    if (a->mode != b->mode) return a->mode < b->mode ? -1 : 1;
    if (a->from.gamer != b->from.gamer || a->from.received)
        return compare_by_gamer_and_time(left, right);
    return (a->from.position > b->from.position) - (a->from.position < b->from.position);
}

void find_in_ratings(struct audit *audit)
{
    uint32_t count = audit->ratings.count;
    if (count == 0) return;
    struct audited_rating *sorted = calloc(count, sizeof *sorted);
    audit->failed |= !sorted;
    if (!sorted) return;
    memcpy(sorted, audit->ratings.items, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_ratings);
    for (uint32_t i = 0, first = 0; i < count && !audit->failed; i++) {
        if (i + 1 < count && sorted[i + 1].from.key == sorted[i].from.key) continue;
        find_in_board(audit, (struct board_ratings){sorted + first, i + 1 - first});
        first = i + 1;
    }
    free(sorted);
}
