/* These test that a game's clock which jumps, either way, does no lasting harm. */
#include "events/util/calendar.h"
#include "io/system.h"
#include "tests/history/store.h"
#include "tests/replay/tool.h"

SANDBOXED_SUITE(game_clocks);

#define JANUARY_2020 (PLAYLOG_TICKS_UNIX_EPOCH + 18262 * TICKS_PER_DAY)

enum {
    YEAR = 365,
    FAR_AHEAD = 200 * YEAR,
    FAR_BACK = -49 * YEAR,
};

static playlog_ticks read_clock(void *now)
{
    return *(playlog_ticks *)now += PLAYLOG_TICKS_PER_SECOND;
}

/* Opens a game on a day that counts from 1 January 2020. */
static playlog_client *open_on(const char *store, int64_t day)
{
    static playlog_ticks now;
    now = JANUARY_2020 + day * TICKS_PER_DAY;
    playlog_options options = {.size = sizeof options,
                               .store_directory = store,
                               .title_directory = ".",
                               .clock = read_clock,
                               .clock_user = &now};
    playlog_client *client = NULL;
    assert_ok(playlog_open(&options, &client, NULL));
    return client;
}

static void set_level(const char *store, int64_t day, int64_t level)
{
    playlog_client *client = open_on(store, day);
    assert_ok(
        playlog_report_stat(client, sign_in(client, "Ada"), "level", PLAYLOG_STAT_LATEST, level));
    assert_ok(playlog_close(client));
}

static void merge_both_ways(const char *expected)
{
    tool_output("merge", "away", "--store", "home");
    cr_assert_str_eq(visible_state("home"), expected);
    tool_output("merge", "home", "--store", "away");
    cr_assert_str_eq(visible_state("away"), expected);
}

static void play_on_two_copies(int64_t wrong_day)
{
    set_level("home", 0, 1);
    copy_store("home", "away");
    set_level("home", wrong_day, 2);
    set_level("home", 2, 3);
    set_level("home", 3, 4);
    set_level("away", 4, 5);
    merge_both_ways("stat Ada level 5\n");
    tool_output("verify", "--store", "home");
    tool_output("replay", "--store", "home");
}

Test(game_clocks, a_copy_whose_clock_was_far_ahead_does_not_win_the_merge)
{
    play_on_two_copies(FAR_AHEAD);
}

Test(game_clocks, nor_does_it_once_the_wrong_time_has_passed)
{
    play_on_two_copies(YEAR);
}

Test(game_clocks, nor_does_the_busier_copy_win_later_merges)
{
    set_level("home", FAR_AHEAD, 1);
    set_level("away", 1, 2);
    merge_both_ways("stat Ada level 2\n");
    for (int64_t level = 3; level < 6; level++)
        set_level("home", 1, level);
    set_level("away", 5, 6);
    merge_both_ways("stat Ada level 6\n");
}

Test(game_clocks, a_clock_that_was_far_back_keeps_the_order_of_its_own_copy)
{
    set_level("away", 0, 1);
    copy_store("away", "home");
    set_level("away", 1, 2);
    set_level("home", 2, 3);
    for (int64_t level = 4; level < 8; level++)
        set_level("home", FAR_BACK + level, level);
    merge_both_ways("stat Ada level 7\n");
}

static void award_on(const char *store, int64_t day, const char *key)
{
    playlog_client *client = open_on(store, day);
    assert_ok(playlog_award(client, sign_in(client, "Ada"), key));
    assert_ok(playlog_close(client));
}

/* Expects that day for Ada's only award, in both copies. */
static void expect_earned_on(int64_t day)
{
    for (const char *const *store = WORDS("home", "away"); *store; store++) {
        int64_t earned = 0;
        const struct json *list = tool_json("achievements", "Ada", "--store", *store);
        cr_assert(json_get_int(json_at(list, "0.earnedTicks"), &earned));
        cr_expect_eq(day_of(earned), day_of(JANUARY_2020) + day, "in %s", *store);
    }
}

static void award_on_two_copies(int64_t wrong_day)
{
    set_level("home", 0, 1);
    copy_store("home", "away");
    award_on("home", wrong_day, "gold");
    award_on("away", 4, "gold");
    merge_both_ways("award Ada gold\nstat Ada level 1\n");
    expect_earned_on(4);
}

Test(game_clocks, an_award_from_the_future_yields_to_the_other_copys)
{
    award_on_two_copies(FAR_AHEAD);
}

Test(game_clocks, so_does_one_from_before_the_store_began)
{
    award_on_two_copies(FAR_BACK);
}

Test(game_clocks, an_award_from_the_future_that_has_no_rival_gets_the_last_trusted_time)
{
    set_level("home", 0, 1);
    copy_store("home", "away");
    set_level("home", 3, 2);
    award_on("home", FAR_AHEAD, "gold");
    set_level("away", 5, 3);
    merge_both_ways("award Ada gold\nstat Ada level 3\n");
    expect_earned_on(3);
}

Test(game_clocks, a_merge_on_a_machine_that_is_days_behind_keeps_an_awards_time)
{
    int64_t today = day_of(clock_now()) - day_of(JANUARY_2020);
    set_level("home", today - 2, 1);
    copy_store("home", "away");
    award_on("home", today + 9, "gold");
    set_level("away", today - 1, 3);
    merge_both_ways("award Ada gold\nstat Ada level 3\n");
    expect_earned_on(today + 9);
}

static void expect_level_at(const char *date, const char *level)
{
    expect_json(tool_json("stats", "Ada", "--at", date, "--store", "home"), "0.value", level);
}

Test(game_clocks, time_travel_passes_over_wrong_times)
{
    set_level("home", 0, 1);
    set_level("home", FAR_AHEAD, 2);
    set_level("home", 10, 3);
    set_level("home", FAR_BACK, 4);
    set_level("home", YEAR, 5);
    set_level("home", 20, 6);
    set_level("home", 30, 7);
    expect_level_at("2020-01-05", "1");
    expect_level_at("2020-01-15", "3");
    expect_level_at("2020-01-25", "6");
    expect_level_at("2020-06-01", "7");
    const char *events = tool_output("log", "--from", "2020-01-15", "--to", "2020-01-25", "--type",
                                     "stat", "--json", "--store", "home");
    expect_json(parse_json(events), "value", "6");
}
