/* The driver of a game that is really being played. */
#ifndef ENGINE_CLIENT_DRIVERS_LIVE_H
#define ENGINE_CLIENT_DRIVERS_LIVE_H

#include "engine/client/drivers/driver.h"
#include "engine/corrections/joiner.h"
#include "engine/history/maintenance.h"
#include "engine/history/refolder.h"
#include "engine/online/online.h"
#include "io/log/files/tape.h"
#include "io/log/writer.h"

struct live {
    playlog_ticks (*clock)(void *user); /* It is NULL for the system's clock. */
    void *clock_user;
    struct log_writer *writer;
    bool must_wake_writer;        /* The writer has urgent events that it has not been woken for. */
    struct log_failures failures; /* These were taken from the writer, and are not yet recorded. */
    playlog_error read_error;     /* It is PLAYLOG_OK unless the latest read of the log failed. */
    uint64_t base;                /* The session started from this position. */
    struct tape tape;
    struct tape data_tape;
    uint64_t data_count;
    bool is_data_tape_full;
    struct maintenance maintenance;
    struct refolder refolder;
    struct joiner joiner;
    struct report_job *report;  /* It is NULL unless a bug report is being made. */
    struct roster auto_sign_in; /* The first update signs these in. */
};

extern const struct driver live_driver;

/*
 * Takes up the store whose state the session has loaded. It starts the log writer, and has the
 * client's reader take the batches that the writer brings back.
 */
playlog_result live_start(playlog_client *client, struct history history);

/* Returns what the online engine needs of this client. */
struct online_setup live_online_setup(playlog_client *client);

#endif
