/* The line's thread, from open to close. */
#include "io/net/connection/state.h"
#include "io/system.h"

#include <stdlib.h>

void connection_rouse(struct connection *connection)
{
    libcurl.multi_wakeup(connection->http.multi);
}

bool connection_is_due(struct connection *connection, int64_t at_ns)
{
    if (at_ns <= connection->now_ns) return true;
    if (at_ns < connection->wake_at_ns) connection->wake_at_ns = at_ns;
    return false;
}

int64_t connection_after(const struct connection *connection, int64_t interval_ms)
{
    return connection->now_ns + interval_ms * MILLISECOND_NS / connection->options.speedup;
}

int64_t connection_back_off(const struct connection *connection, int64_t *pause_ms, int64_t min_ms,
                            int64_t max_ms)
{
    *pause_ms = *pause_ms == 0 ? min_ms : 2 * *pause_ms;
    if (*pause_ms > max_ms) *pause_ms = max_ms;
    /* Games that lost a server together must not all come back together. */
    return connection_after(connection, *pause_ms + random_number() % (*pause_ms / 8 + 1));
}

static void tend(struct connection *connection)
{
    connection->now_ns = clock_steady_ns();
    mutex_lock(&connection->mutex);
    struct task_queue arrived = connection->inbox;
    connection->inbox = (struct task_queue){0};
    relay_link_read_wish(&connection->relay);
    mutex_unlock(&connection->mutex);
    tasks_finish(connection, arrived);

    do {
        connection->is_stirred = false;
        connection->wake_at_ns = connection->now_ns + LONG_WAIT_NS;
        if (connection->stage == CONNECTION_CLOSING &&
            connection_is_due(connection, connection->ending_at_ns))
            connection->stage = CONNECTION_ENDING;
        calls_tend(connection);
        greeting_tend(connection);
        accounts_tend(connection);
        relay_link_tend(connection);
    } while (connection->is_stirred);
}

static void sleep_until_needed(struct connection *connection)
{
    struct channel *channels[ACCOUNTS_MAX + 1];
    struct curl_waitfd waits[ACCOUNTS_MAX + 1];
    unsigned count = 0;
    for (size_t i = 0; i <= ACCOUNTS_MAX; i++) {
        channels[count] = i < ACCOUNTS_MAX ? &connection->accounts.items[i].hints.channel
                                           : &connection->relay.channel;
        if (channel_prepare_wait(channels[count], &waits[count])) count++;
    }

    int64_t left_ns = connection->wake_at_ns - clock_steady_ns();
    int timeout_ms = left_ns > 0 ? (int)((left_ns + MILLISECOND_NS - 1) / MILLISECOND_NS) : 0;
    if (libcurl.multi_poll(connection->http.multi, waits, count, timeout_ms, NULL) != CURLM_OK)
        thread_pause(10 * MILLISECOND_NS);
    for (unsigned i = 0; i < count; i++) {
        if (waits[i].revents) channels[i]->is_readable = true;
    }
}

static bool is_finished(const struct connection *connection)
{
    return connection->stage != CONNECTION_OPEN && !connection->calls.first &&
           connection->vault_worker.unfinished == 0 && connection->cache_worker.unfinished == 0;
}

static void *run(void *argument)
{
    struct connection *connection = argument;
    for (tend(connection); !is_finished(connection); tend(connection)) {
        if (http_perform(&connection->http)) continue;
        sleep_until_needed(connection);
        http_perform(&connection->http);
    }
    worker_destroy(&connection->vault_worker);
    worker_destroy(&connection->cache_worker);
    relay_link_destroy(connection);
    accounts_destroy(connection);

    /* Closing writes to sockets, so it is done here, where SIGPIPE is blocked. */
    mutex_lock(&connection->mutex);
    http_close(&connection->http);
    mutex_unlock(&connection->mutex);
    return NULL;
}

static void free_connection(struct connection *connection)
{
    for (struct response *response; (response = connection_take(connection));)
        response_free(response);
    vault_close(&connection->vault);
    json_document_free(&connection->greeting.document);
    http_close(&connection->http);
    condition_destroy(&connection->response.arrived);
    mutex_destroy(&connection->mutex);
    memory_wipe(connection, sizeof *connection);
    free(connection);
}

static playlog_result start(struct connection *connection, playlog_error *error)
{
    TRY(http_open(&connection->http, &connection->configuration,
                  connection->options.request_timeout_ms, error));
    worker_init(&connection->vault_worker, connection);
    worker_init(&connection->cache_worker, connection);
    playlog_result result = thread_start(&connection->thread, run, connection, error);
    if (result == PLAYLOG_OK) return result;
    worker_destroy(&connection->vault_worker);
    worker_destroy(&connection->cache_worker);
    return result;
}

playlog_result connection_open(const struct configuration *configuration,
                               const struct transport *transport, struct connection **connection,
                               playlog_error *error)
{
    (void)transport;
    *connection = NULL;
    TRY(system_start(error));
    struct connection *opened = calloc(1, sizeof *opened);
    if (!opened) return fail_no_memory(error);
    opened->configuration = *configuration;
    connection_options_read(&opened->options);
    mutex_init(&opened->mutex);
    condition_init(&opened->response.arrived);
    calls_init(&opened->calls);
    vault_init(&opened->vault, &opened->configuration, &opened->options);
    opened->cache.folder = opened->options.pictures.text;

    playlog_result result = start(opened, error);
    if (result == PLAYLOG_OK)
        *connection = opened;
    else
        free_connection(opened);
    return result;
}

static void begin_closing(struct connection *connection, struct task *task)
{
    (void)task;
    connection->stage = CONNECTION_CLOSING;
    connection->ending_at_ns = connection->now_ns + SECOND_NS;
}

void connection_close(struct connection *connection)
{
    if (!connection) return;
    connection->closure.finish = begin_closing;
    /* Roused under the mutex, or the thread might have freed what rouses it. */
    mutex_lock(&connection->mutex);
    task_queue_push(&connection->inbox, &connection->closure);
    connection_rouse(connection);
    mutex_unlock(&connection->mutex);
    thread_join(&connection->thread);
    free_connection(connection);
}
