#include "service/console/job.h"

#include "io/system.h"

enum {
    POLL_MICROSECONDS = 10000,
    BRIEF_WAIT_MILLISECONDS = 30,
};

static void *run(void *argument)
{
    struct console_job *job = argument;
    job->error.result = job->run(job->context, &job->error);
    atomic_store(&job->is_done, true);
    return NULL;
}

static void end(struct console_job *job)
{
    if (job->poller) event_free(job->poller);
    job->poller = NULL;
    playlog_error failure = job->error; /* The callback may start the job again. */
    job->end(job->context, failure.result == PLAYLOG_OK ? NULL : &failure);
}

void job_finish(struct console_job *job)
{
    if (!job_is_running(job)) return;
    thread_join(&job->thread);
    end(job);
}

static void poll_job(evutil_socket_t none, short what, void *context)
{
    (void)none;
    (void)what;
    struct console_job *job = context;
    if (atomic_load(&job->is_done)) job_finish(job);
}

void job_start(struct console_job *job, struct event_base *loop)
{
    playlog_error error;
    atomic_store(&job->is_done, false);
    job->poller = event_new(loop, -1, EV_PERSIST, poll_job, job);
    if (!job->poller || event_add(job->poller, &(struct timeval){0, POLL_MICROSECONDS}) != 0)
        (void)fail_no_memory(&error);
    else if (thread_start(&job->thread, run, job, &error) == PLAYLOG_OK)
        return;
    job->error = error;
    end(job);
}

void job_await_briefly(struct console_job *job)
{
    int64_t deadline = clock_steady_ns() + BRIEF_WAIT_MILLISECONDS * MILLISECOND_NS;
    while (job_is_running(job) && clock_steady_ns() < deadline) {
        thread_pause(MILLISECOND_NS);
        poll_job(-1, 0, job);
    }
}
