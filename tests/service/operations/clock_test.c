/* The server's clock is wrong for a while, by years, and is then set right. */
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
