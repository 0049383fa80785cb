#include "service/desk/counter.h"

#include "io/system.h"

enum {
    PAUSE_NS_MIN = 1000000000,
    /* A failed commit costs a reload, which must not take more than a small share of the time. */
    PAUSE_PER_RELOAD = 10,
};

void counter_close(struct counter *counter)
{
    clerk_close(&counter->clerk);
    memos_free(&counter->sign_ins);
    memos_free(&counter->request_ids);
    memos_free(&counter->downloads);
}

struct serving {
    struct counter *counter;
    job_sink *sink;
    void *context;
    struct job_list readers;
    struct job_list writers;
    struct job_list served; /* They wait for the commit. */
};

static bool may_write(const struct job *job)
{
    return job->errand->kind == ERRAND_REDEEM ||
           (job->operation && job->operation->flags & (RECORDED | WRITES));
}

static void serve_all(struct serving *serving, struct job_list *jobs)
{
    struct counter *counter = serving->counter;
    for (struct job *job; !clerk_is_full(&counter->clerk) && (job = jobs_take(jobs));) {
        if (job->errand->kind == ERRAND_CONTROL)
            serve_control(counter, job);
        else
            serve_channel(counter, job->errand);
        jobs_add(&serving->served, job);
    }
}

static void release(struct serving *serving)
{
    if (serving->served.first) serving->sink(serving->context, serving->served);
    serving->served = (struct job_list){0};
}

static void keep_ranks(struct clerk *clerk)
{
    struct service *service = clerk->state.service;
    for (uint32_t i = 0; i < service->titles.count; i++) {
        struct boards *boards = &service->titles.items[i].boards;
        if (!boards->keeps_ranks) clerk->has_failed |= !boards_keep_ranks(boards);
    }
}

/* Reads go first, so that they need not wait for the disk. */
static void serve_turn(struct clerk *clerk, void *context)
{
    struct serving *serving = context;
    keep_ranks(clerk);
    apply_expiries(serving->counter);
    serve_all(serving, &serving->readers);
    if (!clerk_has_written(clerk) && !clerk->has_failed) release(serving);
    serve_all(serving, &serving->writers);
}

/* Makes a job whose turn was void as it was before. */
static void take_back(struct counter *counter, struct job *job)
{
    struct errand *errand = job->errand;
    if (job->check.stage == PASSWORD_WAITS) {
        job->check.stage = PASSWORD_NOT_REACHED;
        counter->waiting_passwords--;
    }
    if (errand->kind == ERRAND_REDEEM && errand->grant != 0) {
        grant_withdraw(&counter->clerk.liveness, errand->grant);
        errand->grant = 0;
    }
}

static void queue(struct serving *serving, struct job *job)
{
    jobs_add(may_write(job) ? &serving->writers : &serving->readers, job);
}

static void refuse_all(struct serving *serving)
{
    jobs_add_all(&serving->served, serving->readers);
    jobs_add_all(&serving->served, serving->writers);
    serving->readers = serving->writers = (struct job_list){0};
    for (struct job *job = serving->served.first; job; job = job->next) {
        if (job->errand->kind == ERRAND_END_GRANT && job->errand->grant != 0)
            grant_withdraw(&serving->counter->clerk.liveness, job->errand->grant);
        job->errand->census.is_ready = false;
        errand_refuse(job->errand, job->envelope.id, CODE_INTERNAL_ERROR);
    }
    release(serving);
}

static void take_turn(struct serving *serving)
{
    struct counter *counter = serving->counter;
    int64_t began = clock_steady_ns();
    bool is_recovering = counter->refuses_writes && counter->clerk.is_stale;
    if (!is_recovering) counter->refuses_writes = began < counter->writes_resume_ns;

    playlog_error error;
    playlog_result result = clerk_take_turn(&counter->clerk, serve_turn, serving, &error);
    if (is_recovering) {
        int64_t ended = clock_steady_ns();
        counter->writes_resume_ns = ended + PAUSE_NS_MIN + PAUSE_PER_RELOAD * (ended - began);
    }
    if (result == PLAYLOG_OK) {
        release(serving);
        return;
    }
    for (struct job *job; (job = jobs_take(&serving->served));) {
        take_back(counter, job);
        queue(serving, job);
    }
    counter->clerk.liveness.next_lapse = 0;
    if (result == PLAYLOG_QUEUE_FULL) return;
    if (counter->refuses_writes) refuse_all(serving);
    counter->refuses_writes = true;
}

void counter_serve(struct counter *counter, struct job_list jobs, job_sink *sink, void *context)
{
    struct serving serving = {.counter = counter, .sink = sink, .context = context};
    for (struct job *job; (job = jobs_take(&jobs));) {
        counter->waiting_passwords -= job->check.stage == PASSWORD_CHECKED;
        queue(&serving, job);
    }
    do
        take_turn(&serving);
    while (serving.readers.first || serving.writers.first);
}
