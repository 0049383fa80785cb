#include "tests/service/operations/given.h"

COMPANY_SUITE(service_profiles);

static const struct json *identity_of(const struct player *player)
{
    return ok(player, "profile.get", "%s", naming(player));
}

static void review(const struct player *reviewer, const struct player *subject, const char *rating)
{
    expect_at(ok(reviewer, "reviews.submit", "{'gamertag':'%s','rating':'%s'}", subject->gamertag,
                 rating),
              "", "{}");
}

Test(service_profiles, a_lookup_ignores_case_and_gives_the_stored_spelling)
{
    for (const char *const *name = WORDS("gamer.lookup", "profile.get"); *name; name++) {
        expect_at(ok(&wren, *name, "{'gamertag':'pELL'}"), "",
                  "{'userId':'%s','gamertag':'Pell','displayName':'Pell','motto':'','region':'US',"
                  "'allowOnlineSessions':true,'gamerScore':0,'totalAchievements':0,"
                  "'titlesPlayed':0,'picture':'','gamerZone':'unknown'}",
                  pell.id);
        refused_with_each("NOT_FOUND", &wren, *name, "{}", "{'gamertag':'user-Pell'}",
                          "{'gamertag':''}", "{'gamertag':'no such'}",
                          text("{'gamertag':'%s'}", filler(32)));
        refused_with_each("INVALID_ARGUMENT", &wren, *name, "{}", "{'gamertag':'Pell\\u0000'}",
                          text("{'gamertag':'%s'}", filler(33)),
                          text("{'gamertag':'%s'}", repeated("é", "", 17)));
    }
}

Test(service_profiles, there_are_five_gamer_zones)
{
    const char *const *zone = WORDS("recreation", "pro", "unknown", "family", "underground");
    for (; *zone; zone++) {
        const struct json *identity =
            ok(&pell, "profile.setGamerZone", "{'gamerZone':'%s'}", *zone);
        expect_text(string_at(identity, "gamerZone"), *zone);
        expect_at(identity_of(&pell), "", "%s", sorted_at(identity, ""));
    }
    refused_with_each("INVALID_ARGUMENT", &pell, "profile.setGamerZone", "{}",
                      "{'gamerZone':'Pro'}", "{'gamerZone':''}");
}

Test(service_profiles, game_defaults_are_replaced_whole_and_serve_every_title)
{
    const char *all =
        "{'gameDefaults':{'gameDifficulty':'Hard','controllerSensitivity':'Low',"
        "'racingCameraAngle':'Inside','primaryColor':'#aBc012','secondaryColor':'#FFFFFF',"
        "'autoAim':true,'autoCenter':false,'moveWithRightThumbStick':true,'invertYAxis':false,"
        "'manualTransmission':true,'accelerateWithButtons':false,'brakeWithButtons':true}}";
    struct player elsewhere = in_other_game(&pell);
    expect_at(ok(&pell, "profile.gameDefaults", "{}"), "", "{'gameDefaults':{}}");
    expect_at(ok(&pell, "profile.setGameDefaults", "%s", all), "", "%s", all);
    expect_at(ok(&elsewhere, "profile.gameDefaults", "{}"), "", "%s", all);
    expect_at(ok(&wren, "profile.gameDefaults", "{}"), "gameDefaults", "{}");

    ok(&pell, "profile.setGameDefaults", "{'gameDefaults':{'autoAim':false}}");
    expect_at(ok(&pell, "profile.gameDefaults", "{}"), "gameDefaults", "{'autoAim':false}");
    expect_text(admin_fed("{'gameDifficulty':'Easy'}", "game-defaults", pell.username), "");
    expect_at(ok(&pell, "profile.gameDefaults", "{}"), "gameDefaults", "{'gameDifficulty':'Easy'}");
}

Test(service_profiles, game_defaults_hold_only_known_keys_and_values)
{
    const char *const *wrong =
        WORDS("[]", "{'volume':1}", "{'gameDifficulty':'easy'}", "{'controllerSensitivity':'Hard'}",
              "{'racingCameraAngle':1}", "{'primaryColor':'#12345'}", "{'primaryColor':'1234567'}",
              "{'secondaryColor':'#12345g'}", "{'autoAim':1}", "{'invertYAxis':null}");
    for (; *wrong; wrong++) {
        refused("INVALID_ARGUMENT", &pell, "profile.setGameDefaults", "{'gameDefaults':%s}",
                *wrong);
        admin_refused("INVALID_ARGUMENT", *wrong, "game-defaults", pell.username);
    }
    admin_refused("NOT_FOUND", "{}", "game-defaults", "nobody");
}

Test(service_profiles, a_title_counts_as_played_by_presence_an_award_or_a_row)
{
    define_achievement("afloat", "{}");
    define_board("catch", "{}");
    ok(&pell, "presence.set", "{'mode':0,'text':''}");
    ok(&wren, "achievements.award", "{'key':'afloat'}");
    submit_rating(&moss, "catch", 1);
    expect_at(identity_of(&pell), "titlesPlayed", "1");
    expect_at(identity_of(&wren), "titlesPlayed", "1");
    expect_at(identity_of(&moss), "titlesPlayed", "1");

    submit_rating(&pell, "catch", 1);
    struct player elsewhere = in_other_game(&pell);
    expect_at(identity_of(&pell), "titlesPlayed", "1");
    ok(&elsewhere, "presence.set", "{'mode':1,'text':''}");
    expect_at(identity_of(&pell), "titlesPlayed", "2");
}

Test(service_profiles, reputation_is_the_share_who_prefer_in_quarter_stars)
{
    review(&wren, &pell, "prefer");
    expect_at(identity_of(&pell), "reputation", "5.0");
    review(&wren, &pell, "avoid");
    expect_at(identity_of(&pell), "reputation", "0.0");
    review(&moss, &pell, "prefer");
    expect_at(identity_of(&pell), "reputation", "2.5");
    review(&moss, &pell, "clear");
    review(&wren, &pell, "clear");
    review(&wren, &pell, "clear");
    cr_expect_null(json_member(identity_of(&pell), "reputation"));

    /* One in eight is two and a half twentieths, and a half rounds up. */
    struct player crew[8];
    new_crew(crew, COUNT_OF(crew));
    for (size_t i = 0; i < COUNT_OF(crew); i++)
        review(&crew[i], &pell, i == 0 ? "prefer" : "avoid");
    expect_at(identity_of(&pell), "reputation", "0.75");
}

Test(service_profiles, a_review_needs_a_rating_and_another_gamer_but_no_goodwill)
{
    refused("INVALID_ARGUMENT", &pell, "reviews.submit", "{'gamertag':'Nobody','rating':'adore'}");
    refused("NOT_FOUND", &pell, "reviews.submit", "{'gamertag':'Nobody','rating':'prefer'}");
    refused("INVALID_ARGUMENT", &pell, "reviews.submit", "{'gamertag':'pell','rating':'prefer'}");
    ok(&wren, "privacy.block", "%s", naming(&pell));
    review(&pell, &wren, "avoid");
}

Test(service_profiles, nobody_has_an_avatar_as_there_is_no_catalog)
{
    const char *asking = text("{'userIds':['%s','ab']}", wren.id);
    expect_at(ok(&pell, "avatars.get", "%s", asking), "",
              "{'avatars':[{'userId':'%s','description':null,'revision':0},"
              "{'userId':'ab','description':null,'revision':0}]}",
              wren.id);
    refused_with_each("INVALID_ARGUMENT", &pell, "avatars.get", asking, "{'userIds':[]}",
                      text("{'userIds':[%s]}", repeated("'#'", ",", 17)), "{'userIds':['AB']}",
                      "{'userIds':['']}", text("{'userIds':['%s']}", filler(65)),
                      "{'formats':[1,1,1,1,1,1,1,1,1]}", "{'formats':['1']}", "{'reader':0}",
                      "{'reader':1001}", "{'catalogs':[3]}");
    const char *negotiating =
        changed(asking, "{'formats':[1,2,3],'catalogs':[1,3],'reader':2,'catalogUpdates':true,"
                        "'maxCatalogBytes':1099511627776}");
    cr_expect_eq(count_at(ok(&pell, "avatars.get", "%s", negotiating), "avatars"), 2);
    refused_with_each("INVALID_ARGUMENT", &pell, "avatars.get", negotiating, "{'catalogs':[]}",
                      "{'catalogs':[1,2]}", "{'catalogs':[3,65536]}", "{'catalogUpdates':1}",
                      "{'maxCatalogBytes':1099511627777}");

    refused_with_each("NOT_FOUND", &pell, "avatars.catalog", "{}", "{'version':0}",
                      "{'version':3,'manifest':false}");
    refused_with_each("INVALID_ARGUMENT", &pell, "avatars.catalog", "{}", "{'version':1}",
                      "{'version':2}", "{'version':65536}", "{'manifest':1}");
    refused_with_each("INVALID_ARGUMENT", &pell, "avatars.catalogPack", "{}", "{'version':2}",
                      "{'version':65536}");
}
