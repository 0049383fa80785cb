#include "tests/engine/game.h"
#include "tests/support/values.h"

#include <stdlib.h>
#include <unistd.h>

SANDBOXED_SUITE(achievements);

static struct game game;

static const char catalog[] =
    "[{'key':'dawn','score':10,'name':'Dawn','description':'You rose','howToEarn':'Rise',"
    "  'picture':'art/dawn.png','translations':{'pt':{'name':'Aurora','howToEarn':'Acorda'},"
    "                                           'pt-BR':{'name':'Alvorada'}}},"
    " {'key':'dusk','score':25,'display':false},"
    " {'key':'noon','score':1000,'picture':'art/noon.png'}]";

static playlog_achievements *read_list(void)
{
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(game.client, game.gamer, &list));
    return list;
}

static playlog_ticks earned_at(const char *key)
{
    playlog_achievements *list = read_list();
    playlog_ticks earned = playlog_find_achievement(list, key)->earned_ticks;
    playlog_free(list);
    return earned;
}

static void expect_totals(uint32_t score, uint32_t count, uint32_t titles)
{
    playlog_profile *profile = NULL;
    assert_ok(playlog_get_profile(game.client, game.gamer, &profile));
    cr_expect_eq(profile->gamer_score, score);
    cr_expect_eq(profile->total_achievements, count);
    cr_expect_eq(profile->titles_played, titles);
    playlog_free(profile);
}

Test(achievements, a_catalog_lists_all_in_its_order_earned_or_not)
{
    game_write(GAME_CATALOG, catalog);
    game_start(&game);
    cr_expect(playlog_get_info(game.client)->has_catalog);
    assert_ok(playlog_award(game.client, game.gamer, "noon"));
    assert_ok(playlog_award(game.client, game.gamer, "dawn"));
    playlog_achievements *list = read_list();
    game_close(&game); /* A result outlives its client. */

    cr_assert_eq(list->count, 3);
    const playlog_achievement *dawn = list->items[0];
    assert_text(dawn->name, "Dawn");
    assert_text(dawn->description, "You rose");
    assert_text(dawn->how_to_earn, "Rise");
    cr_expect(dawn->score == 10 && dawn->display_before_earned);
    cr_expect(dawn->earned && !dawn->earned_online && dawn->earned_ticks == GAME_NOON);
    const playlog_achievement *dusk = list->items[1];
    cr_expect(!dusk->earned && dusk->earned_ticks == 0 && !dusk->display_before_earned);
    cr_expect_eq(playlog_find_achievement(list, "noon"), list->items[2]);
    cr_expect_null(playlog_find_achievement(list, "Noon"));
    playlog_free(list);
}

Test(achievements, a_key_that_the_catalog_lacks_is_refused_and_recorded)
{
    game_write(GAME_CATALOG, catalog);
    game_start(&game);
    assert_result(playlog_award(game.client, game.gamer, "Dawn"), PLAYLOG_UNKNOWN_ACHIEVEMENT);
    assert_message(&game, "it has \"dawn\"");
    assert_text(game_earned(&game, game.gamer), "");
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_award), 1);
}

Test(achievements, an_empty_catalog_refuses_every_award)
{
    game_write(GAME_CATALOG, "[]");
    game_start(&game);
    assert_result(playlog_award(game.client, game.gamer, "dawn"), PLAYLOG_UNKNOWN_ACHIEVEMENT);
    game_close(&game);
}

Test(achievements, without_a_catalog_any_key_is_listed_in_award_order)
{
    game_start(&game);
    static const char *const keys[] = {"zebra", "", "ZEBRA", "a b/\xc4\x8d"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_ok(playlog_award(game.client, game.gamer, keys[i]));
    assert_text(game_earned(&game, game.gamer), "zebra;;ZEBRA;a b/\xc4\x8d;");
    assert_text(game_earned(&game, game_sign_in(&game, "Ivo")), "");
    playlog_achievements *list = read_list();
    cr_expect(list->items[0]->score == 0 && !*list->items[0]->name);
    cr_expect(!*list->items[0]->description);
    playlog_free(list);

    playlog_picture *picture = NULL;
    assert_result(playlog_get_picture(game.client, "zebra", &picture), PLAYLOG_NOT_AVAILABLE);
    expect_totals(0, 4, 1);
    game_close(&game);
}

Test(achievements, a_mistyped_key_and_a_lost_catalog_are_pointed_out)
{
    game_write(GAME_CATALOG, "[{'key': 'first-coin', 'score': 5}]");
    game_start(&game);
    assert_result(playlog_award(game.client, game.gamer, "frist-coin"),
                  PLAYLOG_UNKNOWN_ACHIEVEMENT);
    assert_message(&game, "but it has \"first-coin\"");
    game_close(&game);

    file_remove(GAME_CATALOG);
    game_start(&game);
    assert_contains(game.problem.message, "the last run had a catalog");
    game_close(&game);
}

Test(achievements, the_first_earned_time_stays)
{
    for (int session = 0; session < 2; session++) {
        game_start(&game);
        assert_ok(playlog_award(game.client, game.gamer, "dawn"));
        game.now += HOUR;
        assert_ok(playlog_award(game.client, game.gamer, "dawn"));
        assert_text(game_heard(&game), session == 0 ? "award Pell dawn;" : "");
        cr_expect_eq(earned_at("dawn"), GAME_NOON);
        game_close(&game);
    }
}

Test(achievements, a_corrected_clock_leaves_history_in_order)
{
    game.now = GAME_NOON + 8 * HOUR;
    game_start(&game);
    assert_ok(playlog_award(game.client, game.gamer, "first"));
    assert_ok(game_rate(&game, "Pell", "score", 5));
    game.now = GAME_NOON;
    assert_ok(playlog_award(game.client, game.gamer, "second"));
    assert_ok(playlog_award(game.client, game.gamer, "first"));
    assert_ok(game_rate(&game, "Ivo", "score", 5));
    game_close(&game);

    game_start(&game);
    assert_text(game_earned(&game, game.gamer), "first;second;");
    cr_expect_eq(earned_at("first"), GAME_NOON + 8 * HOUR);
    cr_expect_eq(earned_at("second"), GAME_NOON);
    assert_text(game_board(&game, "score"), "1 Pell 5;2 Ivo 5;");
    game_close(&game);
}

Test(achievements, the_profile_totals_only_what_the_catalog_defines)
{
    game_start(&game);
    expect_totals(0, 0, 0);
    assert_ok(playlog_award(game.client, game.gamer, "retired"));
    game_close(&game);

    game_write(GAME_CATALOG, catalog);
    game_start(&game);
    assert_ok(playlog_award(game.client, game.gamer, "dusk"));
    assert_ok(playlog_award(game.client, game.gamer, "dawn"));
    assert_text(game_earned(&game, game.gamer), "dawn;dusk;");
    expect_totals(35, 2, 1);
    game_close(&game);
}

Test(achievements, a_local_profile_has_the_hosts_region_and_invents_nothing)
{
    setenv("LANG", "pt_BR.UTF-8", 1);
    game_start(&game);
    playlog_profile *profile = NULL;
    assert_ok(playlog_get_profile(game.client, game.gamer, &profile));
    assert_text(profile->region, "BR");
    assert_text(profile->motto, "");
    cr_expect(profile->zone == PLAYLOG_ZONE_UNKNOWN && profile->reputation == 0);
    playlog_free(profile);
    game_close(&game);
}

Test(achievements, a_second_read_is_refused_while_one_is_outstanding)
{
    game_start(&game);
    playlog_client *client = game.client;
    assert_ok(playlog_begin_get_achievements(client, game.gamer, game_done, &game, NULL));
    assert_result(playlog_begin_get_achievements(client, game.gamer, game_done, &game, NULL),
                  PLAYLOG_INVALID_OPERATION);
    assert_text(game_earned(&game, game_sign_in(&game, "Ivo")), "");
    playlog_update(client);
    assert_text(game_heard(&game), "done OK;in Ivo;");
    assert_ok(playlog_begin_get_achievements(client, game.gamer, NULL, NULL, NULL));
    game_close(&game);
}

static const char *texts_in(const char *language)
{
    playlog_options options = game_options(&game);
    options.language = language;
    game_open_with(&game, options);
    game.gamer = game_sign_in(&game, "Pell");
    playlog_achievements *list = read_list();
    game_close(&game);
    game_heard(&game);
    const playlog_achievement *dawn = list->items[0];
    game_note(&game, "%s;%s;%s", dawn->name, dawn->how_to_earn, dawn->description);
    playlog_free(list);
    return game_heard(&game);
}

Test(achievements, each_text_falls_back_from_the_language_by_itself)
{
    game_write(GAME_CATALOG, catalog);
    assert_text(texts_in("pt-br"), "Alvorada;Acorda;You rose");
    assert_text(texts_in("pt-PT"), "Aurora;Acorda;You rose");
    assert_text(texts_in("pt_BR"), "Alvorada;Acorda;You rose");
    assert_text(texts_in("pt_BR.UTF-8"), "Alvorada;Acorda;You rose");
    assert_text(texts_in("ptx"), "Dawn;Rise;You rose");
    assert_text(texts_in(NULL), "Dawn;Rise;You rose");
    setenv("LANG", "pt_BR.UTF-8", 1);
    assert_text(texts_in(NULL), "Alvorada;Acorda;You rose");
    assert_text(texts_in("cs"), "Dawn;Rise;You rose");
}

Test(achievements, a_language_option_that_is_no_tag_is_reported)
{
    static const char *const cases[][2] = {
        {"schinese", "write \"zh-Hans\""}, {"jp", "write \"ja\""}, {"de,en", "such as"}};
    game_write(GAME_CATALOG, catalog);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        playlog_options options = game_options(&game);
        options.language = cases[i][0];
        game_open_with(&game, options);
        playlog_update(game.client);
        assert_contains(game.problem.message, cases[i][1]);
        game_close(&game);
    }
}

Test(achievements, a_picture_comes_only_from_the_title_directory)
{
    game_write(GAME_CATALOG, catalog);
    write_text("title/art/dawn.png", "pixels");
    write_text("private.png", "private");
    game_start(&game);
    playlog_picture *picture = NULL;
    assert_ok(playlog_get_picture(game.client, "dawn", &picture));
    cr_expect(span_equal((struct span){picture->png, picture->size}, span_of("pixels")));
    playlog_free(picture);

    assert_result(playlog_get_picture(game.client, "dusk", &picture), PLAYLOG_NOT_AVAILABLE);
    assert_result(playlog_get_picture(game.client, "x", &picture), PLAYLOG_UNKNOWN_ACHIEVEMENT);
    assert_result(playlog_get_picture(game.client, "noon", &picture), PLAYLOG_NOT_FOUND);
#ifndef _WIN32 /* Wine makes no links. */
    cr_assert_eq(symlink("../../private.png", "title/art/noon.png"), 0);
    assert_result(playlog_get_picture(game.client, "noon", &picture), PLAYLOG_INVALID_TITLE);
#endif
    cr_expect_null(picture);
    game_close(&game);
}

Test(achievements, after_a_reset_all_can_be_earned_again)
{
    game_start(&game);
    assert_ok(playlog_award(game.client, game.gamer, "dawn"));
    assert_ok(playlog_report_stat(game.client, game.gamer, "laps", PLAYLOG_STAT_SUM, 4));
    assert_ok(game_rate(&game, "Pell", "score", 9));
    assert_ok(playlog_reset_progress(game.client, game.gamer));
    assert_text(game_earned(&game, game.gamer), "");
    assert_text(game_board(&game, "score"), "");
    cr_expect_eq(game_stat(&game, "laps"), 0);
    assert_ok(playlog_award(game.client, game.gamer, "dawn"));
    assert_text(game_heard(&game), "award Pell dawn;award Pell dawn;");
    game_close(&game);
}

static double rarity_of(const char *key)
{
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(game.client, game.gamer, &list));
    const playlog_achievement *it = playlog_find_achievement(list, key);
    cr_assert(it->has_rarity);
    double rarity = it->rarity;
    playlog_free(list);
    return rarity;
}

Test(achievements, rarity_is_a_share_of_the_stores_gamers)
{
    game_start(&game);
    playlog_gamer ivo = game_sign_in(&game, "Ivo");
    assert_ok(playlog_award(game.client, ivo, "first"));
    assert_ok(playlog_award(game.client, game.gamer, "first"));
    cr_expect_eq(rarity_of("first"), 1);
    uint64_t before = game_log_position();
    game_sign_in(&game, "Ada");
    game_sign_in(&game, "Bo");
    assert_ok(playlog_flush(game.client));
    cr_expect_eq(rarity_of("first"), 0.5);
    assert_ok(playlog_reset_progress(game.client, ivo));
    cr_expect_eq(rarity_of("first"), 0.25);
    game_close(&game);

    assert_contains(tool_output("achievements", "Pell", "--store", GAME_STORE), "25%");
    assert_contains(tool_output("achievements", "Pell", "--store", GAME_STORE, "--at",
                                text("%u", (unsigned)before)),
                    "100%");
    tool_output("forget", "Ada", "--yes", "--store", GAME_STORE);
    assert_contains(tool_output("achievements", "Pell", "--store", GAME_STORE), "33%");
}
