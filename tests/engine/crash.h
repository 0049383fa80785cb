/* A game that really crashes, in a process of its own. */
#ifndef TESTS_ENGINE_CRASH_H
#define TESTS_ENGINE_CRASH_H

#include "tests/engine/game.h"

/* On GAME_STORE, Pell signs in, the game marks "the caves", awards "first", and is killed. */
void crash_a_game(void);

#endif
