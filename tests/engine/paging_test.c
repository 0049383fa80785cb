/* Pages of random boards with many ties, against a plain sorted array. */
#include "tests/engine/game.h"

#include <stdio.h>
#include <stdlib.h>

SANDBOXED_SUITE(paging);

enum {
    GAMERS = PLAYLOG_PROFILES_MAX * 5,
    DISTINCT_RATINGS = 6,
};

struct row {
    char gamertag[PLAYLOG_PROFILE_NAME_MAX + 1];
    int64_t rating;
    uint32_t reached; /* 0 if the gamer has no row */
};

struct model {
    const char *board;
    int64_t sign; /* 1 if the highest ranks first, else -1 */
    bool keeps_best;
    uint32_t count;
    struct row rows[GAMERS];
};

static struct game game;
static int64_t sorting_sign;

static int compare_rows(const void *left, const void *right)
{
    const struct row *a = left;
    const struct row *b = right;
    if (!a->reached || !b->reached) return !a->reached - !b->reached;
    if (a->rating != b->rating) return a->rating * sorting_sign > b->rating * sorting_sign ? -1 : 1;
    return a->reached < b->reached ? -1 : 1;
}

static void fill(struct model *model, uint64_t *seed)
{
    uint32_t gamers = 1 + random_below(seed, GAMERS);
    for (uint32_t turn = 1; turn <= 3 * gamers; turn++) {
        uint32_t number = random_below(seed, gamers);
        struct row *row = &model->rows[number];
        (void)snprintf(row->gamertag, sizeof row->gamertag, "G%u", number);
        playlog_rating rating = {model->board, .rating = random_below(seed, DISTINCT_RATINGS)};
        playlog_gamer gamer = game_sign_in(&game, row->gamertag);
        assert_ok(playlog_begin_rate(game.client, gamer, &rating, NULL, NULL, NULL));
        assert_ok(playlog_sign_out(game.client, gamer));

        int64_t gain = (rating.rating - row->rating) * model->sign;
        if (row->reached && (model->keeps_best ? gain <= 0 : gain == 0)) continue;
        model->count += row->reached == 0;
        row->rating = rating.rating;
        row->reached = turn;
    }
    assert_ok(playlog_flush(game.client));
    sorting_sign = model->sign;
    qsort(model->rows, GAMERS, sizeof *model->rows, compare_rows);
}

static void check_page(const struct model *model, const playlog_page *page, uint32_t start)
{
    uint32_t size = page->query->page_size;
    uint32_t left = start < model->count ? model->count - start : 0;
    cr_assert(page->start == start && page->total == model->count, "%s", model->board);
    cr_assert_eq(page->count, left < size ? left : size);
    cr_assert(page->can_page_up == (start > 0) && page->can_page_down == (left > size));
    for (uint32_t i = 0; i < page->count; i++) {
        const playlog_entry *entry = page->entries[i];
        const struct row *row = &model->rows[start + i];
        bool is_same = entry->rank == start + i + 1 && entry->rating == row->rating &&
                       strcmp(entry->gamertag, row->gamertag) == 0;
        if (!is_same) cr_assert_fail("%s has %s at %u", model->board, entry->gamertag, start + i);
    }
}

static void page_down_and_back(const struct model *model, playlog_query query, uint32_t start)
{
    playlog_page *page = NULL;
    assert_ok(playlog_read_board(game.client, &query, &page));
    check_page(model, page, start);
    while (page->can_page_down) {
        assert_ok(playlog_page_down(game.client, &page));
        start += query.page_size;
        check_page(model, page, start);
    }
    assert_result(playlog_page_down(game.client, &page), PLAYLOG_INVALID_OPERATION);
    while (page->can_page_up) {
        assert_ok(playlog_page_up(game.client, &page));
        start = start > query.page_size ? start - query.page_size : 0;
        check_page(model, page, start);
    }
    assert_result(playlog_page_up(game.client, &page), PLAYLOG_INVALID_OPERATION);
    playlog_free(page);
}

static void check_board(const struct model *model, uint64_t *seed)
{
    playlog_query query = {sizeof query, model->board, .page_size = 1 + random_below(seed, 25)};
    page_down_and_back(model, query, 0);
    query.start = model->count + 3;
    page_down_and_back(model, query, query.start);
    query.around = "Nobody";
    page_down_and_back(model, query, 0);

    const uint32_t pivots[] = {0, random_below(seed, model->count), model->count - 1};
    uint32_t half = query.page_size / 2;
    for (size_t i = 0; i < COUNT_OF(pivots); i++) {
        query.around = model->rows[pivots[i]].gamertag;
        page_down_and_back(model, query, pivots[i] > half ? pivots[i] - half : 0);
    }
}

Test(paging, to_the_end_and_back_skips_and_repeats_nothing)
{
    static struct model models[] = {
        {.board = "high", .sign = 1},
        {.board = "low", .sign = -1},
        {.board = "best high", .sign = 1, .keeps_best = true},
        {.board = "best low", .sign = -1, .keeps_best = true},
    };
    game_write(GAME_BOARDS, "[{'key':'low','direction':'ascending'},"
                            " {'key':'best high','keep':'best'},"
                            " {'key':'best low','keep':'best','direction':'ascending'}]");
    game_open(&game);
    playlog_unsubscribe(game.client, game_listen, &game);
    uint64_t seed = 2027;
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        fill(&models[i], &seed);
        check_board(&models[i], &seed);
    }
    game_close(&game);

    game_open(&game);
    for (size_t i = 0; i < COUNT_OF(models); i++)
        check_board(&models[i], &seed);
    game_close(&game);
}

Test(paging, a_local_profile_is_alone_among_its_friends)
{
    game_start(&game);
    assert_ok(game_rate(&game, "Ivo", "own", 9));
    assert_ok(game_rate(&game, "Pell", "own", 5));
    playlog_query query = {.board = "own", .scope = PLAYLOG_SCOPE_FRIENDS};
    assert_text(game_rows(&game, query), "2 Pell 5;");
    query.gamer = game_sign_in(&game, "Ivo");
    assert_text(game_rows(&game, query), "1 Ivo 9;");
    game_close(&game);
}

Test(paging, a_game_built_for_the_first_release_gets_its_query_back_at_its_own_size)
{
    game_start(&game);
    playlog_query query = {offsetof(playlog_query, gamer), "own", .gamer = 77};
    playlog_page *page = NULL;
    assert_ok(playlog_read_board(game.client, &query, &page));
    cr_expect_eq(page->query->size, query.size);
    playlog_free(page);
    game_close(&game);
}
