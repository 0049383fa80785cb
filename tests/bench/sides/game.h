/* playlog's side: a game with default settings, on the store and title in the working directory. */
#ifndef TESTS_BENCH_SIDES_GAME_H
#define TESTS_BENCH_SIDES_GAME_H

#include "engine/client/client.h"
#include "tests/bench/harness/trial.h"

#define STORE "store"
#define TITLE "title"
#define PICTURE "picture.png"

/* The texts of each achievement. */
#define ACHIEVEMENT_NAME "Off the Line"
#define ACHIEVEMENT_DESCRIPTION "Finish a lap without touching a wall or another car."

/* Achievement n scores n % SCORE_LIMIT. */
enum {
    SCORE_LIMIT = 100
};

/* Declares the board, with "best" or "latest". */
void title_write_board(const char *keep);
void title_write_catalog(uint32_t achievements);

struct game {
    playlog_client *client;
    playlog_gamer player; /* 0 until game_sign_in */
};

playlog_options game_options(void);
struct game game_open_with(const playlog_options *options);
struct game game_open(void);

/* The first gamer to sign in must be PLAYER. */
playlog_gamer game_sign_in(struct game *game, uint32_t gamer);

/* Makes the action's call, which does not wait. */
void game_begin(struct game *game, const struct action *action);

/* Durably adds the work's ratings from `first` on, as the importer does, but pipelined. */
void game_ingest(struct game *game, const struct work *work, uint32_t first, uint32_t count);

/* Creates a store whose board keeps the best, with the work's first ratings. */
void game_create_store(const struct work *work, uint32_t ratings);

/* game_reads.c. Each gives the same answer as its namesake in database.h. */

answer game_achievements(struct game *game);
answer game_profile(struct game *game);
answer game_stat(struct game *game, uint32_t subject);

/* The player's achievements and stats, and the top of the board. */
answer game_progress(struct game *game, const struct work *work);

/* The player's presence, and how many visits there have been. */
answer game_session(struct game *game);

/* The query's size and board are filled in. Free the page. */
playlog_page *game_read_board(struct game *game, playlog_query query);
answer page_answer(const playlog_page *page);
answer game_page(struct game *game, playlog_query query);

#endif
