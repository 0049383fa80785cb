#include "guide/screens/pages/leaderboards.h"
#include "guide/screens/portrait.h"
#include "tests/guide/player.h"
#include "tests/replay/tool.h"

#include <stdlib.h>

SANDBOXED_SUITE(system_guide);

static struct game game;
static playlog_error error;

static const struct system_guide *system_guide(void)
{
    return &screen_of(&game)->system;
}

Test(system_guide, a_session_has_only_what_its_version_of_playlog_had)
{
    game_start(&game);
    const struct session *session = &game.client->session;
    cr_expect(session_is_since(session, NULL) && session_is_since(session, "0.1.0"));
    cr_expect(session_is_since(session, PLAYLOG_VERSION));
    cr_expect(!session_is_since(session, "1000.0.0"));
    game_close(&game);
}

Test(system_guide, settings_change_the_gamer_and_only_their_part_of_the_roster)
{
    game_write(GAME_ROSTER,
               "{'version': 1, 'profiles': [{'gamertag': 'Pell', 'avatar': '01434e41',"
               " 'gameDefaults': {'mine': 1, 'primaryColor': '#123456', 'autoAim': true}}]}");
    game_start(&game);
    /* Another game changes something else meanwhile. */
    game_write(GAME_ROSTER,
               "{'version': 1, 'profiles': [{'gamertag': 'Pell', 'avatar': '01434e41',"
               " 'gameDefaults': {'mine': 1, 'primaryColor': '#123456', 'autoCenter': true}}]}");
    strike(&game, "h^eve<vvv><vvvvveqvvve");
    playlog_gamer_info info = {.size = sizeof info};
    assert_ok(playlog_get_gamer(game.client, game.gamer, &info));
    cr_expect_eq(info.defaults.difficulty, PLAYLOG_DIFFICULTY_HARD);
    cr_expect_eq(info.defaults.switches, PLAYLOG_AUTO_AIM | PLAYLOG_INVERT_Y_AXIS);
    game_close(&game);

    char *text = read_text(GAME_ROSTER);
    expect_json(parse_json(text), "profiles.0",
                "{'autoSignIn':true,'avatar':'01434e41','gameDefaults':{'autoCenter':true,"
                "'gameDifficulty':'Hard','invertYAxis':true,'mine':1},'gamertag':'Pell'}");
    free(text);
}

Test(system_guide, a_portrait_is_cycled_part_by_part_and_lasts)
{
    game_write(GAME_ROSTER, "{'version': 1, 'profiles': [{'gamertag': 'Pell',"
                            " 'guide': {'portrait': '1234abcd'}}]}");
    game_start(&game);
    const struct profile *profile = &session_seat(&game.client->session, game.gamer)->profile;
    uint32_t before = portrait_of(profile);
    strike(&game, "h^eevv>>>");
    uint32_t after = portrait_of(profile);
    for (enum portrait_part part = PART_BACKDROP; part <= PART_SHIRT; part++)
        cr_expect_eq(portrait_part(after, part),
                     (portrait_part(before, part) + (part == PART_HAIR ? 3 : 0)) % PART_KINDS);
    game_close(&game);

    game_start(&game);
    cr_expect_eq(session_seat(&game.client->session, game.gamer)->profile.portrait, after);
    game_close(&game);
}

Test(system_guide, signing_out_saves_stats_and_closes_it)
{
    game_start(&game);
    assert_ok(playlog_report_stat(game.client, game.gamer, "fish", PLAYLOG_STAT_SUM, 5));
    strike(&game, "G[ADDDDDDDA");
    assert_text(game_heard(&game), "out Pell;");
    cr_expect(!playlog_guide_is_visible(game.client));
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_stat), 1);
}

Test(system_guide, a_bug_report_is_a_bundle_that_replays)
{
    game_start(&game);
    assert_ok(playlog_award(game.client, game.gamer, "first"));
    strike(&game, "h^evvvvve");
    await_report(&game);
    cr_assert_eq(system_guide()->report, REPORT_SAVED);
    struct path path;
    assert_ok(
        path_format(&path, &error, GAME_STORE "/reports/%s", system_guide()->report_name.data));
    assert_contains(path.text, "/20270210-120000-");
    game_close(&game);
    expect_json(tool_json("replay", path.text), "identical", "true");
}

Test(system_guide, a_report_that_cannot_be_saved_says_so)
{
    game_start(&game);
    write_text(GAME_STORE "/reports", "in the way");
    strike(&game, "h^evvvvve");
    await_report(&game);
    cr_expect_eq(system_guide()->report, REPORT_FAILED);
    assert_text(game_heard(&game), "problem STORAGE;");
    game_close(&game);
}

Test(system_guide, a_simulated_trial_can_be_bought)
{
    game_start(&game);
    assert_ok(playlog_simulate_trial_mode(game.client, true));
    assert_ok(playlog_show_page(game.client, 0, PLAYLOG_PAGE_GAME_CONTENT));
    strike(&game, "e");
    cr_expect(playlog_is_trial_mode(game.client));
    strike(&game, "e");
    playlog_update(game.client);
    cr_expect(!playlog_is_trial_mode(game.client));
    game_close(&game);
}

/* Describes the rows in view, as in "lap 0: 12 to 20". */
static const char *board_shown(void)
{
    struct viewer viewer = guide_viewer(&game.client->session);
    playlog_page *page = leaderboards_read(owner_of_screen(screen_of(&game), &viewer));
    cr_assert(page);
    game_heard(&game);
    game_note(&game, "%s %d: %u to %u", page->query->board, page->query->mode, page->start + 1,
              page->start + page->count);
    free(page);
    return game_heard(&game);
}

Test(system_guide, a_board_opens_around_the_player_and_pages_both_ways)
{
    game_write(GAME_BOARDS, "[{'key': 'lap'}, {'key': 'depth'}]");
    game_start(&game);
    for (int i = 0; i < 30; i++) {
        const char name[] = {'G', (char)('a' + i / 10), (char)('0' + i % 10), 0};
        assert_ok(game_rate(&game, i == 15 ? "Pell" : name, "lap", -i));
    }
    assert_ok(
        playlog_rate(game.client, game.gamer, &(playlog_rating){.board = "catch", .mode = 2}));
    assert_ok(playlog_show_page(game.client, 0, PLAYLOG_PAGE_LEADERBOARDS));
    const char *const steps[][2] = {
        {"e", "lap 0: 12 to 20"}, {"p", "lap 0: 21 to 29"}, {"pp", "lap 0: 22 to 30"},
        {"TTT", "lap 0: 1 to 9"}, {"e", "lap 0: 12 to 20"}, {"e", "lap 0: 1 to 9"},
        {">", "depth 0: 1 to 0"}, {">", "catch 2: 1 to 1"}, {">", "lap 0: 12 to 20"},
        {"<", "catch 2: 1 to 1"},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        strike(&game, steps[i][0]);
        assert_text(board_shown(), steps[i][1]);
    }
    game_close(&game);
}

Test(system_guide, in_a_session_of_the_first_release_up_and_down_turn_a_boards_page)
{
    game_write(GAME_BOARDS, "[{'key': 'lap', 'season': 'daily'}]");
    game_start(&game);
    for (int i = 0; i < 20; i++) {
        const char name[] = {'G', (char)('a' + i), 0};
        assert_ok(game_rate(&game, i == 0 ? "Pell" : name, "lap", -i));
    }
    assert_ok(playlog_show_page(game.client, 0, PLAYLOG_PAGE_LEADERBOARDS));
    strike(&game, "evvv");
    assert_text(board_shown(), "lap 0: 1 to 9");
    strike(&game, "^^^");
    cr_assert(title_version_parse(span_of("0.1.0"), &game.client->session.library_version));
    strike(&game, "v");
    assert_text(board_shown(), "lap 0: 10 to 18");
    strike(&game, "e");
    assert_text(board_shown(), "lap 0: 1 to 9");
    assert_ok(playlog_close(game.client));
}

Test(system_guide, achievements_open_one_by_one_and_back_returns_to_the_same)
{
    game_write(GAME_CATALOG, "[{'key': 'a', 'score': 5}, {'key': 'b', 'score': 5}, {'key': 'c', "
                             "'score': 5}, {'key': 'd', 'score': 5}]");
    game_start(&game);
    assert_ok(playlog_award(game.client, game.gamer, "c"));
    strike(&game, "heve");
    cr_expect(system_guide()->place.page == PAGE_ACHIEVEMENT &&
              system_guide()->place.list.focus == 2);
    strike(&game, "q^eevq");
    cr_expect(system_guide()->place.page == PAGE_ACHIEVEMENTS &&
              system_guide()->place.list.focus == 1);
    strike(&game, "q");
    cr_expect(system_guide()->is_on_sidebar);
    strike(&game, "q");
    cr_expect(!playlog_guide_is_visible(game.client));
    game_close(&game);
}

/* Lists the toasts, as in "in;award first;progress net 30;", with each start in seconds from noon.
 */
static const char *toasts_so_far(void)
{
    const struct session *session = &game.client->session;
    const struct toasts *toasts = &session->guide->toasts;
    game_heard(&game);
    for (uint64_t i = 0; i < toasts->count; i++) {
        const struct toast *toast = toast_numbered(toasts, i);
        game_note(&game, "%d ", (int)((toast->start - GAME_NOON) / PLAYLOG_TICKS_PER_SECOND));
        if (toast->kind == TOAST_AWARD)
            game_note(&game, "%s;", toast_key(toast, session).data);
        else if (toast->kind == TOAST_PROGRESS)
            game_note(&game, "%s at %d;", toast_key(toast, session).data,
                      (int)toast->tally.value.number.whole);
        else
            game_note(&game, "%s;", toast->kind == TOAST_SIGNED_IN ? "in" : "out");
    }
    return game_heard(&game);
}

Test(system_guide, toasts_queue_for_sign_in_awards_and_each_quarter_of_progress)
{
    game_write(
        GAME_CATALOG,
        "[{'key': 'first', 'score': 5}, {'key': 'net', 'score': 5, 'stat': 'fish', 'threshold': "
        "100},"
        " {'key': 'secret', 'score': 5, 'stat': 'fish', 'threshold': 40, 'display': false}]");
    game_start(&game);
    assert_ok(playlog_award(game.client, game.gamer, "first"));
    assert_ok(playlog_award(game.client, game.gamer, "first"));
    game.now += 60 * PLAYLOG_TICKS_PER_SECOND;
    const int64_t catches[] = {20, 10, 5, 10, 40, 30};
    for (size_t i = 0; i < COUNT_OF(catches); i++) {
        assert_ok(
            playlog_report_stat(game.client, game.gamer, "fish", PLAYLOG_STAT_SUM, catches[i]));
        assert_ok(playlog_flush(game.client));
    }
    assert_text(toasts_so_far(), "0 in;4 first;60 net at 30;64 secret;68 net at 85;72 net;");
    game_close(&game);
}
