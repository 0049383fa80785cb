/* Players of tally on a server whose board asks for proof from its top two. */
#ifndef TESTS_ONLINE_PROOFS_CONTESTANT_H
#define TESTS_ONLINE_PROOFS_CONTESTANT_H

#include "tests/online/proofs/operator.h"
#include "tests/online/proofs/tally.h"
#include "tests/online/support/player.h"

#define CONTEST_SUITE(name) SERVICE_SUITE_FROM(name, contest_enter)
void contest_enter(void);

/* Provisions the board again, with these members after its key. */
void provision_tally(const char *members);

/* Opens version 1 of the game on the player's machine, whose name is the account's too. */
void contestant_start(struct player *player);

/* Plays a run from a checkpoint to a rating of `total` and the game's bonus. */
void play_run(struct tally_game game, int32_t total);

/* Updates until the server has got this many recordings in all. */
void await_recordings(playlog_client *client, uint32_t count);

/* Plays an honest run, and waits until the server has its recording. */
void send_run(struct player *player, int32_t total);
void send_run_of(struct tally_game game, int32_t total);

/* Returns a page as "Pell 9 proven;Ivo 7;withheld 12;". */
const char *standings_for(struct player *player, playlog_query query);
#define tally_standings(player) standings_for((player), (playlog_query){.board = TALLY_BOARD})

#define prove_tally() prove_with("--", TALLY, "1")

#endif
