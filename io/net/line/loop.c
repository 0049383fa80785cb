/* The line's thread, from open to close. */
#include "io/net/line/state.h"
#include "io/system.h"

#include <stdlib.h>

void line_rouse(struct line *line)
{
    libcurl.multi_wakeup(line->http.multi);
}

bool line_is_due(struct line *line, int64_t at_ns)
{
    if (at_ns <= line->now_ns) return true;
    if (at_ns < line->wake_at_ns) line->wake_at_ns = at_ns;
    return false;
}

int64_t line_after(const struct line *line, int64_t interval_ms)
{
    return line->now_ns + interval_ms * MILLISECOND_NS / line->options.speedup;
}

int64_t line_back_off(const struct line *line, int64_t *pause_ms, int64_t min_ms, int64_t max_ms)
{
    *pause_ms = *pause_ms == 0 ? min_ms : 2 * *pause_ms;
    if (*pause_ms > max_ms) *pause_ms = max_ms;
    /* Games that lost a server together must not all come back together. */
    return line_after(line, *pause_ms + random_number() % (*pause_ms / 8 + 1));
}

static void tend(struct line *line)
{
    line->now_ns = clock_steady_ns();
    mutex_lock(&line->mutex);
    struct task_queue arrived = line->inbox;
    line->inbox = (struct task_queue){0};
    relay_link_read_wish(&line->relay);
    mutex_unlock(&line->mutex);
    tasks_finish(line, arrived);

    do {
        line->is_stirred = false;
        line->wake_at_ns = line->now_ns + LONG_WAIT_NS;
        if (line->stage == LINE_CLOSING && line_is_due(line, line->ending_at_ns))
            line->stage = LINE_ENDING;
        calls_tend(line);
        greeting_tend(line);
        accounts_tend(line);
        relay_link_tend(line);
    } while (line->is_stirred);
}

static void sleep_until_needed(struct line *line)
{
    struct channel *channels[ACCOUNTS_MAX + 1];
    struct curl_waitfd waits[ACCOUNTS_MAX + 1];
    unsigned count = 0;
    for (size_t i = 0; i <= ACCOUNTS_MAX; i++) {
        channels[count] =
            i < ACCOUNTS_MAX ? &line->accounts.items[i].hints.channel : &line->relay.channel;
        if (channel_prepare_wait(channels[count], &waits[count])) count++;
    }

    int64_t left_ns = line->wake_at_ns - clock_steady_ns();
    int timeout_ms = left_ns > 0 ? (int)((left_ns + MILLISECOND_NS - 1) / MILLISECOND_NS) : 0;
    if (libcurl.multi_poll(line->http.multi, waits, count, timeout_ms, NULL) != CURLM_OK)
        thread_pause(10 * MILLISECOND_NS);
    for (unsigned i = 0; i < count; i++) {
        if (waits[i].revents) channels[i]->is_readable = true;
    }
}

static bool is_finished(const struct line *line)
{
    return line->stage != LINE_OPEN && !line->calls.first && line->vault_worker.unfinished == 0 &&
           line->cache_worker.unfinished == 0;
}

static void *run(void *argument)
{
    struct line *line = argument;
    for (tend(line); !is_finished(line); tend(line)) {
        if (http_perform(&line->http)) continue;
        sleep_until_needed(line);
        http_perform(&line->http);
    }
    worker_destroy(&line->vault_worker);
    worker_destroy(&line->cache_worker);
    relay_link_destroy(line);
    accounts_destroy(line);

    /* Closing writes to sockets, so it is done here, where SIGPIPE is blocked. */
    mutex_lock(&line->mutex);
    http_close(&line->http);
    mutex_unlock(&line->mutex);
    return NULL;
}

static void free_line(struct line *line)
{
    for (struct news *news; (news = line_take(line));)
        news_free(news);
    vault_close(&line->vault);
    json_document_free(&line->greeting.document);
    http_close(&line->http);
    condition_destroy(&line->news.arrived);
    mutex_destroy(&line->mutex);
    memory_wipe(line, sizeof *line);
    free(line);
}

static playlog_result start(struct line *line, playlog_error *error)
{
    TRY(http_open(&line->http, &line->configuration, line->options.request_timeout_ms, error));
    worker_init(&line->vault_worker, line);
    worker_init(&line->cache_worker, line);
    playlog_result result = thread_start(&line->thread, run, line, error);
    if (result == PLAYLOG_OK) return result;
    worker_destroy(&line->vault_worker);
    worker_destroy(&line->cache_worker);
    return result;
}

playlog_result line_open(const struct configuration *configuration, struct line **line,
                         playlog_error *error)
{
    *line = NULL;
    TRY(system_start(error));
    struct line *opened = calloc(1, sizeof *opened);
    if (!opened) return fail_no_memory(error);
    opened->configuration = *configuration;
    line_options_read(&opened->options);
    mutex_init(&opened->mutex);
    condition_init(&opened->news.arrived);
    calls_init(&opened->calls);
    vault_init(&opened->vault, &opened->configuration, &opened->options);
    opened->cache.folder = opened->options.pictures.text;

    playlog_result result = start(opened, error);
    if (result == PLAYLOG_OK)
        *line = opened;
    else
        free_line(opened);
    return result;
}

static void begin_closing(struct line *line, struct task *task)
{
    (void)task;
    line->stage = LINE_CLOSING;
    line->ending_at_ns = line->now_ns + SECOND_NS;
}

void line_close(struct line *line)
{
    if (!line) return;
    line->closure.finish = begin_closing;
    /* Roused under the mutex, or the thread might have freed what rouses it. */
    mutex_lock(&line->mutex);
    task_queue_push(&line->inbox, &line->closure);
    line_rouse(line);
    mutex_unlock(&line->mutex);
    thread_join(&line->thread);
    free_line(line);
}
