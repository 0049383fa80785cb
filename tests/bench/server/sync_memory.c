/* The memory that a server keeps as ratings go on coming. */
#include "service/transport/text.h"
#include "tests/bench/harness/process.h"
#include "tests/bench/server/players.h"
#include "tests/bench/server/population.h"
#include "tests/bench/server/servers.h"
#include "tests/bench/server/subjects.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    RATINGS_PER_SYNC = 10,
    BASELINE_SHARE = 100,
    QUIET_US = 500000,
};

/* Each connection has accounts and sessions of its own, so a session's facts come in order. */
struct raters {
    struct players players;
    uint32_t next_gamer[LOAD_CONNECTIONS];
    uint64_t sequence;
};

static uint32_t take_turn(struct raters *raters, uint32_t connection)
{
    uint32_t *next = &raters->next_gamer[connection];
    uint32_t gamers = raters->players.signed_in_count;
    if (*next == 0 || *next >= gamers) *next = connection;
    *next += LOAD_CONNECTIONS;
    return (*next - LOAD_CONNECTIONS) % gamers;
}

static void put_sync(void *context, uint32_t connection, struct buffer *body)
{
    struct raters *raters = context;
    uint32_t gamer = take_turn(raters, connection);
    playlog_ticks now = clock_now();
    put_format(body,
               "{\"v\":1,\"id\":\"%" PRIu64 "\",\"game\":\"" GAME "\",\"op\":\"playlog.sync\","
               "\"token\":\"%s\",\"args\":{\"clockTicks\":%" PRId64 ",",
               raters->sequence, raters->players.signed_in[gamer].token, now);
    put_format(body,
               "\"runs\":[{\"session\":\"%016" PRIx32 "%08" PRIx32 "%08" PRIx32 "\",\"facts\":[",
               raters->players.run, connection, gamer);
    for (uint32_t i = 0; i < RATINGS_PER_SYNC; i++) {
        raters->sequence++;
        put_format(body,
                   "%s{\"sequence\":%" PRIu64 ",\"ticks\":%" PRId64 ",\"board\":\"" BOARD_KEY
                   "\",\"rating\":%" PRIu32 "}",
                   i > 0 ? "," : "", raters->sequence, now,
                   work_pick(&raters->players.work, raters->sequence, INT32_MAX));
    }
    put_text(body, "]}]}}");
}

static void take_sync(void *context, uint32_t connection, struct span body)
{
    (void)context;
    (void)connection;
    if (span_find(body, span_of("\"status\"")) != SIZE_MAX ||
        span_find(body, span_of("\"rating\"")) == SIZE_MAX)
        die("a sync was answered with %.*s", SPAN_PRINT(body));
}

/* Adds up the numbers on the lines of a file in /proc that contain a text. */
static uint64_t sum_in_proc(pid_t process, const char *file, const char *label)
{
    struct path path;
    MUST(path_format(&path, &failure, "/proc/%d/%s", process, file));
    FILE *lines = fopen(path.text, "r");
    if (!lines) die("cannot read %s", path.text);
    uint64_t sum = 0;
    for (char line[256]; fgets(line, sizeof line, lines);) {
        const char *found = strstr(line, label);
        if (found) sum += strtoull(found + strlen(label), NULL, 10);
    }
    (void)fclose(lines);
    return sum;
}

/* The server maps its log only to read it, so every page that it has dirtied is anonymous. */
static double kept_bytes(pid_t process)
{
    uint64_t kib = sum_in_proc(process, "smaps_rollup", "Anonymous:");
    return 1024.0 * (double)(kib + sum_in_proc(process, "smaps_rollup", "Swap:"));
}

/* Maintenance may still be packing or building a snapshot, on a thread that then ends. */
static double kept_at_rest(pid_t process, uint64_t threads_at_rest)
{
    do
        sleep_us(QUIET_US);
    while (sum_in_proc(process, "status", "Threads:") > threads_at_rest);
    return kept_bytes(process);
}

static void rate(struct raters *raters, uint16_t port, uint32_t count)
{
    load_run(&(struct load){.port = port,
                            .count = count / RATINGS_PER_SYNC + 1,
                            .put_request = put_sync,
                            .take_response = take_sync,
                            .context = raters});
}

/* One run takes most of a minute, so there is one sample. */
void measure_sync_memory(struct trial *trial)
{
    struct raters raters = {.players = players_enter(&trial->work)};
    struct running server = playlogd_start();
    sleep_us(QUIET_US);
    uint64_t threads = sum_in_proc(server.process, "status", "Threads:");
    uint32_t few = trial->work.count / BASELINE_SHARE;
    rate(&raters, server.port, few);
    double baseline = kept_at_rest(server.process, threads);
    rate(&raters, server.port, trial->work.count - few);
    trial_record(trial, kept_at_rest(server.process, threads), baseline);
    playlogd_stop(server);
    free(raters.players.signed_in);
}
