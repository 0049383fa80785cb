/* The disk: it slows and fails commits, and tells the model the order of those that it takes. */
#include "engine/client/client.h"
#include "engine/history/history.h"
#include "fuzz/simulator/world/lockstep.h"
#include "fuzz/simulator/world/world.h"
#include "fuzz/simulator/world/wrap.h"
#include "io/log/append.h"
#include "io/log/changes.h"
#include "io/log/read.h"

#include <errno.h>
#include <unistd.h>

WRAP(history_load);
WRAP(log_append);
WRAP(log_read);

enum {
    READS_IN_STEP_MAX = 20000
};

static bool refuses_flush;
static bool deletes_at_flush;
static uint64_t flushes;

/* These two replace the C library's, for LMDB as well. Nothing here has to outlast a power cut. */
int fdatasync(int fildes)
{
    (void)fildes;
    if (refuses_flush) {
        errno = EIO;
        return -1;
    }
    if (deletes_at_flush) file_remove(STORE_DATA_FILE);
    deletes_at_flush = false;
    flushes++;
    return 0;
}

int fsync(int fd)
{
    return fdatasync(fd);
}

/* A refold on its thread takes some turns, so that games go on with an outdated state. */
playlog_result simulated_history_load(struct history *history, uint64_t through,
                                      struct state *state, playlog_error *error)
{
    while (!lockstep_is_main_thread() && !one_in(&world.dice, 3))
        lockstep_pause();
    return real_history_load(history, through, state, error);
}

playlog_result simulated_log_read(struct log *log, struct log_cursor *cursor, struct batch *batch,
                                  playlog_error *error)
{
    require(++world.reads_in_step < READS_IN_STEP_MAX,
            "a call waits for a commit that never comes");
    return real_log_read(log, cursor, batch, error);
}

/* Returns NULL for the session that merges a copy which was set aside. */
static struct game *author_of(const struct appender *appender)
{
    for (uint32_t i = 0; i < GAMES_MAX; i++) {
        struct game *game = &world.games[i];
        if (game->has_started &&
            session_id_equal(&world.sessions.items[game->session].id, &appender->session))
            return game;
    }
    require(file_status(STORE_DIRECTORY "/" UNMERGED_FOLDER).kind == FILE_DIRECTORY,
            "a commit comes from no running session");
    return NULL;
}

/* Lets something else happen just before or after a commit. */
static void maybe_linger(const struct game *author)
{
    if (!one_in(&world.dice, 4)) return;
    count(COUNT_SLOW_COMMITS);
    if (!lockstep_is_main_thread()) {
        lockstep_pause();
        return;
    }
    const struct game *rival = &world.games[roll_below(&world.dice, world.game_count)];
    if (rival != author) lockstep_run_all(rival);
}

static uint64_t last_position(struct log *log)
{
    struct log_head head;
    playlog_error error;
    require(log_read_head(log, &head, &error) == PLAYLOG_OK, "%s", error.message);
    return head.position;
}

/* `position` is that of the batch's first event, or 0 if it was not written. */
static void seal_fates(struct game *game, const struct write_batch *write_batch, uint64_t position)
{
    require(write_batch->sequence == game->written_through + 1,
            "a commit starts with event %" PRIu64 ", after one that ended with %" PRIu64,
            write_batch->sequence, game->written_through);
    game->written_through += write_batch->events.count;
    trace("    disk: events %" PRIu64 " to %" PRIu64 " of game %td %s", write_batch->sequence,
          game->written_through, game - world.games, position ? "are durable" : "are lost");

    for (uint32_t i = game->first_unsettled; i < game->parcels.count; i++) {
        struct parcel *parcel = &game->parcels.items[i];
        if (parcel->fate != FATE_WAITING || parcel->fact.sequence > game->written_through) continue;
        parcel->fate = position ? FATE_DURABLE : FATE_LOST;
        if (!position) continue;
        parcel->fact.position = position + (parcel->fact.sequence - write_batch->sequence);
        parcel->number = model_append(&world.model, parcel->fact);
    }
}

void note_changed_file(void)
{
    world.has_unnoticed_change = true;
    for (uint32_t i = 0; i < world.game_count; i++)
        world.games[i].may_hear_of_files = true;
}

void settle_files(struct game *game)
{
    if (!world.has_unnoticed_change) return;
    struct log *log = game->client->reader.log;
    playlog_error error;
    require(log_check_files(log, &error) == PLAYLOG_OK, "%s", error.message);
    world.has_unnoticed_change = false;
}

playlog_result simulated_log_append(struct appender *appender,
                                    const struct write_batch *write_batch, playlog_error *error)
{
    struct game *game = author_of(appender);
    if (!game) return real_log_append(appender, write_batch, error);
    game->is_committing = true;
    maybe_linger(game);
    if (game->has_crashed) return fail(error, PLAYLOG_STORAGE, "the game has crashed");

    bool must_fail = world.commits_to_fail > 0;
    if (must_fail) settle_files(game);
    uint64_t position = last_position(appender->log);
    uint64_t flushes_before = flushes;
    refuses_flush = must_fail;
    deletes_at_flush = !must_fail && !world.has_unnoticed_change && one_in(&world.dice, 100);
    if (deletes_at_flush) note_changed_file();
    playlog_result result = real_log_append(appender, write_batch, error);
    refuses_flush = false;
    world.has_unnoticed_change = false;
    require(file_status(STORE_DATA_FILE).kind == FILE_REGULAR, "a commit went to a deleted file");

    require(result != PLAYLOG_OK || flushes > flushes_before, "a commit succeeded with no flush");
    require_result("a commit", result, must_fail ? PLAYLOG_STORAGE : PLAYLOG_OK);
    require(last_position(appender->log) == position + (must_fail ? 0 : write_batch->events.count),
            "the log's length does not follow from its commits");
    if (must_fail) {
        world.commits_to_fail--;
        game->failed_commits++;
    }
    count(must_fail ? COUNT_FAILED_COMMITS : COUNT_COMMITS);
    seal_fates(game, write_batch, must_fail ? 0 : position + 1);
    maybe_linger(game);
    game->is_committing = false;
    return result;
}
