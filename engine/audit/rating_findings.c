#include "engine/audit/rating_findings.h"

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
    BUCKETS = 64,          /* one for each length of a rating in bits */
};

struct time_range {
    uint32_t count;
    int64_t lowest;
    int64_t highest;
};

/* A row that stands apart from the rest of its board. */
struct outlier {
    gamer_id gamer;
    int64_t rating;
    int64_t next_best;
    int64_t median;
    uint32_t rows;
    struct provenance
        from; /* the rating that set the row, or else the gamer's latest in its mode */
    bool is_exact;
};

struct mode_summary {
    uint32_t key; /* a text */
    int32_t mode;
    bool is_ascending;
    bool shows_times;
    struct time_range *buckets; /* It is NULL unless the ratings may be times. */
    struct time_range honest;   /* If its count is not 0, each rating below it is far too short. */
    ARRAY(struct outlier) outliers;
};

struct rating_owner {
    uint32_t key; /* a text */
    int32_t mode;
    gamer_id gamer;
};

/* One gamer's ratings so far, in one mode. */
struct gamer_record {
    struct rating_owner owner;
    uint32_t summary; /* in the checks' modes */
    uint32_t watch;   /* in the checks' watches */
    uint32_t count;
    int64_t best;
    int64_t worst;
    playlog_ticks judged_from; /* By this time they had earned enough ratings to compare with. */
};

/* Doubles are exact enough to compare sizes, and cannot overflow. */
static double distance(int64_t a, int64_t b)
{
    return a > b ? (double)a - (double)b : (double)b - (double)a;
}

static struct span id_of(const struct rating_owner *owner)
{
    return (struct span){(const char *)owner, sizeof *owner};
}

/* Each of the next three returns a number from 1, or 0 if memory ran out. */
static uint32_t open_mode(struct rating_checks *checks, struct rating_owner owner)
{
    owner.gamer = 0;
    if (!array_reserve(&checks->modes, 1)) return 0;
    uint32_t number = names_intern(&checks->mode_ids, id_of(&owner));
    if (number <= checks->modes.count) return number;

    const struct boards *boards = &checks->audit->state->boards;
    struct span name = audit_text(checks->audit, owner.key);
    struct board_rule rule = boards_rule(boards, name, owner.mode);
    struct mode_summary summary = {
        .key = owner.key,
        .mode = owner.mode,
        .is_ascending = rule.direction == BOARD_ASCENDING,
        .shows_times = rules_definition(&boards->rules, name)->format == FORMAT_TIME,
    };
    array_push(&checks->modes, summary);
    if (!summary.is_ascending || rule.keep == KEEP_SUM) return number;
    struct mode_summary *added = &checks->modes.items[number - 1];
    added->buckets = calloc(BUCKETS, sizeof *added->buckets);
    return added->buckets ? number : 0;
}

static uint32_t open_watch(struct rating_checks *checks, struct rating_owner owner)
{
    owner.mode = 0;
    if (!array_reserve(&checks->watches, 1)) return 0;
    uint32_t number = names_intern(&checks->watch_ids, id_of(&owner));
    struct burst_watch watch = {.kind = FINDING_SUBMISSION_RATE, .size_min = BURST_RATINGS};
    if (number > checks->watches.count) array_push(&checks->watches, watch);
    return number;
}

static uint32_t open_record(struct rating_checks *checks, struct rating_owner owner)
{
    uint32_t number = names_find(&checks->record_ids, id_of(&owner));
    if (number > 0) return number;
    uint32_t mode = open_mode(checks, owner);
    uint32_t watch = open_watch(checks, owner);
    if (mode == 0 || watch == 0 || !array_reserve(&checks->records, 1)) return 0;
    array_push(&checks->records, (struct gamer_record){owner, mode - 1, .watch = watch - 1});
    return names_add(&checks->record_ids, id_of(&owner));
}

/* Returns NULL for a revoked rating, which no check looks at, and once memory has run out. */
static struct gamer_record *record_of(struct rating_checks *checks, const struct audited_rating *it)
{
    if (it->from.is_revoked || checks->audit->failed) return NULL;
    struct rating_owner owner = {it->from.key, it->mode, it->from.gamer};
    uint32_t number = checks->latest_record;
    if (number == 0 || memcmp(&checks->records.items[number - 1].owner, &owner, sizeof owner) != 0)
        number = open_record(checks, owner);
    checks->latest_record = number;
    checks->audit->failed |= number == 0;
    return number == 0 ? NULL : &checks->records.items[number - 1];
}

static void range_join(struct time_range *range, struct time_range other)
{
    if (range->count == 0 || other.lowest < range->lowest) range->lowest = other.lowest;
    if (range->count == 0 || other.highest > range->highest) range->highest = other.highest;
    range->count += other.count;
}

/* Times in one bucket differ less than twofold, so the buckets show every larger gap. */
static void add_time(struct time_range *buckets, int64_t time)
{
    int bits = time > 0 ? BUCKETS - __builtin_clzll((uint64_t)time) : 0;
    range_join(&buckets[bits], (struct time_range){1, time, time});
}

static bool is_jump(const struct gamer_record *record, const struct audited_rating *it)
{
    /* A server gets the ratings of an account's machines in any order. */
    if (record->count < JUMP_RATINGS_MIN) return false;
    if (it->from.received && it->from.time < record->judged_from) return false;
    double step = distance(it->rating, record->best);
    double larger = distance(it->rating, 0);
    if (larger < distance(record->best, 0)) larger = distance(record->best, 0);
    return step > JUMP_SPREAD * (distance(record->best, record->worst) + 1) &&
           step >= larger - larger / JUMP_RATIO;
}

static void add_to_record(struct audit *audit, struct gamer_record *record,
                          const struct audited_rating *it, bool is_ascending)
{
    if (record->count == 0) record->best = record->worst = it->rating;
    bool is_best = is_ascending ? it->rating < record->best : it->rating > record->best;
    bool is_worst = is_ascending ? it->rating > record->worst : it->rating < record->worst;
    if (is_best && is_jump(record, it))
        add_finding(audit, FINDING_SUDDEN_JUMP, &it->from,
                    "%" PRId64 " follows %" PRIu32 " ratings that all lay between %" PRId64
                    " and %" PRId64 ".",
                    it->rating, record->count, record->worst, record->best);
    if (is_best) record->best = it->rating;
    if (is_worst) record->worst = it->rating;
    if (++record->count == JUMP_RATINGS_MIN) record->judged_from = it->from.time;
}

void rating_checks_add(struct rating_checks *checks, const struct audited_rating *rating)
{
    struct gamer_record *record = record_of(checks, rating);
    if (!record) return;
    struct mode_summary *summary = &checks->modes.items[record->summary];
    if (summary->buckets && rating->status != SYNC_OUT_OF_RANGE)
        add_time(summary->buckets, rating->rating);
    add_to_record(checks->audit, record, rating, summary->is_ascending);
    if (rating->from.source == PLAYLOG_SOURCE_GAME)
        burst_watch_add(checks->audit, &checks->watches.items[record->watch], &rating->from);
}

/*
 * No time is much below zero, so one that is impossible need not be far from the median. It is
 * found by its ratio to the others, which are the most. Returns those, or an empty range.
 */
static struct time_range find_honest_times(const struct mode_summary *summary)
{
    int64_t next_min = summary->shows_times ? SHORT_RATIO : SHORT_NEXT_MIN;
    uint32_t count = 0;
    for (uint32_t bits = 0; bits < BUCKETS; bits++)
        count += summary->buckets[bits].count;
    struct time_range longer = {0};
    for (uint32_t bits = BUCKETS; bits-- > 0;) {
        struct time_range bucket = summary->buckets[bits];
        if (bucket.count == 0) continue;
        if (longer.count >= SHORT_OTHERS_MIN && longer.count >= count - longer.count &&
            longer.lowest >= next_min && bucket.highest < longer.lowest / SHORT_RATIO)
            return longer;
        range_join(&longer, bucket);
    }
    return (struct time_range){0};
}

/* A long tail is normal on a board, so an outlier must also stand apart from the next best. */
static void find_outliers(struct audit *audit, struct mode_summary *summary, struct board *board)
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
    audit->failed |= !array_reserve(&summary->outliers, outliers);
    for (uint32_t i = 0; i < outliers && !audit->failed; i++) {
        struct outlier outlier = {.gamer = board_gamer(board, rows[i].row),
                                  .rating = board_rating(board, rows[i].row),
                                  .next_best = board_rating(board, rows[outliers].row),
                                  .median = median,
                                  .rows = board->rows.count};
        array_push(&summary->outliers, outlier);
    }
    free(page.rows.items);
}

static void find_in_mode(struct audit *audit, struct mode_summary *summary)
{
    struct boards *boards = &audit->state->boards;
    uint32_t key = names_find(&boards->keys, audit_text(audit, summary->key));
    const struct board *latest = NULL;
    for (uint32_t i = 0; i < boards->all.count; i++) {
        struct board *board = &boards->all.items[i];
        if (board->key != key || board->mode != summary->mode) continue;
        find_outliers(audit, summary, board);
        latest = board;
    }
    if (!summary->buckets) return;
    /* An audit of one gamer has only their ratings, so it compares with the others' rows too. */
    for (uint32_t row = 0; latest && audit->gamer && row < latest->rows.count; row++) {
        if (board_gamer(latest, row) != audit->gamer)
            add_time(summary->buckets, board_rating(latest, row));
    }
    summary->honest = find_honest_times(summary);
}

bool rating_checks_find_outliers(struct rating_checks *checks)
{
    bool has_found = false;
    for (uint32_t i = 0; i < checks->modes.count; i++) {
        struct mode_summary *summary = &checks->modes.items[i];
        find_in_mode(checks->audit, summary);
        has_found |= summary->honest.count > 0 || summary->outliers.count > 0;
    }
    return has_found;
}

void rating_checks_name(struct rating_checks *checks, const struct audited_rating *rating)
{
    const struct gamer_record *record = record_of(checks, rating);
    if (!record || rating->status == SYNC_OUT_OF_RANGE) return;
    struct mode_summary *summary = &checks->modes.items[record->summary];
    struct time_range honest = summary->honest;
    if (honest.count > 0 && rating->rating < honest.lowest)
        add_finding(checks->audit, FINDING_OUTLIER, &rating->from,
                    "%" PRId64 " stands far apart in mode %" PRId32 ": the other %" PRIu32
                    " ratings lie between %" PRId64 " and %" PRId64 ".",
                    rating->rating, rating->mode, honest.count, honest.lowest, honest.highest);
    for (uint32_t i = 0; rating->status == SYNC_OK && i < summary->outliers.count; i++) {
        struct outlier *it = &summary->outliers.items[i];
        if (it->gamer != rating->from.gamer || it->is_exact) continue;
        it->from = rating->from;
        it->is_exact = it->rating == rating->rating;
    }
}

static bool is_known_outlier(const struct audit *audit, const struct provenance *from)
{
    for (uint32_t i = 0; i < audit->findings.count; i++) {
        const struct finding *it = &audit->findings.items[i];
        if (it->kind == FINDING_OUTLIER && it->about.position == from->position) return true;
    }
    return false;
}

static void end_mode(struct audit *audit, struct mode_summary *summary)
{
    for (uint32_t i = 0; i < summary->outliers.count; i++) {
        const struct outlier *it = &summary->outliers.items[i];
        if (it->from.position == 0 || is_known_outlier(audit, &it->from)) continue;
        add_finding(audit, FINDING_OUTLIER, &it->from,
                    "%" PRId64 " stands far apart in mode %" PRId32
                    ": the best of the rest is %" PRId64 ", and the median of %" PRIu32
                    " rows is %" PRId64 ".",
                    it->rating, summary->mode, it->next_best, it->rows, it->median);
    }
    free(summary->outliers.items);
    free(summary->buckets);
}

void rating_checks_end(struct rating_checks *checks)
{
    for (uint32_t i = 0; i < checks->modes.count; i++)
        end_mode(checks->audit, &checks->modes.items[i]);
    for (uint32_t i = 0; i < checks->watches.count; i++)
        burst_watch_end(checks->audit, &checks->watches.items[i]);
    names_free(&checks->mode_ids);
    names_free(&checks->record_ids);
    names_free(&checks->watch_ids);
    free(checks->modes.items);
    free(checks->records.items);
    free(checks->watches.items);
}
