/*
 * The log writer connects a session to its store. One thread writes whatever events are waiting as
 * one commit, and another reads back every new commit, of any session, in log order. These
 * functions are for the game's thread. Only log_writer_wait, log_writer_retry_read and
 * log_writer_close touch the disk. Without threads (io/background.h), log_writer_update and
 * log_writer_wake do the threads' work.
 */
#ifndef IO_LOG_WRITER_H
#define IO_LOG_WRITER_H

#include "events/roster.h"
#include "io/log/append.h"
#include "io/log/read.h"

struct log_writer;

/* Starts both threads, which read back the commits after `position`. `roster_path` may be empty. */
playlog_result log_writer_open(struct appender appender, uint64_t position, const char *roster_path,
                               struct log_writer **opened, playlog_error *error);

/* Writes what is still waiting, and frees the writer whatever the result. */
playlog_result log_writer_close(struct log_writer *writer, playlog_error *error);

/*
 * Queues an event as write_batch_add does. An urgent one is written at the next wake, wait or poll.
 * Any other goes with the next commit, or gets its own within a second.
 * Errors: PLAYLOG_QUEUE_FULL (`size_max` bytes are waiting), PLAYLOG_NO_MEMORY.
 */
playlog_result log_writer_push(struct log_writer *writer, uint64_t sequence,
                               const struct event *event, const struct span *gamertag,
                               bool is_urgent, size_t size_max);

/* Queues a profile, for roster_save to write before the next commit. */
void log_writer_save_profile(struct log_writer *writer, const struct profile *profile,
                             uint32_t changed);

/* Wakes the thread for urgent events. log_writer_push does not, so that it makes no system call. */
void log_writer_wake(struct log_writer *writer);

/* Each of the game's updates begins with this. Where there are threads, it does nothing. */
void log_writer_update(struct log_writer *writer);

/* Returns whether there is a failure or a batch to take. It costs one atomic load. */
bool log_writer_has_results(const struct log_writer *writer);

/* Unless it has results already, writes what is waiting and reads what is new, on this thread. */
void log_writer_wait(struct log_writer *writer);

/*
 * In a simulation the writer has no threads. The first does a round of their work. The second has
 * each commit fail, as on a full disk, until it is called again.
 */
void log_writer_work(struct log_writer *writer);
void log_writer_fail_writes(struct log_writer *writer, bool fails);

/* If the last read failed, reads again on this thread, as the cause may be gone by now. */
void log_writer_retry_read(struct log_writer *writer);

struct log_failures {
    playlog_error write; /* The events from first_sequence to last_sequence were not written. */
    uint64_t first_sequence;
    uint64_t last_sequence;
    playlog_error roster;
    playlog_error change; /* The store's files have changed, and the log has mended that. */
    playlog_error read;   /* Reading is tried again; after damage, writing stops. */
};

/* Takes the failures since the last call. Returns false if there were none. */
bool log_writer_take_failures(struct log_writer *writer, struct log_failures *failures);

/* Swaps a used-up batch for the next. Returns false, with the batch empty, if there is none. */
bool log_writer_take_batch(struct log_writer *writer, struct batch *batch);

#endif
