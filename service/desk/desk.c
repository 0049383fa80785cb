/* The desk's two threads: one serves the counter, and one checks passwords. */
#include "io/log/serving.h"
#include "service/desk/counter.h"

#include <stdlib.h>

/* Without requests, time still ends leases and weeks. */
#define IDLE_NS INT64_C(5000000000)

struct errand_list {
    struct errand *first;
    struct errand *last;
};

struct desk {
    struct desk_options options;
    struct counter counter;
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

static void errands_add_all(struct errand_list *list, struct errand *errands)
{
    if (!errands) return;
    *(list->first ? &list->last->next : &list->first) = errands;
    for (list->last = errands; list->last->next;)
        list->last = list->last->next;
}

static void errands_add(struct errand_list *list, struct errand *errand)
{
    errand->next = NULL;
    errands_add_all(list, errand);
}

static void hand_back(struct desk *desk, struct errand *errands)
{
    if (!errands) return;
    mutex_lock(&desk->mutex);
    bool had_none = !desk->finished.first;
    errands_add_all(&desk->finished, errands);
    mutex_unlock(&desk->mutex);
    if (had_none) desk->options.wake(desk->options.context);
}

static void take_served(void *context, struct job_list jobs)
{
    struct desk *desk = context;
    struct errand_list answered = {0};
    for (struct job *job; (job = jobs_take(&jobs));) {
        if (job->check.stage != PASSWORD_WAITS) {
            errands_add(&answered, job_finish(job));
            continue;
        }
        mutex_lock(&desk->mutex);
        jobs_add(&desk->unchecked, job);
        condition_signal(&desk->has_passwords);
        mutex_unlock(&desk->mutex);
    }
    hand_back(desk, answered.first);
}

static void show_session(struct desk *desk)
{
    const struct clerk *clerk = &desk->counter.clerk;
    serving_sign_show(&desk->sign, clerk->log, &clerk->appender.session);
}

static void serve(struct desk *desk, struct job_list jobs, struct errand *errands)
{
    for (struct errand *errand = errands, *next; errand; errand = next) {
        next = errand->next;
        errand->next = NULL;
        struct job *job = job_create(errand);
        if (job)
            jobs_add(&jobs, job);
        else
            hand_back(desk, errand);
    }
    counter_serve(&desk->counter, jobs, take_served, desk);
    show_session(desk); /* A failed commit starts a new one. */
}

static bool is_idle(const struct desk *desk)
{
    return !desk->submitted.first && !desk->checked.first;
}

static bool is_done(const struct desk *desk)
{
    return desk->is_closing && is_idle(desk) && desk->counter.waiting_passwords == 0;
}

static void *run_server(void *argument)
{
    struct desk *desk = argument;
    mutex_lock(&desk->mutex);
    while (!is_done(desk)) {
        struct errand *errands = desk->submitted.first;
        struct job_list jobs = desk->checked;
        desk->submitted = (struct errand_list){0};
        desk->checked = (struct job_list){0};
        mutex_unlock(&desk->mutex);
        serve(desk, jobs, errands);
        mutex_lock(&desk->mutex);
        if (is_idle(desk) && !is_done(desk)) condition_wait(&desk->has_work, &desk->mutex, IDLE_NS);
    }
    mutex_unlock(&desk->mutex);
    return NULL;
}

static void *run_checker(void *argument)
{
    struct desk *desk = argument;
    mutex_lock(&desk->mutex);
    while (!desk->has_stopped_serving) {
        struct job *job = jobs_take(&desk->unchecked);
        if (!job) {
            condition_wait(&desk->has_passwords, &desk->mutex, IDLE_NS);
            continue;
        }
        mutex_unlock(&desk->mutex);
        job_check_password(job);
        mutex_lock(&desk->mutex);
        jobs_add(&desk->checked, job);
        condition_signal(&desk->has_work);
    }
    mutex_unlock(&desk->mutex);
    return NULL;
}

static void stop_thread(struct desk *desk, struct thread *thread, bool *flag,
                        struct condition *condition)
{
    mutex_lock(&desk->mutex);
    *flag = true;
    condition_signal(condition);
    mutex_unlock(&desk->mutex);
    thread_join(thread);
}

static playlog_result start(struct desk *desk, struct log *log, playlog_error *error)
{
    TRY(clerk_open(&desk->counter.clerk, log, desk->options.limits, error));
    show_session(desk);
    /* Else a server that keeps being killed early would never pack, or get to a snapshot. */
    desk->counter.clerk.upkeep.due_at = desk->counter.clerk.state.position;
    TRY(thread_start(&desk->checker, run_checker, desk, error));
    playlog_result result = thread_start(&desk->server, run_server, desk, error);
    if (result != PLAYLOG_OK)
        stop_thread(desk, &desk->checker, &desk->has_stopped_serving, &desk->has_passwords);
    return result;
}

static void free_desk(struct desk *desk)
{
    serving_sign_remove(&desk->sign, desk->counter.clerk.log);
    counter_close(&desk->counter);
    condition_destroy(&desk->has_passwords);
    condition_destroy(&desk->has_work);
    mutex_destroy(&desk->mutex);
    free(desk);
}

playlog_result desk_open(const struct desk_options *options, struct desk **opened,
                         playlog_error *error)
{
    struct log *log = NULL;
    TRY(log_open(options->store, LOG_CREATE, &log, error));
    struct desk *desk = calloc(1, sizeof *desk);
    if (!desk) {
        log_close(log);
        return fail_no_memory(error);
    }
    desk->options = *options;
    mutex_init(&desk->mutex);
    condition_init(&desk->has_work);
    condition_init(&desk->has_passwords);
    playlog_result result = start(desk, log, error);
    if (result == PLAYLOG_OK)
        *opened = desk;
    else
        free_desk(desk);
    return result;
}

void desk_submit(struct desk *desk, struct errand *errands)
{
    mutex_lock(&desk->mutex);
    errands_add_all(&desk->submitted, errands);
    mutex_unlock(&desk->mutex);
    condition_signal(&desk->has_work);
}

struct errand *desk_take(struct desk *desk)
{
    mutex_lock(&desk->mutex);
    struct errand *errands = desk->finished.first;
    desk->finished = (struct errand_list){0};
    mutex_unlock(&desk->mutex);
    return errands;
}

struct errand *desk_close(struct desk *desk)
{
    stop_thread(desk, &desk->server, &desk->is_closing, &desk->has_work);
    stop_thread(desk, &desk->checker, &desk->has_stopped_serving, &desk->has_passwords);
    struct errand *left = desk_take(desk);
    free_desk(desk);
    return left;
}
