/* Saves the bundle of a session that is running in this process, on the spot or on a thread. */
#ifndef ENGINE_REPLAY_BUNDLER_H
#define ENGINE_REPLAY_BUNDLER_H

#include "engine/replay/excerpt.h"
#include "io/log/files/data_tape.h"

/* Set the first six members. None may change while the thread runs. */
struct bundler {
    struct log *log;
    struct session_id session;
    uint64_t base; /* The session started from this position. */
    struct data_tape *data_tape;
    struct bundle_request request;
    struct path path;

    playlog_error outcome; /* It is PLAYLOG_OK, or says why the bundle could not be saved. */
    struct thread thread;
    bool has_thread;
    atomic_bool is_done;
};

/* Saves the bundle, and returns the outcome's result. */
playlog_result bundler_run(struct bundler *bundler);

/* Does that on a thread, or at once if there can be none. */
void bundler_start(struct bundler *bundler);

static inline bool bundler_is_done(const struct bundler *bundler)
{
    return atomic_load(&bundler->is_done);
}

/* Waits for the thread, if there is one. */
void bundler_wait(struct bundler *bundler);

#endif
