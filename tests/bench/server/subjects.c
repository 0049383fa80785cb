#include "tests/bench/server/subjects.h"

#include "tests/bench/harness/process.h"
#include "tests/bench/server/players.h"
#include "tests/bench/server/servers.h"

#include <stdlib.h>
#include <sys/resource.h>

enum {
    SMALL_BOARD_ROWS = 1000,
    GAMERS_PER_CHANNEL = 20,
};

static double time_mix(struct players *players, struct running server, bool is_echoed)
{
    struct load load = players_mix(players, server.port);
    load.is_echoed = is_echoed;
    return load_run(&load);
}

void measure_server_mix(struct trial *trial)
{
    struct players players = players_enter(&trial->work);
    struct running server = playlogd_start();
    struct running echo = echo_start();
    while (trial_wants_sample(trial)) {
        double ours = time_mix(&players, server, false);
        trial_record(trial, ours, time_mix(&players, echo, true));
    }
    process_kill(echo.process);
    playlogd_stop(server);
    free(players.signed_in);
}

static void sample_pages(const struct work *work, double *samples, uint32_t count)
{
    struct players players = players_enter(work);
    struct running server = playlogd_start();
    struct load load = players_paging(&players, server.port);
    load_run(&load); /* The first read ranks the board. */
    for (uint32_t i = 0; i < count; i++)
        samples[i] = load_run(&load);
    playlogd_stop(server);
    free(players.signed_in);
}

void measure_server_page(struct trial *trial)
{
    struct work small = trial->work;
    small.gamers = SMALL_BOARD_ROWS;
    double on_large[SAMPLES_MAX];
    double on_small[SAMPLES_MAX];
    uint32_t count = trial->samples_wanted;
    sample_pages(&trial->work, on_large, count);
    sample_pages(&small, on_small, count);
    for (uint32_t i = 0; i < count; i++)
        trial_record(trial, on_large[i], on_small[i]);
}

void measure_score_memory(struct trial *trial)
{
    struct players players = players_enter(&trial->work);
    struct running server = playlogd_start();
    struct load load = players_scoring(&players, server.port);
    load_run(&load); /* The first run allocates what does not grow with the scores. */
    while (trial_wants_sample(trial)) {
        double before = (double)resident_bytes(server.process);
        load_run(&load);
        trial_record(trial, ((double)resident_bytes(server.process) - before) / trial->work.count,
                     0);
    }
    playlogd_stop(server);
    free(players.signed_in);
}

struct channels {
    struct raw_connection *raw_connections;
    uint32_t count;
};

static struct channels open_channels(const struct players *players, struct running server)
{
    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        (void)setrlimit(RLIMIT_NOFILE, &descriptors);
    }
    struct channels channels = {.count = (players->work.gamers - 1) / GAMERS_PER_CHANNEL + 1};
    channels.raw_connections = must_allocate(channels.count, sizeof *channels.raw_connections);
    for (uint32_t i = 0; i < channels.count; i++)
        channels.raw_connections[i] = players_open_channel(players, i, server.port);
    return channels;
}

static void close_channels(struct channels *channels)
{
    for (uint32_t i = 0; i < channels->count; i++) {
        if (!raw_is_quiet(&channels->raw_connections[i], 0)) die("an idle channel did not last");
        raw_close(&channels->raw_connections[i]);
    }
    free(channels->raw_connections);
}

void measure_channel_memory(struct trial *trial)
{
    struct players players = players_enter(&trial->work);
    while (trial_wants_sample(trial)) {
        struct running server = playlogd_start();
        double before = (double)resident_bytes(server.process);
        struct channels channels = open_channels(&players, server);
        trial_record(trial, ((double)resident_bytes(server.process) - before) / channels.count, 0);
        close_channels(&channels);
        playlogd_stop(server);
    }
    free(players.signed_in);
}

void measure_mix_with_channels(struct trial *trial)
{
    struct players players = players_enter(&trial->work);
    struct running server = playlogd_start();
    while (trial_wants_sample(trial)) {
        double without = time_mix(&players, server, false);
        struct channels channels = open_channels(&players, server);
        trial_record(trial, time_mix(&players, server, false), without);
        close_channels(&channels);
    }
    playlogd_stop(server);
    free(players.signed_in);
}
