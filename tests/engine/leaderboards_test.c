#include "tests/engine/game.h"
#include "tests/history/store.h"

SANDBOXED_SUITE(leaderboards);

static struct game game;

static void rate(const char *gamertag, const char *board, int64_t rating)
{
    assert_ok(game_rate(&game, gamertag, board, rating));
}

static playlog_page *read_page(playlog_query query)
{
    query.size = sizeof query;
    playlog_page *page = NULL;
    assert_ok(playlog_read_board(game.client, &query, &page));
    return page;
}

static playlog_completion rate_and_wait(playlog_rating rating)
{
    playlog_operation operation = 0;
    playlog_completion completion;
    assert_ok(playlog_begin_rate(game.client, game.gamer, &rating, NULL, NULL, &operation));
    playlog_wait(game.client, operation, &completion);
    return completion;
}

Test(leaderboards, undeclared_boards_keep_the_latest_and_rank_the_highest_first)
{
    static const char *const keys[] = {"BestScoreLifeTime", "BestTimeRecent", "my board/\xc3\xa9"};
    game_start(&game);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        assert_text(game_board(&game, keys[i]), "");
        rate("Pell", keys[i], 900);
        rate("Ivo", keys[i], 500);
        rate("Pell", keys[i], 100);
        game.now += 30 * DAY;
        assert_text(game_board(&game, keys[i]), "1 Ivo 500;2 Pell 100;");
    }
    game_close(&game);
}

Test(leaderboards, modes_and_spellings_are_separate_boards)
{
    game_start(&game);
    rate_and_wait((playlog_rating){.board = "a b", .mode = INT32_MIN, .rating = 1});
    rate("Pell", "a b", 2);
    rate("Pell", "a_b", 3);
    assert_text(game_rows(&game, (playlog_query){.board = "a b", .mode = INT32_MIN}), "1 Pell 1;");
    assert_text(game_board(&game, "a b"), "1 Pell 2;");
    assert_text(game_board(&game, "A b"), "");
    game_close(&game);
}

Test(leaderboards, ratings_are_exact_to_both_int64_limits)
{
    game_start(&game);
    rate("Pell", "b", INT64_MIN);
    rate("Oda", "b", 9007199254740992);
    rate("Ivo", "b", 9007199254740993);
    rate("Tam", "b", INT64_MAX);
    game_close(&game);
    game_open(&game);
    assert_text(game_board(&game, "b"), "1 Tam 9223372036854775807;2 Ivo 9007199254740993;"
                                        "3 Oda 9007199254740992;4 Pell -9223372036854775808;");
    game_close(&game);
}

Test(leaderboards, a_best_lap_board_keeps_the_lowest_within_its_bounds)
{
    game_write(GAME_BOARDS, "[{'key':'lap','title':'Best lap','format':'time','keep':'best',"
                            "'direction':'ascending','minimum':20000,'maximum':600000}]");
    game_start(&game);
    cr_expect(rate_and_wait((playlog_rating){.board = "lap", .rating = 83120}).changed);
    playlog_completion slower = rate_and_wait((playlog_rating){.board = "lap", .rating = 90000});
    cr_expect(slower.result == PLAYLOG_OK && !slower.changed && slower.rating == 83120);
    rate("Ivo", "lap", 600000);
    rate("Oda", "lap", 20000);
    assert_result(game_rate(&game, "Ivo", "lap", 19999), PLAYLOG_OUT_OF_RANGE);
    assert_result(game_rate(&game, "Pell", "lap", 600001), PLAYLOG_OUT_OF_RANGE);
    assert_message(&game, "20000 to 600000");
    assert_text(game_board(&game, "lap"), "1 Oda 0:20.000;2 Pell 1:23.120;3 Ivo 10:00.000;");
    playlog_page *page = read_page((playlog_query){.board = "lap", .mode = 7});
    assert_text(page->title, "Best lap");
    playlog_free(page);
    game_close(&game);
}

Test(leaderboards, a_sum_that_would_overflow_is_refused)
{
    game_write(GAME_BOARDS, "[{'key':'coins','keep':'sum'}]");
    game_start(&game);
    rate("Pell", "coins", INT64_MAX - 1);
    cr_expect_eq(rate_and_wait((playlog_rating){.board = "coins", .rating = 1}).rating, INT64_MAX);
    assert_result(game_rate(&game, "Pell", "coins", 1), PLAYLOG_OVERFLOW);
    assert_message(&game, "64 bits");
    assert_text(game_board(&game, "coins"), "1 Pell 9223372036854775807;");
    game_close(&game);
}

Test(leaderboards, seasons_turn_in_utc_and_past_ones_stay_readable)
{
    static const struct {
        const char *board;
        playlog_ticks start;
        playlog_ticks end;
    } seasons[] = {
        {"day", GAME_MIDNIGHT, GAME_MIDNIGHT + DAY},
        {"week", GAME_MIDNIGHT - 2 * DAY, GAME_MIDNIGHT + 5 * DAY},
        {"month", GAME_MIDNIGHT - 9 * DAY, GAME_MIDNIGHT + 19 * DAY},
    };
    game_write(GAME_BOARDS, "[{'key':'day','season':'daily'},{'key':'week','season':'weekly'},"
                            "{'key':'month','season':'monthly'}]");
    game_start(&game);
    for (size_t i = 0; i < COUNT_OF(seasons); i++) {
        const char *board = seasons[i].board;
        game.now = seasons[i].end - 1;
        rate("Pell", board, 1);
        playlog_page *page = read_page((playlog_query){.board = board});
        cr_expect(page->season_start == seasons[i].start && page->season_end == seasons[i].end);
        playlog_free(page);

        game.now++;
        assert_text(game_board(&game, board), "");
        rate("Ivo", board, 2);
        assert_text(game_board(&game, board), "1 Ivo 2;");
        assert_text(game_rows(&game, (playlog_query){.board = board, .seasons_ago = 1}),
                    "1 Pell 1;");
        assert_text(game_rows(&game, (playlog_query){.board = board, .season_of = GAME_NOON}),
                    "1 Pell 1;");
    }
    playlog_page *page = NULL;
    playlog_query query = {.size = sizeof query, .board = "no seasons", .seasons_ago = 1};
    assert_result(playlog_read_board(game.client, &query, &page), PLAYLOG_OUT_OF_RANGE);
    game_close(&game);
}

Test(leaderboards, paging_stays_in_its_season)
{
    game_write(GAME_BOARDS, "[{'key':'day','season':'daily'}]");
    game_start(&game);
    rate("Pell", "day", 2);
    rate("Ivo", "day", 1);
    playlog_page *page = read_page((playlog_query){.board = "day", .page_size = 1});
    game.now += DAY;
    assert_ok(playlog_page_down(game.client, &page));
    cr_assert_eq(page->count, 1);
    assert_text(page->entries[0]->gamertag, "Ivo");
    playlog_free(page);
    game_close(&game);
}

Test(leaderboards, a_changed_rule_ranks_anew_from_history_in_every_handle)
{
    game_start(&game);
    rate("Pell", "lap", 30);
    rate("Pell", "lap", 90);
    rate("Ivo", "lap", 50);
    assert_text(game_board(&game, "lap"), "1 Pell 90;2 Ivo 50;");

    game_write(GAME_BOARDS, "[{'key':'lap','keep':'best','direction':'ascending'}]");
    struct game newer = {0};
    game_open(&newer);
    assert_text(game_board(&newer, "lap"), "1 Pell 30;2 Ivo 50;");
    rate("Ivo", "lap", 70);
    await_change_over(game.client);
    assert_text(game_board(&game, "lap"), "1 Pell 30;2 Ivo 50;");
    game_close(&newer);
    game_close(&game);

    game_write(GAME_BOARDS, "[{'key':'lap','keep':'sum','minimum':40}]");
    game_open(&game);
    assert_text(game_board(&game, "lap"), "1 Ivo 120;2 Pell 90;");
    game_close(&game);
}

Test(leaderboards, a_handle_follows_the_seasons_that_another_has_declared)
{
    game_start(&game);
    game_write(GAME_BOARDS, "[{'key':'day','season':'daily'}]");
    struct game newer = {0};
    game_open(&newer);
    game_close(&newer);
    rate("Pell", "day", 1);
    game.now += DAY;
    assert_text(game_board(&game, "day"), "");
    game_close(&game);
}

Test(leaderboards, each_scope_has_its_own_rows_and_ranks)
{
    game_start(&game);
    rate("Oda", "b", 40);
    rate("Ivo", "b", 30);
    rate("Tam", "b", 20);
    rate("Pell", "b", 10);
    playlog_gamer ivo = game_sign_in(&game, "Ivo");
    game_sign_in(&game, "Unrated");
    assert_text(game_board(&game, "b"), "1 Oda 40;2 Ivo 30;3 Tam 20;4 Pell 10;");
    assert_text(game_rows(&game, (playlog_query){.board = "b", .scope = PLAYLOG_SCOPE_SIGNED_IN}),
                "1 Ivo 30;2 Pell 10;");

    const char *const listed[] = {"Pell", "Nobody", "tam", "Pell"};
    playlog_query query = {.board = "b", .scope = PLAYLOG_SCOPE_LIST, .gamertags = listed};
    assert_text(game_rows(&game, query), "");
    query.gamertag_count = COUNT_OF(listed);
    query.around = "Oda";
    assert_text(game_rows(&game, query), "3 Tam 20;4 Pell 10;");
    query.around = "Pell";
    query.page_size = 1;
    assert_text(game_rows(&game, query), "4 Pell 10;");

    playlog_page *page = read_page((playlog_query){.board = "b"});
    cr_expect(page->entries[0]->gamer == 0 && page->entries[1]->gamer == ivo);
    playlog_free(page);
    game_close(&game);
}

Test(leaderboards, columns_of_every_type_come_back_in_byte_order)
{
    const playlog_column columns[] = {
        {"Z", PLAYLOG_COLUMN_INT32, .integer = INT32_MIN},
        {"b", PLAYLOG_COLUMN_INT64, .integer = 9007199254740993},
        {"c", PLAYLOG_COLUMN_SINGLE, .real = 1.1F},
        {"d", PLAYLOG_COLUMN_DOUBLE, .real = 0.1 + 0.2},
        {"e", PLAYLOG_COLUMN_STRING, .data = "\xc4\x8dlun", .size = 5},
        {"f", PLAYLOG_COLUMN_DATE_TIME, .integer = PLAYLOG_TICKS_MAX},
        {"g", PLAYLOG_COLUMN_TIME_SPAN, .integer = INT64_MIN},
        {"h", PLAYLOG_COLUMN_OUTCOME, .integer = PLAYLOG_OUTCOME_TIE},
        {"i", PLAYLOG_COLUMN_STREAM, .data = "\0\xff\0", .size = 3},
    };
    playlog_column reversed[COUNT_OF(columns)];
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        reversed[i] = columns[COUNT_OF(columns) - 1 - i];
    game_start(&game);
    rate_and_wait((playlog_rating){"b", 0, 1, reversed, COUNT_OF(reversed)});
    game_close(&game);

    game_start(&game);
    playlog_page *page = read_page((playlog_query){.board = "b"});
    const playlog_entry *entry = page->entries[0];
    cr_assert_eq(entry->column_count, COUNT_OF(columns));
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const playlog_column *sent = &columns[i];
        const playlog_column *got = playlog_find_column(entry, sent->name, sent->type);
        cr_assert_eq(got, &entry->columns[i]);
        cr_expect(got->integer == sent->integer && got->real == sent->real);
        cr_expect(
            span_equal((struct span){got->data, got->size}, (struct span){sent->data, sent->size}));
    }
    cr_expect_null(playlog_find_column(entry, "z", PLAYLOG_COLUMN_INT32));
    cr_expect_null(playlog_find_column(entry, "Z", PLAYLOG_COLUMN_INT64));
    playlog_free(page);
    game_close(&game);
}

Test(leaderboards, columns_go_with_the_rating_that_the_board_keeps)
{
    game_write(GAME_BOARDS, "[{'key':'b','keep':'best'}]");
    game_start(&game);
    playlog_column old = {"crew", PLAYLOG_COLUMN_INT32, .integer = 2};
    playlog_column kept = {"boat", PLAYLOG_COLUMN_STRING, .data = "skiff"};
    rate_and_wait((playlog_rating){"b", 0, 5, &old, 1});
    rate_and_wait((playlog_rating){"b", 0, 9, &kept, 1});
    rate_and_wait((playlog_rating){"b", 0, 7, &old, 1});
    playlog_page *page = read_page((playlog_query){.board = "b"});
    cr_assert_eq(page->entries[0]->column_count, 1);
    assert_text(page->entries[0]->columns[0].data, "skiff");
    playlog_free(page);
    game_close(&game);
}
