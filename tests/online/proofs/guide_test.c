/* The Guide's page of a board that asks for proof, with a picture for the gallery. */
#include "guide/screens/pages/leaderboards.h"
#include "tests/guide/camera.h"
#include "tests/online/proofs/contestant.h"
#include "tests/online/support/guided.h"

#include <stdlib.h>

static struct player pell = {.machine = "Pell"};
static struct player ivo = {.machine = "Ivo"};

static void enter(void)
{
    camera_load();
    contest_enter();
}

SERVICE_SUITE_FROM(guide_proofs, enter);

Test(guide_proofs, rows_are_marked_and_the_players_withheld_rating_is_named)
{
    admin("proof-policy", GAME, TALLY_BOARD, "pending");
    contestant_start(&pell);
    send_run(&pell, 1200);
    prove_tally();
    send_run(&pell, 1450);
    prove_with("--", TALLY, "1", "quits");
    contestant_start(&ivo);
    send_run(&ivo, 1300);
    player_close(&ivo);

    camera_aim(&pell.game, "proofs");
    show(&pell, PLAYLOG_PAGE_LEADERBOARDS);
    while (strcmp(leaderboards_current(owner(&pell)).key, TALLY_BOARD) != 0)
        press(&pell, ">");
    playlog_page *page = leaderboards_read(owner(&pell));
    cr_assert_eq(page->count, 2);
    cr_expect_eq(page->entries[0]->proof, PLAYLOG_PROOF_PENDING);
    cr_expect_eq(page->entries[1]->proof, PLAYLOG_PROOF_PROVEN);
    cr_expect_eq(page->withheld_rating, 1450);
    free(page);
    pass_over_toasts();
    shoot("board");
    player_close(&pell);
}
