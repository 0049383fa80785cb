#include "tests/service/operations/given.h"

COMPANY_SUITE(service_achievements);

static const struct json *achievements_of(const struct player *player)
{
    return json_at(ok(player, "achievements.list", "{}"), "achievements");
}

static void expect_award(const struct player *player, const char *key, const char *awarded)
{
    expect_at(ok(player, "achievements.award", "{'key':'%s'}", key), "",
              "{'awarded':%s,'name':'Name of %s'}", awarded, key);
}

static int64_t ticks_of(int64_t unix_seconds)
{
    return (unix_seconds + INT64_C(62135596800)) * 10000000;
}

Test(service_achievements, the_whole_catalog_is_listed_in_byte_order_of_key)
{
    expect_at(ok(&pell, "achievements.list", "{}"), "", "{'achievements':[]}");
    const char *picture = import_png(GAME, 24);
    define_achievement("afloat", "{'unlisted':1}");
    define_achievement("Kraken", text("{'display':false,'score':1000,'picture':'%s'}", picture));
    expect_at(achievements_of(&pell), "",
              "[{'key':'Kraken','name':'Name of Kraken','description':'Done.','howToEarn':'Do it.',"
              "'score':1000,'display':false,'picture':'%s','earnedTicks':0},"
              "{'key':'afloat','name':'Name of afloat','description':'Done.','howToEarn':'Do it.',"
              "'score':10,'display':true,'picture':'','earnedTicks':0}]",
              picture);
}

Test(service_achievements, only_the_first_award_counts_and_its_time_stays)
{
    define_achievement("afloat", "{}");
    int64_t before = server_time(&pell);
    expect_award(&pell, "afloat", "true");
    int64_t earned = int_at(achievements_of(&pell), "0.earnedTicks");
    cr_expect(earned >= ticks_of(before) && earned <= ticks_of(server_time(&pell)));
    cr_expect_eq(earned % 10000000, 0);

    pass_seconds(MINUTE);
    server_restart();
    expect_award(&pell, "afloat", "false");
    cr_expect_eq(int_at(achievements_of(&pell), "0.earnedTicks"), earned);
    expect_at(achievements_of(&wren), "0.earnedTicks", "0");
    refused("NOT_FOUND", &pell, "achievements.award", "{'key':'Afloat'}");
    refused_with_each("INVALID_ARGUMENT", &pell, "achievements.award", "{}", "{'key':''}",
                      "{'key':'a b'}", text("{'key':'%s'}", filler(65)));
}

Test(service_achievements, titles_have_their_own_achievements_but_share_the_score)
{
    struct player elsewhere = in_other_game(&pell);
    define_achievement("afloat", "{}");
    expect_award(&pell, "afloat", "true");
    expect_at(achievements_of(&elsewhere), "", "[]");
    refused("NOT_FOUND", &elsewhere, "achievements.award", "{'key':'afloat'}");
    admin_fed(changed(achievement_definition("afloat"), "{'score':25}"), "achievement", OTHER_GAME);
    expect_award(&elsewhere, "afloat", "true");
    expect_has(ok(&wren, "profile.get", "%s", naming(&pell)), "",
               "{'gamerScore':35,'totalAchievements':2,'titlesPlayed':2}");

    expect_text(admin("reset-earned", GAME), "");
    admin("reset-earned", "nowhere");
    expect_has(ok(&wren, "profile.get", "%s", naming(&pell)), "",
               "{'gamerScore':25,'totalAchievements':1,'titlesPlayed':1}");
    expect_award(&pell, "afloat", "true");
    expect_award(&elsewhere, "afloat", "false");
}

Test(service_achievements, resetting_awards_leaves_the_boards)
{
    define_board("catch", "{}");
    submit_rating(&pell, "catch", 7);
    admin("reset-earned", GAME);
    expect_each(standings(&pell, "catch"), "entries", "rating", "7");
}

static void define_achievements(const char *changes, int count)
{
    for (int i = 0; i < count; i++)
        define_achievement(text("k%d", i), changes);
}

Test(service_achievements, a_catalog_of_more_than_128_cannot_be_listed)
{
    define_achievements("{}", 128);
    cr_expect_eq(json_count(achievements_of(&pell)), 128);
    define_achievement("extra", "{}");
    refused("LIMIT_EXCEEDED", &pell, "achievements.list", "{}");
    expect_award(&pell, "extra", "true");
}

Test(service_achievements, a_result_over_65280_bytes_is_refused_and_never_cut)
{
    define_achievements(text("{'name':'','score':1,'description':'%s','howToEarn':'%s'}",
                             filler(1024), filler(960)),
                        31);
    size_t size = strlen(sorted_at(ok(&pell, "achievements.list", "{}"), ""));
    const char *bare = ",{'key':'z','name':'','description':'','howToEarn':'','score':1,"
                       "'display':true,'picture':'','earnedTicks':0}";
    const char *last = text("{'name':'','description':'%s','howToEarn':'','score':1}",
                            filler(65280 - size - strlen(bare)));
    define_achievement("z", last);
    cr_expect_eq(strlen(sorted_at(ok(&pell, "achievements.list", "{}"), "")), 65280);
    ok(&pell, "achievements.award", "{'key':'z'}");
    refused("LIMIT_EXCEEDED", &pell, "achievements.list", "{}");
}

Test(service_achievements, a_revoked_award_stays_refused)
{
    define_achievement("afloat", "{}");
    expect_award(&pell, "afloat", "true");
    expect_award(&wren, "afloat", "true");
    store_tool("revoke", "Pell", "afloat", "--reason", "a test");
    for (int restarts = 0; restarts < 2; restarts++) {
        if (restarts) server_restart();
        expect_award(&pell, "afloat", "false");
        expect_at(achievements_of(&pell), "0.earnedTicks", "0");
        expect_has(ok(&wren, "profile.get", "%s", naming(&pell)), "",
                   "{'gamerScore':0,'totalAchievements':0}");
        cr_expect_gt(int_at(achievements_of(&wren), "0.earnedTicks"), 0);
    }
}
