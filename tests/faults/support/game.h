/* These play a game, and check what its store holds afterwards. A failure ends the program. */
#ifndef TESTS_FAULTS_SUPPORT_GAME_H
#define TESTS_FAULTS_SUPPORT_GAME_H

#include "engine/history/history.h"
#include "tests/faults/support/program.h"

#include <playlog/playlog.h>

#define require_call(client, call) \
    require((call) == PLAYLOG_OK, "%s: %s", #call, playlog_last_error(client)->message)

/* Returns a game's options. The title is the working directory. */
playlog_options game_options(const char *store);
playlog_client *game_open(const char *store);
void game_close(playlog_client *client);
playlog_gamer game_sign_in(playlog_client *client, const char *gamertag);

/* Submits a rating that makes the store grow: its column has `size` bytes that hardly compress. */
playlog_result game_rate_bulky(playlog_client *client, playlog_gamer gamer, size_t size);

/* The listener below counts the notices of each kind in its `user`. */
struct notice_counts {
    uint32_t awards;
    uint32_t problems;
};
playlog_listener count_notices;

struct name {
    char text[32];
};

struct name numbered(const char *prefix, uint32_t number);

/* An inspection is a store that has been opened, verified and folded. */
struct inspection {
    struct log *log;
    struct log_head head;
    struct state state;
};

/* `former_head` is a hash that the history must have passed through, or NULL. */
void inspection_start(struct inspection *inspection, const char *store,
                      const struct digest *former_head);
void inspection_end(struct inspection *inspection);
void require_award(const struct inspection *inspection, const char *gamertag, const char *key);

/* The board "sum" adds its ratings up, so that none can be lost or doubled unseen. */
void declare_sum_board(void);
extern const playlog_rating one_point;
int64_t stored_sum(struct inspection *inspection, const char *gamertag);

/* A larger file shows that the map has grown. */
#define FIRST_MAP_BYTES (UINT64_C(4) << 20)
uint64_t log_file_size(const char *store);

#endif
