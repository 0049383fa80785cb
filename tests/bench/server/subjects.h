/* The server's measurements. A request's cost is its share of a run on 64 connections. */
#ifndef TESTS_BENCH_SERVER_SUBJECTS_H
#define TESTS_BENCH_SERVER_SUBJECTS_H

#include "tests/bench/harness/trial.h"

measurement measure_server_mix;   /* Its baseline is an echo of the same requests. */
measurement measure_server_page;  /* Its baseline is a board of 1,000 rows. */
measurement measure_score_memory; /* It is what a begin and its commit keep for a day. */

/* These run with an idle event channel for every 20 gamers. */
measurement measure_channel_memory;
measurement measure_cluster_mix;   /* Its baseline is the mix on an embedded store. */
measurement measure_follower_read; /* It is processor time, and so is its baseline on the writer. */
measurement measure_new_node;
measurement measure_mix_with_channels; /* Its baseline is the mix without them. */

/* These are in online.c. Each is the median time from a game's call until it has the response. */
measurement measure_online_read;
measurement measure_online_write; /* The write is durable. */
measurement measure_relay_trip;   /* A packet goes to another game and back. */

/* These are in sync.c. Each plays through the public calls. */
measurement measure_sync_requests; /* It counts the requests for each blocking rating. */
measurement measure_backlog;       /* It gives each rating's share of the time to send them all. */
measurement measure_backlog_update;
measurement measure_idle_backlog; /* Its baseline is a store in which nothing waits. */

/* These are in voice.c. Each of the work's gamers is a machine in one match on the relay. */
measurement measure_voice_delay; /* It is from a sound's capture until it is handed to a speaker. */
measurement measure_voice_update; /* It is the 99th percentile, while all the others talk. */
measurement measure_voice_loss;   /* It counts the frames that are lost while everyone talks. */

/* These are in accounts.c. */
measurement measure_sign_up;        /* Its baseline is a store of ten accounts. */
measurement measure_account_memory; /* It is all that the server has, shared among its accounts. */
measurement measure_player_memory;  /* It is what a sign-up keeps, with its sign-in. */
measurement measure_deletion_wait;  /* It is the slowest request until an erasure is finished. */

/* These are in commands.c. A command's baseline is the same on a store of ten accounts. */
enum command_variant {
    COMMANDS_ALONE,
    COMMANDS_BESIDE_SERVER,
};

measurement measure_admin_command; /* It is the mean of `count` runs of playlog-admin in a row. */
measurement measure_admin_import;  /* The passwords are hashed already. */

/* This is in sync_memory.c. Its baseline is the memory after a hundredth of the ratings. */
measurement measure_sync_memory;

#endif
