/* playlogd's own reads, and what CNA's show of a title that is too much for them. */
#include "tests/service/operations/given.h"

COMPANY_SUITE(service_own_reads);

static void provision(const char *file, const char *entries)
{
    write_quoted(text("title/GamerServices/%s.json", file), text("[%s]", entries));
    admin("provision", GAME, "title");
}

/* Reads all pages of a list, and counts its items. */
static uint32_t count_paged(const char *operation, const char *list)
{
    uint32_t count = 0;
    for (;;) {
        const struct json *page = ok(&pell, operation, "{'start':%u}", count);
        count += count_at(page, list);
        if (count == int_at(page, "total")) return count;
        cr_assert_gt(count_at(page, list), 0);
    }
}

Test(service_own_reads, an_achievement_has_its_rule_and_its_holders)
{
    provision("Achievements", "{'key':'z','score':5,'name':'Z','stat':'laps','threshold':3},"
                              "{'key':'a','score':1}");
    ok(&wren, "achievements.award", "{'key':'a'}");
    const struct json *list = ok(&pell, "playlog.achievements", "{'start':0}");
    expect_has(list, "", "{'total':2,'players':3}");
    expect_at(list, "achievements.0",
              "{'key':'z','name':'Z','description':'','howToEarn':'','score':5,'display':true,"
              "'picture':'','stat':'laps','threshold':3,'earnedTicks':0,'holders':0}");
    expect_at(ok(&pell, "playlog.achievements", "{'start':1,'brief':true}"), "achievements",
              "[{'key':'a','earnedTicks':0,'holders':1}]");
    expect_at(ok(&pell, "playlog.achievements", "{'start':9}"), "achievements", "[]");

    struct player elsewhere = in_other_game(&pell);
    expect_has(ok(&elsewhere, "playlog.achievements", "{'start':0}"), "",
               "{'total':0,'players':1}");
}

Test(service_own_reads, cna_is_shown_as_many_provisioned_achievements_as_fit)
{
    provision("Achievements", repeated("{'key':'a#','score':1}", ",", 300));
    cr_expect_eq(count_at(ok(&pell, "achievements.list", "{}"), "achievements"), 128);
    cr_expect_eq(count_paged("playlog.achievements", "achievements"), 300);

    const char *wordy = text("{'key':'a#','score':1,'description':'%s'}", filler(1000));
    provision("Achievements", repeated(wordy, ",", 100));
    uint32_t shown = count_at(ok(&pell, "achievements.list", "{}"), "achievements");
    cr_expect(shown > 50 && shown < 65, "%u", shown);
    for (uint32_t i = 0; i < shown; i++)
        ok(&pell, "achievements.award", "{'key':'a%u'}", i);
    server_restart();
    cr_expect_eq(count_at(ok(&pell, "achievements.list", "{}"), "achievements"), shown);
    cr_expect_eq(count_paged("playlog.achievements", "achievements"), 100);
}

Test(service_own_reads, cna_is_shown_only_boards_whose_keys_it_can_name)
{
    provision("Leaderboards",
              text("{'key':'A lap','title':'Lap','format':'time','keep':'best','season':'daily',"
                   "'direction':'ascending'},%s,%s",
                   repeated(text("{'key':'B %s#'}", filler(1000)), ",", 100),
                   repeated("{'key':'c#'}", ",", 200)));
    const struct json *list = ok(&pell, "leaderboards.list", "{}");
    cr_expect_eq(count_at(list, "boards"), 128);
    expect_at(list, "boards.0.key", "'c0'");
    cr_expect_eq(count_paged("playlog.boards", "boards"), 301);
    expect_at(ok(&pell, "playlog.boards", "{'start':0}"), "boards.0",
              "{'key':'A lap','mode':0,'ascending':true,'arbitrated':false,'entries':0,"
              "'title':'Lap','format':'time','decimals':3,'keep':'best','season':'daily'}");
}

Test(service_own_reads, a_page_checks_its_arguments)
{
    define_board("catch", "{}");
    seed_row("catch", &wren, 9);
    seed_row("catch", &moss, 8);
    seed_row("catch", &pell, 7);
    befriend(&pell, &moss);
    const char *page = board_page("catch");
    expect_has(ok(&pell, "playlog.board", "%s", page), "",
               "{'start':0,'total':3,'title':'','format':'number','decimals':0,"
               "'seasonStartTicks':0,'seasonEndTicks':0}");
    expect_each(ok(&pell, "playlog.board", "%s", changed(page, "{'friends':true}")), "entries",
                "rank", "2 3");
    expect_each(ok(&pell, "leaderboards.read", "%s", changed(page, "{'friends':true}")), "entries",
                "rank", "1 2 3");
    refused_with_each("INVALID_ARGUMENT", &pell, "playlog.board", page, "{'key':''}",
                      text("{'key':'%s'}", filler(1025)), "{'size':101}", "{'friends':1}",
                      "{'seasonsAgo':-1}", "{'seasonOfTicks':3155378976000000000}",
                      "{'gamers':['']}");
    refused_with_each("NOT_FOUND", &pell, "playlog.board", page, "{'key':'a b'}", "{'mode':1}");
    refused_with_each("INVALID_STATE", &pell, "playlog.board", page, "{'seasonsAgo':1}");
}

Test(service_own_reads, cna_goes_on_with_the_old_keys_after_a_rename_and_after_its_rollback)
{
    provision("Achievements", "{'key':'old','score':5}");
    provision("Leaderboards", "{'key':'old','keep':'best'}");
    admin("bounds", GAME, "old", "0", "100");
    ok(&pell, "achievements.award", "{'key':'old'}");
    submit_rating(&pell, "old", 7);
    provision("Achievements", "{'key':'new','score':5,'formerKeys':['old']}");
    provision("Leaderboards", "{'key':'new','keep':'best','formerKeys':['old']}");

    expect_has(ok(&pell, "achievements.award", "{'key':'old'}"), "", "{'awarded':false}");
    expect_has(ok(&wren, "achievements.award", "{'key':'old'}"), "", "{'awarded':true}");
    submit_rating(&wren, "old", 9);
    submit_rating(&moss, "new", 8);
    refused("INVALID_ARGUMENT", &moss, "leaderboards.game.commit", "%s",
            committing(begin_game(&moss), row(&moss, "new", 101)));
    server_restart();
    expect_at(ok(&moss, "playlog.achievements", "{'start':0,'brief':true}"), "achievements",
              "[{'key':'new','earnedTicks':0,'holders':2}]");
    expect_each(ok(&pell, "leaderboards.list", "{}"), "boards", "key", "new");
    expect_each(standings(&pell, "old"), "entries", "rating", "9 8 7");

    provision("Achievements", "{'key':'old','score':5}");
    provision("Leaderboards", "{'key':'old','keep':'best'}");
    expect_has(ok(&wren, "achievements.award", "{'key':'new'}"), "", "{'awarded':false}");
    expect_each(ok(&pell, "leaderboards.list", "{}"), "boards", "key", "old");
    expect_each(standings(&pell, "new"), "entries", "rating", "9 8 7");
}
