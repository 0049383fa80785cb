/* A connection's main loop, from open to close. */
#include "io/net/connection/state.h"

#include <stdlib.h>

void connection_wake(struct connection *connection)
{
    connection->transport->wake(connection->transport_state);
}

bool connection_is_due(struct connection *connection, int64_t at_ns)
{
    if (at_ns <= connection->now_ns) return true;
    if (at_ns < connection->wake_at_ns) connection->wake_at_ns = at_ns;
    return false;
}

void transfer_clear(struct connection *connection, struct transfer *transfer)
{
    if (transfer->handle) connection->transport->end(connection->transport_state, transfer);
    secret_buffer_free(&transfer->body);
    *transfer = (struct transfer){0};
}

static void service(struct connection *connection)
{
    connection->now_ns = connection->transport->now_ns(connection->transport_state);
    mutex_lock(&connection->mutex);
    task_queue arrived = connection->inbox;
    connection->inbox = (task_queue){0};
    /* Both are read under one lock, so requests that the game sent first are handled first. */
    connection->relay.latest = connection->relay.posted;
    mutex_unlock(&connection->mutex);
    tasks_finish(connection, arrived.first);

    do {
        connection->needs_service = false;
        connection->wake_at_ns = connection->now_ns + LONG_WAIT_NS;
        if (connection->stage == CONNECTION_CLOSING &&
            connection_is_due(connection, connection->ending_at_ns))
            connection->stage = CONNECTION_ENDING;
        requests_service(connection);
        hello_service(connection);
        accounts_service(connection);
        relay_client_service(connection);
    } while (connection->needs_service);
    worker_service(&connection->store_worker);
    worker_service(&connection->cache_worker);
}

void connection_step(struct connection *connection, int64_t timeout_ns)
{
    void *state = connection->transport_state;
    int64_t until_ns = connection->transport->now_ns(state);
    int64_t deadline_ns = until_ns + (timeout_ns < LONG_WAIT_NS ? timeout_ns : LONG_WAIT_NS);
    while (!connection->completions.has_any) {
        connection->transport->wait(state, until_ns);
        service(connection);
        if (connection->now_ns >= deadline_ns && connection->wake_at_ns > connection->now_ns) break;
        until_ns = connection->wake_at_ns < deadline_ns ? connection->wake_at_ns : deadline_ns;
    }
}

static bool is_finished(const struct connection *connection)
{
    return connection->stage != CONNECTION_OPEN && !connection->requests.queue.first &&
           connection->store_worker.unfinished == 0 && connection->cache_worker.unfinished == 0;
}

/* Services the connection until it has closed. This is its thread's function, if it has one. */
static void *run(void *argument)
{
    struct connection *connection = argument;
    for (service(connection); !is_finished(connection); service(connection))
        connection->transport->wait(connection->transport_state, connection->wake_at_ns);
    worker_stop(&connection->store_worker);
    worker_stop(&connection->cache_worker);
    relay_client_stop(connection);
    accounts_destroy(connection);

    /* Closing writes to sockets, so it is done on this thread, where SIGPIPE is blocked. */
    mutex_lock(&connection->mutex);
    connection->transport->close(connection->transport_state);
    mutex_unlock(&connection->mutex);
    return NULL;
}

static void free_connection(struct connection *connection)
{
    while (connection->completions.has_any)
        response_free(connection_take(connection));
    segment_detach(&connection->store.segment);
    condition_destroy(&connection->completions.arrived);
    mutex_destroy(&connection->mutex);
    memory_wipe(connection, sizeof *connection);
    free(connection);
}

static playlog_result start(struct connection *connection, playlog_error *error)
{
    const struct transport *transport = connection->transport;
    TRY(transport->open(transport, &connection->configuration, &connection->transport_state,
                        error));
    if (transport->is_threadless) return PLAYLOG_OK;
    playlog_result result = thread_start(&connection->thread, run, connection, error);
    if (result != PLAYLOG_OK) transport->close(connection->transport_state);
    return result;
}

playlog_result connection_open(const struct configuration *configuration,
                               const struct transport *transport, struct connection **connection,
                               playlog_error *error)
{
    *connection = NULL;
    TRY(system_start(error));
    struct connection *opened = calloc(1, sizeof *opened);
    if (!opened) return fail_no_memory(error);
    opened->configuration = *configuration;
    opened->transport = transport ? transport : &default_transport;
    connection_options_read(&opened->options);
    mutex_init(&opened->mutex);
    condition_init(&opened->completions.arrived);
    random_id(opened->requests.id_prefix);
    credential_store_init(&opened->store, &opened->configuration, &opened->options);
    opened->cache.folder = opened->options.pictures.text;
    opened->store_worker.connection = opened;
    opened->cache_worker.connection = opened;

    playlog_result result = start(opened, error);
    if (result == PLAYLOG_OK)
        *connection = opened;
    else
        free_connection(opened);
    return result;
}

static void begin_closing(struct connection *connection, void *context)
{
    (void)context;
    connection->stage = CONNECTION_CLOSING;
    connection->ending_at_ns = connection->now_ns + SECOND_NS;
}

void connection_close(struct connection *connection)
{
    if (!connection) return;
    connection->close_task.finish = begin_closing;
    /* The mutex keeps the thread from closing the transport while this wakes it. */
    mutex_lock(&connection->mutex);
    QUEUE_PUSH(&connection->inbox, &connection->close_task);
    connection_wake(connection);
    mutex_unlock(&connection->mutex);
    if (connection->transport->is_threadless)
        run(connection);
    else
        thread_join(&connection->thread);
    free_connection(connection);
}
