/* Pell's machines, and a server whose clock agrees with theirs. */
#ifndef TESTS_ONLINE_SYNC_MACHINES_H
#define TESTS_ONLINE_SYNC_MACHINES_H

#include "events/util/calendar.h"
#include "tests/online/support/player.h"

/*
 * It is noon on a Wednesday. The title's rule gives "laps" at 10 laps, and its boards are "time"
 * (the lowest), "best", "sum", "latest", "daily" (the best) and "BestScoreRecent".
 */
#define SYNC_SUITE(name) SERVICE_SUITE_FROM(name, sync_enter)
void sync_enter(void);

#define SYNC_BOARDS                                                                    \
    "{'key':'time','keep':'best','direction':'ascending'},{'key':'sum','keep':'sum'}," \
    "{'key':'latest'},{'key':'daily','keep':'best','season':'daily'},"                 \
    "{'key':'BestScoreRecent','keep':'best'}"

extern struct player home;
extern struct player away;

/* Returns the time by the server's clock. */
playlog_ticks true_time(void);

/* Moves every clock on. */
void pass_time(playlog_ticks ticks);

/* The machine's clock is off by this much from now on. */
void set_clock_error(const struct player *player, playlog_ticks error);

/* The machine boots again, so that nothing shows how its clock has been set. Close its game first.
 */
void reboot(const struct player *player);

/* Opens the game on its machine's clock, and signs nobody in. */
void open_game(struct player *player, bool has_endpoint, uint32_t flags);

/* Opens the game and signs Pell in, by password or else by the kept credential. */
void start(struct player *player);
void start_remembered(struct player *player);

/* Syncs now, as the game would within half a minute, and waits for all that follows. */
void sync_now(struct player *player);

/* These wait for the call to complete, which must succeed, and return how it did. */
playlog_completion award(struct player *player, const char *key);
playlog_completion rate(struct player *player, const char *board, int64_t rating);

/* Reports laps one by one, and flushes. */
void drive(struct player *player, int laps);

/* Returns when the game says that the award was earned, or 0. */
playlog_ticks earned_at(struct player *player, const char *key);

/* Returns the ratings on a board of the server's store, with spaces between. */
const char *served_ratings(const char *board, const char *seasons_ago);

/* Copies a store that nothing has open, or the running server's. */
void copy_save(const struct player *from, const struct player *to);
void back_up_server(const char *name);

/* Stops the server, and starts it on that backup. */
void restore_server(const char *name);

#define expect_near(actual, expected) \
    cr_expect_lt(llabs((actual) - (expected)) / PLAYLOG_TICKS_PER_SECOND, 120)

#endif
