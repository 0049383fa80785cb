#include "io/log/feed.h"

#include "io/files/roster.h"
#include "io/system.h"
#include "io/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    POLL_NS = 20 * 1000 * 1000,
    RIDE_NS = 900 * 1000 * 1000,
    INBOX_BATCHES = 16,
};

#define IDLE_NS INT64_C(3600000000000)

/* Profiles that wait for roster_save, each with the settings that have changed. */
struct profile_queue {
    struct roster roster;
    uint32_t changed[PLAYLOG_PROFILES_MAX];
};

/* Reading has a thread of its own, as a write may wait without end for another process's lock. */
struct feed {
    struct thread writer;
    struct thread reader;
    atomic_bool has_news;

    struct mutex mutex; /* guards this group; never held while a file is used */
    struct condition can_write;
    struct condition can_read;
    struct condition has_written;
    struct draft waiting;
    int64_t waiting_since_ns; /* as of the first poll that saw it; 0 before */
    struct profile_queue new_profiles;
    struct batch inbox[INBOX_BATCHES];
    uint32_t inbox_first;
    uint32_t inbox_count;
    struct failures failures;
    playlog_error damage;
    bool has_failures;
    bool is_behind; /* The last read stopped before the end of the log. */
    bool is_urgent;
    bool is_writing;
    bool is_closing;

    /* Only whoever has set `is_writing` uses these. */
    struct path roster_path;
    struct profile_queue unsaved_profiles; /* They get one more try, at the close. */
    struct appender appender;
    struct draft writing;

    struct mutex reading; /* taken before `mutex`; guards the cursor and the inbox's next place */
    struct log_cursor cursor;
};

static void update_news(struct feed *feed)
{
    atomic_store(&feed->has_news, feed->inbox_count > 0 || feed->has_failures);
}

static void forget_failed_read(struct feed *feed)
{
    struct failures *failures = &feed->failures;
    failures->read.result = PLAYLOG_OK;
    feed->has_failures =
        failures->write.result != PLAYLOG_OK || failures->roster.result != PLAYLOG_OK;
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

/* The next four functions are entered and left with the mutex held, and release it to work. */

static void write_profiles(struct feed *feed, struct profile_queue *queue)
{
    struct profile_queue taken = *queue;
    queue->roster.count = 0;
    for (uint32_t i = 0; i < taken.roster.count; i++) {
        const struct profile *profile = &taken.roster.profiles[i];
        uint32_t changed = taken.changed[i];
        /* The try at the close must not bring back an older value. */
        struct profile_queue *unsaved = &feed->unsaved_profiles;
        if (roster_find(&unsaved->roster, span_of(profile->gamertag)))
            add_profile(unsaved, profile, changed);
        mutex_unlock(&feed->mutex);
        playlog_error error;
        playlog_result result = roster_save(feed->roster_path.text, profile, changed, &error);
        mutex_lock(&feed->mutex);
        if (result == PLAYLOG_OK) continue;
        add_profile(unsaved, profile, changed);
        feed->failures.roster = error;
        feed->has_failures = true;
    }
}

static void write_events(struct feed *feed)
{
    struct draft spare = feed->writing;
    feed->writing = feed->waiting;
    feed->waiting = spare;
    feed->is_urgent = false;
    feed->waiting_since_ns = 0;
    playlog_error error = feed->damage;
    mutex_unlock(&feed->mutex);

    playlog_result result = error.result;
    if (result == PLAYLOG_OK) result = log_append(&feed->appender, &feed->writing, &error);
    uint64_t first = feed->writing.sequence;
    uint64_t last = first + feed->writing.events.count - 1;
    draft_clear(&feed->writing);

    mutex_lock(&feed->mutex);
    if (result != PLAYLOG_OK) {
        feed->failures.write = error;
        feed->failures.first_sequence = first;
        feed->failures.last_sequence = last;
        feed->has_failures = true;
    }
}

static void read_into(struct feed *feed, struct batch *batch)
{
    mutex_unlock(&feed->mutex);
    playlog_error error;
    playlog_result result = log_read(feed->appender.log, &feed->cursor, batch, &error);
    mutex_lock(&feed->mutex);

    if (result == PLAYLOG_DAMAGED || result == PLAYLOG_NEWER_FORMAT) feed->damage = error;
    if (result != PLAYLOG_OK) {
        feed->failures.read = error;
        feed->has_failures = true;
        return;
    }
    if (feed->damage.result == PLAYLOG_OK) forget_failed_read(feed);
    if (batch->commits.count > 0) {
        feed->inbox_count++;
        feed->is_behind = batch->bodies.size >= BATCH_BYTES;
    }
}

static void read_commits(struct feed *feed)
{
    mutex_unlock(&feed->mutex);
    mutex_lock(&feed->reading);
    mutex_lock(&feed->mutex);
    feed->is_behind = feed->inbox_count == INBOX_BATCHES;
    if (!feed->is_behind)
        read_into(feed, &feed->inbox[(feed->inbox_first + feed->inbox_count) % INBOX_BATCHES]);
    mutex_unlock(&feed->reading);
    update_news(feed);
}

/* There is room for one failed range, so writing pauses until the game has heard of it. */
static bool has_events_to_write(const struct feed *feed)
{
    return feed->waiting.events.count > 0 && feed->failures.write.result == PLAYLOG_OK;
}

static bool is_write_due(const struct feed *feed)
{
    if (feed->is_writing) return false;
    return feed->new_profiles.roster.count > 0 || (feed->is_urgent && has_events_to_write(feed));
}

static void write_and_read_back(struct feed *feed, bool writes_events)
{
    feed->is_writing = true;
    while (feed->new_profiles.roster.count > 0)
        write_profiles(feed, &feed->new_profiles);
    if (writes_events && has_events_to_write(feed)) write_events(feed);
    read_commits(feed);
    feed->is_writing = false;
}

static void *run_writer(void *argument)
{
    struct feed *feed = argument;
    mutex_lock(&feed->mutex);
    while (!feed->is_closing) {
        if (is_write_due(feed)) {
            write_and_read_back(feed, feed->is_urgent);
            condition_signal(&feed->has_written);
        } else {
            condition_wait(&feed->can_write, &feed->mutex, IDLE_NS);
        }
    }
    mutex_unlock(&feed->mutex);
    return NULL;
}

static bool has_waited_long(struct feed *feed)
{
    if (feed->waiting.events.count == 0) return false;
    int64_t now_ns = clock_steady_ns();
    if (feed->waiting_since_ns == 0) feed->waiting_since_ns = now_ns;
    return now_ns - feed->waiting_since_ns >= RIDE_NS;
}

/* It polls for the writer too, so that an idle game has one thread that wakes, not two. */
static void *run_reader(void *argument)
{
    struct feed *feed = argument;
    mutex_lock(&feed->mutex);
    while (!feed->is_closing) {
        bool can_catch_up = feed->is_behind && feed->inbox_count < INBOX_BATCHES;
        if (!can_catch_up) condition_wait(&feed->can_read, &feed->mutex, POLL_NS);
        if (feed->is_closing) break;
        if (has_waited_long(feed)) feed->is_urgent = true;
        if (is_write_due(feed)) condition_signal(&feed->can_write);
        read_commits(feed);
    }
    mutex_unlock(&feed->mutex);
    return NULL;
}

static void tell_threads_to_end(struct feed *feed)
{
    mutex_lock(&feed->mutex);
    feed->is_closing = true;
    mutex_unlock(&feed->mutex);
    condition_signal(&feed->can_write);
    condition_signal(&feed->can_read);
}

static playlog_result start_threads(struct feed *feed, playlog_error *error)
{
    TRY(thread_start(&feed->writer, run_writer, feed, error));
    playlog_result result = thread_start(&feed->reader, run_reader, feed, error);
    if (result != PLAYLOG_OK) {
        tell_threads_to_end(feed);
        thread_join(&feed->writer);
    }
    return result;
}

static void destroy(struct feed *feed)
{
    for (uint32_t i = 0; i < INBOX_BATCHES; i++)
        batch_free(&feed->inbox[i]);
    draft_free(&feed->waiting);
    draft_free(&feed->writing);
    appender_free(&feed->appender);
    condition_destroy(&feed->has_written);
    condition_destroy(&feed->can_read);
    condition_destroy(&feed->can_write);
    mutex_destroy(&feed->reading);
    mutex_destroy(&feed->mutex);
    free(feed);
}

playlog_result feed_open(struct appender appender, uint64_t position, const char *roster_path,
                         struct feed **opened, playlog_error *error)
{
    struct feed *feed = calloc(1, sizeof *feed);
    if (!feed) return fail_no_memory(error);
    feed->appender = appender;
    feed->cursor.position = position;
    atomic_init(&feed->has_news, false);
    mutex_init(&feed->mutex);
    mutex_init(&feed->reading);
    condition_init(&feed->can_write);
    condition_init(&feed->can_read);
    condition_init(&feed->has_written);

    playlog_result result = path_format(&feed->roster_path, error, "%s", roster_path);
    if (result == PLAYLOG_OK) result = start_threads(feed, error);
    if (result == PLAYLOG_OK)
        *opened = feed;
    else
        destroy(feed);
    return result;
}

playlog_result feed_close(struct feed *feed, playlog_error *error)
{
    tell_threads_to_end(feed);
    thread_join(&feed->writer);
    thread_join(&feed->reader);

    mutex_lock(&feed->mutex);
    write_profiles(feed, &feed->unsaved_profiles);
    write_profiles(feed, &feed->new_profiles);
    if (feed->waiting.events.count > 0) write_events(feed);
    mutex_unlock(&feed->mutex);
    playlog_result result = feed->failures.write.result;
    if (result != PLAYLOG_OK) *error = feed->failures.write;
    destroy(feed);
    return result;
}

playlog_result feed_push(struct feed *feed, uint64_t sequence, const struct event *event,
                         const struct span *gamertag, bool is_urgent, size_t size_max)
{
    playlog_result result = PLAYLOG_OK;
    mutex_lock(&feed->mutex);
    const struct draft *waiting = &feed->waiting;
    if (waiting->events.bytes.size + (size_t)NAME_HASH_SIZE * names_count(&waiting->newcomers) >=
        size_max)
        result = PLAYLOG_QUEUE_FULL;
    else if (!draft_add(&feed->waiting, sequence, event, gamertag))
        result = PLAYLOG_NO_MEMORY;
    else if (is_urgent)
        feed->is_urgent = true;
    mutex_unlock(&feed->mutex);
    return result;
}

void feed_save_profile(struct feed *feed, const struct profile *profile, uint32_t changed)
{
    if (feed->roster_path.text[0] == '\0') return;
    mutex_lock(&feed->mutex);
    add_profile(&feed->new_profiles, profile, changed);
    mutex_unlock(&feed->mutex);
}

void feed_nudge(struct feed *feed)
{
    condition_signal(&feed->can_write);
}

bool feed_has_news(const struct feed *feed)
{
    return atomic_load_explicit(&feed->has_news, memory_order_relaxed);
}

void feed_wait(struct feed *feed)
{
    mutex_lock(&feed->mutex);
    while (!feed_has_news(feed) && feed->is_writing)
        condition_wait(&feed->has_written, &feed->mutex, POLL_NS);
    /* Handing the commit to the other thread and back would cost two wake-ups. */
    if (!feed_has_news(feed)) write_and_read_back(feed, true);
    mutex_unlock(&feed->mutex);
}

void feed_retry_read(struct feed *feed)
{
    mutex_lock(&feed->mutex);
    if (feed->failures.read.result != PLAYLOG_OK) read_commits(feed);
    mutex_unlock(&feed->mutex);
}

bool feed_take_failures(struct feed *feed, struct failures *failures)
{
    mutex_lock(&feed->mutex);
    bool had_failures = feed->has_failures;
    if (had_failures) {
        *failures = feed->failures;
        feed->failures = (struct failures){0};
        feed->has_failures = false;
        update_news(feed);
    }
    mutex_unlock(&feed->mutex);
    return had_failures;
}

bool feed_take_batch(struct feed *feed, struct batch *batch)
{
    batch->commits.count = 0;
    mutex_lock(&feed->mutex);
    bool has_batch = feed->inbox_count > 0;
    bool has_more = has_batch && feed->is_behind;
    if (has_batch) {
        struct batch spare = *batch;
        *batch = feed->inbox[feed->inbox_first];
        feed->inbox[feed->inbox_first] = spare;
        feed->inbox_first = (feed->inbox_first + 1) % INBOX_BATCHES;
        feed->inbox_count--;
        update_news(feed);
    }
    mutex_unlock(&feed->mutex);
    if (has_more) condition_signal(&feed->can_read);
    return has_batch;
}
