/* The server's measurements. A request's cost is its share of a run on 64 connections. */
#ifndef TESTS_BENCH_SERVER_SUBJECTS_H
#define TESTS_BENCH_SERVER_SUBJECTS_H

#include "tests/bench/harness/trial.h"

measurement measure_server_mix;  /* against an echo of the same requests */
measurement measure_server_page; /* against a board of 1,000 rows */

/* With an idle event channel for every 20 gamers. */
measurement measure_channel_memory;
measurement measure_mix_with_channels; /* against the mix without them */

/* online.c: the median, one at a time, from the game's call until it has the news */
measurement measure_online_read;
measurement measure_online_write; /* a durable one */
measurement measure_relay_trip;   /* to another game and back */

#endif
