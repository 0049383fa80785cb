/* A game whose server is the test: no call is sent, and the test submits rows and answers. */
#ifndef TESTS_GUIDE_FAKE_SERVICE_H
#define TESTS_GUIDE_FAKE_SERVICE_H

#include "tests/guide/player.h"

void fake_service(struct game *game);

/* Signs an account in with all privileges, as `game->gamer`. */
void fake_account(struct game *game, const char *gamertag);

/* Submits a row of the next answer. `gamertag` may be NULL. */
void fake_row(struct game *game, const char *gamertag, struct event row);

/* Ends the rows of a list that no call has asked for. */
void fake_list(struct game *game, enum service_call list);

/* Answers the latest call, with the rows so far if it succeeds. */
void fake_answer(struct game *game, enum service_call request, playlog_result outcome);

void fake_input(struct game *game, struct event event);

#endif
