/* The server's clock is wrong for a while, by minutes or years, and is then set right. */
#include "io/system.h"
#include "tests/service/operations/given.h"

COMPANY_SUITE(service_clock);

#define YEAR (365 * (int64_t)DAY)

static const int64_t errors[] = {YEAR, -YEAR, 20 * YEAR, -2 * (int64_t)DAY};

Test(service_clock, sign_ins_request_ids_and_recent_boards_outlast_a_wrong_clock)
{
    define_board("BestScoreRecent", "{}");
    submit_rating(&pell, "BestScoreRecent", 1);
    struct player before = with_request_id(&pell, "before");
    write_to(&before, &wren, "once");
    const char *game = begin_game(&wren);
    for (size_t i = 0; i < 3; i++) {
        pass_seconds(errors[i]);
        sign_in_again(&moss);
        server_restart();
        pass_seconds(-errors[i]);
        expect_each(standings(&pell, "BestScoreRecent"), "entries", "rating", "1");
        write_to(&before, &wren, "once");
        expect_each(inbox_of(&wren), "messages", "text", "once");
    }
    ok(&wren, "leaderboards.game.commit", "%s", committing(game, row(&wren, "BestScoreRecent", 2)));
    ok(&stranger, "auth.refresh", "%s", refresh_token_of(&pell));
}

Test(service_clock, what_began_while_it_was_ahead_ends_in_its_usual_time)
{
    define_board("BestScoreRecent", "{}");
    pass_seconds(YEAR);
    sign_in_again(&pell);
    struct player once = with_request_id(&pell, "once");
    ok(&once, "parties.leave", "{}");
    submit_rating(&pell, "BestScoreRecent", 1);
    pass_seconds(-YEAR);
    refused("DUPLICATE_REQUEST", &once, "friends.add", "%s", naming(&wren));
    expect_each(standings(&pell, "BestScoreRecent"), "entries", "rating", "1");

    pass_days(1);
    refused("UNAUTHENTICATED", &pell, "auth.ping", "{}");
    sign_in_again(&pell);
    once = with_request_id(&pell, "once");
    ok(&once, "friends.add", "%s", naming(&wren));
    pass_days(7);
    sign_in_again(&pell);
    expect_at(standings(&pell, "BestScoreRecent"), "total", "0");
}

Test(service_clock, a_throttle_does_not_last_until_the_clock_is_ahead_again)
{
    server_start_with("--sign-ins-per-minute", "1");
    pass_seconds(YEAR);
    sign_in_again(&pell);
    pass_seconds(-YEAR);
    sign_in_again(&pell);
}

static int64_t seconds_of(int64_t ticks)
{
    return (ticks - PLAYLOG_TICKS_UNIX_EPOCH) / PLAYLOG_TICKS_PER_SECOND;
}

Test(service_clock, what_was_earned_meanwhile_gets_its_right_time_and_season)
{
    write_quoted("title/GamerServices/Leaderboards.json",
                 "[{'key':'laps','keep':'sum','season':'daily'}]");
    write_quoted("title/GamerServices/Achievements.json",
                 text("[%s]", repeated("{'key':'a#','score':1}", ",", COUNT_OF(errors))));
    admin("provision", GAME, "title");
    pass_seconds(DAY + 12 * HOUR - server_time(&pell) % DAY);
    sign_in_again(&wren);
    int64_t noon = server_time(&wren);
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        pass_seconds(errors[i]);
        sign_in_again(&pell);
        submit_rating(&pell, "laps", 1);
        ok(&pell, "achievements.award", "{'key':'a%zu'}", i);
        write_to(&pell, &wren, "");
        pass_seconds(-errors[i]);
        sign_in_again(&pell);

        expect_each(standings(&pell, "laps"), "entries", "rating", text("%zu", i + 1));
        const struct json *list = ok(&pell, "playlog.achievements", "{'start':0}");
        int64_t earned = seconds_of(int_at(list, text("achievements.%zu.earnedTicks", i)));
        cr_expect(earned >= noon && earned <= server_time(&pell));
        int64_t sent = int_at(inbox_of(&wren), text("messages.%zu.created", i));
        cr_expect(sent >= noon - 1 && sent <= server_time(&pell) + 1);
    }
}

Test(service_clock, a_synced_rating_that_seemed_late_or_in_another_season_ranks_afterwards)
{
    write_quoted("title/GamerServices/Leaderboards.json",
                 "[{'key':'laps','keep':'sum','season':'daily'}]");
    admin("provision", GAME, "title");
    pass_seconds(DAY + 12 * HOUR - server_time(&pell) % DAY);
    sign_in_again(&pell);
    long long ticks = PLAYLOG_TICKS_UNIX_EPOCH + server_time(&pell) * PLAYLOG_TICKS_PER_SECOND;
    for (int i = 0; i < 2; i++) {
        pass_seconds(errors[i]);
        sign_in_again(&pell);
        ok(&pell, "playlog.sync",
           "{'clockTicks':%lld,'runs':[{'session':'%032d','facts':["
           "{'sequence':1,'ticks':%lld,'dated':true,'board':'laps','rating':1},"
           "{'sequence':2,'ticks':%lld,'board':'laps','rating':10}]}]}",
           ticks, i + 1, ticks, ticks);
        pass_seconds(-errors[i]);
        sign_in_again(&pell);
        expect_each(standings(&pell, "laps"), "entries", "rating", text("%d", 11 * (i + 1)));
    }
}

Test(service_clock, a_match_and_its_round_outlast_a_wrong_clock)
{
    const char *session = host_session(&pell, "{'kind':'ranked','allowJoinInProgress':false}");
    join_session(&wren, session);
    update_session(&pell, session, "{'state':'playing'}");
    pass_seconds(YEAR);
    sign_in_again(&moss);
    pass_seconds(-YEAR);
    expect_each(snapshot_for(&pell, session), "members", "ordinal", "0 1");
    cr_expect_null(strstr(store_tool("log"), "server.settle"));
}

static void given_a_daily_board_at(int64_t time_of_day)
{
    write_quoted("title/GamerServices/Leaderboards.json",
                 "[{'key':'laps','keep':'sum','season':'daily'}]");
    write_quoted("title/GamerServices/Achievements.json",
                 text("[%s]", repeated("{'key':'a#','score':1}", ",", 4)));
    admin("provision", GAME, "title");
    pass_seconds(2 * (int64_t)DAY + time_of_day - server_time(&pell) % DAY);
    sign_in_again(&pell);
}

static void earn(size_t award)
{
    sign_in_again(&pell);
    submit_rating(&pell, "laps", 1);
    ok(&pell, "achievements.award", "{'key':'a%zu'}", award);
}

static void expect_earned_since(size_t award, int64_t since)
{
    const struct json *list = ok(&pell, "playlog.achievements", "{'start':0}");
    int64_t earned = seconds_of(int_at(list, text("achievements.%zu.earnedTicks", award)));
    cr_expect(earned >= since - 1 && earned <= since + TIMEOUT_SECONDS, "it is off by %lld s",
              (long long)(earned - since));
}

Test(service_clock, a_jump_of_minutes_or_hours_across_midnight_is_corrected)
{
    static const int64_t jumps[] = {40 * (int64_t)MINUTE, 9 * (int64_t)HOUR, 2 * (int64_t)DAY};
    given_a_daily_board_at(23 * HOUR + 30 * MINUTE);
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        int64_t began = server_time(&pell);
        jump_clock(jumps[i]);
        earn(i);
        jump_clock(-jumps[i]);
        expect_each(standings(&pell, "laps"), "entries", "rating", text("%zu", i + 1));
        expect_earned_since(i, began);
    }
    pass_seconds(HOUR);
    sign_in_again(&pell);
    int64_t began = server_time(&pell);
    jump_clock(-2 * (int64_t)HOUR);
    earn(3);
    jump_clock(2 * (int64_t)HOUR);
    sign_in_again(&pell);
    expect_each(standings(&pell, "laps"), "entries", "rating", "1");
    expect_earned_since(3, began);
}

Test(service_clock, a_jump_that_could_be_downtime_ages_nothing_in_a_running_server)
{
    define_board("BestScoreRecent", "{}");
    submit_rating(&moss, "BestScoreRecent", 1);
    pass_days(6);
    sign_in_again(&pell);
    sign_in_again(&wren);
    struct player once = with_request_id(&pell, "once");
    write_to(&once, &wren, "once");
    const char *session = host_session(&pell, "{}");
    jump_clock(2 * (int64_t)DAY);
    jump_clock(-2 * (int64_t)DAY);
    write_to(&once, &wren, "once");
    expect_each(inbox_of(&wren), "messages", "text", "once");
    expect_each(snapshot_for(&pell, session), "members", "ordinal", "0");
    expect_each(standings(&pell, "BestScoreRecent"), "entries", "rating", "1");
}

Test(service_clock, a_sign_in_of_cnas_can_be_refreshed_across_jumps_for_its_thirty_days)
{
    jump_clock(YEAR);
    take_credentials(&pell, ok(&stranger, "auth.refresh", "%s", refresh_token_of(&pell)));
    ok(&pell, "auth.ping", "{}");
    jump_clock(-2 * YEAR);
    sign_in_again(&wren);
    jump_clock(YEAR);
    pass_days(29);
    take_credentials(&wren, ok(&stranger, "auth.refresh", "%s", refresh_token_of(&wren)));
    pass_days(1);
    refused("UNAUTHENTICATED", &stranger, "auth.refresh", "%s", refresh_token_of(&wren));
}

Test(service_clock, an_error_that_has_lasted_for_months_is_corrected)
{
    static const int64_t jumps[] = {YEAR, 5 * (int64_t)HOUR};
    given_a_daily_board_at(21 * (int64_t)HOUR);
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        int64_t began = server_time(&pell);
        jump_clock(jumps[i]);
        earn(i);
        for (int halves = 0; halves < 80; halves++) {
            pass_seconds(12 * (int64_t)HOUR);
            ok(&stranger, "hello", "{}");
        }
        jump_clock(-jumps[i]);
        sign_in_again(&pell);
        expect_earned_since(i, began);
        expect_each(inspect("board", "laps", "--seasons-ago", "40"), "entries", "rating", "1");
    }
}

Test(service_clock, a_clock_that_was_hours_off_at_the_start_is_corrected)
{
    static const int64_t jumps[] = {5 * (int64_t)HOUR, -22 * (int64_t)HOUR};
    given_a_daily_board_at(20 * (int64_t)HOUR);
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        int64_t began = server_time(&pell) + 30 * (int64_t)MINUTE;
        server_stop();
        pass_seconds(30 * (int64_t)MINUTE);
        jump_clock(jumps[i]);
        server_restart();
        earn(i);
        jump_clock(-jumps[i]);
        sign_in_again(&pell);
        expect_each(standings(&pell, "laps"), "entries", "rating", text("%zu", i + 1));
        expect_earned_since(i, began);
    }
}

Test(service_clock, a_clock_that_is_set_back_for_good_keeps_a_recent_row_no_longer_than_a_week)
{
    define_board("BestScoreRecent", "{}");
    submit_rating(&pell, "BestScoreRecent", 1);
    jump_clock(-YEAR);
    pass_days(6);
    sign_in_again(&pell);
    expect_at(standings(&pell, "BestScoreRecent"), "total", "1");
    pass_days(1);
    sign_in_again(&pell);
    expect_at(standings(&pell, "BestScoreRecent"), "total", "0");
}

Test(service_clock, a_reset_under_a_wrong_clock_takes_nothing_that_is_earned_after_it)
{
    given_a_daily_board_at(0);
    jump_clock(9 * (int64_t)HOUR);
    admin("reset-earned", GAME);
    jump_clock(-9 * (int64_t)HOUR);
    int64_t earned = server_time(&pell) + HOUR;
    pass_seconds(10 * (int64_t)HOUR);
    sign_in_again(&pell);
    long long ticks = ticks_of_unix_time(earned);
    ok(&pell, "playlog.sync",
       "{'clockTicks':%lld,'runs':[{'session':'" NO_ID "','facts':["
       "{'sequence':1,'ticks':%lld,'dated':true,'award':'a0'}]}]}",
       ticks, ticks);
    expect_earned_since(0, earned);
}

Test(service_clock, a_ranked_game_that_began_while_it_was_behind_counts_in_its_true_season)
{
    given_a_daily_board_at(12 * (int64_t)HOUR);
    write_quoted("title/GamerServices/Leaderboards.json",
                 "[{'key':'laps','season':'daily','arbitrated':true}]");
    admin("provision", GAME, "title");
    jump_clock(-YEAR);
    sign_in_again(&pell);
    const char *session = host_session(&pell, "{'kind':'ranked','allowJoinInProgress':false}");
    const char *round = members_at(update_session(&pell, session, "{'state':'playing'}"), "",
                                   "{'session':0,'revision':0}");
    jump_clock(YEAR);
    sign_in_again(&pell);
    ok(&pell, "leaderboards.game.commit", "%s",
       changed(committing(begin_game(&pell), row(&pell, "laps", 7)),
               text("{'arbitration':%s}", round)));
    expect_each(standings(&pell, "laps"), "entries", "rating", "7");
}

Test(service_clock, days_of_downtime_are_no_part_of_an_error)
{
    given_a_daily_board_at(12 * (int64_t)HOUR);
    int64_t began = server_time(&pell);
    jump_clock(YEAR);
    earn(0);
    pass_days(2);
    jump_clock(-YEAR);
    earn(1);
    pass_days(4);
    jump_clock(-4 * (int64_t)DAY);
    jump_clock(4 * (int64_t)DAY);
    sign_in_again(&pell);
    expect_earned_since(0, began);
    expect_earned_since(1, began + 2 * (int64_t)DAY);
}
