/* Defining and reading leaderboards, and what the operator can do to their rows. */
#include "tests/service/operations/given.h"

COMPANY_SUITE(service_boards);

static const struct json *page(const char *changes)
{
    return ok(&pell, "leaderboards.read", "%s", changed(board_page("catch"), changes));
}

static void expect_page(const char *changes, int start, int total, const char *ranks)
{
    const struct json *it = page(changes);
    expect_has(it, "", "{'start':%d,'total':%d}", start, total);
    expect_each(it, "entries", "rank", ranks);
}

/* Crew0 leads, and Crew5 comes last. */
static void seed_six_rows(void)
{
    define_board("catch", "{}");
    for (int i = 0; i < 6; i++) {
        struct player member = new_account(text("Crew%d", i));
        seed_row("catch", &member, 100 - i);
    }
}

Test(service_boards, each_key_and_mode_is_a_board_with_rules_of_its_own)
{
    define_board("lap", "{'mode':2,'ascending':true,'columns':{'Boat':'string','Laps':'int32'}}");
    define_board("lap", "{'mode':-2147483648,'aggregation':'latest','arbitrated':true}");
    define_board("Zeal", "{'unlisted':1}");
    seed_row("Zeal", &pell, 1);
    expect_at(ok(&pell, "leaderboards.list", "{}"), "",
              "{'boards':[{'key':'Zeal','mode':0,'ascending':false,'arbitrated':false,'entries':1},"
              "{'key':'lap','mode':-2147483648,'ascending':false,'arbitrated':true,'entries':0},"
              "{'key':'lap','mode':2,'ascending':true,'arbitrated':false,'entries':0}]}");
    expect_at(ok(&pell, "leaderboards.definition", "{'key':'lap','mode':2}"), "",
              "{'ascending':true,'aggregation':'best','arbitrated':false,"
              "'columns':{'Boat':'string','Laps':'int32'}}");
    expect_at(ok(&pell, "leaderboards.definition", "{'key':'lap','mode':-2147483648}"), "",
              "{'ascending':false,'aggregation':'latest','arbitrated':true,'columns':{}}");
    refused_with_each("NOT_FOUND", &pell, "leaderboards.definition", "{'key':'lap','mode':2}",
                      "{'mode':0}", "{'key':'Lap'}", "{'key':'a b'}");
    refused_with_each("INVALID_ARGUMENT", &pell, "leaderboards.definition", "{'key':'lap'}",
                      "{'mode':2147483648}", text("{'key':'%s','mode':0}", filler(65)));
}

Test(service_boards, a_title_sees_only_its_own_boards)
{
    struct player elsewhere = in_other_game(&pell);
    define_board("catch", "{}");
    submit_rating(&pell, "catch", 7);
    expect_at(ok(&elsewhere, "leaderboards.list", "{}"), "boards", "[]");
    refused("NOT_FOUND", &elsewhere, "leaderboards.read", "%s", board_page("catch"));
    admin_fed(board_definition("catch"), "leaderboard", OTHER_GAME);
    submit_rating(&elsewhere, "catch", 3);
    expect_each(standings(&elsewhere, "catch"), "entries", "rating", "3");
    expect_each(standings(&pell, "catch"), "entries", "rating", "7");
}

Test(service_boards, ratings_rank_exactly_in_the_direction_of_the_board)
{
    define_board("catch", "{}");
    define_board("lap", "{'ascending':true}");
    for (const char *const *key = WORDS("catch", "lap"); *key; key++) {
        submit_rating(&pell, *key, INT64_MAX - 1);
        submit_rating(&wren, *key, INT64_MAX);
        submit_rating(&moss, *key, INT64_MIN);
    }
    expect_each(standings(&pell, "catch"), "entries", "rating",
                "9223372036854775807 9223372036854775806 -9223372036854775808");
    expect_each(standings(&pell, "lap"), "entries", "gamertag", "Moss Pell Wren");
    expect_at(page("{'size':1}"), "",
              "{'start':0,'total':3,'entries':[{'userId':'%s','gamertag':'Wren',"
              "'rating':9223372036854775807,'rank':1,'columns':{}}]}",
              wren.id);
}

Test(service_boards, ties_are_broken_by_account_id_and_never_share_a_rank)
{
    struct player crew[6];
    new_crew(crew, COUNT_OF(crew));
    define_board("catch", "{}");
    define_board("lap", "{'ascending':true}");
    for (const char *const *key = WORDS("catch", "lap"); *key; key++) {
        for (size_t i = 0; i < COUNT_OF(crew); i++)
            submit_rating(&crew[i], *key, 5);
        const struct json *rows = json_at(standings(&pell, *key), "entries");
        expect_each(rows, "", "rank", "1 2 3 4 5 6");
        for (const struct json *it = json_first(rows); json_next(it); it = json_next(it))
            cr_expect_lt(strcmp(string_at(it, "userId"), string_at(json_next(it), "userId")), 0);
    }
}

Test(service_boards, a_page_starts_where_asked_or_around_its_pivot)
{
    seed_six_rows();
    expect_page("{'start':2,'size':3}", 2, 6, "3 4 5");
    expect_page("{'start':2147483647}", INT32_MAX, 6, "");
    expect_page("{'start':5,'size':3,'pivot':'crew3'}", 2, 6, "3 4 5");
    expect_page("{'size':4,'pivot':'Crew5'}", 3, 6, "4 5 6");
    expect_page("{'size':5,'pivot':'Crew1'}", 0, 6, "1 2 3 4 5");
    expect_page("{'start':4,'size':1,'pivot':'Pell'}", 0, 6, "1");
    expect_page("{'start':4,'size':1,'pivot':'Nobody'}", 0, 6, "1");
    expect_page("{'start':4,'size':1,'pivot':''}", 4, 6, "5");
}

Test(service_boards, a_filter_keeps_the_ranks_of_the_whole_board)
{
    seed_six_rows();
    const char *some = "{'gamers':['Crew5','crew1','Nobody','Pell','Crew3','CREW1']}";
    expect_page(some, 0, 3, "2 4 6");
    expect_page(changed(some, "{'start':1,'size':1}"), 1, 3, "4");
    expect_page(changed(some, "{'size':2,'pivot':'Crew5'}"), 1, 3, "4 6");
    expect_page(changed(some, "{'size':1,'pivot':'Crew4'}"), 0, 3, "2");
    expect_page("{'gamers':[]}", 0, 0, "");
    expect_page(text("{'gamers':[%s]}", repeated("'Crew#'", ",", 100)), 0, 6, "1 2 3 4 5 6");
}

Test(service_boards, a_read_has_bounds)
{
    refused_with_each("INVALID_ARGUMENT", &pell, "leaderboards.read", board_page("none"),
                      "{'key':'a b'}", "{'start':-1}", "{'start':2147483648}", "{'size':0}",
                      "{'size':101}", "{'pivot':1}", text("{'pivot':'%s'}", filler(33)),
                      "{'gamers':['']}", "{'gamers':[1]}", text("{'gamers':['%s']}", filler(33)));
    refused_with_each("LIMIT_EXCEEDED", &pell, "leaderboards.read", board_page("none"),
                      "{'gamers':'Pell'}", text("{'gamers':[%s]}", repeated("'n#'", ",", 101)));
    refused("NOT_FOUND", &pell, "leaderboards.read", "%s", board_page("none"));
}

Test(service_boards, a_seed_overwrites_whatever_the_rules)
{
    define_board("catch", "{'arbitrated':true,'columns':{'Boat':'string'}}");
    seed_row("catch", &pell, 9);
    const char *seed = "{'key':'catch','mode':0,'gamertag':'pell','rating':2,"
                       "'columns':{'Boat':{'type':'string','value':'Tern'}}}";
    admin_fed(seed, "seed-leaderboard", GAME);
    server_restart();
    expect_has(page("{}"), "entries.0", "%s",
               members_at(parsed(seed), "", "{'rating':0,'columns':0}"));

    admin_refused("NOT_FOUND", changed(seed, "{'mode':1}"), "seed-leaderboard", GAME);
    admin_refused("NOT_FOUND", changed(seed, "{'gamertag':'Nobody'}"), "seed-leaderboard", GAME);
    admin_refused("NOT_FOUND", seed, "seed-leaderboard", "nowhere");
    admin_refused("INVALID_ARGUMENT", changed(seed, "{'rating':1.5}"), "seed-leaderboard", GAME);
    admin_refused("INVALID_ARGUMENT",
                  changed(seed, "{'columns':{'Oar':{'type':'int32','value':1}}}"),
                  "seed-leaderboard", GAME);
}

static void wait_and_sign_in(int64_t seconds)
{
    pass_seconds(seconds);
    sign_in_again(&pell);
    sign_in_again(&wren);
}

Test(service_boards, a_recent_row_lasts_a_week_unless_it_is_equalled)
{
    const char *const *keys = WORDS("BestScoreRecent", "BestTimeRecent");
    const int64_t worse[] = {1, 9};
    define_board(keys[0], "{}");
    define_board(keys[1], "{'ascending':true}");
    for (size_t i = 0; keys[i]; i++) {
        submit_rating(&pell, keys[i], 5);
        submit_rating(&wren, keys[i], 5);
        wait_and_sign_in(7 * DAY - SLACK);
        submit_rating(&pell, keys[i], worse[i]);
        submit_rating(&wren, keys[i], 5);
        server_restart();
        expect_each(standings(&pell, keys[i]), "entries", "rating", "5 5");

        pass_seconds(SLACK);
        expect_at(standings(&pell, keys[i]), "total", "1");
        expect_has(standings(&pell, keys[i]), "entries.0", "{'gamertag':'Wren','rank':1}");
        expect_at(ok(&pell, "leaderboards.list", "{}"), text("boards.%zu.entries", i), "1");
        submit_rating(&pell, keys[i], worse[i]);
        expect_each(standings(&pell, keys[i]), "entries", "gamertag", "Wren Pell");
    }
    expect_each(ok(&pell, "leaderboards.list", "{}"), "boards", "entries", "0 2");
}

Test(service_boards, no_other_board_forgets)
{
    define_board("bestScoreRecent", "{}");
    submit_rating(&pell, "bestScoreRecent", 5);
    wait_and_sign_in(400 * DAY);
    expect_at(standings(&pell, "bestScoreRecent"), "total", "1");
}

Test(service_boards, bounds_refuse_new_ratings_and_discount_old_ones)
{
    define_board("catch", "{}");
    submit_rating(&moss, "catch", 7);
    submit_rating(&pell, "catch", 900);
    submit_rating(&wren, "catch", -900);
    expect_text(admin("bounds", GAME, "catch", "-5", "100"), "");
    expect_page("{}", 0, 1, "1");
    submit_rating(&pell, "catch", 40);

    const char *gameplay = begin_game(&moss);
    refused_with_each("INVALID_ARGUMENT", &moss, "leaderboards.game.commit", "{}",
                      committing(gameplay, row(&moss, "catch", 101)),
                      committing(gameplay, row(&moss, "catch", -6)));
    ok(&moss, "leaderboards.game.commit", "%s", committing(gameplay, row(&moss, "catch", 100)));
    submit_rating(&wren, "catch", -5);
    server_restart();
    expect_each(page("{}"), "entries", "rating", "100 40 -5");

    admin_refused("INVALID_ARGUMENT", "", "bounds", GAME, "catch", "2", "1");
    admin_refused("INVALID_ARGUMENT", "", "bounds", GAME, "catch", "low", "1");
    admin_refused("NOT_FOUND", "", "bounds", GAME, "none", "1", "2");
}

Test(service_boards, a_ban_from_the_boards_hides_old_and_new_ratings_until_it_ends)
{
    define_board("catch", "{}");
    submit_rating(&pell, "catch", 9);
    submit_rating(&wren, "catch", 5);
    expect_text(admin("ban", pell.username, "boards"), "");
    submit_rating(&pell, "catch", 99);
    for (int restarts = 0; restarts < 2; restarts++) {
        if (restarts) server_restart();
        expect_page("{}", 0, 1, "1");
        expect_page("{'gamers':['Pell']}", 0, 0, "");
        expect_at(ok(&pell, "leaderboards.list", "{}"), "boards.0.entries", "1");
    }
    sign_in_again(&pell);
    admin("unban", pell.username);
    expect_each(page("{}"), "entries", "rating", "99 5");
}

Test(service_boards, a_revocation_takes_one_rating_and_not_its_value)
{
    define_board("catch", "{}");
    submit_rating(&pell, "catch", 40);
    submit_rating(&pell, "catch", 900);
    const struct json *rating = json_at(inspect("audit", "--board", "catch"), "ratings.1");
    expect_at(rating, "rating", "900");
    store_tool("revoke", "--position", sorted_at(rating, "position"), "--reason", "a test");
    for (int restarts = 0; restarts < 2; restarts++) {
        if (restarts) server_restart();
        expect_each(page("{}"), "entries", "rating", "40");
    }
    submit_rating(&pell, "catch", 41);
    submit_rating(&wren, "catch", 900);
    expect_each(page("{}"), "entries", "rating", "900 41");
    submit_rating(&pell, "catch", 900);
    expect_each(page("{}"), "entries", "rating", "900 900");
}

Test(service_boards, bounds_that_were_set_during_a_ban_hold_after_it)
{
    define_board("catch", "{}");
    submit_rating(&pell, "catch", 900);
    admin("ban", pell.username, "boards");
    admin("bounds", GAME, "catch", "0", "100");
    admin("unban", pell.username);
    expect_page("{}", 0, 0, "");
    submit_rating(&pell, "catch", 40);
    expect_each(page("{}"), "entries", "rating", "40");
}

Test(service_boards, a_provisioned_board_can_sum_by_season_and_never_overflows)
{
    write_quoted("title/GamerServices/Leaderboards.json",
                 "[{'key':'catch','keep':'sum'},{'key':'today','season':'daily'}]");
    admin("provision", GAME, "title");
    submit_rating(&pell, "catch", INT64_MAX - 2);
    submit_rating(&pell, "catch", 1);
    submit_rating(&pell, "catch", 2);
    submit_rating(&pell, "today", 1);
    wait_and_sign_in(DAY);
    server_restart();
    expect_each(page("{}"), "entries", "rating", "9223372036854775806");
    expect_at(standings(&pell, "today"), "total", "0");
}
