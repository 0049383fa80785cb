/* The Guide's boards and rarities against the real server, with pictures for the gallery. */
#include "guide/screens/pages/achievements.h"
#include "guide/screens/pages/leaderboards.h"
#include "tests/guide/camera.h"
#include "tests/online/support/guided.h"

#include <stdlib.h>

static struct player pell = {.machine = "pell"};
static struct player ivo = {.machine = "ivo"};

static void enter(void)
{
    camera_load();
    online_enter();
}

SERVICE_SUITE_FROM(guide_boards, enter);

static void seed_lap(const char *gamertag, int place)
{
    static const char *const cars[] = {"Wasp", "Coupe", "Night Heron"};
    admin_fed(text("{'key':'week','mode':0,'gamertag':'%s','rating':%d,'columns':{"
                   "'Car':{'type':'string','value':'%s'},'Laps':{'type':'int32','value':%d},"
                   "'Result':{'type':'outcome','value':%d},'Speed':{'type':'double','value':%d.25},"
                   "'Split':{'type':'timespan','value':%d}}}",
                   gamertag, 81000 + 377 * place, cars[place % 3], 3 + place % 9, 1 + place % 3,
                   190 - place, 401230000 + 99000 * place),
              "seed-leaderboard", GAME);
}

/* Last week Ivo raced alone. This week Ivo is second of twelve, and Pell is tenth. */
static void seed_two_weeks(void)
{
    static const char *const racers[] = {"Marisol", "Ivo",  "Noor",  "Bo",   "Ada",     "Tamsin",
                                         "Oskar",   "Wren", "Quill", "Pell", "Juniper", "Rex"};
    game_write(GAME_BOARDS, "[{'key':'week','title':'Round the island','season':'weekly',"
                            "'direction':'ascending','format':'time'}]");
    admin("provision", GAME, "title");
    seed_lap("Ivo", 7);
    pass_seconds(7 * 86400);
    for (int i = 0; i < (int)COUNT_OF(racers); i++) {
        if (i != 1 && i != 9) add_account(racers[i]);
        seed_lap(racers[i], i);
    }
}

/* Returns the ranks in view, and the gamer of the row that has the focus. */
static const char *shown(void)
{
    playlog_page *page = leaderboards_read(owner(&pell));
    cr_assert(page);
    struct board_view view = leaderboards_view(owner(&pell), page);
    const char *all = "";
    for (uint32_t i = 0; i < page->count; i++)
        all = text("%s%u ", all, page->entries[i]->rank);
    if (view.part == BOARD_ROWS)
        all = text("%s%s", all, page->entries[view.place - page->start]->gamertag);
    free(page);
    return all;
}

static void step(const char *keys, const char *expected, const char *picture)
{
    for (; *keys; keys++)
        press(&pell, text("%c", *keys));
    assert_text(shown(), expected);
    if (!picture) return;
    pass_over_toasts();
    shoot(picture);
}

Test(guide_boards, a_board_has_friends_past_seasons_and_a_card_for_each_row)
{
    seed_two_weeks();
    player_start(&ivo, "Ivo");
    player_start(&pell, "Pell");
    make_friends(&ivo, &pell);
    player_close(&ivo);
    camera_aim(&pell.game, "boards");
    show(&pell, PLAYLOG_PAGE_LEADERBOARDS);
    step("", "4 5 6 7 8 9 10 11 12 ", "everyone");
    step("vv^", "4 5 6 7 8 9 10 11 12 Quill", "row");
    step("^^^^^^", "1 2 3 4 5 6 7 8 9 Noor", NULL);

    press(&pell, "e");
    cr_assert_eq(screen(&pell)->system.place.page, PAGE_CARD);
    struct event row;
    assert_text(screen(&pell)->system.selection.gamertag, "Noor");
    cr_expect(menus_find_gamer(owner(&pell), CALL_READ_CARD, &row));
    step("q", "1 2 3 4 5 6 7 8 9 Noor", NULL);

    step("q>e", "2 10 ", "friends");
    step(">e", "1 ", "last-season");
    step("e", "", "empty-season");
    step(">eee", "2 10 ", NULL);
    click_at(&pell.game, 340, 218);
    settle(&pell);
    step("", "4 5 6 7 8 9 10 11 12 ", NULL);
    click_at(&pell.game, 700, 281);
    settle(&pell);
    assert_text(screen(&pell)->system.selection.gamertag, "Bo");

    /* Home shows the present rank, whatever was chosen here. */
    step("qq>>e", "1 ", NULL);
    step("ttt", "4 5 6 7 8 9 10 11 12 ", NULL);
    cr_assert_eq(screen(&pell)->system.place.page, PAGE_HOME);
    player_close(&pell);
}

Test(guide_boards, browsing_replays_in_the_game)
{
    seed_two_weeks();
    player_open(&pell);
    press(&pell, "h");
    type_sign_in(&pell, "Pell", PLAYER_PASSWORD);
    step("httttev>e>e", "", NULL);
    step(">eve", "10 Pell", NULL);
    close_and_replay_in_game(&pell);
}

Test(guide_boards, every_board_of_a_large_title_can_be_reached)
{
    game_write(GAME_BOARDS,
               text("[%s,{'key':'the last'}]", repeated("{'key':'Stage #'}", ",", 4095)));
    admin("provision", GAME, "title");
    file_remove(GAME_BOARDS);
    player_start(&pell, "Pell");
    show(&pell, PLAYLOG_PAGE_LEADERBOARDS);
    step("<", "", NULL);
    struct board_choice board = leaderboards_current(owner(&pell));
    assert_text(board.key, "the last");
    player_close(&pell);
}

Test(guide_boards, achievements_show_a_fresh_rarity_and_the_servers_progress_bars)
{
    file_remove(GAME_CATALOG);
    player_start(&pell, "Pell");
    assert_ok(playlog_award(pell.game.client, pell.game.gamer, "first"));
    assert_ok(
        playlog_report_stat(pell.game.client, pell.game.gamer, "miles", PLAYLOG_STAT_SUM, 40));
    player_settle(&pell);
    player_start(&ivo, "Ivo");
    assert_ok(playlog_award(ivo.game.client, ivo.game.gamer, "second"));
    assert_ok(playlog_award(ivo.game.client, ivo.game.gamer, "first"));
    player_close(&ivo);

    camera_aim(&pell.game, "rarity");
    show(&pell, PLAYLOG_PAGE_ACHIEVEMENTS);
    struct rarity rarity = achievements_at(owner(&pell), 1).rarity;
    cr_expect(rarity.holders == 1 && rarity.players == 2);
    cr_expect_eq(achievements_at(owner(&pell), 2).attainment.progress, 0.4);
    cr_expect_lt(llabs(achievements_at(owner(&pell), 0).age), HOUR,
                 "it goes by the server's clock");
    pass_over_toasts();
    shoot("list");
    press(&pell, "ve");
    shoot("one");
    player_close(&pell);
}
