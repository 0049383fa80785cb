#include "io/log/writer.h"

#include "io/background.h"
#include "io/files/roster.h"
#include "io/log/changes.h"
#include "io/log/deferral.h"
#include "io/simulation/simulation.h"
#include "io/system.h"
#include "io/thread.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    POLL_NS = 20 * 1000 * 1000,
    WRITE_DELAY_MAX_NS = 900 * 1000 * 1000,
    INBOX_BATCHES = 16,
};

#define IDLE_NS INT64_C(3600000000000)

/* These profiles wait for roster_save, each with the settings that have changed. */
struct profile_queue {
    struct roster roster;
    uint32_t changed[PLAYLOG_PROFILES_MAX];
};

/* Reading has a thread of its own, as a write may wait without end for another process's lock. */
struct log_writer {
    struct thread writer;
    struct thread reader;
    bool has_threads;
    bool works_in_updates;           /* It has no threads, and no simulation gives it its turns. */
    const struct deferral *deferral; /* It is NULL unless commits end later. */
    atomic_bool has_results;

    struct mutex mutex; /* It guards this group, and is never held while a file is used. */
    struct condition can_write;
    struct condition can_read;
    struct condition has_written;
    struct write_batch waiting;
    int64_t waiting_since_ns; /* The first poll that saw the batch sets it. It is 0 before. */
    struct profile_queue new_profiles;
    struct batch inbox[INBOX_BATCHES];
    uint32_t inbox_first;
    uint32_t inbox_count;
    struct log_failures failures;
    playlog_error damage;
    bool fails_writes; /* A simulation has asked for that. */
    uint32_t changes_seen;
    bool is_behind; /* The last read stopped before the end of the log. */
    bool is_urgent;
    bool is_writing;
    bool is_closing;

    /* Only whoever has set `is_writing` uses these. */
    struct path roster_path;
    struct profile_queue unsaved_profiles; /* They get one more try, at the close. */
    struct appender appender;
    struct write_batch writing;
    uint32_t ticket; /* If it is not 0, `writing` and `sent_profiles` are in a deferred commit. */
    struct profile_queue sent_profiles;

    /* It guards the cursor and the inbox's next slot. Take it before `mutex`. */
    struct mutex reading;
    struct log_cursor cursor;
};

static bool has_failures(const struct log_writer *writer)
{
    const struct log_failures *failures = &writer->failures;
    return failures->write.result != PLAYLOG_OK || failures->roster.result != PLAYLOG_OK ||
           failures->read.result != PLAYLOG_OK || failures->change.result != PLAYLOG_OK;
}

static void publish_results(struct log_writer *writer)
{
    atomic_store(&writer->has_results, writer->inbox_count > 0 || has_failures(writer));
}

static void add_profile(struct profile_queue *queue, const struct profile *profile,
                        uint32_t changed)
{
    struct roster *roster = &queue->roster;
    struct profile *place = roster_edit(roster, span_of(profile->gamertag));
    if (!place) {
        /* More than a roster holds could not be added anyway. */
        if (roster->count == PLAYLOG_PROFILES_MAX) return;
        queue->changed[roster->count] = 0;
        place = &roster->profiles[roster->count++];
    }
    *place = *profile;
    queue->changed[place - roster->profiles] |= changed;
}

/* Up to run_writer, functions are entered and left with the mutex held, and release it to work. */

static void write_profiles(struct log_writer *writer, struct profile_queue *queue)
{
    struct profile_queue taken = *queue;
    queue->roster.count = 0;
    for (uint32_t i = 0; i < taken.roster.count; i++) {
        const struct profile *profile = &taken.roster.profiles[i];
        uint32_t changed = taken.changed[i];
        /* The try at the close must not bring back an older value. */
        struct profile_queue *unsaved = &writer->unsaved_profiles;
        if (roster_find(&unsaved->roster, span_of(profile->gamertag)))
            add_profile(unsaved, profile, changed);
        mutex_unlock(&writer->mutex);
        playlog_error error;
        playlog_result result = roster_save(writer->roster_path.text, profile, changed, &error);
        mutex_lock(&writer->mutex);
        if (result == PLAYLOG_OK) continue;
        add_profile(unsaved, profile, changed);
        writer->failures.roster = error;
    }
}

static void take_events(struct log_writer *writer)
{
    struct write_batch spare = writer->writing;
    writer->writing = writer->waiting;
    writer->waiting = spare;
    writer->is_urgent = false;
    writer->waiting_since_ns = 0;
}

static playlog_result append_events(struct log_writer *writer, playlog_error *error)
{
    *error = writer->damage;
    if (writer->fails_writes)
        error_format_system(error, ENOSPC, "write to", log_directory(writer->appender.log));
    if (error->result != PLAYLOG_OK) return error->result;
    mutex_unlock(&writer->mutex);
    playlog_result result = log_append(&writer->appender, &writer->writing, error);
    mutex_lock(&writer->mutex);
    return result;
}

/* `failure` is NULL if the events are durable. */
static void release_events(struct log_writer *writer, const playlog_error *failure)
{
    const struct write_batch *batch = &writer->writing;
    if (failure && batch->events.count > 0) {
        writer->failures.write = *failure;
        writer->failures.first_sequence = batch->sequence;
        writer->failures.last_sequence = batch->sequence + batch->events.count - 1;
    }
    write_batch_clear(&writer->writing);
}

static void write_events(struct log_writer *writer)
{
    playlog_error error;
    take_events(writer);
    release_events(writer, append_events(writer, &error) == PLAYLOG_OK ? NULL : &error);
}

static void send_commit(struct log_writer *writer)
{
    struct log *log = writer->appender.log;
    struct profile_queue profiles = writer->sent_profiles;
    playlog_error error;
    writer->deferral->begin(log);
    write_profiles(writer, &profiles);
    if (writer->writing.events.count > 0 && append_events(writer, &error) != PLAYLOG_OK)
        release_events(writer, &error);
    writer->ticket = writer->deferral->send(log, writer->sent_profiles.roster.count > 0);
}

static void release_commit(struct log_writer *writer, const playlog_error *failure)
{
    const struct profile_queue *sent = &writer->sent_profiles;
    for (uint32_t i = 0; failure && i < sent->roster.count; i++) {
        add_profile(&writer->unsaved_profiles, &sent->roster.profiles[i], sent->changed[i]);
        writer->failures.roster = *failure;
    }
    if (!failure) appender_read_new_gamers(&writer->appender, &writer->writing);
    release_events(writer, failure);
    writer->ticket = 0;
}

static void follow_commit(struct log_writer *writer, bool waits)
{
    while (writer->ticket) {
        playlog_error error;
        enum commit_outcome outcome =
            writer->deferral->poll(writer->appender.log, writer->ticket, waits, &error);
        if (outcome == COMMIT_UNDER_WAY) return;
        if (outcome == COMMIT_OVERTAKEN)
            send_commit(writer);
        else
            release_commit(writer, outcome == COMMIT_DURABLE ? NULL : &error);
    }
}

/* Sends the waiting profiles, and perhaps the events, unless a commit is still under way. */
static void defer_writes(struct log_writer *writer, bool writes_events)
{
    if (writer->ticket || (!writes_events && writer->new_profiles.roster.count == 0)) return;
    writer->sent_profiles = writer->new_profiles;
    writer->new_profiles.roster.count = 0;
    if (writes_events) take_events(writer);
    send_commit(writer);
}

static void read_into(struct log_writer *writer, struct batch *batch)
{
    mutex_unlock(&writer->mutex);
    playlog_error error;
    playlog_result result = log_read(writer->appender.log, &writer->cursor, batch, &error);
    mutex_lock(&writer->mutex);

    if (result == PLAYLOG_DAMAGED || result == PLAYLOG_NEWER_FORMAT) writer->damage = error;
    if (result != PLAYLOG_OK) {
        writer->failures.read = error;
        return;
    }
    if (writer->damage.result == PLAYLOG_OK) writer->failures.read.result = PLAYLOG_OK;
    if (batch->commits.count > 0) {
        writer->inbox_count++;
        writer->is_behind = batch->bodies.size >= BATCH_BYTES;
    }
}

static void read_commits(struct log_writer *writer)
{
    mutex_unlock(&writer->mutex);
    mutex_lock(&writer->reading);
    mutex_lock(&writer->mutex);
    writer->is_behind = writer->inbox_count == INBOX_BATCHES;
    if (!writer->is_behind)
        read_into(writer,
                  &writer->inbox[(writer->inbox_first + writer->inbox_count) % INBOX_BATCHES]);
    mutex_unlock(&writer->reading);
    log_take_change(writer->appender.log, &writer->changes_seen, &writer->failures.change);
    publish_results(writer);
}

/* There is room for one failed range, so writing pauses until the game has heard of it. */
static bool has_events_to_write(const struct log_writer *writer)
{
    return writer->waiting.events.count > 0 && writer->failures.write.result == PLAYLOG_OK;
}

static bool is_write_due(const struct log_writer *writer)
{
    if (writer->is_writing) return false;
    return writer->new_profiles.roster.count > 0 ||
           (writer->is_urgent && has_events_to_write(writer));
}

static void write_and_read_back(struct log_writer *writer, bool writes_events, bool waits)
{
    writer->is_writing = true;
    if (writer->deferral) {
        follow_commit(writer, waits);
        defer_writes(writer, writes_events && has_events_to_write(writer));
        follow_commit(writer, waits);
    } else {
        while (writer->new_profiles.roster.count > 0)
            write_profiles(writer, &writer->new_profiles);
        if (writes_events && has_events_to_write(writer)) write_events(writer);
    }
    read_commits(writer);
    writer->is_writing = false;
}

static void *run_writer(void *argument)
{
    struct log_writer *writer = argument;
    mutex_lock(&writer->mutex);
    while (!writer->is_closing) {
        if (is_write_due(writer)) {
            write_and_read_back(writer, writer->is_urgent, true);
            condition_signal(&writer->has_written);
        } else {
            condition_wait(&writer->can_write, &writer->mutex, IDLE_NS);
        }
    }
    mutex_unlock(&writer->mutex);
    return NULL;
}

static bool has_waited_long(struct log_writer *writer)
{
    if (writer->waiting.events.count == 0) return false;
    int64_t now_ns = clock_steady_ns();
    if (writer->waiting_since_ns == 0) writer->waiting_since_ns = now_ns;
    return now_ns - writer->waiting_since_ns >= WRITE_DELAY_MAX_NS;
}

/* This also polls for the writer, so that an idle game has one thread that wakes, not two. */
static void *run_reader(void *argument)
{
    struct log_writer *writer = argument;
    mutex_lock(&writer->mutex);
    for (bool is_filling = false; !writer->is_closing;) {
        bool can_catch_up = writer->is_behind && writer->inbox_count < INBOX_BATCHES;
        if (!can_catch_up && !is_filling)
            condition_wait(&writer->can_read, &writer->mutex, POLL_NS);
        if (writer->is_closing) break;
        if (has_waited_long(writer)) writer->is_urgent = true;
        if (is_write_due(writer)) condition_signal(&writer->can_write);
        read_commits(writer);
        bool has_full_inbox = writer->inbox_count == INBOX_BATCHES;
        mutex_unlock(&writer->mutex);
        playlog_error ignored; /* The next read reports it. */
        if (has_full_inbox) log_update_spare(writer->appender.log, &ignored);
        is_filling = log_fill_spare(writer->appender.log);
        mutex_lock(&writer->mutex);
    }
    mutex_unlock(&writer->mutex);
    return NULL;
}

static void tell_threads_to_end(struct log_writer *writer)
{
    mutex_lock(&writer->mutex);
    writer->is_closing = true;
    mutex_unlock(&writer->mutex);
    condition_signal(&writer->can_write);
    condition_signal(&writer->can_read);
}

static playlog_result start_threads(struct log_writer *writer, playlog_error *error)
{
    TRY(thread_start(&writer->writer, run_writer, writer, error));
    playlog_result result = thread_start(&writer->reader, run_reader, writer, error);
    if (result != PLAYLOG_OK) {
        tell_threads_to_end(writer);
        thread_join(&writer->writer);
    }
    return result;
}

/* The page may never be shown again, so all that waits is written. */
static void work_while_hidden(void *context)
{
    struct log_writer *writer = context;
    writer->is_urgent = true;
    log_writer_work(writer);
}

static void destroy(struct log_writer *writer)
{
    for (uint32_t i = 0; i < INBOX_BATCHES; i++)
        batch_free(&writer->inbox[i]);
    write_batch_free(&writer->waiting);
    write_batch_free(&writer->writing);
    appender_free(&writer->appender);
    condition_destroy(&writer->has_written);
    condition_destroy(&writer->can_read);
    condition_destroy(&writer->can_write);
    mutex_destroy(&writer->reading);
    mutex_destroy(&writer->mutex);
    free(writer);
}

playlog_result log_writer_open(struct appender appender, uint64_t position, const char *roster_path,
                               struct log_writer **opened, playlog_error *error)
{
    struct log_writer *writer = calloc(1, sizeof *writer);
    if (!writer) return fail_no_memory(error);
    writer->appender = appender;
    writer->cursor.position = position;
    playlog_error earlier;
    log_take_change(appender.log, &writer->changes_seen, &earlier);
    atomic_init(&writer->has_results, false);
    mutex_init(&writer->mutex);
    mutex_init(&writer->reading);
    condition_init(&writer->can_write);
    condition_init(&writer->can_read);
    condition_init(&writer->has_written);

    playlog_result result = path_format(&writer->roster_path, error, "%s", roster_path);
    writer->has_threads = background_has_threads();
    writer->works_in_updates = !writer->has_threads && !simulation_is_on();
    writer->deferral = log_deferral(appender.log);
    if (result == PLAYLOG_OK && writer->deferral)
        writer->deferral->work_while_hidden(appender.log, work_while_hidden, writer);
    if (result == PLAYLOG_OK && writer->has_threads) result = start_threads(writer, error);
    if (result == PLAYLOG_OK)
        *opened = writer;
    else
        destroy(writer);
    return result;
}

playlog_result log_writer_close(struct log_writer *writer, playlog_error *error)
{
    if (writer->has_threads) {
        tell_threads_to_end(writer);
        thread_join(&writer->writer);
        thread_join(&writer->reader);
    }

    mutex_lock(&writer->mutex);
    if (writer->deferral) {
        writer->deferral->work_while_hidden(writer->appender.log, NULL, writer);
        write_and_read_back(writer, true, true);
    }
    write_profiles(writer, &writer->unsaved_profiles);
    write_profiles(writer, &writer->new_profiles);
    if (writer->waiting.events.count > 0) write_events(writer);
    mutex_unlock(&writer->mutex);
    playlog_result result = writer->failures.write.result;
    if (result != PLAYLOG_OK) *error = writer->failures.write;
    destroy(writer);
    return result;
}

playlog_result log_writer_push(struct log_writer *writer, uint64_t sequence,
                               const struct event *event, const struct span *gamertag,
                               bool is_urgent, size_t size_max)
{
    playlog_result result = PLAYLOG_OK;
    mutex_lock(&writer->mutex);
    const struct write_batch *waiting = &writer->waiting;
    if (waiting->events.bytes.size +
            (size_t)NAME_HASH_SIZE * names_count(&waiting->new_gamertags) >=
        size_max)
        result = PLAYLOG_QUEUE_FULL;
    else if (!write_batch_add(&writer->waiting, sequence, event, gamertag))
        result = PLAYLOG_NO_MEMORY;
    else if (is_urgent)
        writer->is_urgent = true;
    mutex_unlock(&writer->mutex);
    return result;
}

void log_writer_save_profile(struct log_writer *writer, const struct profile *profile,
                             uint32_t changed)
{
    if (writer->roster_path.text[0] == '\0') return;
    mutex_lock(&writer->mutex);
    add_profile(&writer->new_profiles, profile, changed);
    mutex_unlock(&writer->mutex);
}

void log_writer_wake(struct log_writer *writer)
{
    if (writer->works_in_updates)
        log_writer_work(writer);
    else
        condition_signal(&writer->can_write);
}

void log_writer_update(struct log_writer *writer)
{
    if (!writer->works_in_updates) return;
    log_writer_work(writer);
    log_fill_spare(writer->appender.log);
}

bool log_writer_has_results(const struct log_writer *writer)
{
    return atomic_load_explicit(&writer->has_results, memory_order_relaxed);
}

void log_writer_wait(struct log_writer *writer)
{
    mutex_lock(&writer->mutex);
    while (!log_writer_has_results(writer) && writer->is_writing)
        condition_wait(&writer->has_written, &writer->mutex, POLL_NS);
    /* Handing the commit to the other thread and back would cost two wake-ups. */
    if (!log_writer_has_results(writer)) write_and_read_back(writer, true, true);
    mutex_unlock(&writer->mutex);
}

void log_writer_work(struct log_writer *writer)
{
    mutex_lock(&writer->mutex);
    if (has_waited_long(writer)) writer->is_urgent = true;
    write_and_read_back(writer, writer->is_urgent, false);
    mutex_unlock(&writer->mutex);
}

void log_writer_fail_writes(struct log_writer *writer, bool fails)
{
    writer->fails_writes = fails;
}

void log_writer_retry_read(struct log_writer *writer)
{
    mutex_lock(&writer->mutex);
    if (writer->failures.read.result != PLAYLOG_OK) read_commits(writer);
    mutex_unlock(&writer->mutex);
}

bool log_writer_take_failures(struct log_writer *writer, struct log_failures *failures)
{
    mutex_lock(&writer->mutex);
    bool had_failures = has_failures(writer);
    if (had_failures) {
        *failures = writer->failures;
        writer->failures = (struct log_failures){0};
        publish_results(writer);
    }
    mutex_unlock(&writer->mutex);
    return had_failures;
}

bool log_writer_take_batch(struct log_writer *writer, struct batch *batch)
{
    batch->commits.count = 0;
    mutex_lock(&writer->mutex);
    bool has_batch = writer->inbox_count > 0;
    bool has_more = has_batch && writer->is_behind;
    if (has_batch) {
        struct batch spare = *batch;
        *batch = writer->inbox[writer->inbox_first];
        writer->inbox[writer->inbox_first] = spare;
        writer->inbox_first = (writer->inbox_first + 1) % INBOX_BATCHES;
        writer->inbox_count--;
        publish_results(writer);
    }
    mutex_unlock(&writer->mutex);
    if (has_more) condition_signal(&writer->can_read);
    return has_batch;
}
