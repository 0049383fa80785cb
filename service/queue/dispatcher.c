#include "service/queue/dispatcher.h"

#include "io/file.h"
#include "io/log/changes.h"
#include "io/system.h"

#include <assert.h>

enum {
    PAUSE_NS_MIN = 1000000000,
    /* A failed commit costs a reload, which must not take more than a small share of the time. */
    PAUSE_PER_RELOAD = 10,
};

#define FOLLOWER_PATIENCE_NS (2 * SECOND_NS)

void dispatcher_close(struct dispatcher *dispatcher)
{
    executor_close(&dispatcher->executor);
    ttl_cache_free(&dispatcher->sign_ins);
    ttl_cache_free(&dispatcher->guesses);
    ttl_cache_free(&dispatcher->allowances);
    ttl_cache_free(&dispatcher->request_ids);
    ttl_cache_free(&dispatcher->facts);
    ttl_cache_free(&dispatcher->downloads);
    ttl_cache_free(&dispatcher->uploads);
}

struct dispatch {
    struct dispatcher *dispatcher;
    response_sink *sink;
    void *context;
    bool is_writer_node;
    bool is_durable; /* All that the state has is in the log. */
    struct server_request_list readers;
    struct server_request_list writers;
    struct server_request_list served;    /* These wait for the commit. */
    struct server_request_list unchecked; /* These sign-ins wait for their password check. */
};

static void serve_all(struct dispatch *dispatch, struct server_request_list *requests)
{
    struct dispatcher *dispatcher = dispatch->dispatcher;
    for (struct server_request *request;
         !executor_is_full(&dispatcher->executor) && (request = requests_take(requests));) {
        if (dispatcher->turn != 0 && must_wait_for_turn(dispatcher, request)) {
            requests_add(&dispatcher->after_turn, request);
            continue;
        }
        serve_request(dispatcher, request);
        requests_add(&dispatch->served, request);
    }
}

/* Hands on the served requests. No response may leave before its commit is durable. */
static void release(struct dispatch *dispatch)
{
    const struct executor *executor = &dispatch->dispatcher->executor;
    assert(!executor_has_written(executor));
    if (dispatch->is_writer_node && dispatch->is_durable)
        node_confirm(dispatch->dispatcher->node, executor->state.position);
    struct server_request_list finished = {0};
    for (struct server_request *request; (request = requests_take(&dispatch->served));) {
        assert(dispatch->is_durable || request->code == CODE_INTERNAL_ERROR);
        if (request->needs_reload && executor->is_provisional &&
            executor->refolder.step != REFOLD_IDLE) {
            requests_add(&dispatch->dispatcher->held, request);
            continue;
        }
        bool is_finished = request->check.stage != PASSWORD_WAITS;
        if (is_finished) server_request_finish(request);
        requests_add(is_finished ? &finished : &dispatch->unchecked, request);
    }
    if (finished.first) dispatch->sink(dispatch->context, finished);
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
static void serve_in_transaction(struct executor *executor, void *context)
{
    struct dispatch *dispatch = context;
    dispatch->is_durable = true;
    keep_ranks(executor);
    apply_expiries(dispatch->dispatcher);
    /* The end of a clock's error ranks the boards anew. */
    if (executor_has_written(executor) && executor_must_settle(executor)) return;
    serve_all(dispatch, &dispatch->readers);
    if (!executor_has_written(executor) && !executor->has_failed) release(dispatch);
    serve_all(dispatch, &dispatch->writers);
}

void undo_serving(struct dispatcher *dispatcher, struct server_request *request)
{
    if (request->check.stage == PASSWORD_WAITS) {
        request->check.stage = PASSWORD_NOT_REACHED;
        dispatcher->waiting_passwords--;
    }
    if (request->kind == REQUEST_REDEEM && request->grant != 0) {
        grant_withdraw(&dispatcher->executor.ephemeral, request->grant);
        request->grant = 0;
    }
}

static void queue(struct dispatch *dispatch, struct server_request *request)
{
    requests_add(server_request_may_write(request) ? &dispatch->writers : &dispatch->readers,
                 request);
}

static void refuse_all(struct dispatch *dispatch)
{
    requests_add_all(&dispatch->served, dispatch->readers);
    requests_add_all(&dispatch->served, dispatch->writers);
    dispatch->readers = dispatch->writers = (struct server_request_list){0};
    for (struct server_request *request = dispatch->served.first; request;
         request = request->next) {
        if (request->kind == REQUEST_END_GRANT && request->grant != 0 && !request->route.is_routed)
            grant_withdraw(&dispatch->dispatcher->executor.ephemeral, request->grant);
        request->statistics.is_ready = false;
        server_request_refuse(request, CODE_INTERNAL_ERROR);
    }
    release(dispatch);
}

/* Tells the operator of changed files, and of a failure unless it is the same as the last. */
static void report_store(struct dispatcher *dispatcher, playlog_result result,
                         const playlog_error *error)
{
    const struct problem_reporter *reporter = &dispatcher->store_reporter;
    playlog_error *problem = &dispatcher->store_problem;
    if (!reporter->report) return;
    if (log_take_change(dispatcher->executor.log, &dispatcher->changes_seen, problem))
        reporter->report(reporter->context, problem);
    if (result != PLAYLOG_STORAGE && result != PLAYLOG_DAMAGED) return;
    if (strcmp(problem->message, error->message) == 0) return;
    *problem = *error;
    reporter->report(reporter->context, problem);
}

void dispatcher_check_files(struct dispatcher *dispatcher)
{
    playlog_error error;
    playlog_result result = log_check_files(dispatcher->executor.log, &error);
    report_store(dispatcher, result, &error);
}

void dispatcher_report_unmerged(const struct dispatcher *dispatcher)
{
    const struct problem_reporter *reporter = &dispatcher->store_reporter;
    const char *store = log_directory(dispatcher->executor.log);
    struct path folder;
    struct listing copies = {0};
    playlog_error problem;
    if (!reporter->report) return;
    if (path_format(&folder, &problem, "%s/" UNMERGED_FOLDER, store) != PLAYLOG_OK) return;
    directory_list(folder.text, &copies, &problem);
    for (uint32_t i = 0; i < copies.names.count; i++) {
        const char *name = copies.names.items[i];
        struct path copy;
        if (path_format(&copy, &problem, "%s/%s/" DATA_FILE, folder.text, name) != PLAYLOG_OK ||
            file_status(copy.text).size == 0)
            continue;
        error_format(
            &problem, PLAYLOG_STORAGE,
            "the store may lack what is in a log that was set aside when its data file was "
            "replaced; go back to that with playlog restore, or move it away. It is in %s/%s",
            folder.text, name);
        reporter->report(reporter->context, &problem);
    }
    listing_free(&copies);
}

static void run_transaction(struct dispatch *dispatch)
{
    struct dispatcher *dispatcher = dispatch->dispatcher;
    int64_t began = clock_steady_ns();
    bool is_recovering = dispatcher->refuses_writes &&
                         (dispatcher->executor.is_stale || dispatcher->executor.is_provisional);
    if (!is_recovering) dispatcher->refuses_writes = began < dispatcher->writes_resume_ns;

    playlog_error error;
    playlog_result result =
        executor_transact(&dispatcher->executor, serve_in_transaction, dispatch, &error);
    dispatch->is_durable = result == PLAYLOG_OK;
    report_store(dispatcher, result, &error);
    if (is_recovering) {
        int64_t ended = clock_steady_ns();
        dispatcher->writes_resume_ns = ended + PAUSE_NS_MIN + PAUSE_PER_RELOAD * (ended - began);
    }
    if (result == PLAYLOG_OK) {
        release(dispatch);
        return;
    }
    for (struct server_request *request; (request = requests_take(&dispatch->served));) {
        undo_serving(dispatcher, request);
        queue(dispatch, request);
    }
    dispatcher->executor.ephemeral.next_lapse = 0;
    dispatcher->next_upload_sweep = 0;
    if (result == PLAYLOG_QUEUE_FULL || result == PLAYLOG_NOT_AVAILABLE) return;
    if (dispatcher->refuses_writes) refuse_all(dispatch);
    dispatcher->refuses_writes = true;
}

/* These show nothing that a lagging state could get wrong for long, and keep sockets open. */
bool needs_no_position(const struct server_request *request)
{
    if (request->kind != REQUEST_CONTROL) return request->kind != REQUEST_REDEEM;
    return !request->operation || request->operation->access == FOR_ANYONE;
}

static void misdirect(struct dispatch *dispatch, struct server_request *request)
{
    server_request_misdirect(request);
    requests_add(&dispatch->served, request);
}

/* A state that is ahead of what the writer has shown would let a later read go back in time. */
static void serve_while_following(struct executor *executor, void *context)
{
    struct dispatch *dispatch = context;
    struct dispatcher *dispatcher = dispatch->dispatcher;
    struct node_status status = node_status(dispatcher->node);
    uint64_t folded = executor->state.position;
    bool is_sound = folded <= status.confirmed && !executor->is_provisional && !status.has_failed;
    keep_ranks(executor);
    apply_expiries(dispatcher);
    for (struct server_request *request; (request = requests_take(&dispatch->readers));) {
        bool is_due = request->position == 0 ? needs_no_position(request)
                                             : is_sound && request->position <= folded;
        executor->has_missed_note = false;
        if (is_due) serve_request(dispatcher, request);
        if (is_due && !executor->has_missed_note) {
            requests_add(&dispatch->served, request);
            continue;
        }
        int64_t now = clock_steady_ns();
        if (request->deadline_ns == 0) request->deadline_ns = now + FOLLOWER_PATIENCE_NS;
        if (is_sound && request->position > folded && now < request->deadline_ns)
            requests_add(&dispatcher->held, request);
        else
            misdirect(dispatch, request);
    }
}

static void run_inspection(struct dispatch *dispatch)
{
    struct dispatcher *dispatcher = dispatch->dispatcher;
    dispatcher->refuses_writes = true;
    dispatcher->writes_resume_ns = 0;
    dispatcher->turn = 0;
    for (struct server_request *request; (request = requests_take(&dispatch->writers));)
        misdirect(dispatch, request);
    for (struct server_request *request = dispatch->readers.first; request; request = request->next)
        node_confirm(dispatcher->node, request->position);
    struct node_status status = node_status(dispatcher->node);
    if (status.copied < status.confirmed) node_refresh(dispatcher->node);

    playlog_error error;
    playlog_result result = executor_inspect(&dispatcher->executor, status.confirmed,
                                             serve_while_following, dispatch, &error);
    dispatch->is_durable = result == PLAYLOG_OK;
    report_store(dispatcher, result, &error);
    if (result == PLAYLOG_OK)
        release(dispatch);
    else
        refuse_all(dispatch);
}

/* A new writer starts as a server does: it knows of no heartbeat, and finishes any erasure. */
static void begin_epoch(struct dispatcher *dispatcher, uint64_t epoch)
{
    dispatcher->epoch = epoch;
    dispatcher->clock = (struct clock_watch){0};
    dispatcher->next_settlement = 0;
    dispatcher->next_upload_sweep = 0;
    dispatcher->has_erased = true;
    dispatcher->executor.ephemeral.grants.count = 0;
    forget_deadlines(dispatcher);
}

/* The lease is checked after the requests have arrived, so no other node has answered a write. */
static void run_in_role(struct dispatch *dispatch)
{
    struct dispatcher *dispatcher = dispatch->dispatcher;
    struct node_status status = {0};
    if (dispatcher->node) status = node_status(dispatcher->node);
    dispatch->is_writer_node = status.is_writer;
    if (status.is_writer && status.epoch != dispatcher->epoch)
        begin_epoch(dispatcher, status.epoch);
    if (dispatcher->node && !status.is_writer)
        run_inspection(dispatch);
    else
        run_transaction(dispatch);
}

void dispatcher_accept(struct dispatcher *dispatcher, struct server_request *request)
{
    if (request->check.stage == PASSWORD_CHECKED)
        dispatcher->waiting_passwords--;
    else
        server_request_parse(request);
}

struct server_request_list dispatcher_serve(struct dispatcher *dispatcher,
                                            struct server_request_list requests,
                                            response_sink *sink, void *context)
{
    struct dispatch dispatch = {.dispatcher = dispatcher, .sink = sink, .context = context};
    dispatch.readers = dispatcher->held;
    dispatcher->held = (struct server_request_list){0};
    for (struct server_request *request; (request = requests_take(&dispatcher->deferred));)
        queue(&dispatch, request);
    for (struct server_request *request; (request = requests_take(&requests));) {
        dispatcher_accept(dispatcher, request);
        queue(&dispatch, request);
    }
    do {
        run_in_role(&dispatch);
        requests_add_all(&dispatch.writers, take_writes_after_turn(dispatcher));
    } while (dispatch.readers.first || dispatch.writers.first);
    return dispatch.unchecked;
}
