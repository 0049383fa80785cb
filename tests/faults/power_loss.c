/* Cuts the power at every point of a recorded run, and checks what is left against its promises. */
#include "engine/client/client.h"
#include "engine/recovery/backup.h"
#include "engine/recovery/compact.h"
#include "tests/faults/support/disk_image.h"
#include "tests/faults/support/promises.h"
#include "tests/faults/support/system_calls.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define USAGE                                                  \
    "power_loss play|retry|grow|tidy STRIDE IMAGES_PER_POINT " \
    "[pages|meta|file|directory: the flushes to leave out]"

#define IMAGE "image"

static void award(playlog_client *client, const char *gamertag, const char *key)
{
    playlog_gamer gamer = game_sign_in(client, gamertag);
    require_call(client, playlog_award(client, gamer, key));
    promise_award(client->reader.log, gamertag, key);
    require_call(client, playlog_sign_out(client, gamer));
}

static void rate_bulky(playlog_client *client, size_t size)
{
    require_call(client, game_rate_bulky(client, game_sign_in(client, "Ghost"), size));
    promise_history(client->reader.log);
}

/* Returns the head that closing has left. */
static struct log_head close_session(playlog_client *client)
{
    playlog_error error;
    struct log *log = NULL;
    struct log_head head;
    require_ok(log_open(STORE, LOG_EXISTING, &log, &error));
    game_close(client);
    promise_history(log);
    require_ok(log_read_head(log, &head, &error));
    log_close(log);
    return head;
}

/* Makes a new store, new names, a replaced roster, and at the end a segment and a snapshot. */
static void play(void)
{
    playlog_client *client = game_open(STORE);
    award(client, "Pell", "first");
    award(client, "Ash", "first");
    award(client, "Yew", "first");
    award(client, "Pell", "second");
    close_session(client);

    client = game_open(STORE);
    playlog_gamer gamer = game_sign_in(client, "Pell");
    for (int32_t level = 0; level < 300; level++)
        require_call(client, playlog_set_presence(client, gamer, PLAYLOG_PRESENCE_LEVEL, level));
    rate_bulky(client, BATCH_BYTES);
    award(client, "Elm", "first");
    require(close_session(client).packed_through > 0, "nothing was packed");
    require(file_status(STORE "/snapshots").kind == FILE_DIRECTORY, "no snapshot was taken");
}

/* Each attempt to open makes one more name, and fails to flush it. The next must not trust it. */
static void retry(void)
{
    playlog_options options = game_options(STORE);
    while (log_file_size(STORE) == 0) {
        playlog_client *client = NULL;
        trace_fail_directory_flush(0);
        require(playlog_open(&options, &client, NULL) == PLAYLOG_STORAGE, "a failure went unseen");
    }
    playlog_client *client = game_open(STORE);
    award(client, "Pell", "first");
    close_session(client);
}

static void grow(void)
{
    playlog_client *client = game_open(STORE);
    while (log_file_size(STORE) <= FIRST_MAP_BYTES)
        rate_bulky(client, 900 << 10);
    award(client, "Pell", "first");
    require(close_session(client).packed_through > 0, "nothing was packed");
}

/* Compacts beside a game, erases a gamer whose name is in every kind of file, and backs up. */
static void tidy(void)
{
    playlog_error error;
    struct log *log = NULL;
    struct compaction compaction;
    playlog_client *client = game_open(STORE);
    award(client, "Pell", "first");
    award(client, "Zebediah", "first");
    require(playlog_mark(client, "Zebediah") == PLAYLOG_OK, "cannot mark"); /* It is redacted. */
    require_ok(log_open(STORE, LOG_EXISTING, &log, &error));
    require_ok(compact_store(log, (struct erasures){0}, &compaction, &error));
    require(compaction.packed_events > 0 && compaction.snapshot_position > 0, "compact was idle");
    award(client, "Ash", "first");
    close_session(client);

    promise_to_forget("Zebediah");
    promise_history(log);

    struct verification copied;
    require_ok(backup_store(log, BACKUP, &copied, &error));
    promise_backup(copied.head);
    log_close(log);
}

static void require_play_goes_on(void)
{
    playlog_client *client = game_open(STORE);
    struct notice_counts notices = {0};
    require_call(client, playlog_subscribe(client, count_notices, &notices));
    require_call(client, playlog_award(client, game_sign_in(client, "Survivor"), "after"));
    game_close(client);
    require(notices.awards == 1 && notices.problems == 0, "play does not go on as usual");
}

static void check_point(const struct trace *trace, uint32_t point, uint32_t image_count)
{
    for (uint32_t i = 0; i < image_count; i++) {
        /* Each fate is tried once, and any further images are left to chance. */
        enum fate fate = (enum fate)((point * image_count + i) % FATE_COUNT);
        if (i >= FATE_COUNT) fate = i % 2 ? FATE_TORN : FATE_SOME_KEPT;
        trying("image %" PRIu32 " at point %" PRIu32 ", of fate %d", i, point, (int)fate);
        disk_image_write(trace, point, fate, i, IMAGE);
        require(chdir(IMAGE) == 0, "cannot enter the image");
        require_promises_kept(point);
        require_play_goes_on();
        require(chdir("..") == 0, "cannot leave the image");
        directory_remove_tree(IMAGE);
    }
}

int main(int count, char **arguments)
{
    static const char *const run_names[] = {"play", "retry", "grow", "tidy", NULL};
    static void (*const runs[])(void) = {play, retry, grow, tidy};
    static const char *const flush_names[] = {"none", "pages", "meta", "file", "directory", NULL};
    if (count != 4 && count != 5) program_usage(USAGE);
    uint32_t run = word_argument(arguments[1], run_names, USAGE);
    uint32_t stride = count_argument(arguments[2], USAGE);
    uint32_t images_per_point = count_argument(arguments[3], USAGE);
    uint32_t left_out = word_argument(count == 5 ? arguments[4] : "none", flush_names, USAGE);

    feign_flushes();
    program_start();
    trace_start((enum flush_kind)left_out);
    runs[run]();
    struct trace trace = trace_stop();
    uint32_t points = 0;
    for (uint32_t point = 0; point <= trace.changes.count; point += stride, points++)
        check_point(&trace, point, images_per_point);
    printf("%s: %" PRIu32 " images at %" PRIu32 " points kept all of %" PRIu32 " promises\n",
           run_names[run], points * images_per_point, points, promises_made());
    trace_free(&trace);
    return program_finish();
}
