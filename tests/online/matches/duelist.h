/*
 * Two people at the Guide of the example game, whose types cannot meet those of the Guide or of
 * tests/engine/game.h. Duelist 0 is Pell, and 1 is Ivo.
 */
#ifndef TESTS_ONLINE_MATCHES_DUELIST_H
#define TESTS_ONLINE_MATCHES_DUELIST_H

#include <playlog/playlog.h>

/* The server runs with the example's title, and accounts for both. */
void duel_enter(void);

/* The test defines it: a frame of both games. They run no other way, so that they replay. */
void duel_run_frames(void);

playlog_client *duelist_open(int number);

/* These two find the Guide at that screen. All leave it closed. */
void duelist_sign_in(int number);
void duelist_invite_friend(int number);

void duelist_ask_for_friendship(int number, const char *gamertag);
void duelist_accept_friendship(int number);
void duelist_accept_invitation(int number);

/* What the Guide shows of a board, as "1 Pell 900;2 Ivo 800;". */
const char *duelist_view_board(int number, const char *key);

/* Asserts that the session and the bundle replay as identical, and that neither has the password.
 */
void duelist_close(int number, const char *bundle);

playlog_client *duelist_open_replay(int number, const char *bundle);

#endif
