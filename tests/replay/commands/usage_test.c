/* What all commands share: help, options, naming a store, and how output is written. */
#include "tests/replay/commands/regatta.h"
#include "tests/support/values.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

REGATTA_SUITE(tool_usage);

Test(tool_usage, help_lists_the_commands_and_each_commands_own_options)
{
    assert_contains(tool_output("--help"), "  achievements  List a gamer's achievements\n");
    const char *help = tool_output("help", "board");
    assert_contains(help, "usage: playlog board BOARD [OPTION...]");
    assert_contains(help, "--seasons-ago N");
    cr_expect_null(strstr(help, "--follow"));
    assert_contains(tool_output("rate", "-h"), "--column NAME[:TYPE]=VALUE");
    cr_expect_str_eq(tool_output("--version"), "playlog " PLAYLOG_VERSION "\n");
    cr_expect_str_eq(PLAYLOG_VERSION,
                     text("%d.%d.%d", PLAYLOG_VERSION_NUMBER / 10000,
                          PLAYLOG_VERSION_NUMBER / 100 % 100, PLAYLOG_VERSION_NUMBER % 100));
}

Test(tool_usage, wrong_usage_exits_with_2_names_the_cause_and_creates_nothing)
{
    const struct {
        const char *const *words;
        const char *cause;
    } cases[] = {
        {(const char *const[]){NULL}, "name a command"},
        {WORDS("awrd"), "did you mean \"award\""},
        {WORDS("--json", "state"), "the command comes first"},
        {WORDS("award", "Ash"), "KEY is missing"},
        {WORDS("award", "Ash", "afloat", "more"), "\"more\" is one argument too many"},
        {WORDS("award", "Ash", "afloat", "--mode", "1"), "award has no option \"--mode\""},
        {WORDS("award", "Ash", "afloat", "--loud"), "award has no option \"--loud\""},
        {WORDS("award", "Ash", "afloat", "--store"), "--store needs its DIR"},
        {WORDS("award", "Ash", "afloat", "--store", ""), "is empty"},
        {WORDS("award", "Ash", "afloat", "--json=1"), "--json takes no value"},
        {WORDS("award", "Ash", "afloat", "--store", "store", "--app", "a"), "not both"},
#ifndef _WIN32 /* Its arguments are not bytes. */
        {WORDS("award", "Ash", "\xff"), "UTF-8"},
#endif
        {WORDS("rate", "Ash", "lap", "1.5"), "whole number"},
        {WORDS("rate", "Ash", "lap", "9223372036854775808"), "to 9223372036854775807"},
        {WORDS("rate", "Ash", "lap", "-9223372036854775809"), "from -9223372036854775808"},
        {WORDS("rate", "Ash", "lap", "1", "--mode", "2147483648"), "--mode must be from"},
        {WORDS("rate", "Ash", "lap", "1", "--column", "n:int32=x"), "the column \"n\""},
        {WORDS("rate", "Ash", "lap", "1", "--column", "n:word=x"), "unknown type"},
        {WORDS("rate", "Ash", "lap", "1", "--column", "n=a", "--column", "n=b"), "one name"},
        {WORDS("stat", "Ash", "", "1"), "NAME must be"},
        {WORDS("stat", "Ash", "miles", "1", "--kind", "mean"), "sum, max, min, latest or average"},
        {WORDS("stat", "Ash", "km", "0,4"), "such as 3 or 0.4"},
        {WORDS("stat", "Ash", "km", "9223372036854775808.5"), "VALUE must be from"},
        {WORDS("stat", "Ash", "km", "1", "--weight", "2"), "only for the kind average"},
        {WORDS("stat", "Ash", "km", "1", "--kind", "average", "--weight=-2"), "cannot be negative"},
        {WORDS("board", "lap", "--size", "0"), "--size must be from 1"},
        {WORDS("state", "--at", "2031-02-29"), "--at must be"},
        {WORDS("state", "--at", "2031-02-28T24:00"), "--at must be"},
        {WORDS("log", "--type", "prize"), "the types are sessionStart"},
        {WORDS("verify", "--head", "abc"), "64 hex digits"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(run_tool_for_error(2, cases[i].words), cases[i].cause);
    cr_expect_eq(file_status("store").kind, FILE_MISSING);
}

Test(tool_usage, a_write_that_cannot_start_creates_no_store)
{
    assert_contains(tool_error(1, "award", "9 lives", "afloat"), "\"9 lives\" is not");
    assert_contains(tool_error(1, "award", "Ash", "afloat", "--title", "nowhere"), "nowhere");
    assert_contains(tool_error(1, "run", "absent.jsonl"), "absent.jsonl");
    assert_contains(tool_error(1, "run", "title"), "directory");
    cr_expect_eq(file_status("store").kind, FILE_MISSING);
}

Test(tool_usage, options_stand_anywhere_and_a_negative_number_is_an_argument)
{
    tool_output("rate", "--mode", "-2", "Ash", "--json", "depth", "-40", "--store=store");
    expect_json(tool_json("board", "--mode", "-2", "depth"), "entries.0.rating", "-40");
    assert_contains(tool_output("award", "Ash", "--", "--json"), "Ash has earned --json");
}

Test(tool_usage, the_command_line_names_the_store_before_the_variable_does)
{
    tool_output("award", "Ash", "afloat", "--app", "regatta");
    cr_expect_eq(file_status(".local/share/regatta/playlog").kind, FILE_DIRECTORY);
    cr_expect_eq(file_status("store").kind, FILE_MISSING);
    expect_json(tool_json("profile", "Ash", "--app", "regatta"), "totalAchievements", "1");

    cr_assert_eq(unsetenv("PLAYLOG_STORE"), 0);
    assert_contains(tool_error(2, "state"), "name a store");
    assert_contains(tool_error(2, "award", "Ash", "afloat"), "name a store");
}

Test(tool_usage, reads_neither_create_nor_change_a_store)
{
    const char *const *reads[] = {
        WORDS("achievements", "Ash"),
        WORDS("stats", "Ash"),
        WORDS("profile", "Ash", "--title", "title"),
        WORDS("board", "lap", "--title", "title"),
        WORDS("boards"),
        WORDS("state"),
        WORDS("log"),
        WORDS("sessions"),
        WORDS("replay"),
        WORDS("audit"),
        WORDS("verify"),
    };
    for (size_t i = 0; i < COUNT_OF(reads); i++)
        assert_contains(run_tool_for_error(1, reads[i]), "there is no playlog store");
    cr_expect_eq(file_status("store").kind, FILE_MISSING);

    tool_output("rate", "Ash", "lap", "7");
    struct word head = word_at(tool_json("verify"), "head");
    for (size_t i = 0; i < COUNT_OF(reads); i++)
        run_tool_expecting(0, reads[i]);
    cr_expect_str_eq(word_at(tool_json("verify"), "head").text, head.text);
}

Test(tool_usage, players_text_cannot_drive_a_terminal)
{
    tool_output("award", "Ash", "\033[2J\n\xc2\x9b\xe2\x80\xae\xe2\x80\xac");
    const char *const *reads[] = {WORDS("achievements", "Ash"), WORDS("audit"), WORDS("log")};
    for (size_t i = 0; i < COUNT_OF(reads); i++) {
        const char *output = run_tool_expecting(0, reads[i])->out;
        assert_contains(output, "[2J\\");
        cr_expect_null(strpbrk(output, "\033\x9b\xae"), "%s", output);
    }
    cr_expect_null(strchr(tool_error(1, "award", "Ash", "\033[2J", "--title", "title"), '\033'));
}

Test(tool_usage, tables_align_wide_and_combining_characters)
{
    tool_output("rate", "Ash", u8"\u6d77\u6d77\u6d77", "1");
    tool_output("rate", "Ash", u8"cafe\u0301", "1");
    const char *output = tool_output("boards");
    assert_contains(output, "BOARD   MODE");
    assert_contains(output, u8"\u6d77\u6d77\u6d77     0");
    assert_contains(output, u8"cafe\u0301       0");
}

/* Runs `playlog log` into a descriptor, and closes that. */
static int list_log_into(int out)
{
    int err = open_empty("errors");
    int status = wait_for_process(spawn_tool(WORDS("log"), STDIN_FILENO, out, err));
    close(out);
    close(err);
    return status;
}

#ifndef _WIN32 /* It has no such device. */
Test(tool_usage, a_full_disk_is_an_error)
{
    tool_output("award", "Ash", "afloat");
    cr_expect_eq(list_log_into(open("/dev/full", O_WRONLY | O_CLOEXEC)), 1);
    char *errors = read_text("errors");
    assert_contains(errors, "cannot write to standard output: No space left on device");
    free(errors);
}
#endif

Test(tool_usage, a_closed_pipe_ends_quietly)
{
    tool_output("award", "Ash", "afloat");
    int ends[2];
    open_pipe(ends);
    close(ends[0]);
    cr_expect_eq(list_log_into(ends[1]), 0);
    cr_expect_eq(file_status("errors").size, 0);
}
