/* A job is slow work on a thread of its own, whose end is handled on the console's thread. */
#ifndef SERVICE_CONSOLE_JOB_H
#define SERVICE_CONSOLE_JOB_H

#include "io/thread.h"

#include <event2/event.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Set the first three members, and leave the rest zero. A job can be started again once it ends. */
struct console_job {
    playlog_result (*run)(void *context, playlog_error *error); /* The job's thread calls this. */
    void (*end)(void *context, const playlog_error *failure);   /* `failure` is NULL on success. */
    void *context;

    struct event *poller; /* It is NULL unless the job is running. */
    struct thread thread;
    atomic_bool is_done;
    playlog_error error;
};

/* Starts a job that is not running. If it cannot, it calls `end` with the failure at once. */
void job_start(struct console_job *job, struct event_base *loop);

static inline bool job_is_running(const struct console_job *job)
{
    return job->poller != NULL;
}

/* Ends the job if it finishes within a few milliseconds, as it does on a small store. */
void job_await_briefly(struct console_job *job);

/* Waits for the job, if it is running, and ends it. */
void job_finish(struct console_job *job);

#endif
