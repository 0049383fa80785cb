/* What the Guide leaves out: for the title, for lack of content, and for a lone player. */
#include "guide/screens/pages/leaderboards.h"
#include "guide/screens/pages/options.h"
#include "guide/wording.h"
#include "tests/guide/fake_service.h"

SANDBOXED_SUITE(guide_hiding);

static struct game game;

#define GUIDE_PATH "title/GamerServices/Guide.json"

static const char *sidebar_shown(void)
{
    struct viewer viewer = guide_viewer(&game.client->session);
    struct sidebar sidebar = system_sidebar(owner_of_screen(screen_of(&game), &viewer));
    game_heard(&game);
    for (uint32_t i = 0; i < sidebar.count; i++)
        game_note(&game, "%s;", text_name_of(guide_pages[sidebar.pages[i]].title).text);
    return game_heard(&game);
}

static const char *options_shown(enum page_id page)
{
    struct viewer viewer = guide_viewer(&game.client->session);
    struct owner owner = owner_of_screen(screen_of(&game), &viewer);
    game_heard(&game);
    for (uint32_t row = 0; row < system_extent(owner, page).rows; row++)
        game_note(&game, "%s;", text_name_of(options_at(owner, page, row)->label).text);
    return game_heard(&game);
}

Test(guide_hiding, a_page_appears_once_it_has_something_to_offer)
{
    game_start(&game);
    strike(&game, "h");
    assert_text(sidebar_shown(), "home;settings;");
    assert_ok(playlog_award(game.client, game.gamer, "first"));
    assert_text(sidebar_shown(), "home;achievements;settings;");
    assert_ok(game_rate(&game, "Pell", "depth", 3));
    assert_ok(playlog_simulate_trial_mode(game.client, true));
    assert_text(sidebar_shown(), "home;achievements;leaderboards;gameContent;settings;");
    game_close(&game);
}

Test(guide_hiding, a_title_hides_pages_and_settings_also_in_a_replay_without_its_files)
{
    game_write(GAME_CATALOG, "[{'key': 'first', 'score': 5}]");
    game_write(GAME_BOARDS, "[{'key': 'depth'}]");
    game_write(GUIDE_PATH, "{'hide': ['achievements', 'portrait', 'camera', 'manualGears',"
                           " 'buttonThrottle', 'buttonBrake', 'difficulty', 'sensitivity']}");
    game_start(&game);
    strike(&game, "hee");
    cr_expect_eq(screen_of(&game)->system.place.page, PAGE_LEADERBOARDS);
    assert_text(sidebar_shown(), "home;leaderboards;settings;");
    assert_text(options_shown(PAGE_GAME_DEFAULTS),
                "primaryColor;secondaryColor;autoAim;autoCenter;rightStick;invertY;");
    strike(&game, "h");
    assert_ok(playlog_show_page(game.client, 0, PLAYLOG_PAGE_ACHIEVEMENTS));
    assert_text(sidebar_shown(), "home;achievements;leaderboards;settings;");
    strike(&game, "hh^eve");
    cr_expect(session_seat(&game.client->session, game.gamer)->profile.is_silent);
    assert_ok(playlog_save_bundle(game.client, "bug", 0));
    game_close(&game);

    game_write(GUIDE_PATH, "{}");
    playlog_options options = game_options(&game);
    options.replay_file = "bug";
    game_open_with(&game, options);
    cr_expect_neq(game.client->session.guide->hidden, 0);
    playlog_close(game.client);
}

Test(guide_hiding, a_session_of_the_first_release_has_its_empty_pages)
{
    game_start(&game);
    cr_assert(title_version_parse(span_of("0.1.0"), &game.client->session.library_version));
    strike(&game, "h");
    assert_text(sidebar_shown(), "home;achievements;leaderboards;gameContent;settings;");
    assert_text(options_shown(PAGE_SETTINGS),
                "portrait;gameDefaults;sounds;reducedMotion;autoSignIn;saveReport;signOut;");
    assert_ok(playlog_close(game.client));
}

static void be_signed_in_unasked_and_then_asked(void)
{
    assert_ok(playlog_show_sign_in(game.client, 1, false));
    cr_expect(!playlog_guide_is_visible(game.client));
    playlog_update(game.client);
    assert_text(game_heard(&game), "in Ada;");
    assert_ok(playlog_sign_out(game.client, playlog_player_gamer(game.client, 0)));
    assert_ok(playlog_show_sign_in(game.client, 1, false));
    cr_expect(playlog_guide_is_visible(game.client));
}

Test(guide_hiding, a_lone_player_is_asked_for_a_profile_only_after_signing_out)
{
    game_write(GAME_ROSTER, "{'version': 1, 'profiles': [{'gamertag': 'Ada'}]}");
    game_open(&game);
    be_signed_in_unasked_and_then_asked();
    assert_ok(playlog_save_bundle(game.client, "bug", 0));
    game_close(&game);

    playlog_options options = game_options(&game);
    options.replay_file = "bug";
    game_heard(&game);
    game_open_with(&game, options);
    be_signed_in_unasked_and_then_asked();
    playlog_close(game.client);

    game_open(&game);
    assert_ok(playlog_show_sign_in(game.client, 2, false));
    cr_expect(playlog_guide_is_visible(game.client));
    game_close(&game);
}

Test(guide_hiding, a_port_from_xna_shows_only_the_standard_boards_that_it_uses)
{
    game_write("title/GamerServices/Porting.json", "{}");
    game_start(&game);
    strike(&game, "h");
    assert_text(sidebar_shown(), "home;settings;");
    strike(&game, "h");
    assert_ok(game_rate(&game, "Pell", "BestTimeRecent", 5));
    strike(&game, "h");
    assert_text(sidebar_shown(), "home;leaderboards;settings;");
    struct viewer viewer = guide_viewer(&game.client->session);
    struct board_choice board = leaderboards_current(owner_of_screen(screen_of(&game), &viewer));
    assert_text(board.key, "BestTimeRecent");
    game_close(&game);
}

Test(guide_hiding, a_port_from_xna_passes_over_the_unused_boards_of_its_server)
{
    game_write("title/GamerServices/Porting.json", "{}");
    game_open_with(&game, game_options(&game));
    fake_service(&game);
    fake_account(&game, "Pell");
    strike(&game, "h");
    struct event unused = {.type = EVENT_board_row,
                           .board_row = {span_of("BestScoreLifeTime"), .total = 0}};
    struct event used = {.type = EVENT_board_row,
                         .board_row = {span_of("BestTimeRecent"), .total = 1}};
    fake_row(&game, NULL, unused);
    fake_row(&game, NULL, used);
    fake_answer(&game, CALL_LIST_BOARDS, PLAYLOG_OK);
    struct viewer viewer = guide_viewer(&game.client->session);
    struct board_choice board = leaderboards_current(owner_of_screen(screen_of(&game), &viewer));
    assert_text(board.key, "BestTimeRecent");
    game_close(&game);
}
