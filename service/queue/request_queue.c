/* The desk's two threads: one serves the counter, and one checks passwords. */
#include "io/log/serving.h"
#include "service/queue/dispatcher.h"

#include <stdlib.h>

/* Without requests, time still ends leases and weeks. */
#define IDLE_NS INT64_C(5000000000)

struct errand_list {
    struct server_request *first;
    struct server_request *last;
};

struct request_queue {
    struct request_queue_options options;
    struct dispatcher dispatcher;
    struct serving_sign sign;
    struct thread server;
    struct thread checker;

    struct mutex mutex; /* for all that follows */
    struct condition has_work;
    struct condition has_passwords;
    struct errand_list submitted;
    struct job_list unchecked;
    struct job_list checked;
    struct errand_list finished;
    bool is_closing;
    bool has_stopped_serving;
};

static void errands_add_all(struct errand_list *list, struct server_request *errands)
{
    if (!errands) return;
    *(list->first ? &list->last->next : &list->first) = errands;
    for (list->last = errands; list->last->next;)
        list->last = list->last->next;
}

static void errands_add(struct errand_list *list, struct server_request *errand)
{
    errand->next = NULL;
    errands_add_all(list, errand);
}

static void hand_back(struct request_queue *queue, struct server_request *errands)
{
    if (!errands) return;
    mutex_lock(&queue->mutex);
    bool had_none = !queue->finished.first;
    errands_add_all(&queue->finished, errands);
    mutex_unlock(&queue->mutex);
    if (had_none) queue->options.wake(queue->options.context);
}

static void take_served(void *context, struct job_list jobs)
{
    struct request_queue *queue = context;
    struct errand_list answered = {0};
    for (struct job *job; (job = jobs_take(&jobs));) {
        if (job->check.stage != PASSWORD_WAITS) {
            errands_add(&answered, job_finish(job));
            continue;
        }
        mutex_lock(&queue->mutex);
        jobs_add(&queue->unchecked, job);
        condition_signal(&queue->has_passwords);
        mutex_unlock(&queue->mutex);
    }
    hand_back(queue, answered.first);
}

static void show_session(struct request_queue *queue)
{
    const struct executor *executor = &queue->dispatcher.executor;
    serving_sign_show(&queue->sign, executor->log, &executor->appender.session);
}

static void serve(struct request_queue *queue, struct job_list jobs, struct server_request *errands)
{
    for (struct server_request *errand = errands, *next; errand; errand = next) {
        next = errand->next;
        errand->next = NULL;
        struct job *job = job_create(errand);
        if (job)
            jobs_add(&jobs, job);
        else
            hand_back(queue, errand);
    }
    dispatcher_serve(&queue->dispatcher, jobs, take_served, queue);
    show_session(queue); /* A failed commit starts a new one. */
}

static bool is_idle(const struct request_queue *queue)
{
    return !queue->submitted.first && !queue->checked.first;
}

static bool is_done(const struct request_queue *queue)
{
    return queue->is_closing && is_idle(queue) && queue->dispatcher.waiting_passwords == 0;
}

static void *run_server(void *argument)
{
    struct request_queue *queue = argument;
    mutex_lock(&queue->mutex);
    while (!is_done(queue)) {
        struct server_request *errands = queue->submitted.first;
        struct job_list jobs = queue->checked;
        queue->submitted = (struct errand_list){0};
        queue->checked = (struct job_list){0};
        mutex_unlock(&queue->mutex);
        serve(queue, jobs, errands);
        mutex_lock(&queue->mutex);
        if (is_idle(queue) && !is_done(queue))
            condition_wait(&queue->has_work, &queue->mutex, IDLE_NS);
    }
    mutex_unlock(&queue->mutex);
    return NULL;
}

static void *run_checker(void *argument)
{
    struct request_queue *queue = argument;
    mutex_lock(&queue->mutex);
    while (!queue->has_stopped_serving) {
        struct job *job = jobs_take(&queue->unchecked);
        if (!job) {
            condition_wait(&queue->has_passwords, &queue->mutex, IDLE_NS);
            continue;
        }
        mutex_unlock(&queue->mutex);
        job_check_password(job);
        mutex_lock(&queue->mutex);
        jobs_add(&queue->checked, job);
        condition_signal(&queue->has_work);
    }
    mutex_unlock(&queue->mutex);
    return NULL;
}

static void stop_thread(struct request_queue *queue, struct thread *thread, bool *flag,
                        struct condition *condition)
{
    mutex_lock(&queue->mutex);
    *flag = true;
    condition_signal(condition);
    mutex_unlock(&queue->mutex);
    thread_join(thread);
}

static playlog_result start(struct request_queue *queue, struct log *log, playlog_error *error)
{
    TRY(executor_open(&queue->dispatcher.executor, log, queue->options.limits, error));
    show_session(queue);
    /* Else a server that keeps being killed early would never pack, or get to a snapshot. */
    queue->dispatcher.executor.maintenance.due_at = queue->dispatcher.executor.state.position;
    TRY(thread_start(&queue->checker, run_checker, queue, error));
    playlog_result result = thread_start(&queue->server, run_server, queue, error);
    if (result != PLAYLOG_OK)
        stop_thread(queue, &queue->checker, &queue->has_stopped_serving, &queue->has_passwords);
    return result;
}

static void free_queue(struct request_queue *queue)
{
    serving_sign_remove(&queue->sign, queue->dispatcher.executor.log);
    dispatcher_close(&queue->dispatcher);
    condition_destroy(&queue->has_passwords);
    condition_destroy(&queue->has_work);
    mutex_destroy(&queue->mutex);
    free(queue);
}

playlog_result request_queue_open(const struct request_queue_options *options,
                                  struct request_queue **opened, playlog_error *error)
{
    struct log *log = NULL;
    TRY(log_open(options->store, LOG_CREATE, &log, error));
    struct request_queue *queue = calloc(1, sizeof *queue);
    if (!queue) {
        log_close(log);
        return fail_no_memory(error);
    }
    queue->options = *options;
    mutex_init(&queue->mutex);
    condition_init(&queue->has_work);
    condition_init(&queue->has_passwords);
    playlog_result result = start(queue, log, error);
    if (result == PLAYLOG_OK)
        *opened = queue;
    else
        free_queue(queue);
    return result;
}

void request_queue_submit(struct request_queue *queue, struct server_request *errands)
{
    mutex_lock(&queue->mutex);
    errands_add_all(&queue->submitted, errands);
    mutex_unlock(&queue->mutex);
    condition_signal(&queue->has_work);
}

struct server_request *request_queue_take(struct request_queue *queue)
{
    mutex_lock(&queue->mutex);
    struct server_request *errands = queue->finished.first;
    queue->finished = (struct errand_list){0};
    mutex_unlock(&queue->mutex);
    return errands;
}

struct server_request *request_queue_close(struct request_queue *queue)
{
    stop_thread(queue, &queue->server, &queue->is_closing, &queue->has_work);
    stop_thread(queue, &queue->checker, &queue->has_stopped_serving, &queue->has_passwords);
    struct server_request *left = request_queue_take(queue);
    free_queue(queue);
    return left;
}
