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

struct feed {
    struct thread thread;
    atomic_bool has_news;

    struct mutex mutex; /* guards this group; never held across a system call */
    struct condition work;
    struct condition stepped;
    bool is_stepping;
    bool is_closing;
    struct draft waiting;
    bool is_urgent;
    int64_t waiting_since_ns; /* as of the first poll that saw it; 0 before */
    struct roster new_profiles;
    struct batch inbox[INBOX_BATCHES];
    uint32_t inbox_first;
    uint32_t inbox_count;
    bool is_behind; /* The last read stopped before the end of the log. */
    struct failures failures;
    bool has_failures;

    /* Only whoever is stepping uses these. */
    struct path roster_path;
    struct appender appender;
    struct draft writing;
    struct log_cursor cursor;
    playlog_error damage;
};

static void update_news(struct feed *feed)
{
    atomic_store(&feed->has_news, feed->inbox_count > 0 || feed->has_failures);
}

/* The next three functions are entered and left with the mutex held, and release it to work. */

static void write_profiles(struct feed *feed)
{
    while (feed->new_profiles.count > 0) {
        struct roster profiles = feed->new_profiles;
        feed->new_profiles.count = 0;
        mutex_unlock(&feed->mutex);
        playlog_error error;
        playlog_result result = PLAYLOG_OK;
        for (uint32_t i = 0; i < profiles.count && result == PLAYLOG_OK; i++)
            result = roster_add(feed->roster_path.text, profiles.profiles[i].gamertag, &error);
        mutex_lock(&feed->mutex);
        if (result != PLAYLOG_OK) {
            feed->failures.roster = error;
            feed->has_failures = true;
        }
    }
}

static void write_events(struct feed *feed)
{
    struct draft spare = feed->writing;
    feed->writing = feed->waiting;
    feed->waiting = spare;
    feed->is_urgent = false;
    feed->waiting_since_ns = 0;
    mutex_unlock(&feed->mutex);

    playlog_error error;
    const playlog_error *failure = feed->damage.result != PLAYLOG_OK ? &feed->damage : NULL;
    if (!failure && log_append(&feed->appender, &feed->writing, &error) != PLAYLOG_OK)
        failure = &error;
    uint64_t first = feed->writing.sequence;
    uint64_t last = first + feed->writing.events.count - 1;
    draft_clear(&feed->writing);

    mutex_lock(&feed->mutex);
    if (failure) {
        feed->failures.write = *failure;
        feed->failures.first_sequence = first;
        feed->failures.last_sequence = last;
        feed->has_failures = true;
    }
}

static void read_commits(struct feed *feed)
{
    feed->is_behind = feed->inbox_count == INBOX_BATCHES;
    if (feed->is_behind) return;
    struct batch *batch = &feed->inbox[(feed->inbox_first + feed->inbox_count) % INBOX_BATCHES];
    mutex_unlock(&feed->mutex);

    playlog_error error;
    playlog_result result = log_read(feed->appender.log, &feed->cursor, batch, &error);
    if (result == PLAYLOG_DAMAGED || result == PLAYLOG_NEWER_FORMAT) feed->damage = error;

    mutex_lock(&feed->mutex);
    if (result != PLAYLOG_OK) {
        feed->failures.read = error;
        feed->has_failures = true;
    } else if (batch->commits.count > 0) {
        feed->inbox_count++;
        feed->is_behind = batch->bodies.size >= BATCH_BYTES;
    }
}

/* There is room for one failed range, so writing pauses until the game has heard of it. */
static bool can_write(const struct feed *feed)
{
    return feed->waiting.events.count > 0 && feed->failures.write.result == PLAYLOG_OK;
}

static void step(struct feed *feed, bool writes)
{
    feed->is_stepping = true;
    write_profiles(feed);
    if (writes && can_write(feed)) write_events(feed);
    read_commits(feed);
    feed->is_stepping = false;
    update_news(feed);
}

static bool has_waited_long(struct feed *feed)
{
    if (feed->waiting.events.count == 0) return false;
    int64_t now_ns = clock_steady_ns();
    if (feed->waiting_since_ns == 0) feed->waiting_since_ns = now_ns;
    return now_ns - feed->waiting_since_ns >= RIDE_NS;
}

static void *run(void *argument)
{
    struct feed *feed = argument;
    mutex_lock(&feed->mutex);
    while (!feed->is_closing) {
        bool has_work = (feed->is_urgent && can_write(feed)) ||
                        (feed->is_behind && feed->inbox_count < INBOX_BATCHES);
        if (!has_work || feed->is_stepping) condition_wait(&feed->work, &feed->mutex, POLL_NS);
        if (feed->is_closing || feed->is_stepping) continue;
        step(feed, feed->is_urgent || has_waited_long(feed));
        condition_signal(&feed->stepped);
    }
    mutex_unlock(&feed->mutex);
    return NULL;
}

static void destroy(struct feed *feed)
{
    for (uint32_t i = 0; i < INBOX_BATCHES; i++)
        batch_free(&feed->inbox[i]);
    draft_free(&feed->waiting);
    draft_free(&feed->writing);
    appender_free(&feed->appender);
    condition_destroy(&feed->stepped);
    condition_destroy(&feed->work);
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
    condition_init(&feed->work);
    condition_init(&feed->stepped);

    playlog_result result = path_format(&feed->roster_path, error, "%s", roster_path);
    if (result == PLAYLOG_OK) result = thread_start(&feed->thread, run, feed, error);
    if (result == PLAYLOG_OK)
        *opened = feed;
    else
        destroy(feed);
    return result;
}

playlog_result feed_close(struct feed *feed, playlog_error *error)
{
    mutex_lock(&feed->mutex);
    feed->is_closing = true;
    mutex_unlock(&feed->mutex);
    condition_signal(&feed->work);
    thread_join(&feed->thread);

    mutex_lock(&feed->mutex);
    write_profiles(feed);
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

void feed_add_profile(struct feed *feed, struct span gamertag)
{
    if (feed->roster_path.text[0] == '\0') return;
    mutex_lock(&feed->mutex);
    struct roster *profiles = &feed->new_profiles;
    /* More than a roster holds could not be added anyway. */
    if (profiles->count < PLAYLOG_PROFILES_MAX)
        profiles->profiles[profiles->count++] = profile_named(gamertag);
    mutex_unlock(&feed->mutex);
}

void feed_nudge(struct feed *feed)
{
    condition_signal(&feed->work);
}

bool feed_has_news(const struct feed *feed)
{
    return atomic_load_explicit(&feed->has_news, memory_order_relaxed);
}

void feed_wait(struct feed *feed)
{
    mutex_lock(&feed->mutex);
    while (!feed_has_news(feed) && feed->is_stepping)
        condition_wait(&feed->stepped, &feed->mutex, POLL_NS);
    /* Handing the commit to the other thread and back would cost two wake-ups. */
    if (!feed_has_news(feed)) step(feed, true);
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
    if (has_more) feed_nudge(feed);
    return has_batch;
}
