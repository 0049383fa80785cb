/* Writing and reading awards, stats and ratings. */
#include "events/util/calendar.h"
#include "io/system.h"
#include "tests/replay/commands/regatta.h"

REGATTA_SUITE(tool_progress);

Test(tool_progress, an_award_is_new_once_and_keeps_its_time)
{
    expect_json(tool_json("award", "Ash", "afloat", "--title", "title"), "awarded", "true");
    struct word earned = word_at(tool_json("achievements", "Ash"), "0.earnedTicks");
    cr_expect_str_neq(earned.text, "0");
    expect_json(tool_json("award", "ash", "afloat"), "",
                "{'gamertag':'Ash','key':'afloat','awarded':false}");

    const struct json *list = tool_json("achievements", "ASH");
    cr_expect_eq(json_count(list), 3);
    expect_json(list, "0.key", "'afloat'");
    expect_json(list, "0.earned", "true");
    expect_json(list, "0.earnedTicks", earned.text);
    expect_json(list, "2.earned", "false");
    expect_json(list, "2.hidden", "true");

    const struct json *profile = tool_json("profile", "Ash");
    expect_json(profile, "gamerScore", "10");
    expect_json(profile, "totalAchievements", "1");
    cr_expect_str_eq(tool_output("profile", "Ash"),
                     "Ash\nGamer score   10 / 55\nAchievements  1 / 3\n");
}

Test(tool_progress, the_recorded_title_refuses_what_it_does_not_allow)
{
    tool_output("award", "Ash", "afloat", "--title", "title");
    assert_contains(tool_error(1, "award", "Ash", "Kraken"), "it has \"kraken\"");
    assert_contains(tool_error(1, "rate", "Ash", "lap", "0"), "outside the bounds");
    tool_output("rate", "Ash", "catch", "9223372036854775807");
    assert_contains(tool_error(1, "rate", "Ash", "catch", "1"), "64 bits");
}

Test(tool_progress, a_profile_with_nothing_is_empty_and_an_unknown_one_is_an_error)
{
    tool_output("rate", "Ash", "lap", "5");
    write_quoted("store/profiles.json", "{'version':1,'profiles':[{'gamertag':'Yew'}]}");
    assert_contains(tool_output("achievements", "Ash"), "Ash has earned 0 / 0");
    assert_contains(tool_output("achievements", "yew"), "Yew has earned 0 / 0");
    expect_json(tool_json("stats", "Yew"), "", "[]");
    expect_json(tool_json("audit", "Yew"), "awards", "[]");
    assert_contains(tool_error(1, "profile", "Oak"), "no gamer \"Oak\"");
    assert_contains(tool_error(1, "board", "lap", "--around", "Oak"), "no gamer \"Oak\"");
}

Test(tool_progress, a_problem_is_a_warning)
{
    write_text("store/profiles.json", "{");
    assert_contains(tool_error(0, "award", "Ash", "afloat"), "playlog: warning: ");
}

Test(tool_progress, a_stat_shows_progress_and_unlocks)
{
    expect_json(tool_json("stat", "Ash", "miles", "75", "--title", "title"), "unlocked", "[]");
    expect_json(tool_json("achievements", "Ash"), "1.progress", "0.75");
    assert_contains(tool_output("achievements", "Ash"), "miles 75 / 100");
    const struct json *outcome = tool_json("stat", "Ash", "miles", "25");
    expect_json(outcome, "value", "100");
    expect_json(outcome, "unlocked", "['old-salt']");

    tool_output("stat", "Ash", "depth", "-9", "--kind", "min");
    assert_contains(tool_output("stat", "Ash", "depth", "-3", "--kind", "min"), "depth at -9");
    expect_json(
        tool_json("stats", "Ash"), "",
        "[{'name':'miles','kind':'sum','value':100},{'name':'depth','kind':'min','value':-9}]");
    assert_contains(tool_output("stats", "Ash"), "miles  sum     100\ndepth  min      -9\n");
}

Test(tool_progress, a_board_has_its_title_format_and_pages)
{
    tool_output("rate", "Ash", "lap", "61500", "--title", "title", "--column", "boat=Tern");
    tool_output("rate", "Yew", "lap", "59250");
    expect_json(tool_json("rate", "Oak", "lap", "70000"), "rank", "3");
    assert_contains(tool_output("rate", "Ash", "lap", "99000"), "Ash keeps 1:01.500 on Best lap");
    cr_expect_str_eq(tool_output("board", "lap"), "Best lap\n"
                                                  "RANK  GAMERTAG    RATING  COLUMNS\n"
                                                  "   1  Yew       0:59.250\n"
                                                  "   2  Ash       1:01.500  boat=\"Tern\"\n"
                                                  "   3  Oak       1:10.000\n");

    const struct json *page = tool_json("board", "lap", "--start", "1", "--size", "1");
    expect_json(page, "total", "3");
    expect_json(page, "start", "1");
    expect_json(page, "entries",
                "[{'rank':2,'gamertag':'Ash','rating':61500,'ratingText':'1:01.500',"
                "'columns':{'boat':{'type':'string','value':'Tern'}}}]");
    expect_json(tool_json("board", "lap", "--around", "oak", "--size", "1"), "entries.0.rank", "3");
    expect_json(tool_json("board", "lap", "--mode", "1"), "total", "0");
}

Test(tool_progress, boards_lists_the_rated_and_the_declared)
{
    tool_output("rate", "Ash", "lap", "5", "--mode", "2", "--title", "title");
    tool_output("rate", "Ash", "dive", "5");
    const struct json *list = tool_json("boards");
    cr_expect_eq(json_count(list), 4);
    expect_json(list, "0.total", "0");
    expect_json(list, "1.board", "'dive'");
    expect_json(list, "2",
                "{'board':'lap','mode':2,'title':'Best lap','total':1,'direction':'ascending',"
                "'keep':'best','season':'none'}");
}

Test(tool_progress, integers_are_exact_to_the_limits)
{
    const char *ratings[] = {"9223372036854775807", "9007199254740993", "-9223372036854775808"};
    for (size_t i = 0; i < COUNT_OF(ratings); i++) {
        tool_output("rate", "Ash", "depth", ratings[i]);
        expect_json(tool_json("board", "depth"), "entries.0.rating", ratings[i]);
        expect_json(tool_json("stat", "Ash", "n", ratings[i], "--kind", "latest"), "value",
                    ratings[i]);
    }
}

Test(tool_progress, columns_keep_their_types)
{
    tool_output("rate", "Ash", "depth", "1", "--column", "a:int64=9007199254740993", "--column",
                "b:double=0.1", "--column", "c=x=y:z", "--column", "d:stream=00ff", "--column",
                "e:outcome=1", "--column", "f:timeSpan=615000000");
    const struct json *page = tool_json("board", "depth");
    expect_json(page, "entries.0.columns.a", "{'type':'int64','value':9007199254740993}");
    expect_json(page, "entries.0.columns.b", "{'type':'double','value':0.1}");
    expect_json(page, "entries.0.columns.d", "{'type':'stream','value':'00ff'}");
    assert_contains(tool_output("board", "depth"), "c=\"x=y:z\" d=\"00ff\" e=win f=1:01.5000000");
}

Test(tool_progress, earlier_seasons_stay_readable)
{
    playlog_ticks then = clock_now() - 14 * TICKS_PER_DAY;
    playlog_client *client = regatta_open(&then);
    playlog_gamer gamer = 0;
    assert_ok(playlog_sign_in(client, PLAYLOG_ANY_PLAYER, "Ash", &gamer));
    assert_ok(playlog_rate(client, gamer, &(playlog_rating){.board = "weekly", .rating = 8}));
    assert_ok(playlog_close(client));

    expect_json(tool_json("board", "weekly"), "total", "0");
    expect_json(tool_json("board", "weekly", "--seasons-ago", "2"), "entries.0.rating", "8");
    assert_contains(tool_output("board", "weekly", "--at", "2031-05-15"),
                    "weekly, season 2031-05-12 to 2031-05-18");
    assert_contains(tool_error(1, "board", "lap", "--seasons-ago", "1"), "no season");
}

Test(tool_progress, a_title_given_to_a_read_counts_for_that_read_only)
{
    tool_output("award", "Ash", "afloat");
    tool_output("rate", "Ash", "lap", "3");
    tool_output("rate", "Ash", "lap", "9");
    expect_json(tool_json("board", "lap", "--title", "title"), "entries.0.rating", "3");
    expect_json(tool_json("profile", "Ash", "--title", "title"), "gamerScore", "10");
    expect_json(tool_json("board", "lap"), "entries.0.rating", "9");
    expect_json(tool_json("profile", "Ash"), "gamerScore", "0");
}

Test(tool_progress, at_a_position_the_state_is_as_it_was)
{
    tool_output("rate", "Ash", "depth", "1");
    struct word then = last_position();
    struct word hash = word_at(tool_json("state"), "stateHash");
    tool_output("rate", "Ash", "depth", "2");
    tool_output("award", "Yew", "afloat");

    expect_json(tool_json("board", "depth", "--at", then.text), "entries.0.rating", "1");
    expect_json(tool_json("achievements", "Yew", "--at", then.text), "", "[]");
    expect_json(tool_json("audit", "--at", then.text), "awards", "[]");
    cr_expect_str_eq(word_at(tool_json("state", "--at", then.text), "stateHash").text, hash.text);
    cr_expect_str_neq(word_at(tool_json("state"), "stateHash").text, hash.text);
    expect_json(tool_json("state", "--at", "0"), "position", "0");
    assert_contains(tool_error(1, "state", "--at", "9999"), "there is no position 9999");
}

/* `time` as a clock that is `offset_minutes` ahead of UTC would show it, followed by `zone`. */
static struct word iso_time(playlog_ticks time, int offset_minutes, const char *zone)
{
    time += PLAYLOG_TICKS_PER_SECOND * 60 * offset_minutes;
    struct date date = date_of_day(day_of(time));
    int second = (int)(time % TICKS_PER_DAY / PLAYLOG_TICKS_PER_SECOND);
    struct word word;
    (void)snprintf(word.text, sizeof word.text, "%04d-%02d-%02dT%02d:%02d:%02d.%07d%s", date.year,
                   date.month, date.day, second / 3600, second / 60 % 60, second % 60,
                   (int)(time % PLAYLOG_TICKS_PER_SECOND), zone);
    return word;
}

Test(tool_progress, a_time_goes_by_the_stamps_of_commits)
{
    tool_output("award", "Ash", "afloat");
    struct word then = last_position();
    playlog_ticks stamp = 0;
    cr_assert(json_get_int(json_at(tool_json("log", "--from", then.text), "stampTicks"), &stamp));
    tool_output("award", "Ash", "kraken");

    const struct word times[] = {iso_time(stamp, 0, ""), iso_time(stamp, 0, "Z"),
                                 iso_time(stamp, 330, "+05:30"), iso_time(stamp, -480, "-0800")};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        expect_json(tool_json("state", "--at", times[i].text), "position", then.text);
    struct word before = iso_time(stamp - 1, 0, "Z");
    cr_expect_str_neq(word_at(tool_json("state", "--at", before.text), "position").text, then.text);
    expect_json(tool_json("state", "--at", "2001-01-01"), "position", "0");

    struct word after = iso_time(stamp + 1, 0, "Z");
    expect_json(tool_json("log", "--type", "award", "--to", times[0].text), "key", "'afloat'");
    expect_json(tool_json("log", "--type", "award", "--from", after.text), "key", "'kraken'");
}

Test(tool_progress, an_imported_time_is_shown_as_local)
{
    write_quoted("cna/GamerServices/achievements/Ash.json",
                 "{'achievements':[{'earnedTicks':638725392000000000,'key':'afloat'}]}");
    tool_output("import", "cna", "cna");
    assert_contains(tool_output("achievements", "Ash"), "2025-01-15 12:00:00 local");
    assert_contains(tool_output("audit"), "2025-01-15 12:00:00 local");
    expect_json(tool_json("achievements", "Ash"), "0.localTime", "true");
}

Test(tool_progress, check_counts_a_titles_parts_or_names_its_fault)
{
    const struct json *report = tool_json("check", "title");
    expect_json(report, "ok", "true");
    expect_json(report, "achievements", "3");
    expect_json(report, "boards", "3");
    expect_json(report, "pictures", "0");
    expect_json(report, "faults", "[]");
    assert_contains(tool_error(1, "check", "."), "has neither");

    write_quoted("title/GamerServices/Leaderboards.json", "[\n{'key':'lap'},\n]");
    assert_contains(tool_error(1, "check", "title"), "Leaderboards.json, line ");
}

Test(tool_progress, fractions_and_averages_are_exact_in_every_command_and_in_a_merge)
{
    write_quoted("run/GamerServices/Achievements.json",
                 "[{'key':'far','score':1,'stat':'km','threshold':1.25}]");
    assert_contains(tool_output("stat", "Pell", "km", "0.4", "--title", "run"), "km at 0.4\n");
    tool_output("backup", "--output", "copy");
    tool_output("stat", "Pell", "pace", "-1", "--kind", "average", "--weight", "0.5");
    assert_contains(tool_output("why", "Pell", "far"), "is at 0.4 of 1.25.");
    assert_contains(tool_output("achievements", "Pell"), "km 0.4 / 1.25");
    assert_contains(tool_output("log", "--type", "stat"), "kind=average value=-1 weight=0.5");

    const char *lines = "{\"op\":\"signIn\",\"gamertag\":\"Pell\"}\n"
                        "{\"op\":\"stat\",\"gamertag\":\"Pell\",\"name\":\"km\","
                        "\"value\":0.30000000000000004}\n"
                        "{\"op\":\"stat\",\"gamertag\":\"Pell\",\"name\":\"pace\","
                        "\"kind\":\"average\",\"value\":2,\"weight\":2.5}\n";
    cr_assert_eq(run_program(TOOL_PATH, lines, WORDS("run", "-", "--store", "copy"))->status, 0);
    tool_output("merge", "copy");
    expect_json(tool_json("stats", "Pell"), "1",
                "{'name':'pace','kind':'average','value':0.333333333,'weight':3}");
    expect_json(tool_json("stat", "Pell", "km", "0.55"), "unlocked", "['far']");
    assert_contains(tool_output("audit"), "km was 1.25; the rule asks for 1.25");
    expect_json(tool_json("stat", "Pell", "km", "9007199254740993"), "value",
                "9007199254740994.25");
}
