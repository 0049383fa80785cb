/* How each variant of CNA's files is read, and what a bad part of one costs. */
#include "engine/client/client.h"
#include "events/util/calendar.h"
#include "io/system.h"
#include "tests/replay/cna_fixture.h"
#include "tests/support/values.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <utime.h>

static playlog_client *client;

static void set_up(void)
{
    sandbox_enter();
    declare_boards("[{'key':'BestTimeRecent','season':'daily'},{'key':'day','season':'daily'}]");
    client = open_skiff("store");
}

static void tear_down(void)
{
    playlog_close(client);
    sandbox_leave();
}

TestSuite(cna_files, .init = set_up, .fini = tear_down, .timeout = TIMEOUT_SECONDS);

Test(cna_files, integers_are_exact_or_whole_doubles)
{
    write_json(BOARDS "tide_0.json", "{'entries':["
                                     "{'gamertag':'a','rating':9007199254740993},"
                                     "{'gamertag':'b','rating':2e+18},"
                                     "{'gamertag':'c','rating':-9.2233720368547758e+18},"
                                     "{'gamertag':'d','rating':4.0},"
                                     "{'gamertag':'e','rating':9223372036854775808},"
                                     "{'gamertag':'f','rating':9.2233720368547758e+18},"
                                     "{'gamertag':'g','rating':1.5},"
                                     "{'gamertag':'h','rating':'3'}]}");
    const playlog_cna_report *report = import_from(client, "cna");
    cr_expect_str_eq(rows_of(client, "tide", 0),
                     "b=2000000000000000000 a=9007199254740993 d=4 c=-9223372036854775808 ");
    cr_expect_eq(report->files_unreadable, 0);
    expect_problem(report, 0, PLAYLOG_CNA_RECORD, 5, "64-bit integer: 9223372036854775808");
    expect_problem(report, 1, PLAYLOG_CNA_RECORD, 6, "64-bit integer");
    expect_problem(report, 2, PLAYLOG_CNA_RECORD, 7, "64-bit integer");
    expect_problem(report, 3, PLAYLOG_CNA_RECORD, 8, "without quotes");
}

Test(cna_files, a_bad_award_costs_only_itself)
{
    write_json(AWARDS "Ash.json", "\xef\xbb\xbf{'achievements':[\r\n"
                                  "3,{'KEY':'a','earnedTicks':1},{'key':'\xff','earnedTicks':1},"
                                  "{'key':'a\\u0000','earnedTicks':1},{'key':'a','earnedTicks':-1},"
                                  "{'key':'a','earnedTicks':3.155378976e+18},"
                                  "{'key':'a','earnedTicks':3155378975999999999,'new':0}]}\r\n");
    const playlog_cna_report *report = import_from(client, "cna");
    cr_expect_str_eq(awards_of(client), "Ash/a@3155378975999999999 ");
    const char *causes[] = {"not an object", "no \"key\"",        "not UTF-8",
                            "no NUL",        "outside the years", "outside the years"};
    for (uint32_t i = 0; i < COUNT_OF(causes); i++)
        expect_problem(report, i, PLAYLOG_CNA_RECORD, i + 1, causes[i]);
}

Test(cna_files, a_bad_column_costs_only_itself)
{
    write_json(BOARDS "tide_0.json", "{'entries':[{'gamertag':'Ash','rating':1,'columns':["
                                     "{'key':'a','type':'double','value':nan},"
                                     "{'key':'b','type':'datetime','value':1},"
                                     "{'key':'c','type':'int32','value':2147483648},"
                                     "{'key':'d','type':'string','value':'\xff'},"
                                     "{'type':'int32','value':1},"
                                     "{'key':'s','type':'stream','value':'01'},"
                                     "{'key':'s','type':'stream','value':'Ab'},"
                                     "{'key':'s','type':'stream','value':'abc'},"
                                     "{'key':'r','type':'stream','value':'77'}]},"
                                     "{'gamertag':'Yew','rating':1,'columns':{}}]}");
    const playlog_cna_report *report = import_from(client, "cna");
    cr_expect_str_eq(columns_of(client, "tide", "Ash"),
                     "{'r':{'type':'stream','value':'77'},'s':{'type':'stream','value':'ab'}}");
    cr_expect_str_eq(columns_of(client, "tide", "Yew"), "{}");
    const char *causes[] = {"\"a\" is not a finite", "unknown type", "32 bits",   "not UTF-8",
                            "column 5 is not",       "given again",  "hex digits"};
    for (uint32_t i = 0; i < COUNT_OF(causes); i++)
        expect_problem(report, i, PLAYLOG_CNA_COLUMN, 1, causes[i]);
    expect_problem(report, COUNT_OF(causes), PLAYLOG_CNA_COLUMN, 2, "not an array");
}

Test(cna_files, columns_past_a_rows_limits_are_listed)
{
    write_json(BOARDS "tide_0.json", text("{'entries':[{'gamertag':'Ash','rating':1,'columns':["
                                          "{'key':'huge','type':'string','value':'%s'},%s]}]}",
                                          filler(PLAYLOG_COLUMN_BYTES_MAX),
                                          repeated("{'key':'c#','type':'int32','value':1}", ",",
                                                   PLAYLOG_COLUMNS_MAX + 1)));
    values_forget();

    const playlog_cna_report *report = import_from(client, "cna");
    cr_expect_eq(report->problem_count, 2);
    expect_problem(report, 0, PLAYLOG_CNA_COLUMN, 1, "\"huge\" does not fit");
    expect_problem(report, 1, PLAYLOG_CNA_COLUMN, 1, "\"c256\" does not fit");
    assert_contains(columns_of(client, "tide", "Ash"), "'c255'");
}

Test(cna_files, an_unreadable_file_costs_only_itself)
{
    write_json("cna/profiles.json", "{'profiles':[]}");
    write_json(BOARDS "a_0.json", "{'entries':[{'gamertag':'Ash','rating':1,'rating':2}]}");
    write_json(BOARDS "b_0.json", "{'entries':[{'gamertag':'Ash','rating':1}");
    write_json(BOARDS "c_0.json", "[]");
    write_json(BOARDS "d.json", ONE_ROW);
    write_json(BOARDS "e_2147483648.json", ONE_ROW);
    write_json(BOARDS "f_0.json", "");
    cr_assert_eq(truncate(BOARDS "f_0.json", (off_t)PLAYLOG_CNA_FILE_MAX + 1), 0);
#ifndef _WIN32 /* Its names are not bytes. */
    write_json(BOARDS "g\xff_0.json", ONE_ROW);
#endif
    write_json(BOARDS "good_0.json", ONE_ROW);
    write_text("cna/GamerServices/achievements", "");

    const playlog_cna_report *report = import_from(client, "cna");
    expect_counts(report->ratings, 1, 0, 0);
    const char *causes[] = {"not a folder",  "\"version\"",   "given twice",
                            "line 1",        "\"entries\"",   "KEY_MODE.json",
                            "KEY_MODE.json", "the limit is ", "name is empty or not UTF-8"};
    cr_expect_eq(report->files_read, 1);
    uint32_t count = COUNT_OF(causes) - SYSTEM_IS_WINDOWS;
    cr_expect_eq(report->files_unreadable, count);
    for (uint32_t i = 0; i < count; i++)
        expect_problem(report, i, PLAYLOG_CNA_FILE, 0, causes[i]);
}

Test(cna_files, locks_and_temporary_files_are_passed_over)
{
    write_json(AWARDS "Ash.json.tmp", ONE_AWARD);
    write_json(AWARDS "Ash.json.lock", "");
    write_json(BOARDS "tide_0.json.tmp", ONE_ROW);
    const playlog_cna_report *report = import_from(client, "cna");
    cr_expect_eq(report->files_read, 0);
    cr_expect_eq(report->problem_count, 0);
}

Test(cna_files, recent_rows_need_a_stamp_under_version_1_and_never_expire)
{
    write_json(BOARDS "BestScoreRecent_0.json",
               "{'recentPolicyVersion':1,'entries':["
               "{'gamertag':'a','rating':1,'writtenUtcSeconds':0},{'gamertag':'b','rating':1},"
               "{'gamertag':'c','rating':1,'writtenUtcSeconds':1e3},"
               "{'gamertag':'d','rating':1,'writtenUtcSeconds':253402300800},"
               "{'gamertag':'e','rating':1,'writtenUtcSeconds':253402300799}]}");
    write_json(BOARDS "BestScoreRecent_1.json", "{'recentPolicyVersion':2,'entries':[]}");
    write_json(BOARDS "tide_0.json", "{'recentPolicyVersion':2,'entries':["
                                     "{'gamertag':'a','rating':1,'writtenUtcSeconds':-1}]}");
    const playlog_cna_report *report = import_from(client, "cna");
    cr_expect_str_eq(rows_of(client, "BestScoreRecent", 0), "a=1 e=1 ");
    cr_expect_str_eq(rows_of(client, "tide", 0), "a=1 ");
    for (uint32_t i = 0; i < 3; i++)
        expect_problem(report, i, PLAYLOG_CNA_RECORD, i + 2, "writtenUtcSeconds");
    expect_problem(report, 3, PLAYLOG_CNA_FILE, 0, "recentPolicyVersion");
}

static uint32_t rows_on_day_of(const char *key, int64_t unix_time)
{
    uint32_t season = day_of(ticks_of_unix_time(unix_time));
    const struct board *board =
        boards_find(&client->session.stored.boards, span_of(key), 0, season);
    return board ? board->rows.count : 0;
}

Test(cna_files, a_rows_season_is_that_of_its_stamp_or_else_of_its_file)
{
    const char *files[] = {BOARDS "BestTimeRecent_0.json", BOARDS "day_0.json"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_json(files[i], "{'entries':[{'gamertag':'a','rating':1,'writtenUtcSeconds':1000000},"
                             "{'gamertag':'b','rating':1}]}");
        cr_assert_eq(utime(files[i], &(struct utimbuf){.modtime = 5000000}), 0);
    }
    import_from(client, "cna");
    cr_expect_eq(rows_on_day_of("BestTimeRecent", 1000000), 1);
    cr_expect_eq(rows_on_day_of("BestTimeRecent", 5000000), 1);
    cr_expect_eq(rows_on_day_of("day", 5000000), 2);
}
