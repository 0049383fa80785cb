/* Importing accounts in bulk. */
#include "tests/service/tool/operator.h"

OPERATED_SUITE(account_import);

#define ANN "{'username':'ann','gamertag':'Ann','password':'12345678'}"

static void expect_import_refused(const char *lines, const char *start)
{
    const char *before = admin("inspect");
    const struct tool_run *run = run_admin(lines, WORDS("import", "-"));
    cr_expect_eq(run->status, 1);
    cr_expect_eq(strncmp(run->err, start, strlen(start)), 0, "%s  wanted %s", run->err, start);
    expect_text(admin("inspect"), before);
}

Test(account_import, imported_accounts_sign_in_with_their_passwords_and_keep_their_ids)
{
    write_quoted(
        "accounts.jsonl",
        text(u8"\ufeff" ANN
             "\r\n\r\n%s{'username':'bo','gamertag':'Bo','password':'87654321','id':'" NO_ID "'}",
             lines_of_accounts(700)));
    expect_at(admin_json("import", "accounts.jsonl", "--reason", "migration"), "",
              "{'imported':702}");
    signed_in(&(struct player){.username = "ann", .password = "12345678"}, GAME);
    signed_in(&(struct player){.username = "user699", .password = IMPORTED_PASSWORD}, GAME);
    signed_in(&(struct player){.username = "bo", .password = "87654321"}, GAME);
    expect_at(admin_json("account", "Bo"), "id", "'" NO_ID "'");
    expect_at(admin_json("account", "user400"), "gamertag", "'Tag400'");
    expect_has(admin_json("actions"), "actions.0",
               "{'command':'import','account':null,'details':'accounts=702','reason':'migration'}");
}

Test(account_import, a_fault_names_its_line_and_nothing_is_imported)
{
    static const char *const cases[][2] = {
        {"{'username':'bo',", "MALFORMED_MESSAGE: standard input, line 3,"},
        {"[]", "INVALID_ARGUMENT: standard input, line 3: each line"},
        {"{'username':'b o','gamertag':'Bo','password':'12345678'}",
         "INVALID_ARGUMENT: standard input, line 3: \"username\""},
        {"{'username':'bo','gamertag':'Bo','password':'short'}",
         "INVALID_ARGUMENT: standard input, line 3: \"password\""},
        {"{'username':'bo','gamertag':'Bo'}",
         "INVALID_ARGUMENT: standard input, line 3: give either"},
        {"{'username':'bo','gamertag':'Bo','verifier':'$2b$10$abc'}",
         "INVALID_ARGUMENT: standard input, line 3: \"verifier\""},
        {"{'username':'bo','gamertag':'Bo','pasword':'12345678'}",
         "INVALID_ARGUMENT: standard input, line 3: \"pasword\""},
        {"{'username':'bo','gamertag':'ANN','password':'12345678'}",
         "CONFLICT: standard input, line 3: the gamertag \"ANN\" is on line 1 too"},
        {"{'username':'bo','gamertag':'cy','password':'12345678'}",
         "CONFLICT: standard input, line 3: the gamertag \"cy\" is taken"},
    };
    new_account("Cy");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_import_refused(text(ANN "\n\n%s\n", cases[i][0]), cases[i][1]);
    expect_import_refused("\n", "INVALID_ARGUMENT: standard input has no accounts");
    admin_refused("NOT_FOUND", "", "import", "missing.jsonl");
}

Test(account_import, a_conflict_after_several_commits_worth_of_accounts_undoes_them_all)
{
    new_account("Tag699");
    expect_import_refused(lines_of_accounts(700),
                          "CONFLICT: standard input, line 700: the gamertag");
}
