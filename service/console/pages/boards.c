/* A title's boards, and one of them: its rows by season, their spread, its findings and proofs. */
#include "projections/boards/page.h"
#include "projections/service/claims.h"
#include "service/console/pages/chart.h"
#include "service/console/pages/pages.h"

#include <stdlib.h>

enum {
    SPREAD_COLUMNS = 40,
    SEASON_TABS = 4, /* So many are shown on each side of the one that is chosen. */
    PROOFS_SHOWN = 20,
};

const struct board_event *board_rules_of(const struct visit *visit, struct span key, int32_t mode)
{
    key = boards_key(&visit->progress->boards, key);
    const struct board_event *rules =
        FIND_ROW(visit->tables, board, .title = visit->title->number, .key = key, .mode = mode);
    return rules ? rules
                 : FIND_ROW(visit->tables, board, .title = visit->title->number, .key = key);
}

const char *board_label(struct visit *visit, struct span key, int32_t mode)
{
    const struct board_event *rules = board_rules_of(visit, key, mode);
    const char *name = plain_span(visit, rules && rules->label.size > 0 ? rules->label : key);
    return mode == 0 ? name : plain(visit, "%s, mode %d", name, mode);
}

const char *rating_label(struct visit *visit, struct span key, int32_t mode, int64_t rating)
{
    const struct board_event *rules = board_rules_of(visit, key, mode);
    if (!rules || (rules->format != FORMAT_TIME && rules->decimals == 0))
        return grouped(visit, rating);
    char text[RATING_TEXT_SIZE];
    rating_format(
        &(struct board_definition_event){.format = rules->format, .decimals = rules->decimals},
        rating, text);
    return plain(visit, "%s", text);
}

const char *season_label(struct visit *visit, const struct board *board)
{
    enum board_season length = board->rule.season;
    if (length == SEASON_NONE) return "All time";
    const char *first = day_text(visit, season_first_day(length, board->season));
    if (length == SEASON_MONTHLY) return plain(visit, "%.7s", first);
    return length == SEASON_WEEKLY ? plain(visit, "Week of %s", first) : first;
}

const char *board_link(struct visit *visit, struct span key, const struct board *board)
{
    return LINK(visit, "/board", "key", plain_span(visit, key), "mode",
                plain_int(visit, board->mode), "season", plain_int(visit, board->season));
}

static const char *bounds_label(struct visit *visit, const struct board_event *rules)
{
    const char *minimum = rating_label(visit, rules->key, rules->mode, rules->minimum);
    const char *maximum = rating_label(visit, rules->key, rules->mode, rules->maximum);
    if (rules->minimum == INT64_MIN)
        return rules->maximum == INT64_MAX ? "no bounds" : plain(visit, "up to %s", maximum);
    if (rules->maximum == INT64_MAX) return plain(visit, "from %s", minimum);
    return plain(visit, "from %s to %s", minimum, maximum);
}

static const char *rules_label(struct visit *visit, const struct board_event *rules)
{
    const struct proof_rule_event *proof =
        claims_rule(visit->state->service, rules->title, rules->key);
    const char *text = plain(visit, "Keeps the %s \u00b7 %s first", keep_words.words[rules->keep],
                             rules->direction == BOARD_ASCENDING ? "lowest" : "highest");
    if (rules->season != SEASON_NONE) text = joined(visit, text, season_words.words[rules->season]);
    if (rules->arbitrated) text = joined(visit, text, "Ranked games only");
    if (proof) text = joined(visit, text, plain(visit, "proof for the top %u", proof->top));
    return joined(visit, text, bounds_label(visit, rules));
}

static uint32_t season_now(const struct visit *visit, const struct board_event *rules)
{
    return season_of_day((enum board_season)rules->season, day_of(visit->now));
}

static int compare_boards(const void *left, const void *right)
{
    const struct board_event *const *a = left;
    const struct board_event *const *b = right;
    int order = span_compare((*a)->key, (*b)->key);
    return order != 0 ? order : ((*a)->mode > (*b)->mode) - ((*a)->mode < (*b)->mode);
}

static void put_board_entry(struct visit *visit, const struct board_event *rules)
{
    const struct board *board =
        boards_find(&visit->progress->boards, rules->key, rules->mode, season_now(visit, rules));
    row_begin(visit, "");
    row_text(visit);
    put_markup(&visit->out, "<a class='name' href='%s'>%s</a>",
               LINK(visit, "/board", "key", plain_span(visit, rules->key), "mode",
                    plain_int(visit, rules->mode)),
               board_label(visit, rules->key, rules->mode));
    put_detail(visit, rules_label(visit, rules));
    row_side(visit);
    put_markup(&visit->out, "<b>%s</b>", count_of(visit, board ? board->rows.count : 0, "row"));
    row_end(visit);
}

enum console_status serve_boards(struct visit *visit)
{
    struct walker walker = SOME_ROWS(visit->tables, board, of_title, .title = visit->title->number);
    const struct board_event **all =
        (const struct board_event **)calloc(walker.count + 1, sizeof(void *));
    if (!all) return STATUS_FAILED;
    uint32_t count = 0;
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, walker) {
        if (span_equal(boards_key(&visit->progress->boards, it->key), it->key)) all[count++] = it;
    }
    qsort((void *)all, count, sizeof(void *), compare_boards);
    struct paging paging = paging_of(visit, count);
    page_begin(visit, NAV_BOARDS, "Boards");
    card_begin(visit, "boards", "Current season", count_of(visit, count, "board"));
    if (count == 0) put_empty(visit, "The title has no boards.");
    for (uint32_t i = paging.first; i < paging.end; i++)
        put_board_entry(visit, all[i]);
    put_paging(visit, paging);
    card_end(visit);
    free((void *)all);
    return page_end(visit);
}

/* Returns the nearest season with rows, before this one or after it, or NULL. */
static const struct board *neighbour_of(const struct boards *boards, const struct board *board,
                                        bool is_later)
{
    const struct board *nearest = NULL;
    for (uint32_t i = 0; i < boards->all.count; i++) {
        const struct board *it = &boards->all.items[i];
        if (it->key != board->key || it->mode != board->mode || it->rows.count == 0 ||
            it->season == board->season || (it->season > board->season) != is_later)
            continue;
        if (!nearest || (it->season < nearest->season) == is_later) nearest = it;
    }
    return nearest;
}

static void put_season_tabs(struct visit *visit, struct span key, const struct board *chosen)
{
    const struct boards *boards = &visit->progress->boards;
    const struct board *tabs[2 * SEASON_TABS + 1] = {[SEASON_TABS] = chosen};
    for (size_t i = SEASON_TABS; i > 0 && tabs[i]; i--)
        tabs[i - 1] = neighbour_of(boards, tabs[i], true);
    for (size_t i = SEASON_TABS; i + 1 < COUNT_OF(tabs) && tabs[i]; i++)
        tabs[i + 1] = neighbour_of(boards, tabs[i], false);
    put_markup(&visit->out, "<nav class='tabs' aria-label='Seasons'>");
    for (size_t i = 0; i < COUNT_OF(tabs); i++) {
        if (tabs[i])
            put_tab(visit, board_link(visit, key, tabs[i]), season_label(visit, tabs[i]),
                    i == SEASON_TABS);
    }
    put_markup(&visit->out, "</nav>");
}

static int64_t rating_at(struct visit *visit, struct board *board, uint32_t place)
{
    struct page page;
    visit->out.failed |=
        !page_select(board, &(struct page_request){.start = place, .size = 1}, &page);
    int64_t rating = page.rows.count > 0 ? board_rating(board, page.rows.items[0].row) : 0;
    free(page.rows.items);
    return rating;
}

/* One forged rating would press all others into a column, so each end's last 0.5% share its own. */
static void put_spread(struct visit *visit, struct span key, struct board *board)
{
    uint32_t count = board->rows.count;
    uint32_t margin = count >= 10 ? count / 200 + 1 : 0;
    int64_t best = rating_at(visit, board, margin);
    int64_t worst = rating_at(visit, board, count - 1 - margin);
    int64_t low = best < worst ? best : worst;
    int64_t high = best < worst ? worst : best;
    uint64_t range = (uint64_t)high - (uint64_t)low;
    uint64_t width = range / SPREAD_COLUMNS + 1;
    struct chart_column columns[SPREAD_COLUMNS] = {0};
    uint32_t used = (uint32_t)(range / width) + 1;
    for (uint32_t row = 0; row < count; row++) {
        int64_t rating = board_rating(board, row);
        int64_t within = rating < low ? low : rating;
        struct chart_column *column =
            &columns[((uint64_t)(rating > high ? high : within) - (uint64_t)low) / width];
        column->value++;
        column->part += rating < low || rating > high;
    }
    for (uint32_t i = 0; i < used; i++)
        columns[i].label =
            plain(visit, "From %s: %s",
                  rating_label(visit, key, board->mode, (int64_t)((uint64_t)low + i * width)),
                  count_of(visit, columns[i].value, "row"));
    card_begin(visit, "spread", "Spread of ratings",
               plain(visit, "Median %s \u00b7 best %s",
                     rating_label(visit, key, board->mode, rating_at(visit, board, count / 2)),
                     rating_label(visit, key, board->mode, rating_at(visit, board, 0))));
    put_column_chart(
        visit, &(struct column_chart){
                   "Rows by rating",
                   columns,
                   used,
                   {rating_label(visit, key, board->mode, low),
                    rating_label(visit, key, board->mode, (int64_t)((uint64_t)low + range / 2)),
                    rating_label(visit, key, board->mode, high)}});
    put_markup(&visit->out, "<div class='toolbar'><span class='legend'>Rows</span>"
                            "<span class='legend part'>Beyond the ends</span></div>");
    card_end(visit);
}

static void put_verdict(struct visit *visit, const struct proof_event *proof)
{
    if (!proof)
        put_badge(visit, "bad", "No recording");
    else
        put_badge(visit, proof->verdict == VERDICT_PROVEN ? "good" : "warn",
                  verdict_words.words[proof->verdict]);
}

static void put_revoke_row(struct visit *visit, struct span key, const struct board *board,
                           gamer_id gamer, int64_t rating)
{
    if (board->rule.keep == KEEP_SUM) return; /* No one rating has made the row. */
    put_action(visit, "Revoke",
               LINK(visit, "/do/revoke-rating", "id", plain_int(visit, gamer), "key",
                    plain_span(visit, key), "mode", plain_int(visit, board->mode), "season",
                    plain_int(visit, board->season), "rating", plain_int(visit, rating)));
}

static void put_row(struct visit *visit, struct span key, const struct board *board,
                    struct ranked_row it)
{
    gamer_id gamer = board_gamer(board, it.row);
    int64_t rating = board_rating(board, it.row);
    struct claim_event claim = {visit->title->number, gamer, .board = key, .mode = board->mode,
                                .season = board->season};
    const struct proof_event *proof = proof_of_row(visit->tables, &claim, rating);
    row_begin(visit, "slim");
    put_markup(&visit->out, "<span class='rank %s'>%s</span>", it.rank <= 3 ? "medal" : "",
               grouped(visit, it.rank));
    row_text(visit);
    put_player(visit, gamer);
    if (proof) put_verdict(visit, proof);
    row_side(visit);
    put_markup(&visit->out, "<b>%s</b>", rating_label(visit, key, board->mode, rating));
    put_revoke_row(visit, key, board, gamer, rating);
    row_end(visit);
}

static void put_rows(struct visit *visit, struct span key, struct board *board)
{
    struct paging paging = paging_of(visit, board->rows.count);
    struct page page = {0};
    card_begin(visit, "rows", season_label(visit, board), count_of(visit, paging.total, "row"));
    if (paging.total == 0)
        put_empty(visit, "Nobody has a row in this season.");
    else
        visit->out.failed |= !page_select(
            board, &(struct page_request){.start = paging.first, .size = paging.end - paging.first},
            &page);
    for (uint32_t i = 0; i < page.rows.count; i++)
        put_row(visit, key, board, page.rows.items[i]);
    free(page.rows.items);
    put_paging(visit, paging);
    card_end(visit);
}

/* Returns the best of a season's unproven claims that are worse than `last`, or that follow it. */
static const struct claim_event *next_claim(const struct visit *visit, struct walker claims,
                                            const struct claim_event *last)
{
    const struct service *service = visit->state->service;
    const struct claim_event *best = NULL;
    const struct claim_event *it = NULL;
    bool is_past_last = false;
    FOR_EACH_ROW (it, claims) {
        int64_t merit = claim_merit(service, it);
        if (!last || merit < claim_merit(service, last) ||
            (is_past_last && merit == claim_merit(service, last)))
            best = better_claim(service, best, it);
        is_past_last |= it == last;
    }
    return best;
}

static void put_proofs(struct visit *visit, struct span key, const struct board *board)
{
    struct claim_event of = {visit->title->number, .board = key, .mode = board->mode,
                             .season = board->season, .standing = CLAIM_PROVEN};
    uint32_t proven = index_walk(visit->tables, INDEX_claim_of_board, &of).count;
    of.standing = CLAIM_NEEDS_PROOF;
    struct walker waiting = index_walk(visit->tables, INDEX_claim_of_board, &of);
    card_begin(visit, "proofs", "Awaiting proof",
               plain(visit, "%s \u00b7 %s proven", count_of(visit, waiting.count, "rating"),
                     grouped(visit, proven)));
    if (waiting.count == 0) put_empty(visit, "No rating waits for proof.");
    const struct claim_event *it = NULL;
    for (uint32_t i = 0; i < PROOFS_SHOWN && (it = next_claim(visit, waiting, it)); i++) {
        const struct proof_event *proof = proof_of_claim(visit->tables, it);
        row_begin(visit, "slim");
        row_text(visit);
        put_player(visit, it->gamer);
        put_verdict(visit, proof);
        if (proof) put_detail(visit, plain_span(visit, proof->reason));
        row_side(visit);
        put_markup(&visit->out, "<b>%s</b>", rating_label(visit, key, it->mode, it->rating));
        put_revoke_row(visit, key, board, it->gamer, it->rating);
        row_end(visit);
    }
    card_end(visit);
}

enum console_status serve_board(struct visit *visit)
{
    struct boards *boards = &visit->progress->boards;
    int32_t mode = (int32_t)query_number(visit, "mode", 0);
    const struct board_event *rules =
        board_rules_of(visit, span_of(query_text(visit, "key")), mode);
    if (!rules) return STATUS_NOT_FOUND;
    struct span key = rules->key;
    int64_t season = query_number(visit, "season", season_now(visit, rules));
    if (season < 0 ||
        season > season_of_day((enum board_season)rules->season, day_of(PLAYLOG_TICKS_MAX)))
        return STATUS_NOT_FOUND;
    struct board empty = {names_find(&boards->keys, key), mode, (uint32_t)season,
                          .rule = boards_rule(boards, key, mode)};
    struct board *board = boards_find(boards, key, mode, empty.season);
    if (!board) board = &empty;

    frame_page(visit, NAV_BOARDS, board_label(visit, key, mode));
    put_markup(&visit->out,
               "<div class='masthead'><div class='text'><h1>%s</h1><small>%s</small></div>"
               "<div class='side'><a class='button' href='%s'>Bounds</a></div></div>",
               board_label(visit, key, mode), rules_label(visit, rules),
               LINK(visit, "/board/bounds", "key", plain_span(visit, key), "mode",
                    plain_int(visit, mode)));
    if (rules->season != SEASON_NONE) put_season_tabs(visit, key, board);
    if (board->rows.count > 0) put_spread(visit, key, board);
    put_findings_card(visit, (struct finding_filter){.board = key}, false);
    if (claims_rule(visit->state->service, rules->title, key)) put_proofs(visit, key, board);
    put_rows(visit, key, board);
    return page_end(visit);
}
