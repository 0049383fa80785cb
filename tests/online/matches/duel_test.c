/* Two copies of the example game's logic, with no window, against the real server. */
#include "docs/examples/glowfly/game.h"
#include "tests/online/matches/duelist.h"
#include "tests/online/proofs/operator.h"

#include <stdlib.h>
#include <unistd.h>

SERVICE_SUITE_FROM(duel, duel_enter);

enum {
    TICKS_A_FRAME = 12
};

enum {
    PELL,
    IVO
};

static const char *const bundles[] = {"pell.playlog", "ivo.playlog"};
static struct game games[2];
static uint8_t buttons[2]; /* for the next frame */
static int frames;

static int8_t tilt_for(int32_t distance)
{
    if (abs(distance) < 8 * PIXEL) return 0;
    return distance > 0 ? FULL_TILT : -FULL_TILT;
}

static void run_frame(struct game *game, uint8_t pressed, int spark)
{
    struct point from = game->night.firefly.at;
    struct point to = game->night.sparks[spark].at;
    playlog_update(game->client);
    game_frame(game, (struct controls){TICKS_A_FRAME, pressed, tilt_for(to.x - from.x),
                                       tilt_for(to.y - from.y)});
}

void duel_run_frames(void)
{
    for (int player = PELL; player <= IVO; player++) {
        run_frame(&games[player], buttons[player], player);
        buttons[player] = 0;
    }
    frames++;
    usleep(500);
}

#define run_until(condition) \
    while (!(condition))     \
    duel_run_frames()

static void press(int player, enum button button)
{
    buttons[player] = (uint8_t)button;
    duel_run_frames();
}

static void given_two_players(void)
{
    for (int player = PELL; player <= IVO; player++)
        games[player] = game_begin(duelist_open(player), (uint32_t)player);
    for (int player = PELL; player <= IVO; player++) {
        press(player, BUTTON_CONFIRM);
        duelist_sign_in(player);
    }
}

static void close_both(void)
{
    for (int player = PELL; player <= IVO; player++) {
        assert_ok(playlog_save_bundle(games[player].client, bundles[player], 0));
        duelist_close(player, bundles[player]);
    }
}

static void assert_game_replays(int player)
{
    static struct game again;
    again = game_begin(duelist_open_replay(player, bundles[player]), 9);
    for (int frame = 0; frame < frames; frame++)
        run_frame(&again, 0, 0);
    cr_assert_not(again.is_over, "%s", playlog_last_error(again.client)->message);
    cr_assert_eq(again.night.firefly.score, games[player].night.firefly.score);
    cr_assert_eq(again.duel.rival.score, games[!player].night.firefly.score);
    cr_assert_str_eq(again.leaders[1].gamertag, games[player].leaders[1].gamertag);
    assert_ok(playlog_save_bundle(again.client, bundles[player], 0));
    assert_ok(playlog_close(again.client));
}

Test(duel, two_players_become_friends_duel_by_invitation_see_the_board_and_both_replay)
{
    given_two_players();
    duelist_ask_for_friendship(PELL, "Ivo");
    duelist_accept_friendship(IVO);

    press(PELL, BUTTON_DUEL);
    run_until(games[PELL].duel.stage == DUEL_WAITING);
    press(PELL, BUTTON_CONFIRM);
    duelist_invite_friend(PELL);
    duelist_accept_invitation(IVO);
    run_until(games[PELL].leader_count == 2 && games[IVO].leader_count == 2);
    cr_assert_eq(games[PELL].seed, games[IVO].seed);

    /* The garden differs from run to run, and the server breaks a tie by its own ids. */
    const char *pell = text(" Pell %d;", games[PELL].night.firefly.score);
    const char *ivo = text(" Ivo %d;", games[IVO].night.firefly.score);
    for (int player = PELL; player <= IVO; player++) {
        cr_assert_eq(games[player].screen, SCREEN_RESULTS);
        const char *board = duelist_view_board(player, "duel");
        cr_assert(strstr(board, pell) && strstr(board, ivo), "%s lacks%s%s", board, pell, ivo);
    }
    close_both();
    server_stop();
    assert_game_replays(PELL);
    assert_game_replays(IVO);
}

Test(duel, a_rival_who_is_found_by_search_flies_on_when_the_host_gives_up)
{
    given_two_players();
    press(PELL, BUTTON_DUEL);
    run_until(games[PELL].duel.stage == DUEL_WAITING);
    press(IVO, BUTTON_DUEL);
    run_until(games[PELL].duel.stage == DUEL_FLYING && games[IVO].duel.stage == DUEL_FLYING);
    duel_leave(&games[PELL].duel);
    run_until(games[IVO].leader_count == 1);
    cr_assert_str_eq(games[IVO].leaders[0].gamertag, "Ivo");
    cr_assert_eq(games[IVO].leaders[0].score, games[IVO].night.firefly.score);
    close_both();
}

#ifdef GLOWFLY_PATH
/* Such a night has no checkpoint, so its replay goes through the sign-in, the lobby and the match.
 */
Test(duel, the_scores_of_both_rivals_are_proven)
{
    given_two_players();
    press(PELL, BUTTON_DUEL);
    run_until(games[PELL].duel.stage == DUEL_WAITING);
    press(IVO, BUTTON_DUEL);
    run_until(games[PELL].leader_count == 2 && games[IVO].leader_count == 2);
    run_until(frames % 40 == 0 && count_recordings() == 2);
    close_both();
    expect_each(prove_glowfly(), "verdicts", "verdict", "proven proven");
}
#endif
