#include "projections/service/claims.h"

#include "events/util/calendar.h"
#include "projections/service/progress.h"

enum {
    UNPROVEN_CLAIMS_MAX = 8 /* So many of a row's claims may need proof at once. */
};

const struct proof_rule_event *claims_rule(const struct service *service, uint32_t title,
                                           struct span key)
{
    const struct tables *final = (service->hindsight ? service->hindsight : service)->tables;
    const struct state *known = service_title(service, title);
    if (!known || ALL_ROWS(final, proof_rule).count == 0) return NULL;
    const struct proof_rule_event *rule = FIND_ROW(
        final, proof_rule, .title = title, .key = renames_resolve(&known->boards.renames, key));
    return rule && rule->top > 0 ? rule : NULL;
}

static struct boards *boards_of(const struct service *service, const struct claim_event *claim)
{
    return &service_title(service, claim->title)->boards;
}

int64_t claim_merit(const struct service *service, const struct claim_event *claim)
{
    struct board_rule rule = boards_rule(boards_of(service, claim), claim->board, claim->mode);
    return rule.direction == BOARD_ASCENDING ? ~claim->rating : claim->rating;
}

const struct claim_event *better_claim(const struct service *service, const struct claim_event *a,
                                       const struct claim_event *b)
{
    if (!a || !b) return a ? a : b;
    return claim_merit(service, b) > claim_merit(service, a) ? b : a;
}

static bool is_trusted(const struct claim_event *claim)
{
    return claim->standing == CLAIM_PROVEN || claim->standing == CLAIM_EXEMPT;
}

bool claim_is_pending(const struct tables *tables, const struct claim_event *claim)
{
    const struct proof_event *proof = proof_of_claim(tables, claim);
    return claim->standing == CLAIM_NEEDS_PROOF && proof && proof->verdict == VERDICT_PENDING;
}

const struct proof_event *proof_of_row(const struct tables *tables, const struct claim_event *row,
                                       int64_t rating)
{
    const struct claim_event *it = NULL;
    FOR_EACH_ROW (it, claims_of_row(tables, row)) {
        if (it->rating == rating && (it->standing == CLAIM_PROVEN || claim_is_pending(tables, it)))
            return proof_of_claim(tables, it);
    }
    return NULL;
}

/* One mode and season of a board that asks for proof. */
struct contest {
    struct service *service;
    const struct proof_rule_event *rule;
    struct board *trusted; /* It ranks the merit of each gamer's trusted claim. */
    int64_t bar;           /* A claim with at least this merit needs proof. */
};

static struct board *open_trusted(struct service *service, const struct claim_event *claim)
{
    char bytes[sizeof claim->title + PLAYLOG_KEY_MAX];
    struct span board = span_truncate(claim->board, PLAYLOG_KEY_MAX);
    memcpy(bytes, &claim->title, sizeof claim->title);
    memcpy(bytes + sizeof claim->title, board.data, board.size);
    struct span key = {bytes, sizeof claim->title + board.size};
    return boards_open(&service->trusted, key, claim->mode, claim->season);
}

static bool find_bar(struct contest *contest)
{
    uint32_t row = 0;
    contest->bar = INT64_MIN;
    if (!contest->rule || contest->trusted->rows.count < contest->rule->top) return true;
    if (!board_rank(contest->trusted)) return false;
    ranking_range(&contest->trusted->ranking, contest->rule->top - 1, 1, &row);
    contest->bar = board_rating(contest->trusted, row);
    return true;
}

/* The rule is NULL if it has been lifted, and the refold that follows is still under way. */
static bool open_contest(struct service *service, const struct claim_event *claim,
                         struct contest *contest)
{
    *contest = (struct contest){service, claims_rule(service, claim->title, claim->board),
                                .trusted = open_trusted(service, claim)};
    return contest->trusted && find_bar(contest);
}

static bool put_claim(struct service *service, struct claim_event claim,
                      enum claim_standing standing)
{
    claim.standing = standing;
    return tables_put(service->tables, &(struct event){.type = EVENT_claim, .claim = claim});
}

static bool trust(const struct service *service, struct board *trusted,
                  const struct claim_event *claim)
{
    struct submission row = {claim->gamer, .rating = claim_merit(service, claim)};
    return board_submit(trusted, &row).result != PLAYLOG_NO_MEMORY;
}

/* Puts each claim that is not trusted on its side of the bar. */
static bool apply_bar(const struct contest *contest, const struct claim_event *row)
{
    const struct claim_event *it = NULL;
    FOR_EACH_ROW (it, claims_of_row(contest->service->tables, row)) {
        enum claim_standing standing =
            claim_merit(contest->service, it) >= contest->bar ? CLAIM_NEEDS_PROOF : CLAIM_BELOW_BAR;
        if (!is_trusted(it) && it->standing != standing &&
            !put_claim(contest->service, *it, standing))
            return false;
    }
    return true;
}

/* Removes the claims that a better one has made needless, and any beyond the limit. */
static void prune(const struct service *service, const struct claim_event *row)
{
    const struct claim_event *trusted = NULL;
    const struct claim_event *below_bar = NULL;
    const struct claim_event *it = NULL;
    FOR_EACH_ROW (it, claims_of_row(service->tables, row)) {
        if (is_trusted(it)) trusted = better_claim(service, trusted, it);
        if (it->standing == CLAIM_BELOW_BAR) below_bar = better_claim(service, below_bar, it);
    }
    const struct claim_event *worst = NULL;
    uint32_t unproven = 0;
    FOR_EACH_ROW (it, claims_of_row(service->tables, row)) {
        if ((it != trusted && better_claim(service, trusted, it) == trusted) ||
            (it != below_bar && it->standing == CLAIM_BELOW_BAR)) {
            table_remove(service->tables, TABLE_claim, it);
        } else if (it->standing == CLAIM_NEEDS_PROOF) {
            unproven++;
            if (better_claim(service, worst, it) == worst || !worst) worst = it;
        }
    }
    if (unproven > UNPROVEN_CLAIMS_MAX) table_remove(service->tables, TABLE_claim, worst);
}

/* Gives a gamer the row that their claims now call for. */
static struct outcome settle_row(const struct contest *contest, const struct claim_event *row)
{
    static const struct outcome no_memory = {.result = PLAYLOG_NO_MEMORY};
    const struct service *service = contest->service;
    if (!apply_bar(contest, row)) return no_memory;
    prune(service, row);

    bool shows_pending = contest->rule && contest->rule->shows_pending;
    const struct claim_event *shown = NULL;
    const struct claim_event *it = NULL;
    FOR_EACH_ROW (it, claims_of_row(service->tables, row)) {
        if (is_trusted(it) && !trust(service, contest->trusted, it)) return no_memory;
        if (it->standing != CLAIM_NEEDS_PROOF ||
            (shows_pending && claim_is_pending(service->tables, it)))
            shown = better_claim(service, shown, it);
    }
    struct board *board = boards_open(boards_of(service, row), row->board, row->mode, row->season);
    if (!board) return no_memory;
    uint32_t held = board_find(board, row->gamer);
    if (shown && held != NO_ITEM && board_rating(board, held) == shown->rating &&
        span_equal(board_columns(board, held), shown->columns))
        return (struct outcome){.rating = shown->rating};
    if (!board_remove(board, row->gamer)) return no_memory;
    if (!shown) return (struct outcome){0};
    const struct account_event *account = FIND_ROW(service->tables, account, .gamer = row->gamer);
    struct submission submission = {row->gamer, false, shown->rating, shown->columns,
                                    .position = place_among_ties(account)};
    return board_submit(board, &submission);
}

/* Settles the rows whose claims the bar has passed, if it has moved. */
static bool follow_bar(struct contest *contest, const struct claim_event *on_board)
{
    int64_t old_bar = contest->bar;
    if (!find_bar(contest)) return false;
    if (contest->bar == old_bar) return true;
    struct claim_event side = *on_board;
    side.standing = contest->bar > old_bar ? CLAIM_NEEDS_PROOF : CLAIM_BELOW_BAR;
    const struct claim_event *it = NULL;
    FOR_EACH_ROW (it, index_walk(contest->service->tables, INDEX_claim_of_board, &side)) {
        bool needs_proof = claim_merit(contest->service, it) >= contest->bar;
        if (needs_proof != (it->standing == CLAIM_NEEDS_PROOF) &&
            settle_row(contest, it).result == PLAYLOG_NO_MEMORY)
            return false;
    }
    return true;
}

static void remove_claims_of_row(const struct service *service, const struct claim_event *row)
{
    const struct claim_event *it = NULL;
    FOR_EACH_ROW (it, claims_of_row(service->tables, row))
        table_remove(service->tables, TABLE_claim, it);
}

struct outcome claims_submit(struct service *service, const struct rated *rated,
                             struct span rated_as, const struct event *event, uint64_t position)
{
    static const struct outcome no_memory = {.result = PLAYLOG_NO_MEMORY};
    const struct submission *it = &rated->submission;
    struct claim_event claim = claim_key(service->title, event, it, position);
    claim.board = rated->board;
    claim.mode = rated->mode;
    claim.rated_as = rated_as;
    claim.rating = it->rating;
    claim.columns = it->columns;
    struct board_rule rule = boards_rule(boards_of(service, &claim), claim.board, claim.mode);
    if (!board_rule_allows(&rule, claim.rating))
        return (struct outcome){.result = PLAYLOG_OUT_OF_RANGE};
    claim.season = season_of_day(rule.season, day_of(rated->time));

    struct contest contest;
    if (!open_contest(service, &claim, &contest)) return no_memory;
    if (it->imported) remove_claims_of_row(service, &claim);
    enum claim_standing standing =
        claim_merit(service, &claim) >= contest.bar ? CLAIM_NEEDS_PROOF : CLAIM_BELOW_BAR;
    if (it->imported || (contest.rule && position < contest.rule->since)) standing = CLAIM_EXEMPT;
    if (!put_claim(service, claim, standing)) return no_memory;
    struct outcome outcome = settle_row(&contest, &claim);
    return follow_bar(&contest, &claim) ? outcome : no_memory;
}

/* A refuted rating is no longer shown. It is revoked too, so a refold then removes its claim. */
static bool follow_proof(struct service *service, const struct proof_event *proof)
{
    const struct claim_event *claim = claim_of_proof(service->tables, proof);
    struct contest contest;
    if (!claim) return true;
    if (!open_contest(service, claim, &contest)) return false;
    if (!proof->gone && proof->verdict == VERDICT_PROVEN &&
        !put_claim(service, *claim, CLAIM_PROVEN))
        return false;
    return settle_row(&contest, claim).result != PLAYLOG_NO_MEMORY && follow_bar(&contest, claim);
}

bool claims_follow_row(struct service *service, const struct event *event)
{
    if (event->type == EVENT_proof) return follow_proof(service, &event->proof);
    if (event->type != EVENT_claim || !is_trusted(&event->claim)) return true;
    struct board *trusted = open_trusted(service, &event->claim);
    return trusted && trust(service, trusted, &event->claim);
}

bool claims_remove_gamer(struct service *service, gamer_id gamer)
{
    for (uint32_t standing = 0; standing < CLAIM_STANDINGS; standing++) {
        const struct claim_event *it = NULL;
        FOR_EACH_ROW (
            it, SOME_ROWS(service->tables, claim, of_gamer, .gamer = gamer, .standing = standing)) {
            struct contest contest;
            remove_claims_of_row(service, it);
            if (!open_contest(service, it, &contest) || !board_remove(contest.trusted, gamer) ||
                !follow_bar(&contest, it))
                return false;
        }
    }
    return true;
}
