/* Serves reads on a second thread, while the dispatcher's own waits for a commit. */
#include "service/queue/dispatcher.h"

struct early_reads {
    struct dispatcher *dispatcher;
    bool has_role; /* The server stands alone, or still has the lease. */
    struct server_request_list waiting;
    struct server_request_list served;
};

static bool may_be_early(const struct server_request *request)
{
    if (request->kind != REQUEST_CONTROL)
        return request->kind == REQUEST_FILE || request->kind == REQUEST_CHECK_TOKEN ||
               request->kind == REQUEST_STATISTICS || request->kind == REQUEST_HEARTBEATS;
    const struct server_operation *operation = request->operation;
    return !operation || (!operation_may_write(operation) && operation->access != FOR_SIGNING_IN &&
                          request->check.stage == PASSWORD_NOT_REACHED);
}

static void serve_early(struct executor *executor, void *context)
{
    struct early_reads *reads = context;
    struct dispatcher *dispatcher = reads->dispatcher;
    for (struct server_request *request; (request = requests_take(&reads->waiting));) {
        serve_request(dispatcher, request);
        /* A monitor must hear of a commit that hangs, and a count that is early does no harm. */
        bool must_wait = overlap_has_seen_batch(executor) && request->kind != REQUEST_STATISTICS;
        request->statistics.is_ready &= reads->has_role;
        if (must_wait || request->check.stage == PASSWORD_WAITS) {
            undo_serving(dispatcher, request);
            requests_add(&dispatcher->deferred, request);
            continue;
        }
        server_request_finish(request);
        requests_add(&reads->served, request);
    }
}

/* The commit may hang for as long as the database is away, and games should not wait for that. */
static void turn_away_deferred(struct early_reads *reads)
{
    struct dispatcher *dispatcher = reads->dispatcher;
    struct server_request_list deferred = dispatcher->deferred;
    dispatcher->deferred = (struct server_request_list){0};
    for (struct server_request *request; (request = requests_take(&deferred));) {
        if (needs_no_position(request) && !server_request_may_write(request)) {
            requests_add(&dispatcher->deferred, request);
            continue;
        }
        server_request_misdirect(request);
        server_request_finish(request);
        requests_add(&reads->served, request);
    }
}

struct server_request_list dispatcher_serve_early(struct dispatcher *dispatcher,
                                                  struct server_request_list requests)
{
    struct early_reads reads = {.dispatcher = dispatcher, .has_role = true};
    if (dispatcher->node) {
        struct node_status status = node_status(dispatcher->node);
        reads.has_role = status.is_writer && status.epoch == dispatcher->epoch;
    }
    for (struct server_request *request; (request = requests_take(&requests));) {
        dispatcher_accept(dispatcher, request);
        bool is_early = may_be_early(request) && (reads.has_role || needs_no_position(request));
        requests_add(is_early ? &reads.waiting : &dispatcher->deferred, request);
    }
    if (reads.waiting.first && !overlap_read(&dispatcher->executor, serve_early, &reads))
        requests_add_all(&dispatcher->deferred, reads.waiting);
    if (!reads.has_role) turn_away_deferred(&reads);
    return reads.served;
}
