/* Work that passes between threads. What may wait for the disk or the keyring goes to a worker. */
#ifndef IO_NET_CONNECTION_TASK_H
#define IO_NET_CONNECTION_TASK_H

#include "io/thread.h"

#include <stdbool.h>

struct connection;

/* The first member of whatever it stands for. */
struct task {
    struct task *next;
    void (*work)(struct connection *connection, struct task *task);   /* on a worker's thread */
    void (*finish)(struct connection *connection, struct task *task); /* on the line's */
    struct worker *worker;
};

struct task_queue {
    struct task *first;
    struct task *last;
};

/* Its thread starts with its first task. */
struct worker {
    struct connection *connection;
    struct thread thread;
    bool is_started;
    uint32_t unfinished;

    /* Under the line's mutex. */
    struct condition roused;
    struct task_queue queue;
    bool must_stop;
};

void task_queue_push(struct task_queue *queue, struct task *task);

/* Has the line's thread finish it, after those posted before. Thread: any. */
void task_post(struct connection *connection, struct task *task);

/* Finishes what was taken from the line's inbox. */
void tasks_finish(struct connection *connection, struct task_queue queue);

void worker_init(struct worker *worker, struct connection *connection);

/* Tasks are worked in order. False, with the task untouched, if no thread can be started. */
bool worker_give(struct worker *worker, struct task *task);

/* It has nothing unfinished. */
void worker_destroy(struct worker *worker);

#endif
