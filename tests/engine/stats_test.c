#include "engine/session/decide.h"
#include "engine/session/remote.h"
#include "tests/engine/game.h"

#include <math.h>

SANDBOXED_SUITE(stats);

static struct game game;

static const char catalog[] = "[{'key':'ten','score':1,'stat':'laps','threshold':10},"
                              " {'key':'forty','score':1,'stat':'laps','threshold':40},"
                              " {'key':'swift','score':1,'stat':'time','threshold':60}]";

static void report(const char *name, playlog_stat_kind kind, int64_t value)
{
    assert_ok(playlog_report_stat(game.client, game.gamer, name, kind, value));
}

static double progress_of(const char *key)
{
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(game.client, game.gamer, &list));
    double progress = playlog_find_achievement(list, key)->progress;
    playlog_free(list);
    return progress;
}

static void report_to_each_kind(int64_t value)
{
    for (uint32_t kind = 0; kind < stat_kind_words.count; kind++)
        report(stat_kind_words.words[kind], (playlog_stat_kind)kind, value);
}

Test(stats, each_kind_combines_saved_and_unsaved_reports)
{
    game_start(&game);
    cr_expect_eq(game_stat(&game, "sum"), 0);
    report_to_each_kind(5);
    report_to_each_kind(9);
    game_close(&game);

    game_start(&game);
    report_to_each_kind(2);
    assert_ok(playlog_begin_flush(game.client, NULL, NULL, NULL));
    report_to_each_kind(4);
    for (int session = 0; session < 2; session++) {
        cr_expect_eq(game_stat(&game, "sum"), 20);
        cr_expect_eq(game_stat(&game, "max"), 9);
        cr_expect_eq(game_stat(&game, "min"), 2);
        cr_expect_eq(game_stat(&game, "latest"), 4);
        cr_expect_eq(game_stat(&game, "average"), 5);
        game_close(&game);
        game_start(&game);
    }
    game.gamer = game_sign_in(&game, "Ivo");
    cr_expect_eq(game_stat(&game, "sum"), 0);
    game_close(&game);
}

Test(stats, a_threshold_shows_progress_and_unlocks_by_itself)
{
    game_write(GAME_CATALOG, catalog);
    game_start(&game);
    report("laps", PLAYLOG_STAT_SUM, 5);
    cr_expect_eq(progress_of("ten"), 0.5);
    cr_expect_eq(progress_of("forty"), 0.125);
    report("laps", PLAYLOG_STAT_SUM, 5);
    game_await(&game, "rule Pell ten;");
    cr_expect_eq(progress_of("ten"), 1);
    report("laps", PLAYLOG_STAT_SUM, 100);
    game_await(&game, "forty");
    game_close(&game);
    assert_text(game_heard(&game), "rule Pell ten;rule Pell forty;");
    cr_expect_eq(game_count_events(EVENT_rule_award), 2);
}

Test(stats, a_minimum_unlocks_at_or_below_its_threshold)
{
    game_write(GAME_CATALOG, catalog);
    game_start(&game);
    cr_expect_eq(progress_of("swift"), 0);
    report("time", PLAYLOG_STAT_MIN, 120);
    assert_ok(playlog_flush(game.client));
    cr_expect_eq(progress_of("swift"), 0.5);
    assert_text(game_earned(&game, game.gamer), "");
    report("time", PLAYLOG_STAT_MIN, 60);
    game_await(&game, "rule Pell swift;");
    game_close(&game);
}

Test(stats, a_threshold_that_is_met_only_for_a_moment_unlocks)
{
    game_write(GAME_CATALOG, catalog);
    game_start(&game);
    report("laps", PLAYLOG_STAT_SUM, 12);
    report("laps", PLAYLOG_STAT_SUM, -12);
    report("time", PLAYLOG_STAT_LATEST, 60);
    report("time", PLAYLOG_STAT_LATEST, 0);
    assert_ok(playlog_flush(game.client));
    assert_text(game_earned(&game, game.gamer), "ten;swift;");
    game_close(&game);
}

Test(stats, a_threshold_met_just_before_leaving_still_unlocks)
{
    game_write(GAME_CATALOG, catalog);
    game_start(&game);
    report("laps", PLAYLOG_STAT_SUM, 10);
    assert_ok(playlog_sign_out(game.client, game.gamer));
    game_close(&game);
    assert_contains(game_heard(&game), "rule Pell ten;");
}

Test(stats, a_rule_added_later_unlocks_for_all_who_qualify)
{
    game_start(&game);
    report("laps", PLAYLOG_STAT_SUM, 9);
    game.gamer = game_sign_in(&game, "Ivo");
    report("laps", PLAYLOG_STAT_SUM, 11);
    game_close(&game);

    game_write(GAME_CATALOG, catalog);
    game_open(&game);
    game_await(&game, "rule Ivo ten;");
    assert_text(game_earned(&game, game_sign_in(&game, "Ivo")), "ten;");
    assert_text(game_earned(&game, game_sign_in(&game, "Pell")), "");
    game_close(&game);
}

Test(stats, a_stat_bumped_every_frame_costs_an_event_in_three_seconds)
{
    enum {
        FRAMES_PER_SECOND = 50,
        FRAMES = 60 * FRAMES_PER_SECOND
    };
    game_start(&game);
    uint64_t bytes_before = game_log_bytes();
    for (int frame = 0; frame < FRAMES; frame++) {
        report("metres", PLAYLOG_STAT_SUM, 1);
        game.now += PLAYLOG_TICKS_PER_SECOND / FRAMES_PER_SECOND;
        playlog_update(game.client);
    }
    cr_expect_eq(game_stat(&game, "metres"), FRAMES);
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_stat), 20);
    cr_expect_lt(game_log_bytes() - bytes_before, 2 * FRAMES);
}

Test(stats, a_report_that_changes_nothing_is_not_written)
{
    game_start(&game);
    report("height", PLAYLOG_STAT_MAX, 50);
    assert_ok(playlog_flush(game.client));
    report("height", PLAYLOG_STAT_MAX, 49);
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_stat), 1);
}

Test(stats, a_clock_set_back_does_not_hold_up_saving)
{
    game_start(&game);
    report("laps", PLAYLOG_STAT_SUM, 1);
    game.now -= 8 * HOUR;
    playlog_update(game.client);
    /* This makes all before it durable, but writes no stat itself. */
    assert_ok(playlog_award(game.client, game.gamer, "dawn"));
    cr_expect_eq(game_count_events(EVENT_stat), 1);
    game_close(&game);
}

Test(stats, both_int64_limits_are_kept_and_overflow_is_refused)
{
    game_start(&game);
    report("up", PLAYLOG_STAT_SUM, INT64_MAX);
    report("down", PLAYLOG_STAT_SUM, INT64_MIN);
    assert_result(playlog_report_stat(game.client, game.gamer, "up", PLAYLOG_STAT_SUM, 1),
                  PLAYLOG_OVERFLOW);
    assert_result(playlog_report_stat(game.client, game.gamer, "down", PLAYLOG_STAT_SUM, -1),
                  PLAYLOG_OVERFLOW);
    /* These fit the stat, though not one report. */
    report("down", PLAYLOG_STAT_SUM, INT64_MAX);
    report("down", PLAYLOG_STAT_SUM, INT64_MAX);
    game_close(&game);

    game_start(&game);
    cr_expect_eq(game_stat(&game, "up"), INT64_MAX);
    cr_expect_eq(game_stat(&game, "down"), INT64_MAX - 1);
    game_close(&game);
}

static playlog_result accept_event(void *context, uint64_t sequence, const struct input *made)
{
    (void)context;
    (void)sequence;
    (void)made;
    return PLAYLOG_OK;
}

/* In a damaged bundle, the tape and the log can give one sequence number to different events. */
Test(stats, a_stat_never_waits_for_a_receipt)
{
    struct session session = {.decide = decide, .record = accept_event};
    gamer_id gamer = names_intern(&session.stored.gamers, span_of("Pell"));
    struct input online = {.event.type = EVENT_going_online};
    struct input stat = {
        {.type = EVENT_stat, .stat = {gamer, span_of("laps"), .value.number.whole = 1}},
        span_of("Pell")};
    cr_assert_eq(session_submit(&session, &online).result, PLAYLOG_OK);
    cr_assert_eq(session_submit(&session, &stat).result, PLAYLOG_OK);

    struct commit commit = {.position = 1, .count = 1, .sequence = session.sequence};
    struct event rating = {.type = EVENT_account_rating,
                           .account_rating = {.gamer = gamer, .board = span_of("laps")}};
    cr_assert_eq(session_fold_stored(&session, &rating, (struct origin){&commit, 1}), PLAYLOG_OK);
    cr_expect_eq(session_in_flight(&session), 0);
    cr_expect_eq(session.remote->unanswered.count, 0);
    session_free(&session);
}

static void report_real(const char *name, playlog_stat_kind kind, double value)
{
    assert_ok(playlog_report_real_stat(game.client, game.gamer, name, kind, value));
}

static void report_average(double value, double weight)
{
    assert_ok(playlog_report_average(game.client, game.gamer, "pace", value, weight));
}

Test(stats, ten_tenths_make_one_however_they_are_saved)
{
    game_write(GAME_CATALOG, "[{'key':'km','score':1,'stat':'km','threshold':1}]");
    for (int session = 0; session < 3; session++) {
        game_start(&game);
        for (int i = 0; i < 3; i++)
            report_real("km", PLAYLOG_STAT_SUM, 0.1);
        game_close(&game);
    }
    game_start(&game);
    cr_expect(game_real_stat(&game, "km") == 0.9 && game_stat(&game, "km") == 0);
    cr_expect_eq(progress_of("km"), 0.9);
    report_real("km", PLAYLOG_STAT_SUM, 0.1);
    game_await(&game, "rule Pell km;");
    cr_expect_eq(game_real_stat(&game, "km"), 1);
    game_close(&game);
}

Test(stats, an_update_that_reports_fractions_goes_on_from_the_whole_number)
{
    game_start(&game);
    report("km", PLAYLOG_STAT_SUM, 42);
    game_close(&game);
    game_write(GAME_CATALOG, "[{'key':'marathon','score':1,'stat':'km','threshold':42.195}]");
    game_start(&game);
    report_real("km", PLAYLOG_STAT_SUM, 0.194);
    assert_ok(playlog_flush(game.client));
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(game.client, game.gamer, &list));
    const playlog_achievement *it = list->items[0];
    cr_expect(!it->earned && it->stat_value == 42 && it->threshold == 43);
    cr_expect(it->real_stat_value == 42.194 && it->real_threshold == 42.195);
    playlog_free(list);
    report_real("km", PLAYLOG_STAT_SUM, 0.001);
    game_await(&game, "rule Pell marathon;");
    game_close(&game);
}

Test(stats, an_average_divides_all_values_by_all_weights)
{
    game_write(GAME_CATALOG, "[{'key':'quick','score':1,'stat':'pace','threshold':12.5}]");
    game_start(&game);
    report_average(5, 0);
    cr_expect_eq(game_real_stat(&game, "pace"), 0);
    report_average(15, 2);
    game_close(&game);
    game_start(&game);
    cr_expect(game_real_stat(&game, "pace") == 10 && progress_of("quick") == 0.8);
    report_average(11.25, 0.5);
    game_await(&game, "rule Pell quick;");
    cr_expect_eq(game_real_stat(&game, "pace"), 12.5);
    game_close(&game);
}

Test(stats, an_average_begins_anew_after_another_kind_which_goes_on_from_it)
{
    game_start(&game);
    report("pace", PLAYLOG_STAT_SUM, 1000);
    report_average(9, 2);
    cr_expect_eq(game_real_stat(&game, "pace"), 4.5);
    report("pace", PLAYLOG_STAT_SUM, 1);
    game_close(&game);
    game_start(&game);
    cr_expect_eq(game_real_stat(&game, "pace"), 5.5);
    game_close(&game);
}

Test(stats, a_number_that_no_stat_can_hold_is_refused)
{
    game_start(&game);
    report_average(3, 2);
    playlog_client *client = game.client;
    assert_result(playlog_report_average(client, game.gamer, "pace", (double)NAN, 1),
                  PLAYLOG_OUT_OF_RANGE);
    assert_message(&game, "value must be finite");
    assert_result(playlog_report_real_stat(client, game.gamer, "pace", PLAYLOG_STAT_SUM, 1e19),
                  PLAYLOG_OUT_OF_RANGE);
    assert_result(playlog_report_average(client, game.gamer, "pace", 1, -0.5),
                  PLAYLOG_OUT_OF_RANGE);
    assert_message(&game, "weight cannot be negative");
    cr_expect_eq(game_real_stat(&game, "pace"), 1.5);
    report_average(0, 9e18);
    assert_result(playlog_report_average(client, game.gamer, "pace", 0, 9e18), PLAYLOG_OVERFLOW);
    game_close(&game);
}
