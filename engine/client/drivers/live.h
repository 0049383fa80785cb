/* The driver of a game that is really being played. */
#ifndef ENGINE_CLIENT_DRIVERS_LIVE_H
#define ENGINE_CLIENT_DRIVERS_LIVE_H

#include "engine/client/drivers/driver.h"
#include "engine/corrections/joiner.h"
#include "engine/history/maintenance.h"
#include "engine/history/refolder.h"
#include "engine/lan/lan.h"
#include "engine/online/online.h"
#include "engine/replay/bundler.h"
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
    bool has_uncopied_loss; /* The tape has events that the log lacks, and no copy has them yet. */
    uint64_t loss_blocks;   /* The tape had begun so many blocks at the first of those. */
    struct data_tape data_tape;
    uint64_t noted_records;    /* The last `data_tape` event has this count. */
    struct names noted_gamers; /* Each has had a `named_gamer` event. */
    struct bundler bundler;    /* It serves the session's `bundle_call`. */
    playlog_error bundle_error;
    struct maintenance maintenance;
    struct refolder refolder;
    struct joiner joiner;
    struct match_client match;
    struct lan *lan; /* It is NULL until the game asks for SystemLink. */
    lan_title title_on_lan;
    struct report_job *report;     /* It is NULL unless a bug report is being made. */
    struct recordings *recordings; /* It is NULL until a server may want one. */
    struct roster auto_sign_in;    /* The first update signs these in. */
};

extern const struct driver live_driver;

/*
 * Takes up the store whose state the session has loaded. It starts the log writer, and has the
 * client's reader take the batches that the writer brings back.
 */
playlog_result live_start(playlog_client *client, struct history history);

/* Puts a `checkpoint` event on the data tape, as data_tape_checkpoint does. */
void live_record_checkpoint(playlog_client *client, const struct event *event, bool can_start);

/* These return what the match client and the online engine need of this client. */
struct match_client_setup live_match_setup(playlog_client *client);
struct online_setup live_online_setup(playlog_client *client);

#endif
