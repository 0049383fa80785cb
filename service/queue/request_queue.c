/*
 * The queue has three threads: one runs the dispatcher, one takes its place for reads while it
 * waits for a commit, and one checks passwords.
 */
#include "io/log/changes.h"
#include "io/log/serving.h"
#include "service/queue/eraser.h"

#include <stdlib.h>

/* The dispatcher runs this often even without requests, as leases and rows still expire. */
#define IDLE_NS INT64_C(5000000000)
/* Meanwhile it checks the store's files this often, as a kill would lose a deleted one. */
#define CHECK_NS INT64_C(1000000000)
/* A tool that has written waits until the spare has its commit. */
#define POLL_NS INT64_C(50000000)
/* It looks this often whether the state has been loaded after a failed commit. */
#define RELOADING_NS INT64_C(20000000)

/* During a commit, the reading thread looks this often whether the lease has run out. */
#define LEASE_CHECK_NS INT64_C(250000000)
#define APPEND_POLL_NS 500000

struct request_queue {
    struct request_queue_options options;
    struct dispatcher dispatcher;
    struct eraser eraser;
    struct serving_lock sign;
    uint32_t sign_changes; /* The files had changed this often when it was taken. */
    struct thread server;
    struct thread reader;
    struct thread checker;

    struct mutex mutex; /* It guards all the members below. */
    struct condition has_work;
    struct condition has_reads;
    struct condition has_read;
    struct condition has_passwords;
    struct server_request_list submitted;
    struct server_request_list unchecked; /* These sign-ins wait for their password check. */
    struct server_request_list finished;
    bool is_lent;    /* The reading thread may use the dispatcher. */
    bool is_reading; /* It does so. */
    bool has_news;   /* The node's status has changed. */
    bool is_closing;
    bool has_stopped_serving;
};

static void hand_back(void *context, struct server_request_list requests)
{
    struct request_queue *queue = context;
    mutex_lock(&queue->mutex);
    bool had_none = !queue->finished.first;
    requests_add_all(&queue->finished, requests);
    mutex_unlock(&queue->mutex);
    if (had_none) queue->options.wake(queue->options.context);
}

static void lend_dispatcher(void *context)
{
    struct request_queue *queue = context;
    mutex_lock(&queue->mutex);
    queue->is_lent = true;
    bool has_requests = queue->submitted.first != NULL;
    mutex_unlock(&queue->mutex);
    if (has_requests) condition_signal(&queue->has_reads);
}

static void reclaim_dispatcher(void *context)
{
    struct request_queue *queue = context;
    mutex_lock(&queue->mutex);
    queue->is_lent = false;
    while (queue->is_reading)
        condition_wait(&queue->has_read, &queue->mutex, IDLE_NS);
    mutex_unlock(&queue->mutex);
}

static void *run_reader(void *argument)
{
    struct request_queue *queue = argument;
    mutex_lock(&queue->mutex);
    while (!queue->has_stopped_serving) {
        if (!queue->is_lent || !queue->submitted.first)
            condition_wait(&queue->has_reads, &queue->mutex,
                           queue->options.node ? LEASE_CHECK_NS : IDLE_NS);
        if (!queue->is_lent) continue;
        struct server_request_list requests = queue->submitted;
        queue->submitted = (struct server_request_list){0};
        queue->is_reading = true;
        mutex_unlock(&queue->mutex);
        struct server_request_list served = dispatcher_serve_early(&queue->dispatcher, requests);
        if (served.first) hand_back(queue, served);
        mutex_lock(&queue->mutex);
        queue->is_reading = false;
        condition_signal(&queue->has_read);
    }
    mutex_unlock(&queue->mutex);
    return NULL;
}

static void note_news(void *context)
{
    struct request_queue *queue = context;
    mutex_lock(&queue->mutex);
    queue->has_news = true;
    mutex_unlock(&queue->mutex);
    condition_signal(&queue->has_work);
}

static void show_session(struct request_queue *queue)
{
    const struct executor *executor = &queue->dispatcher.executor;
    /* The lock's file may have gone with the data file. */
    if (queue->sign_changes != queue->dispatcher.changes_seen)
        serving_lock_release(&queue->sign, executor->log);
    queue->sign_changes = queue->dispatcher.changes_seen;
    serving_lock_acquire(&queue->sign, executor->log, &executor->appender.session);
}

static void finish_deletions(struct request_queue *queue)
{
    struct dispatcher *dispatcher = &queue->dispatcher;
    bool has_swept = dispatcher->executor.steady_time < dispatcher->next_upload_sweep;
    if (dispatcher->needs_scrub && has_swept) {
        queue->eraser.is_scrub_due = true;
        dispatcher->needs_scrub = false;
    }
    queue->eraser.is_due |= dispatcher->has_erased || dispatcher->is_erasure_awaited;
    queue->eraser.is_awaited |= dispatcher->is_erasure_awaited;
    dispatcher->has_erased = dispatcher->is_erasure_awaited = false;
    eraser_poll(&queue->eraser, dispatcher);
}

static bool is_done(const struct request_queue *queue)
{
    return queue->is_closing && !queue->submitted.first &&
           queue->dispatcher.waiting_passwords == 0 && !queue->dispatcher.held.first &&
           !queue->dispatcher.after_turn.first && !queue->dispatcher.deferred.first;
}

static bool is_idle(const struct request_queue *queue)
{
    return !queue->submitted.first && !queue->dispatcher.deferred.first && !queue->has_news &&
           !is_done(queue);
}

/* The caller holds the mutex. */
static void wait_for_work(struct request_queue *queue)
{
    const struct dispatcher *dispatcher = &queue->dispatcher;
    bool is_waiting =
        dispatcher->executor.is_provisional || dispatcher->held.first || dispatcher->turn != 0;
    int64_t pause = is_waiting ? RELOADING_NS : IDLE_NS;
    for (int polls = 1; pause > POLL_NS && is_idle(queue); pause -= POLL_NS, polls++) {
        condition_wait(&queue->has_work, &queue->mutex, POLL_NS);
        if (!is_idle(queue)) return;
        mutex_unlock(&queue->mutex);
        struct log *log = queue->dispatcher.executor.log;
        playlog_error ignored; /* The next check reports it. */
        if (polls % (CHECK_NS / POLL_NS) == 0) {
            dispatcher_check_files(&queue->dispatcher);
            finish_deletions(queue);
            show_session(queue);
        } else {
            log_update_spare(log, &ignored);
        }
        bool is_filling = log_fill_spare(log);
        mutex_lock(&queue->mutex);
        if (is_filling) return;
    }
    if (is_idle(queue)) condition_wait(&queue->has_work, &queue->mutex, pause);
}

/* A thread that packs or erases may wait for the database too. The caller holds the mutex. */
static void await_other_appends(struct request_queue *queue)
{
    struct node *node = queue->options.node;
    mutex_unlock(&queue->mutex);
    if (node_status(node).is_appending) {
        lend_dispatcher(queue);
        while (node_status(node).is_appending)
            thread_pause(APPEND_POLL_NS);
        reclaim_dispatcher(queue);
    }
    mutex_lock(&queue->mutex);
}

static void *run_server(void *argument)
{
    struct request_queue *queue = argument;
    mutex_lock(&queue->mutex);
    while (!is_done(queue)) {
        if (queue->options.node) await_other_appends(queue);
        struct server_request_list requests = queue->submitted;
        queue->submitted = (struct server_request_list){0};
        queue->has_news = false;
        if (queue->is_closing) queue->dispatcher.turn = 0;
        mutex_unlock(&queue->mutex);
        struct server_request_list sign_ins =
            dispatcher_serve(&queue->dispatcher, requests, hand_back, queue);
        show_session(queue); /* A failed commit starts a new session. */
        finish_deletions(queue);
        bool is_filling = log_fill_spare(queue->dispatcher.executor.log);
        mutex_lock(&queue->mutex);
        requests_add_all(&queue->unchecked, sign_ins);
        if (sign_ins.first) condition_signal(&queue->has_passwords);
        if (!is_filling) wait_for_work(queue);
    }
    mutex_unlock(&queue->mutex);
    dispatcher_check_files(&queue->dispatcher);
    return NULL;
}

static void *run_checker(void *argument)
{
    struct request_queue *queue = argument;
    mutex_lock(&queue->mutex);
    while (!queue->has_stopped_serving) {
        struct server_request *request = requests_take(&queue->unchecked);
        if (!request) {
            condition_wait(&queue->has_passwords, &queue->mutex, IDLE_NS);
            continue;
        }
        mutex_unlock(&queue->mutex);
        server_request_check_password(request);
        mutex_lock(&queue->mutex);
        requests_add(&queue->submitted, request);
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
    queue->dispatcher.executor.refold_reporter = queue->options.refold_reporter;
    queue->dispatcher.store_reporter = queue->options.store_reporter;
    queue->dispatcher.node = queue->options.node;
    queue->dispatcher.executor.is_in_cluster = queue->options.node != NULL;
    /* A link code that one writer has drawn must work on the next. */
    if (queue->options.node)
        key_derive(queue->options.node->secret, "linkcode",
                   queue->dispatcher.executor.reader.pepper.bytes);
    dispatcher_report_unmerged(&queue->dispatcher);
    show_session(queue);
    /* The last run may have ended before it had finished an erasure. */
    queue->eraser.is_due = queue->dispatcher.executor.state.erased.count > 0;
    /* Otherwise a server that keeps being killed early would never pack its log or snapshot it. */
    queue->dispatcher.executor.maintenance.due_at = queue->dispatcher.executor.state.position;
    queue->dispatcher.executor.overlap =
        (struct commit_overlap){lend_dispatcher, reclaim_dispatcher, .context = queue};
    TRY(thread_start(&queue->checker, run_checker, queue, error));
    playlog_result result = thread_start(&queue->reader, run_reader, queue, error);
    if (result == PLAYLOG_OK) {
        result = thread_start(&queue->server, run_server, queue, error);
        if (result == PLAYLOG_OK) return PLAYLOG_OK;
        stop_thread(queue, &queue->reader, &queue->has_stopped_serving, &queue->has_reads);
    }
    stop_thread(queue, &queue->checker, &queue->has_stopped_serving, &queue->has_passwords);
    return result;
}

/* A copy needs no spare, and would be of no use without its cluster. */
static playlog_result claim_store(struct log *log, const struct node *node, playlog_error *error)
{
    struct log_head head;
    if (node) return PLAYLOG_OK;
    TRY(log_read_head(log, &head, error));
    if (head.replica.cluster == 0) return log_keep_for_server(log, error);
    return fail(error, PLAYLOG_INVALID_OPERATION,
                "%s is a node's copy; give --postgres, or make a store of it with playlog backup",
                log_directory(log));
}

static void free_queue(struct request_queue *queue)
{
    eraser_close(&queue->eraser);
    serving_lock_release(&queue->sign, queue->dispatcher.executor.log);
    dispatcher_close(&queue->dispatcher);
    condition_destroy(&queue->has_passwords);
    condition_destroy(&queue->has_read);
    condition_destroy(&queue->has_reads);
    condition_destroy(&queue->has_work);
    mutex_destroy(&queue->mutex);
    free(queue);
}

playlog_result request_queue_open(const struct request_queue_options *options,
                                  struct request_queue **opened, playlog_error *error)
{
    struct log *log = NULL;
    TRY(log_open_served(options->store, &log, error));
    playlog_result result = claim_store(log, options->node, error);
    struct request_queue *queue = result == PLAYLOG_OK ? calloc(1, sizeof *queue) : NULL;
    if (!queue) {
        log_close(log);
        return result == PLAYLOG_OK ? fail_no_memory(error) : result;
    }
    queue->options = *options;
    mutex_init(&queue->mutex);
    condition_init(&queue->has_work);
    condition_init(&queue->has_reads);
    condition_init(&queue->has_read);
    condition_init(&queue->has_passwords);
    result = start(queue, log, error);
    if (result != PLAYLOG_OK) {
        free_queue(queue);
        return result;
    }
    if (options->node) {
        node_watch(options->node, (struct node_watcher){note_news, queue});
        node_set_loaded(options->node);
    }
    *opened = queue;
    return PLAYLOG_OK;
}

void request_queue_submit(struct request_queue *queue, struct server_request_list requests)
{
    mutex_lock(&queue->mutex);
    requests_add_all(&queue->submitted, requests);
    bool is_lent = queue->is_lent;
    mutex_unlock(&queue->mutex);
    condition_signal(is_lent ? &queue->has_reads : &queue->has_work);
}

struct server_request_list request_queue_take(struct request_queue *queue)
{
    mutex_lock(&queue->mutex);
    struct server_request_list requests = queue->finished;
    queue->finished = (struct server_request_list){0};
    mutex_unlock(&queue->mutex);
    return requests;
}

void request_queue_close(struct request_queue *queue)
{
    stop_thread(queue, &queue->server, &queue->is_closing, &queue->has_work);
    stop_thread(queue, &queue->reader, &queue->has_stopped_serving, &queue->has_reads);
    stop_thread(queue, &queue->checker, &queue->has_stopped_serving, &queue->has_passwords);
    for (struct server_request *left; (left = requests_take(&queue->finished));)
        server_request_free(left);
    struct node *node = queue->options.node;
    if (node) {
        /* A successor should not have to wait for this node's last snapshot. */
        node_unwatch(node, queue);
        if (node_status(node).is_writer) executor_end_session(&queue->dispatcher.executor);
        queue->dispatcher.executor.written = 0;
        node_leave(node);
    }
    free_queue(queue);
}
