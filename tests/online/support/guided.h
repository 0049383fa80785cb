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

/* Returns the row of sign-in that has this meaning, or NO_ITEM. The second chooses that row. */
uint32_t way_in_row(const struct player *player, enum guide_action meaning);
void choose_way_in(struct player *player, enum guide_action meaning);

/* Draws and updates as a game does, until a prompt that is due takes input. */
void let_guide_prompt(struct player *player);

/* Opens the Account page afresh, and chooses one of its rows. */
void choose_in_account(struct player *player, enum phrase label);

/* Returns a copy of a code that the Guide shows. */
const char *shown_code(const struct player *player, uint32_t number);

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
