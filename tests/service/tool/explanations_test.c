/* The causes that playlog-admin gives, and what it tells only a person at a terminal. */
#include "tests/service/tool/operator.h"

#include <playlog/client.h>

#ifndef _WIN32 /* It has no such terminals, and no playlog-admin. */
#include <fcntl.h>
#include <pty.h>
#include <unistd.h>

SERVICE_SUITE(admin_explanations);

/* Returns all that the command writes to a terminal, with CR LF for a newline. */
static const char *on_terminal(int status, const char *input, const char *const *words)
{
    int screen = -1;
    int terminal = -1;
    cr_assert_eq(openpty(&screen, &terminal, NULL, NULL, NULL), 0);
    write_quoted("input", input);
    int in = open("input", O_RDONLY | O_CLOEXEC);
    cr_assert_geq(in, 0);
    cr_expect_eq(wait_for_process(spawn_program(ADMIN_PATH, words, in, terminal, terminal)),
                 status);
    close(in);
    close(terminal);

    char shown[2048];
    size_t size = 0;
    for (ssize_t got; (got = read(screen, shown + size, sizeof shown - size)) > 0;)
        size += (size_t)got;
    close(screen);
    return text("%.*s", (int)size, shown);
}

#define expect_explanation(code, explanation, input, ...) \
    assert_contains(on_terminal(1, (input), WORDS(__VA_ARGS__)), code ": " explanation)

Test(admin_explanations, a_wrong_command_line_is_shown_the_right_one)
{
    assert_contains(on_terminal(1, "", (const char *const[]){NULL}), "usage: playlog-admin STORE");
    assert_contains(on_terminal(0, "", WORDS("--version")), "playlog-admin " PLAYLOG_VERSION);
    expect_explanation("INVALID_ARGUMENT", "the store's directory comes first", "", "user", "ann",
                       "Ann");
    expect_explanation("INVALID_ARGUMENT",
                       "an argument is missing; usage: playlog-admin STORE user USERNAME GAMERTAG",
                       "", DATABASE, "user", "ann");
    expect_explanation("INVALID_ARGUMENT",
                       "there is no command \"inpsect\"; did you mean \"inspect\"", "", DATABASE,
                       "inpsect");
    cr_expect_eq(file_status(DATABASE).kind, FILE_MISSING);
}

Test(admin_explanations, a_new_store_is_announced_and_counts_are_labelled)
{
    assert_contains(on_terminal(0, "", WORDS(DATABASE, "inspect")), "a new one is made");
    admin("title", GAME, "Regatta");
    expect_text(on_terminal(0, "", WORDS(DATABASE, "inspect")),
                "accounts       0\r\ntitles         1\r\naccess tokens  0\r\nawards         0\r\n");
}

Test(admin_explanations, a_refused_account_is_told_which_value_is_at_fault)
{
    const char *password = "12345678\n";
    admin_fed(password, "user", "ann", "Skipper");
    expect_explanation("INVALID_ARGUMENT", "the password", "short\n", DATABASE, "user", "bo", "Bo");
    expect_explanation("INVALID_ARGUMENT", "gamertag must be 1 to 32", password, DATABASE, "user",
                       "bo", "B o");
    expect_explanation("CONFLICT", "the username \"ANN\" is taken", password, DATABASE, "user",
                       "ANN", "Bo");
    expect_explanation("CONFLICT", "the gamertag \"skipper\" is taken", password, DATABASE, "user",
                       "bo", "skipper");
    expect_explanation("NOT_FOUND", "no account goes by \"Skip\"", "", DATABASE, "ban", "Skip");
    admin_fed(password, "user", "skipper", "Bo");
    expect_explanation("CONFLICT",
                       "\"Skipper\" is one account's gamertag, and the username of \"Bo\"", "",
                       DATABASE, "ban", "Skipper");
    expect_explanation("INVALID_ARGUMENT", "name must be one of communication, ", "", DATABASE,
                       "privilege", "ann", "chat", "blocked");
    expect_explanation("INVALID_ARGUMENT", "communication, profileViewing and", "", DATABASE,
                       "privilege", "ann", "trade", "friends");
}

Test(admin_explanations, a_mistyped_title_or_board_is_told_the_near_one)
{
    write_quoted("title/GamerServices/Leaderboards.json", "[{'key':'haul'}]");
    admin("provision", "coins", "title");
    expect_explanation("NOT_FOUND", "the title has no board \"hail\"; did you mean \"haul\"", "",
                       DATABASE, "bounds", "coins", "hail", "0", "9");
    expect_explanation("NOT_FOUND", "there is no title \"coin\"; did you mean \"coins\"", "",
                       DATABASE, "bounds", "coin", "haul", "0", "9");
    expect_explanation("NOT_FOUND", "no account has the row's gamertag",
                       "{'key':'haul','mode':0,'gamertag':'Bo','rating':1,'columns':{}}", DATABASE,
                       "seed-leaderboard", "coins");
    expect_explanation("MALFORMED_MESSAGE", "standard input, line 1", "{", DATABASE, "achievement",
                       "coins");
    expect_explanation("INVALID_ARGUMENT", "name must be a text", "{'key':'first'}", DATABASE,
                       "achievement", "coins");
}

Test(admin_explanations, a_fault_in_standard_input_is_given_its_place_and_cause)
{
    admin("title", GAME, "Regatta");
    expect_explanation("MALFORMED_MESSAGE",
                       "standard input, line 2, column 14: JSON allows no trailing",
                       "{\r\n 'key':'haul',}", DATABASE, "leaderboard", GAME);
    expect_explanation("LIMIT_EXCEEDED", "standard input, line 1, column 1: it is empty", "",
                       DATABASE, "game-defaults", "ann");
    expect_explanation(
        "INVALID_ARGUMENT", "\"Display\" is not a known member; did you mean",
        "{'key':'a','name':'','description':'','howToEarn':'','score':1,'Display':false}", DATABASE,
        "achievement", GAME);
}

Test(admin_explanations, a_member_that_only_title_files_have_is_refused)
{
    admin("title", GAME, "Regatta");
    expect_explanation("INVALID_ARGUMENT", "achievement does not take \"hidden\"; give \"display\"",
                       changed(achievement_definition("a"), "{'hidden':true}"), DATABASE,
                       "achievement", GAME);
    expect_explanation("INVALID_ARGUMENT", "leaderboard does not take \"season\"",
                       changed(board_definition("b"), "{'season':'weekly'}"), DATABASE,
                       "leaderboard", GAME);
    define_achievement("a", "{'comment':'for the launch'}");
    define_board("b", "{'comment':'for the launch'}");
}

Test(admin_explanations, a_space_at_the_end_of_a_password_is_pointed_out)
{
    admin_fed("12345678\n", "user", "ann", "Ann");
    expect_text(on_terminal(0, "1234 5678\r\n", WORDS(DATABASE, "password", "ann")), "");
    assert_contains(on_terminal(0, "12345678 \n", WORDS(DATABASE, "password", "ann")),
                    "ends with a space");
}
#endif
