#include "io/net/connection/state.h"

void task_queue_push(struct task_queue *queue, struct task *task)
{
    task->next = NULL;
    if (queue->last)
        queue->last->next = task;
    else
        queue->first = task;
    queue->last = task;
}

static struct task *task_queue_pop(struct task_queue *queue)
{
    struct task *task = queue->first;
    if (task) queue->first = task->next;
    if (!queue->first) queue->last = NULL;
    return task;
}

void task_post(struct connection *connection, struct task *task)
{
    mutex_lock(&connection->mutex);
    task_queue_push(&connection->inbox, task);
    mutex_unlock(&connection->mutex);
    connection_rouse(connection);
}

void tasks_finish(struct connection *connection, struct task_queue queue)
{
    for (struct task *task; (task = task_queue_pop(&queue));) {
        if (task->worker) task->worker->unfinished--;
        task->worker = NULL;
        task->finish(connection, task);
    }
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    struct connection *connection = worker->connection;
    mutex_lock(&connection->mutex);
    while (!worker->must_stop) {
        struct task *task = task_queue_pop(&worker->queue);
        if (!task) {
            condition_wait(&worker->roused, &connection->mutex, LONG_WAIT_NS);
            continue;
        }
        mutex_unlock(&connection->mutex);
        task->work(connection, task);
        task_post(connection, task);
        mutex_lock(&connection->mutex);
    }
    mutex_unlock(&connection->mutex);
    return NULL;
}

void worker_init(struct worker *worker, struct connection *connection)
{
    worker->connection = connection;
    condition_init(&worker->roused);
}

bool worker_give(struct worker *worker, struct task *task)
{
    playlog_error ignored;
    if (!worker->is_started && thread_start(&worker->thread, work, worker, &ignored) != PLAYLOG_OK)
        return false;
    worker->is_started = true;
    worker->unfinished++;
    task->worker = worker;
    mutex_lock(&worker->connection->mutex);
    task_queue_push(&worker->queue, task);
    condition_signal(&worker->roused);
    mutex_unlock(&worker->connection->mutex);
    return true;
}

void worker_destroy(struct worker *worker)
{
    mutex_lock(&worker->connection->mutex);
    worker->must_stop = true;
    condition_signal(&worker->roused);
    mutex_unlock(&worker->connection->mutex);
    if (worker->is_started) thread_join(&worker->thread);
    condition_destroy(&worker->roused);
}
