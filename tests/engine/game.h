/* A game in the sandbox: a client with a clock that the test sets, and a log of what it hears. */
#ifndef TESTS_ENGINE_GAME_H
#define TESTS_ENGINE_GAME_H

#include "events/event.h"
#include "tests/support/sandbox.h"

#include <playlog/playlog.h>

#define GAME_STORE "store"
#define GAME_ROSTER GAME_STORE "/profiles.json"
#define GAME_CATALOG "title/GamerServices/Achievements.json"
#define GAME_BOARDS "title/GamerServices/Leaderboards.json"

#define HOUR (3600 * PLAYLOG_TICKS_PER_SECOND)
#define DAY (24 * HOUR)
#define GAME_MIDNIGHT (PLAYLOG_TICKS_UNIX_EPOCH + 20859 * DAY) /* Wednesday 10 February 2027 */
#define GAME_NOON (GAME_MIDNIGHT + 12 * HOUR)

enum {
    GAME_TEXT_SIZE = 4096
};

/* Start from zero. It must not move while its client is open. */
struct game {
    playlog_client *client;
    playlog_gamer gamer;           /* whom game_start signed in */
    playlog_ticks now;             /* GAME_NOON, unless the test sets it */
    playlog_completion completion; /* the latest; its object is gone */
    playlog_error problem;         /* the latest */
    char crashed[40];              /* the latest session whose crash it was told of */
    char report[80];               /* the name of the latest bug report */
    char heard[GAME_TEXT_SIZE];
    char text[GAME_TEXT_SIZE]; /* what the latest function below returned */
};

/* Writes a file with each ' as ", so that JSON in a test needs no escapes. */
void game_write(const char *path, const char *json);

/* GAME_STORE, the title in `title`, and the game's clock. */
playlog_options game_options(struct game *game);

/* Each subscribes game_listen. */
void game_open_with(struct game *game, playlog_options options);
void game_open(struct game *game);

/* Opens, signs Pell in, flushes, and forgets what it has heard. */
void game_start(struct game *game);

/* Closes a client on GAME_STORE, and asserts that its session replays as identical. */
void game_close(struct game *game);

/* Asserts that of every session in the store, and counts them. */
uint32_t game_assert_all_replay(void);

playlog_gamer game_sign_in(struct game *game, const char *gamertag);

/*
 * With a game as `user`, these log "in Pell;", "out Pell;", "award Pell KEY;", "rule Pell KEY;",
 * "out Pell banned;", "refused Pell as 0 banned;", "problem STORAGE;", and "done OK;" or "done OK
 * changed;".
 */
playlog_listener game_listen;
playlog_callback game_done;
PRINTF_LIKE(2, 3)
void game_note(struct game *game, const char *format, ...);

/* All that was logged since the last call. */
const char *game_heard(struct game *game);

/* Updates until the log contains `part`. */
void game_await(struct game *game, const char *part);

/* How many events the session has made, written yet or not. */
uint64_t game_recorded(const struct game *game);

/* In the store's log, refused calls included. */
uint32_t game_count_events(enum event_type type);
uint64_t game_log_position(void);
uint64_t game_log_bytes(void);

/* The earned keys, as "first;second;". */
const char *game_earned(struct game *game, playlog_gamer gamer);
int64_t game_stat(struct game *game, const char *name);
double game_real_stat(struct game *game, const char *name);

/* Signs the gamer in for the call, if need be. */
playlog_result game_rate(struct game *game, const char *gamertag, const char *board,
                         int64_t rating);

/* The page, as "1 Pell 900;2 Ivo 800;". The query needs no size. */
const char *game_rows(struct game *game, playlog_query query);
const char *game_board(struct game *game, const char *board);

#define assert_text(actual, expected)                                                   \
    do {                                                                                \
        const char *got = (actual);                                                     \
        cr_assert(strcmp(got, (expected)) == 0, "\"%s\", not \"%s\"", got, (expected)); \
    } while (0)

#define assert_message(game, part) \
    assert_contains(playlog_last_error((game)->client)->message, part)

#endif
