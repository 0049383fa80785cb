/* A game's outbox, and the real server that takes it. */
#include "engine/online/state.h"
#include "tests/bench/harness/process.h"
#include "tests/bench/server/games.h"
#include "tests/bench/server/load.h"
#include "tests/bench/server/population.h"
#include "tests/bench/server/servers.h"
#include "tests/bench/server/subjects.h"
#include "tests/bench/sides/game.h"

#include <stdio.h>
#include <stdlib.h>

#define OTHER_STORE "other store"

enum {
    OTHER_PLAYER = 1,
    TIMED_RATINGS = 300,
};

/* Each rating beats all before it, and the seeded rows. */
static playlog_rating next_rating(void)
{
    static int64_t best = INT32_MAX;
    return (playlog_rating){.board = BOARD_KEY, .rating = ++best};
}

static void require_rating(const struct game *game, int64_t rating)
{
    playlog_query query = {sizeof query, .board = BOARD_KEY};
    playlog_page *page = NULL;
    MUST(playlog_read_board(game->client, &query, &page));
    if (page->count == 0 || page->entries[0]->rating != rating) die("the server lacks a rating");
    playlog_free(page);
}

void measure_sync_requests(struct trial *trial)
{
    struct running server = start_serving(&trial->work);
    struct game game = sign_in(STORE, server.port, PLAYER);
    const uint64_t *requests = &game.client->online->requests.last_tag;
    while (trial_wants_sample(trial)) {
        uint64_t before = *requests;
        playlog_rating rating = {0};
        for (uint32_t i = 0; i < trial->work.count; i++) {
            rating = next_rating();
            MUST(playlog_rate(game.client, game.player, &rating));
        }
        settle(&game);
        trial_record(trial, (double)(*requests - before) / trial->work.count, 1);
        require_rating(&game, rating.rating);
    }
    MUST(playlog_close(game.client));
    playlogd_stop(server);
}

/* Rates in a new store during an outage, and returns the last rating. */
static int64_t queue_backlog(struct running *server, uint32_t count)
{
    directory_remove_tree(STORE);
    struct game game = open_online(STORE, server->port, 0);
    MUST(playlog_sign_in_account(game.client, 0, gamer_name(PLAYER).text, PASSWORD, &game.player));
    settle(&game);
    playlogd_stop(*server);
    playlog_rating rating = next_rating();
    MUST(playlog_rate(game.client, game.player, &rating)); /* The game finds the server gone. */
    for (uint32_t i = 1; i < count; i++) {
        rating = next_rating();
        MUST(playlog_begin_rate(game.client, game.player, &rating, NULL, NULL, NULL));
        if (i % RATINGS_PER_COMMIT == 0) MUST(playlog_flush(game.client));
    }
    MUST(playlog_close(game.client));
    *server = playlogd_start_on(server->port);
    return rating.rating;
}

struct drain {
    double each_ns;
    double worst_update_ns;
};

static struct drain drain_backlog(struct running *server, uint32_t count)
{
    int64_t last = queue_backlog(server, count);
    struct game game = open_online(STORE, server->port, 0);
    const struct outbox *outbox = &game.client->session.stored.outbox;
    struct drain drain = {0};
    int64_t start_ns = clock_steady_ns();
    if (!outbox_next(outbox, 0, NULL)) die("nothing was queued");
    while (outbox_next(outbox, 0, NULL)) {
        double update_ns = run_frame(&game, start_ns);
        if (update_ns > drain.worst_update_ns) drain.worst_update_ns = update_ns;
    }
    drain.each_ns = ns_since(start_ns) / count;
    require_rating(&game, last);
    MUST(playlog_sign_out(game.client, playlog_player_gamer(game.client, 0)));
    MUST(playlog_close(game.client));
    return drain;
}

void measure_backlog(struct trial *trial)
{
    struct running server = start_serving(&trial->work);
    while (trial_wants_sample(trial))
        trial_record(trial, drain_backlog(&server, trial->work.count).each_ns, 0);
    playlogd_stop(server);
}

void measure_backlog_update(struct trial *trial)
{
    struct running server = start_serving(&trial->work);
    while (trial_wants_sample(trial))
        trial_record(trial, drain_backlog(&server, trial->work.count).worst_update_ns, 0);
    playlogd_stop(server);
}

/* Returns the longest update between a rating's call and its receipt. */
static double longest_update_for_rating(const struct game *game)
{
    playlog_rating rating = next_rating();
    MUST(playlog_begin_rate(game->client, game->player, &rating, NULL, NULL, NULL));
    double longest_ns = 0;
    int64_t start_ns = clock_steady_ns();
    while (session_in_flight(&game->client->session) > 0 ||
           online_has_unsent(game->client->online, game->player)) {
        double update_ns = run_frame(game, start_ns);
        if (update_ns > longest_ns) longest_ns = update_ns;
    }
    return longest_ns;
}

void measure_idle_backlog(struct trial *trial)
{
    struct running server = start_serving(&trial->work);
    queue_backlog(&server, trial->work.count);
    struct game beside = sign_in(STORE, server.port, OTHER_PLAYER);
    struct game alone = sign_in(OTHER_STORE, server.port, OTHER_PLAYER);
    while (trial_wants_sample(trial)) {
        double ours[TIMED_RATINGS];
        double peer[TIMED_RATINGS];
        for (uint32_t i = 0; i < TIMED_RATINGS; i++) {
            ours[i] = longest_update_for_rating(&beside);
            peer[i] = longest_update_for_rating(&alone);
        }
        trial_record(trial, median(ours, TIMED_RATINGS), median(peer, TIMED_RATINGS));
    }
    if (!outbox_next(&beside.client->session.stored.outbox, 0, NULL)) die("the backlog is gone");
    MUST(playlog_close(alone.client));
    MUST(playlog_close(beside.client));
    playlogd_stop(server);
}
