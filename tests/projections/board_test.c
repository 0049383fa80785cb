#include "projections/boards/page.h"
#include "projections/boards/rules.h"
#include "tests/support/sandbox.h"

#include <stdlib.h>

/* The model: a plain array by gamer, sorted whenever it is looked at. */
struct model_row {
    gamer_id gamer;
    int64_t rating;
    uint64_t reached;
};

static int higher_first(const void *left, const void *right)
{
    const struct model_row *a = left;
    const struct model_row *b = right;
    if (a->rating != b->rating) return a->rating > b->rating ? -1 : 1;
    return a->reached < b->reached ? -1 : 1;
}

static void assert_same_order(struct board *board, const struct model_row *model, uint32_t gamers)
{
    struct model_row *sorted = calloc(gamers, sizeof *sorted);
    cr_assert(sorted);
    uint32_t count = 0;
    for (uint32_t i = 0; i < gamers; i++) {
        if (model[i].gamer) sorted[count++] = model[i];
    }
    qsort(sorted, count, sizeof *sorted, higher_first);

    struct page page;
    cr_assert(page_select(board, &(struct page_request){.size = gamers}, &page));
    cr_assert_eq(page.rows.count, count);
    for (uint32_t place = 0; place < count; place++) {
        uint32_t row = page.rows.items[place].row;
        bool agrees = board_gamer(board, row) == sorted[place].gamer &&
                      board_rating(board, row) == sorted[place].rating &&
                      board_place(board, row) == place;
        if (!agrees) cr_assert_fail("place %u of %u", place, count);
    }
    free(page.rows.items);
    free(sorted);
}

/* `rise` is added to the ratings at each step: it empties one end of the tree into the other. */
static void play(uint64_t seed, uint32_t gamers, uint32_t spread, int64_t rise, bool ranks_early)
{
    struct board board = {.rule = {.minimum = INT64_MIN, .maximum = INT64_MAX}};
    struct model_row *model = calloc(gamers, sizeof *model);
    cr_assert(model && (!ranks_early || board_rank(&board)));
    for (uint32_t step = 1; step <= 12 * gamers; step++) {
        struct submission submission = {.gamer = 1 + random_below(&seed, gamers), .position = step};
        submission.rating = random_below(&seed, spread) + rise * step;
        struct model_row *row = &model[submission.gamer - 1];
        if (!row->gamer || row->rating != submission.rating)
            *row = (struct model_row){submission.gamer, submission.rating, step};
        if (!board_submit(&board, &submission).changed) cr_assert_fail("step %u", step);
        if (step % (2 * gamers) == 0) assert_same_order(&board, model, gamers);
    }
    cr_expect_leq(board.ranking.leaves.count, 2 + gamers / 8, "thin leaves are joined and reused");
    board_free(&board);
    free(model);
}

Test(ranking, agrees_with_a_sorted_array)
{
    static const uint32_t sizes[] = {1, 2, 26, 31, 700, 30000};
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        play(i, sizes[i], 5, 0, true);
        play(i, sizes[i], 1000000, 0, false);
        play(i, sizes[i], 1, 1, true);
        play(i, sizes[i], 3, -1, false);
    }
}

static void rate_once(struct board *board, gamer_id gamer)
{
    if (board_find(board, gamer) != NO_ITEM) cr_assert_fail("gamer %u is there early", gamer);
    struct submission submission = {.gamer = gamer, .rating = 1, .position = 1};
    if (!board_submit(board, &submission).changed) cr_assert_fail("gamer %u", gamer);
}

static void assert_all_found(const struct board *board)
{
    for (uint32_t row = 0; row < board->rows.count; row++) {
        if (board_find(board, board_gamer(board, row)) != row) cr_assert_fail("row %u", row);
    }
}

Test(board, finds_its_rows_as_it_fills_up_and_thins_out)
{
    struct board board = {.rule.maximum = 1};
    gamer_id highest = 0;
    for (uint32_t round = 0; round < 4; round++) {
        gamer_id lowest = highest + 1;
        highest = 6 * highest + 50;
        for (gamer_id gamer = highest; gamer >= lowest; gamer--) {
            rate_once(&board, gamer);
            if (gamer % 97 == 0) assert_all_found(&board);
        }
        cr_expect_eq(board.by_gamer.hashed.table.size, 0, "a full board needs no hash index");
    }
    rate_once(&board, GAMER_PROVISIONAL - 1);
    cr_expect_leq(board.by_gamer.by_id.count, highest + 1, "a distant id takes no room");
    cr_assert(board_remove(&board, 7));
    cr_expect_leq(board.by_gamer.by_id.count, highest + 1, "nor does it in a removal");
    cr_expect_eq(board_find(&board, 7), NO_ITEM);
    assert_all_found(&board);
    board_free(&board);
}

Test(ranking, keeps_rows_apart_that_a_damaged_image_gave_one_position)
{
    struct board board = {.rule.maximum = 1};
    cr_assert(board_rank(&board));
    for (gamer_id gamer = 3000; gamer > 0; gamer--)
        rate_once(&board, gamer);
    for (gamer_id gamer = 1; gamer <= 3000; gamer++) {
        if (board_place(&board, board_find(&board, gamer)) != gamer - 1)
            cr_assert_fail("%u", gamer);
    }
    board_free(&board);
}

static void assert_shown(enum board_format format, uint32_t decimals, int64_t rating,
                         const char *expected)
{
    char text[RATING_TEXT_SIZE];
    rating_format(&(struct board_definition_event){.format = format, .decimals = decimals}, rating,
                  text);
    cr_expect_str_eq(text, expected);
}

Test(rating_text, shows_numbers_and_times)
{
    assert_shown(FORMAT_NUMBER, 0, 0, "0");
    assert_shown(FORMAT_NUMBER, 2, -5, "-0.05");
    assert_shown(FORMAT_NUMBER, 0, INT64_MIN, "-9223372036854775808");
    assert_shown(FORMAT_TIME, 3, 83120, "1:23.120");
    assert_shown(FORMAT_TIME, 3, 5007, "0:05.007");
    assert_shown(FORMAT_TIME, 0, 3599, "59:59");
    assert_shown(FORMAT_TIME, 0, 3600, "1:00:00");
    assert_shown(FORMAT_TIME, 1, INT64_MIN, "-256204778801521:33:00.8");
}
