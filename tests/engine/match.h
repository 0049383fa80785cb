/* A game's match, as tests read and drive it. */
#ifndef TESTS_ENGINE_MATCH_H
#define TESTS_ENGINE_MATCH_H

#include "tests/engine/game.h"

#define MATCH_OPTIONS(...) \
    (&(playlog_match_options){.size = sizeof(playlog_match_options), __VA_ARGS__})

/* As "lobby;Pell host ready;Ivo private;". */
const char *match_roster(struct game *game);

/* It must be there. */
playlog_member match_member(struct game *game, const char *gamertag);

playlog_result match_say(struct game *game, playlog_gamer from, playlog_member to,
                         const char *text);

/* Receives all that waits, as "1 hello;", where the number is the sender. */
const char *match_mail(struct game *game, playlog_gamer gamer);

#endif
