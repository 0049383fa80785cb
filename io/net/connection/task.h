/* Work that passes between threads. What may wait for the disk or the keyring goes to a worker. */
#ifndef IO_NET_CONNECTION_TASK_H
#define IO_NET_CONNECTION_TASK_H

#include "io/thread.h"

#include <stdatomic.h>
#include <stdbool.h>

/* A first-in, first-out list of structs that have a `next`. A zeroed queue is empty. */
#define QUEUE(type)  \
    struct {         \
        type *first; \
        type *last;  \
    }

#define QUEUE_PUSH(queue, item)                                              \
    do {                                                                     \
        (item)->next = NULL;                                                 \
        *((queue)->first ? &(queue)->last->next : &(queue)->first) = (item); \
        (queue)->last = (item);                                              \
    } while (0)

struct connection;

struct connection_task {
    /* Runs on a worker. If it returns false, it is called again shortly, before any later task. */
    bool (*work)(struct connection *connection, void *context);
    /* Runs on the connection's thread, after `work` if the task went to a worker. */
    void (*finish)(struct connection *connection, void *context);
    void *context;
    struct connection_worker *worker;
    struct connection_task *next;
};

typedef QUEUE(struct connection_task) task_queue;

/* A worker does its tasks in order. Its thread starts with the first, unless there can be none. */
struct connection_worker {
    struct connection *connection;
    struct thread thread;
    atomic_uint unfinished;

    /* These change under the connection's mutex. */
    bool has_thread;
    struct condition woken;
    task_queue queue;
};

/* Has the connection's thread finish a task, after those posted before. Any thread may call it. */
void task_post(struct connection *connection, struct connection_task *task);

/* Finishes a list of tasks that was taken from the inbox. */
void tasks_finish(struct connection *connection, struct connection_task *first);

/* Has the worker do a task, which is then posted. Any thread may call this. */
void worker_submit(struct connection_worker *worker, struct connection_task *task);

/* Has the worker try an unfinished task again at once. */
void worker_wake(struct connection_worker *worker);

/* Starts the worker's thread if it is needed, or else does the work on the calling thread. */
void worker_service(struct connection_worker *worker);

/* Ends the thread of a worker that has nothing unfinished. */
void worker_stop(struct connection_worker *worker);

#endif
