/* A store that cannot be written for a while. */
#include "engine/client/client.h"
#include "tests/engine/match.h"

#include <signal.h>
#include <sys/resource.h>

SANDBOXED_SUITE(failed_writes);

static struct game game;

static void set_disk_full(bool is_full)
{
    struct rlimit limit;
    cr_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && getrlimit(RLIMIT_FSIZE, &limit) == 0);
    limit.rlim_cur = is_full ? 0 : limit.rlim_max;
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

/* The first flush reports the failures that are still untold. */
static void recover(void)
{
    set_disk_full(false);
    playlog_flush(game.client);
    assert_ok(playlog_flush(game.client));
}

static void report(playlog_stat_kind kind, int64_t value)
{
    assert_ok(playlog_report_stat(game.client, game.gamer, "laps", kind, value));
}

Test(failed_writes, a_failure_is_reported_once_and_writing_works_again_afterwards)
{
    game_start(&game);
    set_disk_full(true);
    assert_result(playlog_award(game.client, game.gamer, "dawn"), PLAYLOG_STORAGE);
    assert_message(&game, GAME_STORE);
    assert_result(game_rate(&game, "Pell", "b", 1), PLAYLOG_STORAGE);
    assert_text(game_heard(&game), "problem STORAGE;");
    assert_text(game_earned(&game, game.gamer), "");

    set_disk_full(false);
    assert_ok(playlog_award(game.client, game.gamer, "dawn"));
    assert_text(game_heard(&game), "award Pell dawn;");
    assert_result(playlog_flush(game.client), PLAYLOG_STORAGE);
    assert_ok(playlog_flush(game.client));
    game_close(&game); /* The tape has what the log lacks. */

    game_start(&game);
    assert_text(game_earned(&game, game.gamer), "dawn;");
    assert_text(game_board(&game, "b"), "");
    game_close(&game);
}

Test(failed_writes, a_flush_fails_if_an_earlier_one_that_it_follows_does)
{
    game_start(&game);
    set_disk_full(true);
    report(PLAYLOG_STAT_SUM, 1);
    assert_ok(playlog_begin_flush(game.client, game_done, &game, NULL));
    log_writer_wait(
        game.client->live.writer); /* The write has failed, and the session does not know yet. */
    set_disk_full(false);

    playlog_operation second = 0;
    assert_ok(playlog_mark(game.client, "between"));
    assert_ok(playlog_begin_flush(game.client, NULL, NULL, &second));
    assert_result(playlog_wait(game.client, second, NULL), PLAYLOG_STORAGE);
    cr_assert_eq(game_count_events(EVENT_stat), 0);
    assert_ok(playlog_flush(game.client));
    cr_assert_eq(game_count_events(EVENT_stat), 1);
    game_close(&game);
}

Test(failed_writes, seasons_still_turn_if_the_rules_that_end_them_cannot_be_saved)
{
    game_write(GAME_BOARDS, "[{'key':'b','season':'daily'}]");
    game_start(&game);
    assert_ok(game_rate(&game, "Pell", "b", 1));
    game_close(&game);

    game_write(GAME_BOARDS, "[]");
    set_disk_full(true);
    game_open(&game);
    recover();
    assert_text(game_board(&game, "b"), "1 Pell 1;");
    game.now += DAY;
    assert_text(game_board(&game, "b"), "");
    assert_ok(playlog_close(game.client));
}

Test(failed_writes, a_sum_at_its_limit_keeps_reports_that_two_failures_have_reordered)
{
    game_start(&game);
    report(PLAYLOG_STAT_MAX, INT64_MAX);
    assert_ok(playlog_flush(game.client));
    set_disk_full(true);
    report(PLAYLOG_STAT_SUM, -2);
    assert_ok(playlog_begin_flush(game.client, NULL, NULL, NULL));
    log_writer_wait(game.client->live.writer);
    report(PLAYLOG_STAT_SUM, 1);
    assert_ok(playlog_begin_flush(game.client, NULL, NULL, NULL));
    game_await(&game, "problem");
    assert_result(playlog_flush(game.client), PLAYLOG_STORAGE);
    recover();
    cr_expect_eq(game_stat(&game, "laps"), INT64_MAX - 1);
    game_close(&game);
}

Test(failed_writes, a_first_session_replays_though_only_its_tape_names_a_later_gamer)
{
    static struct game other;
    game_start(&game);
    game_open(&other);
    assert_ok(playlog_award(other.client, game_sign_in(&other, "Ivo"), "dawn"));
    game_close(&other);

    set_disk_full(true);
    game_await(&game, "dawn");
    game_sign_in(&game, "Ivo");
    assert_result(playlog_close(game.client), PLAYLOG_STORAGE);
    set_disk_full(false);
    cr_expect_eq(game_assert_all_replay(), 2);
}

Test(failed_writes, a_repeat_fails_with_its_original)
{
    game_start(&game);
    set_disk_full(true);
    assert_ok(playlog_begin_award(game.client, game.gamer, "dawn", game_done, &game, NULL));
    assert_result(playlog_award(game.client, game.gamer, "dawn"), PLAYLOG_STORAGE);
    assert_text(game_heard(&game), "problem STORAGE;done STORAGE;");
    recover();
    game_close(&game);
}

Test(failed_writes, no_stat_is_lost_or_counted_twice)
{
    game_start(&game);
    report(PLAYLOG_STAT_SUM, 1);
    assert_ok(playlog_flush(game.client));
    set_disk_full(true);
    for (int i = 0; i < 3; i++) {
        report(PLAYLOG_STAT_SUM, 10);
        assert_result(playlog_flush(game.client), PLAYLOG_STORAGE);
    }
    cr_expect_eq(game_stat(&game, "laps"), 31);
    recover();
    game_close(&game);
    game_start(&game);
    cr_expect_eq(game_stat(&game, "laps"), 31);
    game_close(&game);
}

Test(failed_writes, a_stat_that_was_set_and_then_added_to_keeps_both)
{
    game_start(&game);
    set_disk_full(true);
    report(PLAYLOG_STAT_LATEST, 100);
    report(PLAYLOG_STAT_SUM, 5);
    assert_result(playlog_flush(game.client), PLAYLOG_STORAGE);
    recover();
    cr_expect_eq(game_stat(&game, "laps"), 105);
    game_close(&game);
}

/* The writer has then failed, and writes no more until the game's next update or wait. */
static void fail_unnoticed(void)
{
    set_disk_full(true);
    assert_ok(playlog_begin_flush(game.client, NULL, NULL, NULL));
    while (!log_writer_has_results(game.client->live.writer))
        log_writer_wait(game.client->live.writer);
    set_disk_full(false);
}

Test(failed_writes, a_lost_value_does_not_replace_a_later_one)
{
    game_start(&game);
    report(PLAYLOG_STAT_LATEST, 5);
    fail_unnoticed();
    report(PLAYLOG_STAT_LATEST, 7);
    assert_result(playlog_flush(game.client), PLAYLOG_STORAGE);
    recover();
    cr_expect_eq(game_stat(&game, "laps"), 7);
    game_close(&game);
}

static void report_elsewhere(playlog_stat_kind kind, int64_t value)
{
    static struct game other;
    game_start(&other);
    assert_ok(playlog_report_stat(other.client, other.gamer, "laps", kind, value));
    game_close(&other);
}

/* Makes a stat of 100, and then loses reports that are additions of 10 and low maxima in turn. */
static void lose_mixed_reports(int pairs)
{
    game_start(&game);
    report(PLAYLOG_STAT_SUM, 100);
    assert_ok(playlog_flush(game.client));
    set_disk_full(true);
    for (int i = 0; i < pairs; i++) {
        report(PLAYLOG_STAT_SUM, 10);
        report(PLAYLOG_STAT_MAX, 50);
    }
    assert_result(playlog_flush(game.client), PLAYLOG_STORAGE);
    set_disk_full(false);
}

static void expect_laps_and_close(int64_t laps)
{
    recover();
    cr_expect_eq(game_stat(&game, "laps"), laps);
    game_close(&game);
}

Test(failed_writes, lost_reports_of_two_kinds_keep_what_another_has_added)
{
    lose_mixed_reports(1);
    report_elsewhere(PLAYLOG_STAT_SUM, 1000);
    expect_laps_and_close(1110);
}

Test(failed_writes, so_do_more_lost_reports_than_a_stat_keeps_apart)
{
    lose_mixed_reports(20);
    report_elsewhere(PLAYLOG_STAT_SUM, 1000);
    expect_laps_and_close(1300);
}

Test(failed_writes, so_does_a_lost_report_that_one_of_another_kind_has_overtaken)
{
    game_start(&game);
    report(PLAYLOG_STAT_SUM, 100);
    fail_unnoticed();
    report(PLAYLOG_STAT_MAX, 110);
    assert_result(playlog_flush(game.client), PLAYLOG_STORAGE);
    report_elsewhere(PLAYLOG_STAT_SUM, 1000);
    expect_laps_and_close(1110);
}

Test(failed_writes, a_lost_maximum_is_not_added_to_anothers)
{
    game_start(&game);
    set_disk_full(true);
    report(PLAYLOG_STAT_MIN, 20);
    report(PLAYLOG_STAT_MAX, 100);
    assert_result(playlog_flush(game.client), PLAYLOG_STORAGE);
    set_disk_full(false);
    report_elsewhere(PLAYLOG_STAT_MAX, 70);
    expect_laps_and_close(100);
}

Test(failed_writes, a_lost_unlock_is_made_again)
{
    game_write(GAME_CATALOG, "[{'key':'ten','score':1,'stat':'laps','threshold':10}]");
    game_start(&game);
    report(PLAYLOG_STAT_SUM, 10);
    while (!log_writer_has_results(game.client->live.writer))
        log_writer_wait(game.client->live.writer);
    set_disk_full(true); /* The stat is saved, and the award that follows from it is not. */
    assert_result(playlog_flush(game.client), PLAYLOG_STORAGE);
    recover();
    assert_text(game_earned(&game, game.gamer), "ten;");
    game_close(&game);
}

Test(failed_writes, close_reports_what_it_could_not_save)
{
    game_start(&game);
    set_disk_full(true);
    assert_ok(playlog_begin_award(game.client, game.gamer, "dawn", game_done, &game, NULL));
    assert_result(playlog_close(game.client), PLAYLOG_STORAGE);
    set_disk_full(false);
    assert_text(game_heard(&game), "problem STORAGE;done STORAGE;");
}

Test(failed_writes, a_held_rating_that_could_not_be_saved_still_counts_when_its_game_ends)
{
    game_start(&game);
    assert_ok(playlog_create_match(game.client,
                                   MATCH_OPTIONS(.kind = PLAYLOG_MATCH_LOCAL_WITH_LEADERBOARDS)));
    assert_ok(playlog_start_game(game.client));
    assert_ok(playlog_match_rate(game.client, 1, &(playlog_rating){"replaced", .rating = 1}));
    assert_ok(playlog_flush(game.client));
    set_disk_full(true);
    assert_ok(playlog_match_rate(game.client, 1, &(playlog_rating){"replaced", .rating = 2}));
    assert_ok(playlog_match_rate(game.client, 1, &(playlog_rating){"new", .rating = 3}));
    assert_result(playlog_flush(game.client), PLAYLOG_STORAGE);
    recover();
    assert_ok(playlog_leave_match(game.client));
    assert_ok(playlog_flush(game.client));
    assert_text(game_board(&game, "replaced"), "1 Pell 2;");
    assert_text(game_board(&game, "new"), "1 Pell 3;");
    game_close(&game);
}

Test(failed_writes, a_session_replays_long_after_its_tape_has_gone_round)
{
    game_start(&game);
    set_disk_full(true);
    assert_result(playlog_award(game.client, game.gamer, "dawn"), PLAYLOG_STORAGE);
    recover();
    for (int32_t i = 0; game.client->live.tape.blocks_begun < 20; i++) {
        assert_ok(playlog_set_presence(game.client, game.gamer, PLAYLOG_PRESENCE_SCORE, i));
        if (i % 4000 == 0) assert_ok(playlog_flush(game.client));
    }
    game_close(&game);
}
