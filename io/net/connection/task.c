#include "io/net/connection/state.h"

#define RETRY_NS (5 * MILLISECOND_NS)

void task_post(struct connection *connection, struct connection_task *task)
{
    mutex_lock(&connection->mutex);
    QUEUE_PUSH(&connection->inbox, task);
    mutex_unlock(&connection->mutex);
    connection_wake(connection);
}

void tasks_finish(struct connection *connection, struct connection_task *first)
{
    for (struct connection_task *task = first, *next; task; task = next) {
        next = task->next;
        if (task->worker) task->worker->unfinished--;
        task->finish(connection, task->context);
    }
}

/* Does tasks until none is left or one must be tried again. The caller holds the mutex. */
static void work_through_queue(struct connection_worker *worker)
{
    struct connection *connection = worker->connection;
    for (struct connection_task *task; (task = worker->queue.first);) {
        mutex_unlock(&connection->mutex);
        bool is_done = task->work(connection, task->context);
        mutex_lock(&connection->mutex);
        if (!is_done) return;
        worker->queue.first = task->next;
        QUEUE_PUSH(&connection->inbox, task);
        connection_wake(connection);
    }
}

static void *run_worker(void *argument)
{
    struct connection_worker *worker = argument;
    struct mutex *mutex = &worker->connection->mutex;
    mutex_lock(mutex);
    while (worker->has_thread) {
        work_through_queue(worker);
        condition_wait(&worker->woken, mutex, worker->queue.first ? RETRY_NS : LONG_WAIT_NS);
    }
    mutex_unlock(mutex);
    return NULL;
}

void worker_submit(struct connection_worker *worker, struct connection_task *task)
{
    task->worker = worker;
    worker->unfinished++;
    mutex_lock(&worker->connection->mutex);
    QUEUE_PUSH(&worker->queue, task);
    mutex_unlock(&worker->connection->mutex);
    worker_wake(worker);
}

void worker_wake(struct connection_worker *worker)
{
    mutex_lock(&worker->connection->mutex);
    if (worker->has_thread)
        condition_signal(&worker->woken);
    else
        connection_wake(worker->connection);
    mutex_unlock(&worker->connection->mutex);
}

void worker_service(struct connection_worker *worker)
{
    struct connection *connection = worker->connection;
    if (worker->has_thread || worker->unfinished == 0) return;
    playlog_error ignored;
    mutex_lock(&connection->mutex);
    condition_init(&worker->woken);
    worker->has_thread = !connection->transport->is_threadless &&
                         thread_start(&worker->thread, run_worker, worker, &ignored) == PLAYLOG_OK;
    if (!worker->has_thread) {
        condition_destroy(&worker->woken);
        work_through_queue(worker);
        if (worker->queue.first) connection_is_due(connection, connection->now_ns + RETRY_NS);
        if (connection->inbox.first) connection->wake_at_ns = connection->now_ns;
    }
    mutex_unlock(&connection->mutex);
}

void worker_stop(struct connection_worker *worker)
{
    if (!worker->has_thread) return;
    mutex_lock(&worker->connection->mutex);
    worker->has_thread = false;
    condition_signal(&worker->woken);
    mutex_unlock(&worker->connection->mutex);
    thread_join(&worker->thread);
    condition_destroy(&worker->woken);
}
