/* These play short sessions on a named store, and show what it holds afterwards. */
#ifndef TESTS_HISTORY_STORE_H
#define TESTS_HISTORY_STORE_H

#include "engine/client/client.h"
#include "engine/replay/replay.h"
#include "tests/support/sandbox.h"

/* Opens a game whose title is the working directory. */
playlog_client *open_store(const char *store);

playlog_gamer sign_in(playlog_client *client, const char *gamertag);

/* Updates for as long as the state is outdated. */
void await_change_over(playlog_client *client);

/* Each of these is a whole session. */
void play_award(const char *store, const char *gamertag, const char *key);
void play_rating(const char *store, const char *gamertag, const char *board, int64_t rating);
void play_stat(const char *store, const char *gamertag, const char *name, int64_t added);
void play_input(const char *store, struct input input);

/* Copies the log's file, as a cloud sync would. */
void copy_store(const char *from, const char *to);

/* Returns a sorted line for each award, stat and row. It lasts until the next call but one. */
const char *visible_state(const char *store);

/* Asserts that a session replays as identical. NULL selects the newest, or a bundle's own. */
void assert_replays(struct log *log, const char *session);

/* Decides a bundle's session afresh: all of it, or with a seed about three steps in four. */
void rerun_bundle(const char *from, uint64_t *seed, const char *to);

#endif
