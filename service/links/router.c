/*
 * Decides where a request is served. A follower forwards writes to the writer. It serves a read
 * itself, once the writer has said how far the log is confirmed, so the read sees every write that
 * was acknowledged before it came.
 *
 * When the writer changes, all that is unanswered goes to the next. That doubles nothing: a request
 * that did commit is either harmless to repeat, or has its result on record.
 */
#include "service/links/state.h"
#include "service/queue/dispatcher.h"
#include "service/transport/connection.h"
#include "service/transport/realtime/websocket.h"

enum {
    HEARTBEATS_SIZE_MAX = 1 << 20
};

static struct guest_request *as_guest_request(struct server_request *request)
{
    return request->owner ? NULL : (struct guest_request *)request;
}

static void complete(struct node_links *links, struct server_request *request)
{
    server_request_finish(request);
    if (request->owner)
        client_connection_complete(request->owner);
    else
        guest_request_complete(links, as_guest_request(request));
}

static void refuse(struct node_links *links, struct server_request *request)
{
    server_request_parse(request);
    server_request_refuse(request, CODE_INTERNAL_ERROR);
    complete(links, request);
}

static void serve_here(struct request_router *router, struct server_request *request)
{
    request->route.changes = router->changes;
    request->is_misdirected = false;
    requests_add(&router->local, request);
}

static void forward(struct node_links *links, struct server_request *request)
{
    struct request_router *router = &links->router;
    request->route.number = ++router->last_number;
    request->route.may_have_committed = server_request_may_write(request);
    struct buffer *out = links_begin(links, MESSAGE_REQUEST);
    put_varint(out, request->route.number);
    put_server_request(out, request);
    link_send(&router->writer->link, out);
    requests_add(&router->forwarded, request);
}

/* Sign-ins share one throttle, and only the writer has grants, heartbeats and turns. */
static bool can_follower_serve(const struct server_request *request)
{
    if (request->route.needs_writer || server_request_may_write(request)) return false;
    if (request->kind == REQUEST_CONTROL)
        return !request->operation || request->operation->access != FOR_SIGNING_IN;
    return request->kind == REQUEST_FILE || request->kind == REQUEST_CHECK_TOKEN;
}

/* No write changes what these answer, if they succeed at all. */
static bool can_old_copy_serve(const struct server_request *request)
{
    return !request->route.needs_writer &&
           (request->kind == REQUEST_FILE ||
            (request->operation && request->operation->handle == handle_hello));
}

/* Nobody waits for these, and grants and heartbeats are reported again. */
static bool is_report(const struct server_request *request)
{
    return request->kind == REQUEST_CHECK_GRANT || request->kind == REQUEST_END_GRANT ||
           request->kind == REQUEST_HEARTBEATS;
}

/*
 * A takeover is waited out. In a longer outage, a refusal lets the game queue. A write that may
 * have committed is not refused for as long as its client waits.
 */
static bool may_wait(const struct node_links *links, const struct server_request *request)
{
    int64_t now_ns = clock_steady_ns();
    int64_t response_ns = links->server->limits.response_ms * MILLISECOND_NS;
    int64_t waited_ns = now_ns - request->route.arrived_ns;
    if (request->route.may_have_committed) return waited_ns <= response_ns;
    int64_t patience_ns = response_ns - response_ns / 10;
    bool is_outage = links->router.epoch == 0 && now_ns - links->router.lost_ns >= patience_ns;
    return !is_report(request) && !links->server->is_stopping && waited_ns < patience_ns &&
           !is_outage;
}

static void do_without_writer(struct request_router *router, struct server_request *request)
{
    request->route.is_unconfirmed = can_old_copy_serve(request);
    if (request->route.is_unconfirmed)
        serve_here(router, request);
    else
        requests_add(&router->waiting, request);
}

static void route(struct node_links *links, struct server_request *request)
{
    struct request_router *router = &links->router;
    request->position = 0;
    if (router_is_writer(router) || request->kind == REQUEST_STATISTICS) {
        serve_here(router, request);
        return;
    }
    /* The sender has heard that this node is not the writer, and sends the request again. */
    struct guest_request *of_guest = as_guest_request(request);
    if (of_guest && of_guest->is_forwarded) {
        guest_request_free(of_guest);
        return;
    }
    server_request_parse(request);
    if (router->writer && can_follower_serve(request))
        requests_add(&router->unasked, request);
    else if (router->writer)
        forward(links, request);
    else
        do_without_writer(router, request);
}

void router_add(struct node_links *links, struct server_request *request)
{
    request->route.arrived_ns = clock_steady_ns();
    request->route.is_routed = true;
    route(links, request);
}

static struct server_request_list take_all(struct server_request_list *list)
{
    struct server_request_list taken = *list;
    *list = (struct server_request_list){0};
    return taken;
}

static void route_again(struct node_links *links)
{
    struct request_router *router = &links->router;
    struct server_request_list unanswered = take_all(&router->forwarded);
    requests_add_all(&unanswered, take_all(&router->asked));
    requests_add_all(&unanswered, take_all(&router->unasked));
    requests_add_all(&unanswered, take_all(&router->waiting));
    for (struct server_request *request; (request = requests_take(&unanswered));)
        route(links, request);
}

static void change_writer(struct node_links *links, struct node_peer *writer, uint64_t epoch)
{
    struct request_router *router = &links->router;
    bool was_writer = router_is_writer(router);
    router->writer = writer;
    router->epoch = epoch;
    router->changes++;
    router->lost_ns = clock_steady_ns();
    if (was_writer || router_is_writer(router)) guests_send_status(links);
    route_again(links);
    if (epoch == 0)
        node_refresh(links->node);
    else
        event_channels_hint_all(links->server); /* Hints may have been lost meanwhile. */
}

/* A peer's word is enough, as it checks its lease before each answer. */
struct node_status router_find_writer(struct node_links *links)
{
    struct node_status status = node_status(links->node);
    struct node_peer *writer = NULL;
    uint64_t epoch = status.is_writer ? status.epoch : 0;
    if (!status.is_writer) {
        struct node_peer *peer = NULL;
        LIST_FOREACH (peer, &links->peers, siblings) {
            if (peer->epoch <= epoch || peer->epoch < status.epoch) continue;
            writer = peer;
            epoch = peer->epoch;
        }
    }
    if (epoch == 0) peers_add(links, span_of(status.writer));
    if (writer != links->router.writer || epoch != links->router.epoch)
        change_writer(links, writer, epoch);
    return status;
}

/*
 * A question costs both nodes more than a read does. So none is asked until the reads of the last
 * one are served, and those that come meanwhile share the next.
 */
static void ask_for_position(struct node_links *links)
{
    struct request_router *router = &links->router;
    if (!router->unasked.first || router->asked.first || router->reads_in_queue > 0) return;
    router->asked = take_all(&router->unasked);
    router->question = ++router->last_number;
    struct buffer *question = links_begin(links, MESSAGE_CONFIRM);
    put_varint(question, router->question);
    link_send(&router->writer->link, question);
}

void router_take_position(struct node_links *links, struct reader *fields)
{
    struct request_router *router = &links->router;
    uint64_t question = get_varint(fields);
    uint64_t position = get_varint(fields);
    if (fields->failed || question != router->question) return;
    for (struct server_request *request; (request = requests_take(&router->asked));) {
        request->position = position;
        router->reads_in_queue += position != 0;
        serve_here(router, request);
    }
}

/* Responses come nearly in order, so the search is short. */
static struct server_request *take_forwarded(struct server_request_list *list, uint64_t number)
{
    struct server_request *before = NULL;
    struct server_request *request = list->first;
    for (; request && request->route.number != number; request = request->next)
        before = request;
    if (!request) return NULL;
    *(before ? &before->next : &list->first) = request->next;
    if (list->last == request) list->last = before;
    return request;
}

bool router_take_response(struct node_links *links, struct reader *fields)
{
    struct request_router *router = &links->router;
    struct server_request *request = take_forwarded(&router->forwarded, get_varint(fields));
    if (!request) return true;
    if (!get_server_response(fields, request)) {
        requests_add(&router->forwarded, request);
        return false;
    }
    /* A tool waits for the copy to get as far as the response says. */
    if (request->kind == REQUEST_TAKE_TURN || request->kind == REQUEST_END_TURN)
        node_refresh(links->node);
    complete(links, request);
    return true;
}

/* A refusal would tell the client that nothing was done, so it gets none if that is unsure. */
static void give_up(struct node_links *links, struct server_request *request)
{
    if (request->route.may_have_committed && request->owner)
        client_connection_close(request->owner);
    refuse(links, request);
}

static void retry_or_refuse(struct node_links *links)
{
    struct server_request_list waiting = take_all(&links->router.waiting);
    for (struct server_request *request; (request = requests_take(&waiting));) {
        if (may_wait(links, request))
            route(links, request);
        else
            give_up(links, request);
    }
}

void router_check(struct node_links *links)
{
    struct request_router *router = &links->router;
    retry_or_refuse(links);
    if (router->heartbeats.size == 0 || router->epoch == 0) return;
    struct guest_request *report = guest_request_create(links, REQUEST_HEARTBEATS);
    if (!report) return;
    report->request.body = router->heartbeats;
    router->heartbeats = (struct buffer){0};
    router_add(links, &report->request);
}

void links_submit(struct node_links *links, struct server_request_list requests)
{
    struct request_router *router = &links->router;
    for (struct server_request *request; (request = requests_take(&requests));)
        router_add(links, request);
    ask_for_position(links);
    if (router->local.first) request_queue_submit(links->server->queue, take_all(&router->local));
}

static void pass_on_hints(struct node_links *links, struct server_request_list requests)
{
    struct buffer *out = links_begin(links, MESSAGE_HINTS);
    size_t empty_size = out->size;
    for (const struct server_request *it = requests.first; it; it = it->next) {
        for (uint32_t i = 0; i < it->hints.count; i++) {
            put_varint(out, it->hints.items[i].account);
            put_varint(out, it->hints.items[i].topics);
        }
    }
    if (out->size > empty_size) guests_broadcast(links);
}

/* Returns whether this node's queue has left the request to another node. */
static bool is_undecided(const struct request_router *router, const struct server_request *request)
{
    if (request->code == CODE_OK || request->kind == REQUEST_STATISTICS) return false;
    bool has_changed = request->route.changes != router->changes;
    if (request->code == CODE_INTERNAL_ERROR)
        return request->is_misdirected || has_changed || !router_is_writer(router);
    /* The copy may have been too old to know the token or the file. */
    return request->route.is_unconfirmed || (has_changed && !server_request_may_write(request));
}

static void finish(struct node_links *links, struct server_request *request)
{
    struct request_router *router = &links->router;
    router->reads_in_queue -= request->position != 0;
    if (request->heartbeat.family != 0 && router->heartbeats.size < HEARTBEATS_SIZE_MAX) {
        put_varint(&router->heartbeats, request->heartbeat.family);
        put_varint(&router->heartbeats, request->heartbeat.rotations);
    }
    if (request->kind == REQUEST_STATISTICS && router->writer) request->statistics.is_ready = true;
    if (!is_undecided(router, request)) {
        complete(links, request);
        return;
    }
    request->route.needs_writer = true;
    request->route.is_unconfirmed = false;
    request->route.may_have_committed |= server_request_may_write(request);
    /* A new writer's queue may not be ready yet. */
    if (router_is_writer(router))
        requests_add(&router->waiting, request);
    else
        route(links, request);
}

void links_finish(struct node_links *links, struct server_request_list requests)
{
    router_find_writer(links);
    pass_on_hints(links, requests);
    for (struct server_request *request; (request = requests_take(&requests));)
        finish(links, request);
}
