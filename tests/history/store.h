/* Short sessions on a named store, and what can be seen of it afterwards. */
#ifndef TESTS_HISTORY_STORE_H
#define TESTS_HISTORY_STORE_H

#include "engine/client/client.h"
#include "engine/replay/replay.h"
#include "tests/support/sandbox.h"

/* The title is the working directory. */
playlog_client *open_store(const char *store);

playlog_gamer sign_in(playlog_client *client, const char *gamertag);

/* Each of these is a whole session. */
void play_award(const char *store, const char *gamertag, const char *key);
void play_rating(const char *store, const char *gamertag, const char *board, int64_t rating);
void play_stat(const char *store, const char *gamertag, const char *name, int64_t added);
void play_input(const char *store, struct input input);

/* Copies the log's file, as a cloud sync would. */
void copy_store(const char *from, const char *to);

/* Sorted lines for every award, stat and row, by name. It lasts until the next call but one. */
const char *visible_state(const char *store);

/* NULL is the newest session, or a bundle's own. */
void assert_replays(struct log *log, const char *session);

#endif
