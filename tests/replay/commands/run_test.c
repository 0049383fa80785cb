/* The lines of `playlog run`, and their answers. */
#include "replay/play/lines.h"
#include "tests/replay/commands/regatta.h"

#ifndef _WIN32
#include <sys/resource.h>
#endif

#define SIGN_IN "{'op':'signIn','gamertag':'Ash'}"
#define AWARD "{'op':'award','gamertag':'Ash','key':'afloat'}"
#define RATE(members) "{'op':'rate','gamertag':'Ash','board':'depth'," members "}"
#define OK(line) "{\"line\":" #line ",\"ok\":true}"

REGATTA_SUITE(tool_run);

Test(tool_run, every_op_has_its_effect)
{
    write_quoted("lines",
                 "{'op':'signIn','gamertag':'Ash','player':2}\n"
                 "{'op':'award','gamertag':'ash','key':'afloat'}\n"
                 "{'op':'rate','gamertag':'Ash','board':'depth','mode':4,'rating':9007199254740993,"
                 "'columns':{'n':{'type':'int64','value':-9223372036854775808}}}\n"
                 "{'op':'stat','gamertag':'Ash','name':'miles','kind':'max','value':100}\n"
                 "{'op':'presence','gamertag':'Ash','mode':'Level','value':3}\n"
                 "{'op':'presence','gamertag':'Ash','mode':46}\n"
                 "{'op':'flush'}\n"
                 "{'op':'signOut','gamertag':'Ash'}\n");
    cr_expect_eq(count_occurrences(tool_output("run", "lines", "--title", "title"), "true}\n"), 8);

    expect_json(tool_json("log", "--type", "signIn"), "player", "2");
    expect_json(tool_json("log", "--type", "signOut"), "gamertag", "'Ash'");
    expect_json(tool_json("profile", "Ash"), "gamerScore", "50");
    const struct json *page = tool_json("board", "depth", "--mode", "4");
    expect_json(page, "entries.0.rating", "9007199254740993");
    expect_json(page, "entries.0.columns", "{'n':{'type':'int64','value':-9223372036854775808}}");
    const char *presence = tool_output("log", "--type", "presence");
    assert_contains(presence, "mode=9 value=3\n");
    assert_contains(presence, "mode=46 value=0\n");
}

Test(tool_run, each_line_is_answered_before_the_next_comes_and_is_then_in_the_store)
{
    struct conversation run = start_conversation(WORDS("run", "-", "--title", "title"));
    say(&run, SIGN_IN);
    cr_expect_str_eq(hear(&run), OK(1));
    expect_json(tool_json("log", "--type", "signIn"), "gamertag", "'Ash'");

    say(&run, "{'op':'presence','gamertag':'Ash','mode':'Paused'}");
    cr_expect_str_eq(hear(&run), OK(2));
    expect_json(tool_json("log", "--type", "presence"), "mode", "48");

    say(&run, "{'op':'stat','gamertag':'Ash','name':'miles','value':1}");
    cr_expect_str_eq(hear(&run), OK(3));
    expect_json(tool_json("stats", "Ash"), "0.value", "1");

    say(&run, "{'op':'stat','gamertag':'Ash','name':'miles','value':99}");
    cr_expect_str_eq(hear(&run), OK(4));
    expect_json(tool_json("achievements", "Ash"), "1.earned", "true");
    cr_expect_eq(end_conversation(&run), 0);
}

Test(tool_run, a_refused_line_says_why_and_the_run_goes_on)
{
    static const struct {
        const char *line;
        const char *error;
        const char *cause;
    } cases[] = {
        {"{'op':'flush',}", "MALFORMED_MESSAGE", "line 2, column"},
        {"{'op':'flush'} {}", "MALFORMED_MESSAGE", "line 3, column"},
        {"{'op':'flush','op':'flush'}", "MALFORMED_MESSAGE", "twice"},
        {"[]", "INVALID_ARGUMENT", "one object"},
        {"{}", "INVALID_ARGUMENT", "no \"op\""},
        {"{'OP':'flush'}", "INVALID_ARGUMENT", "must be written \"op\""},
        {"{'op':'sink'}", "INVALID_ARGUMENT", "not \"sink\""},
        {"{'op':'award','gamertag':'Ash'}", "INVALID_ARGUMENT", "needs \"key\""},
        {"{'op':'award','gamertag':'Ash','KEY':'afloat'}", "INVALID_ARGUMENT", "written \"key\""},
        {"{'op':'award','gamertag':'Ash','key':7}", "INVALID_ARGUMENT", "must be a string"},
        {"{'op':'award','gamertag':'Ash','key':'afloat\\u0000'}", "INVALID_ARGUMENT", "\\u0000"},
        {"{'op':'award','gamertag':'Ash','key':'sunk'}", "UNKNOWN_ACHIEVEMENT", "\"sunk\""},
        {"{'op':'award','gamertag':'Yew','key':'afloat'}", "SIGNED_OUT",
         "\"Yew\" is not signed in"},
        {"{'op':'signIn','gamertag':'Ash','username':'ash','password':'12345678'}",
         "INVALID_ARGUMENT", "takes no \"gamertag\""},
        {RATE("'rating':1,'wind':2"), "INVALID_ARGUMENT", "no member \"wind\""},
        {RATE("'rating':'900'"), "INVALID_ARGUMENT", "in quotes"},
        {RATE("'rating':900.0"), "INVALID_ARGUMENT", "whole number"},
        {RATE("'rating':9223372036854775808"), "INVALID_ARGUMENT", "to 9223372036854775807"},
        {RATE("'rating':1,'columns':{'n':3}"), "INVALID_ARGUMENT", "the column \"n\""},
        {"{'op':'presence','gamertag':'Ash','mode':'Adrift'}", "INVALID_ARGUMENT", "\"Adrift\""},
        {"{'op':'signIn','gamertag':'Yew','player':0}", "PLAYER_TAKEN", "player 0"},
        {"{'op':'signIn','gamertag':'9'}", "INVALID_GAMERTAG", "a letter first"},
        {"{'op':'signIn','username':'ash','password':'x'}", "NOT_AVAILABLE", "online"},
    };
    struct conversation run = start_conversation(WORDS("run", "-", "--title", "title"));
    say(&run, SIGN_IN);
    cr_expect_str_eq(hear(&run), OK(1));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        say(&run, cases[i].line);
        const struct json *answer = parse_json(hear(&run));
        expect_json(answer, "ok", "false");
        cr_expect_str_eq(json_text(json_at(answer, "error")).data, cases[i].error, "%s",
                         cases[i].line);
        assert_contains(json_text(json_at(answer, "message")).data, cases[i].cause);
    }
    say(&run, AWARD);
    expect_json(parse_json(hear(&run)), "ok", "true");
    cr_expect_eq(end_conversation(&run), 1);
    expect_json(tool_json("board", "depth"), "total", "0");
    expect_json(tool_json("replay"), "identical", "true");
}

Test(tool_run, what_the_fold_refuses_is_answered_in_its_place)
{
    write_quoted("lines", SIGN_IN
                 "\n{'op':'rate','gamertag':'Ash','board':'catch','rating':9223372036854775807}"
                 "\n{'op':'rate','gamertag':'Ash','board':'catch','rating':1}\n" AWARD);
    const struct tool_run *run = run_tool_expecting(1, WORDS("run", "lines", "--title", "title"));
    assert_contains(run->out, OK(2) "\n{\"line\":3,\"ok\":false,\"error\":\"OVERFLOW\"");
    assert_contains(run->out, "}\n" OK(4) "\n");
    assert_contains(run->err, "refused 1 of 4 lines, first line 3: ");
}

Test(tool_run, files_work_as_people_save_them)
{
    write_quoted("lines", "\xef\xbb\xbf" SIGN_IN "\r\n\r\n \t\r\n" AWARD);
    cr_expect_str_eq(tool_output("run", "lines"), OK(1) "\n" OK(4) "\n");
    write_quoted("lines", "\xef\xbb\xbf\n" SIGN_IN "\n\n");
    cr_expect_str_eq(tool_output("run", "lines"), OK(2) "\n");
    cr_expect_str_empty(tool_output("run", "-"));
}

Test(tool_run, only_a_line_over_the_limit_is_refused)
{
    const int sizes[] = {LINE_SIZE_MAX, LINE_SIZE_MAX + 1, 20, 3 * LINE_SIZE_MAX};
    FILE *file = fopen("lines", "w");
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        cr_assert_gt(fprintf(file, "\n%*s", sizes[i], "{\"op\":\"flush\"}"), 0);
    cr_assert_eq(fclose(file), 0);

    const char *answers = run_tool_expecting(1, WORDS("run", "lines"))->out;
    assert_contains(answers, OK(2) "\n{\"line\":3,\"ok\":false,\"error\":\"LIMIT_EXCEEDED\"");
    assert_contains(answers, OK(4) "\n{\"line\":5,\"ok\":false,\"error\":\"LIMIT_EXCEEDED\"");
    cr_expect_eq(count_occurrences(answers, "\n"), 4);
}

#ifndef _WIN32 /* It has no limit on the size of files. */
Test(tool_run, a_line_that_could_not_be_written_is_not_acknowledged)
{
    tool_output("award", "Ash", "afloat");
    struct rlimit usual;
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, usual.rlim_max}), 0);
    struct conversation run = start_conversation(WORDS("run", "-"));
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &usual), 0);

    const char *lines[] = {SIGN_IN, RATE("'rating':1")};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        say(&run, lines[i]);
        expect_json(parse_json(hear(&run)), "error", "'STORAGE'");
    }
    cr_expect_eq(end_conversation(&run), 1);
    expect_json(tool_json("board", "depth"), "total", "0");
}
#endif
