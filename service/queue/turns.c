/* The writer lets one tool at a time decide at the head of the log. */
#include "io/system.h"
#include "service/executor/turn.h"
#include "service/queue/dispatcher.h"

#define TURN_NS_MAX (600 * SECOND_NS)

struct server_request_list take_writes_after_turn(struct dispatcher *dispatcher)
{
    struct server_request_list writes = {0};
    if (dispatcher->turn != 0 && clock_steady_ns() < dispatcher->turn_ends_ns) return writes;
    dispatcher->turn = 0;
    writes = dispatcher->after_turn;
    dispatcher->after_turn = (struct server_request_list){0};
    return writes;
}

bool must_wait_for_turn(const struct dispatcher *dispatcher, const struct server_request *request)
{
    if (request->kind == REQUEST_END_TURN) return false;
    bool is_sent_again = request->kind == REQUEST_TAKE_TURN && request->grant == dispatcher->turn;
    return !is_sent_again && server_request_may_write(request);
}

enum wire_code grant_turn(struct dispatcher *dispatcher, struct server_request *request)
{
    if (dispatcher->refuses_writes) return CODE_INTERNAL_ERROR;
    struct reader body = reader_of(buffer_span(&request->body));
    int64_t length_ns = get_signed(&body);
    if (length_ns <= 0 || length_ns > TURN_NS_MAX) length_ns = TURN_NS_MAX;
    dispatcher->turn = request->grant;
    dispatcher->turn_ends_ns = clock_steady_ns() + length_ns;
    put_varint(&request->response, dispatcher->executor.state.position);
    put_signed(&request->response, dispatcher->executor.time);
    return request->response.failed ? CODE_INTERNAL_ERROR : CODE_OK;
}

enum wire_code end_turn(struct dispatcher *dispatcher, struct server_request *request)
{
    if (dispatcher->turn == request->grant) dispatcher->turn = 0;
    if (request->body.size == 0) return CODE_OK;
    if (dispatcher->refuses_writes) return CODE_INTERNAL_ERROR;
    const struct state *state = &dispatcher->executor.state;
    uint32_t erased = state->erased.count;
    enum wire_code code = executor_adopt_events(&dispatcher->executor, buffer_span(&request->body));
    dispatcher->is_erasure_awaited |= state->erased.count > erased;
    return code;
}
