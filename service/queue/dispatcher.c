#include "service/queue/dispatcher.h"

#include "io/system.h"

enum {
    PAUSE_NS_MIN = 1000000000,
    /* A failed commit costs a reload, which must not take more than a small share of the time. */
    PAUSE_PER_RELOAD = 10,
};

void dispatcher_close(struct dispatcher *dispatcher)
{
    executor_close(&dispatcher->executor);
    memos_free(&dispatcher->sign_ins);
    memos_free(&dispatcher->request_ids);
    memos_free(&dispatcher->downloads);
}

struct serving {
    struct dispatcher *dispatcher;
    job_sink *sink;
    void *context;
    struct job_list readers;
    struct job_list writers;
    struct job_list served; /* They wait for the commit. */
};

static bool may_write(const struct job *job)
{
    return job->errand->kind == REQUEST_REDEEM ||
           (job->operation && job->operation->flags & (RECORDED | WRITES));
}

static void serve_all(struct serving *serving, struct job_list *jobs)
{
    struct dispatcher *dispatcher = serving->dispatcher;
    for (struct job *job; !executor_is_full(&dispatcher->executor) && (job = jobs_take(jobs));) {
        if (job->errand->kind == REQUEST_CONTROL)
            serve_control(dispatcher, job);
        else
            serve_channel(dispatcher, job->errand);
        jobs_add(&serving->served, job);
    }
}

static void release(struct serving *serving)
{
    if (serving->served.first) serving->sink(serving->context, serving->served);
    serving->served = (struct job_list){0};
}

static void keep_ranks(struct executor *executor)
{
    struct service *service = executor->state.service;
    for (uint32_t i = 0; i < service->titles.count; i++) {
        struct boards *boards = &service->titles.items[i].boards;
        if (!boards->keeps_ranks) executor->has_failed |= !boards_keep_ranks(boards);
    }
}

/* Reads go first, so that they need not wait for the disk. */
static void serve_turn(struct executor *executor, void *context)
{
    struct serving *serving = context;
    keep_ranks(executor);
    apply_expiries(serving->dispatcher);
    serve_all(serving, &serving->readers);
    if (!executor_has_written(executor) && !executor->has_failed) release(serving);
    serve_all(serving, &serving->writers);
}

/* Makes a job whose turn was void as it was before. */
static void take_back(struct dispatcher *dispatcher, struct job *job)
{
    struct server_request *errand = job->errand;
    if (job->check.stage == PASSWORD_WAITS) {
        job->check.stage = PASSWORD_NOT_REACHED;
        dispatcher->waiting_passwords--;
    }
    if (errand->kind == REQUEST_REDEEM && errand->grant != 0) {
        grant_withdraw(&dispatcher->executor.liveness, errand->grant);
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
        if (job->errand->kind == REQUEST_END_GRANT && job->errand->grant != 0)
            grant_withdraw(&serving->dispatcher->executor.liveness, job->errand->grant);
        job->errand->statistics.is_ready = false;
        server_request_refuse(job->errand, job->envelope.id, CODE_INTERNAL_ERROR);
    }
    release(serving);
}

static void take_turn(struct serving *serving)
{
    struct dispatcher *dispatcher = serving->dispatcher;
    int64_t began = clock_steady_ns();
    bool is_recovering = dispatcher->refuses_writes && dispatcher->executor.is_stale;
    if (!is_recovering) dispatcher->refuses_writes = began < dispatcher->writes_resume_ns;

    playlog_error error;
    playlog_result result = executor_transact(&dispatcher->executor, serve_turn, serving, &error);
    if (is_recovering) {
        int64_t ended = clock_steady_ns();
        dispatcher->writes_resume_ns = ended + PAUSE_NS_MIN + PAUSE_PER_RELOAD * (ended - began);
    }
    if (result == PLAYLOG_OK) {
        release(serving);
        return;
    }
    for (struct job *job; (job = jobs_take(&serving->served));) {
        take_back(dispatcher, job);
        queue(serving, job);
    }
    dispatcher->executor.liveness.next_lapse = 0;
    if (result == PLAYLOG_QUEUE_FULL) return;
    if (dispatcher->refuses_writes) refuse_all(serving);
    dispatcher->refuses_writes = true;
}

void dispatcher_serve(struct dispatcher *dispatcher, struct job_list jobs, job_sink *sink,
                      void *context)
{
    struct serving serving = {.dispatcher = dispatcher, .sink = sink, .context = context};
    for (struct job *job; (job = jobs_take(&jobs));) {
        dispatcher->waiting_passwords -= job->check.stage == PASSWORD_CHECKED;
        queue(&serving, job);
    }
    do
        take_turn(&serving);
    while (serving.readers.first || serving.writers.first);
}
