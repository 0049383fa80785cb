/* A player who uses the Guide against the real server. */
#ifndef TESTS_ONLINE_SUPPORT_GUIDED_H
#define TESTS_ONLINE_SUPPORT_GUIDED_H

#include "guide/screens/pages/menus.h"
#include "tests/guide/player.h"
#include "tests/online/support/player.h"

#define SECRET "meet me at the lighthouse"

/* Waits for the server by updates alone, which a replay can make too. */
void settle(struct player *player);

/* Each of these ends by settling. */

void press(struct player *player, const char *keys);
void enter_text(struct player *player, const char *typed);
void choose(struct player *player, enum phrase label);
void await_toast(struct player *player, enum toast_kind kind);
void type_sign_in(struct player *player, const char *username, const char *password);

/* Opens the page afresh, and moves into it from the sidebar. */
void show(struct player *player, playlog_guide_page page);

/* Reads all lists again. */
void catch_up(struct player *player);

void make_friends(struct player *one, struct player *other);

const struct screen *screen(const struct player *player);

/* It lasts until the next call. */
struct owner owner(struct player *player);

void assert_call_outcome(const struct player *player, playlog_result outcome);

/* Asserts that the store, the tape and a bundle have no password or SECRET, and opens the bundle.
 */
void close_and_begin_replay(struct player *player);

/* A game that makes no call of its own replays by its updates alone. */
void close_and_replay_in_game(struct player *player);

#endif
