/* Cuts the power at every point of a recorded run, and checks what is left against its promises. */
#include "engine/client/client.h"
#include "io/files/roster.h"
#include "tests/faults/disk_image.h"
#include "tests/faults/game.h"
#include "tests/faults/system_calls.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define USAGE                                             \
    "power_loss play|retry|grow STRIDE IMAGES_PER_POINT " \
    "[pages|meta|file|directory: the flushes to leave out]"

#define STORE "saves/store"
#define IMAGE "image"

enum {
    PROMISES_MAX = 64
};

/* What a call that succeeded has made certain. */
struct promise {
    uint32_t point; /* from which it holds */
    struct digest head;
    struct name gamertag; /* in the roster, and with this award, if there is a key */
    struct name key;
};

static struct promise promises[PROMISES_MAX];
static uint32_t promise_count;

static struct promise *promise_head(struct log *log)
{
    playlog_error error;
    struct log_head head;
    require(promise_count < PROMISES_MAX, "too many promises");
    struct promise *promise = &promises[promise_count++];
    require_ok(log_read_head(log, &head, &error));
    *promise = (struct promise){.point = trace_length(), .head = head.hash};
    return promise;
}

static void award(playlog_client *client, struct name gamertag, struct name key)
{
    playlog_gamer gamer = game_sign_in(client, gamertag.text);
    require_call(client, playlog_award(client, gamer, key.text));
    struct promise *promise = promise_head(client->follower.log);
    promise->gamertag = gamertag;
    promise->key = key;
    require_call(client, playlog_sign_out(client, gamer));
}

static void rate_bulky(playlog_client *client, size_t size)
{
    require_call(client, game_rate_bulky(client, game_sign_in(client, "Ghost"), size));
    promise_head(client->follower.log);
}

/* Returns the head that closing has left. */
static struct log_head close_session(playlog_client *client)
{
    playlog_error error;
    struct log *log = NULL;
    struct log_head head;
    require_ok(log_open(STORE, LOG_EXISTING, &log, &error));
    game_close(client);
    promise_head(log);
    require_ok(log_read_head(log, &head, &error));
    log_close(log);
    return head;
}

/* A new store, new names, a roster that is replaced, and at the end a segment and a snapshot. */
static void play(void)
{
    playlog_client *client = game_open(STORE);
    for (uint32_t i = 0; i < 4; i++)
        award(client, numbered("Gamer", i % 3), numbered("first", i));
    close_session(client);

    client = game_open(STORE);
    playlog_gamer gamer = game_sign_in(client, "Gamer0");
    for (int32_t level = 0; level < 300; level++)
        require_call(client, playlog_set_presence(client, gamer, PLAYLOG_PRESENCE_LEVEL, level));
    rate_bulky(client, BATCH_BYTES);
    award(client, numbered("Gamer", 3), numbered("second", 0));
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
    award(client, numbered("Gamer", 0), numbered("first", 0));
    close_session(client);
}

static void grow(void)
{
    playlog_client *client = game_open(STORE);
    while (log_file_size(STORE) <= FIRST_MAP_BYTES)
        rate_bulky(client, 900 << 10);
    award(client, numbered("Gamer", 0), numbered("first", 0));
    require(close_session(client).packed_through > 0, "nothing was packed");
}

static void check_promises(uint32_t count)
{
    playlog_error error;
    struct roster roster;
    struct inspection inspection;
    require_ok(roster_read(IMAGE "/" STORE "/profiles.json", &roster, &error));
    inspection_start(&inspection, IMAGE "/" STORE, count ? &promises[count - 1].head : NULL);
    for (uint32_t i = 0; i < count; i++) {
        const char *gamertag = promises[i].gamertag.text;
        if (!gamertag[0]) continue;
        require_award(&inspection, gamertag, promises[i].key.text);
        require(roster_find(&roster, span_of(gamertag)), "the profile %s is missing", gamertag);
    }
    inspection_end(&inspection);
}

static void check_image(uint32_t point)
{
    uint32_t count = 0;
    while (count < promise_count && promises[count].point <= point)
        count++;
    if (count > 0 || file_status(IMAGE "/" STORE "/data.mdb").kind != FILE_MISSING)
        check_promises(count);

    playlog_client *client = game_open(IMAGE "/" STORE);
    struct notice_counts notices = {0};
    require_call(client, playlog_subscribe(client, count_notices, &notices));
    require_call(client, playlog_award(client, game_sign_in(client, "Survivor"), "after"));
    game_close(client);
    require(notices.awards == 1 && notices.problems == 0, "play does not go on as usual");
}

static void check_point(const struct trace *trace, uint32_t point, uint32_t image_count)
{
    for (uint32_t i = 0; i < image_count; i++) {
        /* Each fate gets its turn, and any further images are left to chance. */
        enum fate fate = (enum fate)((point * image_count + i) % FATE_COUNT);
        if (i >= FATE_COUNT) fate = i % 2 ? FATE_TORN : FATE_SOME_KEPT;
        trying("image %" PRIu32 " at point %" PRIu32 ", of fate %d", i, point, (int)fate);
        disk_image_write(trace, point, fate, i, IMAGE);
        check_image(point);
        directory_remove_tree(IMAGE);
    }
}

int main(int count, char **arguments)
{
    static const char *const run_names[] = {"play", "retry", "grow", NULL};
    static void (*const runs[])(void) = {play, retry, grow};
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
           run_names[run], points * images_per_point, points, promise_count);
    trace_free(&trace);
    return program_finish();
}
