/* What changes for a port from XNA: its standard boards, and the switch in Porting.json. */
#include "tests/guide/player.h"
#include "tests/replay/tool.h"

SANDBOXED_SUITE(porting);

#define PORTING_FILE "title/GamerServices/Porting.json"

static struct game game;

static void start_with(const char *porting)
{
    game_write(PORTING_FILE, porting);
    game_start(&game);
    playlog_update(game.client);
}

static playlog_gamer_info describe(void)
{
    playlog_gamer_info info = {.size = sizeof info};
    cr_assert_eq(playlog_get_gamer(game.client, game.gamer, &info), PLAYLOG_OK);
    return info;
}

/* Returns the rating that a board keeps of 50, 90 and 70. */
static int64_t kept_of_three(const char *board)
{
    static const int64_t ratings[] = {50, 90, 70};
    for (size_t i = 0; i < COUNT_OF(ratings); i++)
        cr_assert_eq(game_rate(&game, "Pell", board, ratings[i]), PLAYLOG_OK);
    playlog_page *page = NULL;
    playlog_query query = {sizeof query, .board = board};
    cr_assert_eq(playlog_read_board(game.client, &query, &page), PLAYLOG_OK);
    int64_t kept = page->entries[0]->rating;
    playlog_free(page);
    return kept;
}

static void expect_explanation(playlog_result shown)
{
    cr_assert_eq(shown, PLAYLOG_OK);
    cr_assert_eq(screen_of(&game)->kind, SCREEN_MESSAGE_BOX);
    cr_expect(screen_of(&game)->box.tells_of_no_account);
    strike(&game, "e");
    cr_expect(!playlog_guide_is_visible(game.client));
}

Test(porting, the_flag_gives_the_standard_boards_their_natural_rules)
{
    playlog_options options = game_options(&game);
    options.flags |= PLAYLOG_XNA_PORT;
    game_open_with(&game, options);
    cr_expect_eq(kept_of_three("BestScoreLifeTime"), 90);
    cr_expect_eq(kept_of_three("BestScoreRecent"), 90);
    cr_expect_eq(kept_of_three("BestTimeLifeTime"), 50);
    cr_expect_eq(kept_of_three("BestTimeRecent"), 50);
    cr_expect_eq(kept_of_three("own"), 70);
    cr_expect(playlog_board_keeps_latest(game.client, "own"));
    cr_expect(!playlog_board_keeps_latest(game.client, "BestTimeRecent"));
    game_close(&game);
}

Test(porting, a_declared_board_keeps_its_rule_and_its_former_keys)
{
    game_write(GAME_BOARDS, "[{'key':'BestScoreLifeTime','keep':'sum'},"
                            "{'key':'laps','formerKeys':['BestTimeRecent']}]");
    start_with("{}");
    cr_expect_eq(kept_of_three("BestScoreLifeTime"), 210);
    cr_expect_eq(kept_of_three("BestTimeRecent"), 70);
    cr_expect_eq(kept_of_three("BestTimeLifeTime"), 50);
    game_close(&game);
}

Test(porting, a_standard_board_that_is_given_a_title_keeps_its_natural_rule)
{
    game_write(GAME_BOARDS, "[{'key':'BestTimeLifeTime','title':'Fastest'},"
                            "{'key':'BestScoreLifeTime','direction':'ascending'}]");
    playlog_options options = game_options(&game);
    options.flags |= PLAYLOG_XNA_PORT;
    game_open_with(&game, options);
    cr_expect_eq(kept_of_three("BestTimeLifeTime"), 50);
    cr_expect_eq(kept_of_three("BestScoreLifeTime"), 50);
    game_close(&game);
}

Test(porting, a_game_that_is_no_port_ranks_a_standard_key_as_any_other)
{
    game_write(GAME_BOARDS, "[{'key':'BestTimeLifeTime','title':'Fastest'}]");
    game_start(&game);
    cr_expect_eq(kept_of_three("BestTimeLifeTime"), 70);
    game_close(&game);
}

Test(porting, without_the_switch_only_an_online_sign_in_is_explained)
{
    start_with("{'signedInToLive':false}");
    cr_expect(!describe().is_online && !describe().privileges.online_sessions);
    cr_expect_eq(playlog_show_page(game.client, 0, PLAYLOG_PAGE_FRIENDS), PLAYLOG_NOT_AVAILABLE);
    expect_explanation(playlog_show_sign_in(game.client, 1, true));
    game_close(&game);
}

Test(porting, with_the_switch_a_profile_seems_online_and_knows_nobody)
{
    start_with("{'signedInToLive':true}");
    playlog_gamer_info info = describe();
    cr_expect(info.is_online && info.privileges.online_sessions && !info.is_account);

    playlog_friends *friends = NULL;
    bool is_friend = true;
    cr_assert_eq(playlog_get_friends(game.client, game.gamer, &friends), PLAYLOG_OK);
    cr_expect_eq(friends->count, 0);
    playlog_free(friends);
    cr_expect_eq(playlog_is_friend(game.client, game.gamer, "Ivo", &is_friend), PLAYLOG_OK);
    cr_expect(!is_friend);

    playlog_listings *found = NULL;
    playlog_match_options options = {sizeof options, .kind = PLAYLOG_MATCH_PLAYER};
    cr_assert_eq(playlog_find_matches(game.client, &options, &found), PLAYLOG_OK);
    cr_expect_eq(found->count, 0);
    playlog_free(found);
    cr_expect_eq(playlog_create_match(game.client, &options), PLAYLOG_OK);
    game_close(&game);
}

Test(porting, with_the_switch_screens_that_need_an_account_explain_that)
{
    start_with("{'signedInToLive':true}");
    expect_explanation(playlog_show_page(game.client, 0, PLAYLOG_PAGE_FRIENDS));
    expect_explanation(playlog_show_gamer_card(game.client, 0, "Ivo"));
    expect_explanation(playlog_show_compose(game.client, 0, "Hello", NULL, 0));
    expect_explanation(playlog_show_game_invite(game.client, 0, NULL, 0));
    assert_text(game_heard(&game), "");

    cr_expect_eq(playlog_show_page(game.client, 1, PLAYLOG_PAGE_FRIENDS), PLAYLOG_NOT_AVAILABLE);
    cr_expect_eq(playlog_show_page(game.client, 0, PLAYLOG_PAGE_MARKETPLACE), PLAYLOG_OK);
    cr_expect_eq(screen_of(&game)->kind, SCREEN_SYSTEM);
    playlog_guide_close(game.client);
    cr_expect_eq(playlog_show_sign_in(game.client, 2, true), PLAYLOG_OK);
    cr_expect_eq(screen_of(&game)->kind, SCREEN_SIGN_IN);
    game_close(&game);
}

Test(porting, anyone_has_a_profile)
{
    start_with("{}");
    cr_assert_eq(playlog_award(game.client, game.gamer, "first"), PLAYLOG_OK);
    static const char *const gamertags[] = {"Stranger", "Pell"};
    for (uint32_t i = 0; i < COUNT_OF(gamertags); i++) {
        playlog_profile *profile = NULL;
        cr_assert_eq(playlog_find_gamer(game.client, gamertags[i], &profile), PLAYLOG_OK);
        assert_text(profile->gamertag, gamertags[i]);
        cr_expect_eq(profile->total_achievements, i);
        playlog_free(profile);
    }
    game_close(&game);
}

Test(porting, the_file_alone_is_a_title)
{
    game_write(PORTING_FILE, "{}");
    assert_contains(tool_output("check", "title"), "4 boards");
}

Test(porting, a_faulty_file_is_refused_with_its_cause)
{
    static const char *const faults[][2] = {
        {"[]", "must be an object"},
        {"{'signedInToLive':1}", "must be true or false"},
        {"{'SignedInToLive':true}", "is not a known member"},
        {"{'signedInToLive'", "Porting.json"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        playlog_error error;
        playlog_options options = game_options(&game);
        game_write(PORTING_FILE, faults[i][0]);
        cr_expect_eq(playlog_open(&options, &game.client, &error), PLAYLOG_INVALID_TITLE);
        assert_contains(error.message, faults[i][1]);
    }
}
