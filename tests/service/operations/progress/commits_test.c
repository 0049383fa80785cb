/* Gameplay epochs, and the rows that close them. */
#include "tests/service/operations/given.h"

#define COMMIT "leaderboards.game.commit"

static void enter(void)
{
    company_enter();
    define_board("catch", "{'columns':{'i':'int32','l':'int64','t':'timespan','d':'datetime',"
                          "'o':'outcome','f':'single','g':'double','s':'string','b':'stream'}}");
}

SERVICE_SUITE_FROM(service_commits, enter);

static const char *with_columns(const char *key, int64_t rating, const char *columns)
{
    return changed(row(&pell, key, rating), text("{'columns':%s}", columns));
}

static const char *column(const char *name, const char *type, const char *value)
{
    return text("{'%s':{'type':'%s','value':%s}}", name, type, value);
}

static void commit(const char *rows)
{
    expect_at(ok(&pell, COMMIT, "%s", committing(begin_game(&pell), rows)), "", "{}");
}

static void expect_rows_refused(const char *code, const char *gameplay, const char *const *rows)
{
    for (; *rows; rows++)
        refused(code, &pell, COMMIT, "%s", committing(gameplay, *rows));
}

Test(service_commits, the_owner_commits_for_every_participant_at_once)
{
    const char *gameplay = string_at(ok(&pell, "leaderboards.game.begin",
                                        "{'kind':'local','participants':%s}", TOKENS(&wren, &pell)),
                                     "gameplay");
    cr_expect(is_hex(gameplay, 32));
    const char *rows = text("%s,%s", row(&pell, "catch", 1), row(&wren, "catch", 2));
    refused("NOT_AUTHORIZED", &wren, COMMIT, "%s", committing(gameplay, rows));
    expect_rows_refused("NOT_AUTHORIZED", gameplay,
                        WORDS(text("%s,%s", rows, row(&moss, "catch", 3)),
                              changed(row(&pell, "catch", 1), "{'userId':'" NO_ID "'}")));
    expect_at(standings(&pell, "catch"), "total", "0");
    ok(&pell, COMMIT, "%s", committing(gameplay, rows));
    expect_each(standings(&pell, "catch"), "entries", "gamertag", "Wren Pell");
}

Test(service_commits, an_account_owns_16_open_epochs_over_all_titles)
{
    struct player elsewhere = in_other_game(&pell);
    const char *beginning = text("{'kind':'local','participants':%s}", TOKENS(&pell));
    refused("NOT_SUPPORTED", &pell, "leaderboards.game.begin",
            "{'kind':'ranked','participants':[]}");
    refused_with_each("INVALID_ARGUMENT", &pell, "leaderboards.game.begin", beginning,
                      text("{'kind':'%s'}", filler(17)));
    const char *first = begin_game(&pell);
    for (int open = 1; open < 16; open++)
        begin_game(&elsewhere);
    refused("LIMIT_EXCEEDED", &pell, "leaderboards.game.begin", "%s", beginning);
    ok(&pell, COMMIT, "%s", committing(first, ""));
    ok(&pell, "leaderboards.game.abort", "{'gameplay':'%s'}", begin_game(&pell));
    begin_game(&pell);
    refused("LIMIT_EXCEEDED", &pell, "leaderboards.game.begin", "%s", beginning);
    pass_seconds(DAY + 1);
    sign_in_again(&pell);
    begin_game(&pell);
}

Test(service_commits, an_epoch_lasts_a_day_in_its_own_title)
{
    struct player elsewhere = in_other_game(&pell);
    const char *early = committing(begin_game(&pell), "");
    const char *late = committing(begin_game(&pell), "");
    refused("NOT_FOUND", &elsewhere, COMMIT, "%s", early);
    refused_with_each("NOT_FOUND", &pell, COMMIT, early, "{'gameplay':'" NO_ID "'}",
                      "{'gameplay':'abc'}");
    refused("LIMIT_EXCEEDED", &pell, COMMIT, "%s", committing(NO_ID, repeated("0", ",", 129)));
    pass_seconds(DAY - SLACK);
    sign_in_again(&pell);
    ok(&pell, COMMIT, "%s", early);
    pass_seconds(SLACK + 1);
    refused("NOT_FOUND", &pell, COMMIT, "%s", late);
}

Test(service_commits, only_the_owner_aborts_and_only_before_the_commit)
{
    struct player elsewhere = in_other_game(&pell);
    const char *kept = committing(begin_game(&pell), "");
    const char *dropped = committing(begin_game(&pell), "");
    ok(&pell, "leaderboards.game.abort", "{'gameplay':'" NO_ID "'}");
    refused("INVALID_ARGUMENT", &pell, "leaderboards.game.abort", "{'gameplay':'abc'}");
    ok(&elsewhere, "leaderboards.game.abort", "%s", kept);
    refused("NOT_AUTHORIZED", &wren, "leaderboards.game.abort", "%s", kept);
    ok(&pell, COMMIT, "%s", kept);
    refused("INVALID_STATE", &pell, "leaderboards.game.abort", "%s", kept);
    expect_at(ok(&pell, "leaderboards.game.abort", "%s", dropped), "", "{}");
    refused("NOT_FOUND", &pell, COMMIT, "%s", dropped);
}

Test(service_commits, committing_again_is_fine_only_with_the_same_rows_in_the_same_order)
{
    define_board("last", "{'aggregation':'latest'}");
    const char *gameplay = begin_game(&pell);
    const char *one = row(&pell, "catch", 1);
    const char *two = row(&pell, "last", 2);
    ok(&pell, COMMIT, "%s", committing(gameplay, text("%s,%s", one, two)));
    submit_rating(&pell, "last", 3);
    server_restart();
    ok(&pell, COMMIT, "%s", committing(gameplay, text("%s , %s", sorted(one), sorted(two))));
    expect_rows_refused("INVALID_STATE", gameplay, WORDS(text("%s,%s", two, one), one, "", "7"));
    refused("NOT_AUTHORIZED", &wren, COMMIT, "%s", committing(gameplay, one));
    expect_each(standings(&pell, "last"), "entries", "rating", "3");
}

Test(service_commits, a_row_is_checked_for_shape_board_columns_and_member_in_that_order)
{
    const char *gameplay = begin_game(&pell);
    const char *good = row(&pell, "catch", 1);
    const char *lost = without(row(&moss, "none", 1), "columns");
    const char *foreign = row(&moss, "catch", 1);
    expect_rows_refused(
        "INVALID_ARGUMENT", gameplay,
        WORDS("7", without(lost, "userId"), without(lost, "key"), without(lost, "mode"),
              without(lost, "rating"), changed(lost, "{'userId':1}"),
              changed(lost, "{'rating':1.0}"), changed(lost, "{'rating':9223372036854775808}"),
              changed(lost, "{'mode':2147483648}"), text("%s,%s", good, row(&pell, "catch", 2)),
              without(foreign, "columns")));
    expect_rows_refused("NOT_FOUND", gameplay,
                        WORDS(lost, changed(good, "{'mode':1}"), text("%s,%s,7", good, lost)));
    expect_rows_refused("LIMIT_EXCEEDED", gameplay, WORDS(changed(foreign, "{'columns':[]}")));
    expect_at(standings(&pell, "catch"), "total", "0");
    ok(&pell, COMMIT, "%s", committing(gameplay, good));
}

Test(service_commits, best_needs_a_strictly_better_rating_and_latest_takes_any)
{
    define_board("lap", "{'ascending':true,'columns':{'i':'int32'}}");
    define_board("last", "{'aggregation':'latest','columns':{'i':'int32'}}");
    const int64_t ratings[] = {5, 8, 8, 3, 3, 4};
    for (size_t i = 0; i < COUNT_OF(ratings); i++) {
        const char *turn = column("i", "int32", text("%zu", i));
        commit(text("%s,%s,%s", with_columns("catch", ratings[i], turn),
                    with_columns("lap", ratings[i], turn), with_columns("last", ratings[i], turn)));
    }
    expect_each(standings(&pell, "catch"), "entries", "columns.i.value", "1");
    expect_each(standings(&pell, "lap"), "entries", "columns.i.value", "3");
    expect_each(standings(&pell, "last"), "entries", "columns.i.value", "5");
    submit_rating(&pell, "last", 4);
    expect_has(standings(&pell, "last"), "entries.0", "{'rating':4,'columns':{}}");
}

Test(service_commits, every_type_of_column_comes_back_exactly)
{
    const char *columns = text(
        "{'i':{'type':'int32','value':-2147483648},'l':{'type':'int64','value':9007199254740993},"
        "'t':{'type':'timespan','value':-9223372036854775808},'o':{'type':'outcome','value':3},"
        "'d':{'type':'datetime','value':3155378975999999999},'f':{'type':'single','value':0.1},"
        "'g':{'type':'double','value':0.30000000000000004},'s':{'type':'string','value':'%s'},"
        "'b':{'type':'stream','value':'%s'}}",
        repeated("é", "", 128), repeated("00ff", "", 128));
    commit(with_columns("catch", 1, columns));
    expect_at(standings(&wren, "catch"), "entries.0.columns", "%s", columns);
    server_restart();
    expect_at(standings(&wren, "catch"), "entries.0.columns", "%s", columns);
}

Test(service_commits, a_column_must_fit_its_definition)
{
    const char *gameplay = begin_game(&pell);
    const char *const *wrong = WORDS(
        column("x", "int32", "1"), column("i", "int64", "1"), "{'i':1}", "{'i':{'type':'int32'}}",
        "{'i':{'type':'int32','value':1,'unit':'m'}}", column("i", "int32", "2147483648"),
        column("i", "int32", "1.0"), column("l", "int64", "9223372036854775808"),
        column("t", "timespan", "'1'"), column("d", "datetime", "-1"),
        column("d", "datetime", "3155378976000000000"), column("o", "outcome", "4"),
        column("f", "single", "-3.5e38"), column("g", "double", "null"), column("s", "string", "1"),
        column("s", "string", text("'%s'", filler(257))), column("s", "string", "'\\u0000'"),
        column("b", "stream", "'abc'"), column("b", "stream", "'AB'"),
        column("b", "stream", text("'%s'", filler(514))));
    for (; *wrong; wrong++)
        expect_rows_refused("INVALID_ARGUMENT", gameplay, WORDS(with_columns("catch", 1, *wrong)));

    /* That is 2,048 bytes of JSON, and then one more. */
    define_board("wide", text("{'columns':{%s}}", repeated("'c#':'string'", ",", 32)));
    const char *seven =
        text("{%s}", repeated(text("'c#':{'type':'string','value':'%s'}", filler(250)), ",", 7));
    size_t room = 2048 - strlen(changed(seven, column("c7", "string", "''")));
    const char *full = changed(seven, column("c7", "string", text("'%s'", filler(room))));
    const char *over = changed(seven, column("c7", "string", text("'%s'", filler(room + 1))));
    expect_rows_refused("LIMIT_EXCEEDED", gameplay,
                        WORDS(with_columns("wide", 1, over), with_columns("wide", 1, "null"),
                              with_columns("wide", 1, text("{%s}", repeated("'c#':1", ",", 33)))));
    commit(with_columns("wide", 1, full));
}

Test(service_commits, a_title_has_128_boards_and_one_commit_can_fill_them_all)
{
    for (int mode = 1; mode < 128; mode++)
        define_board("catch", text("{'mode':%d}", mode));
    admin_refused("LIMIT_EXCEEDED", board_definition("extra"), "leaderboard", GAME);
    commit(repeated(text("{'userId':'%s','key':'catch','mode':#,'rating':#,'columns':{}}", pell.id),
                    ",", 128));
    expect_each(ok(&pell, "leaderboards.list", "{}"), "boards", "entries", repeated("1", " ", 128));
}
