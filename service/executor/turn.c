#include "service/executor/turn.h"

#include "io/system.h"
#include "io/system/handle.h"
#include "io/system/pipe.h"
#include "service/links/message.h"

enum {
    RESPONSE_MS = 60000,
    RESPONSE_SIZE_MAX = 1024,
};

/* A tool that is suspended in its turn holds up the cluster's writes for this long. */
#define TURN_NS_MIN (2 * SECOND_NS)
#define COPY_WAIT_NS (30 * SECOND_NS)

static bool read_exactly(file_handle pipe, char *to, size_t size)
{
    for (size_t done = 0, got = 0; done < size; done += got) {
        if (pipe_read(pipe, RESPONSE_MS, to + done, size - done, &got) != 0) return false;
    }
    return true;
}

static bool read_response(file_handle pipe, struct server_request *request)
{
    char bytes[RESPONSE_SIZE_MAX];
    if (!read_exactly(pipe, bytes, MESSAGE_SIZE_BYTES)) return false;
    uint64_t size = load_fixed(bytes, MESSAGE_SIZE_BYTES);
    if (size > sizeof bytes || !read_exactly(pipe, bytes, (size_t)size)) return false;
    struct reader in = reader_of((struct span){bytes, (size_t)size});
    if (get_fixed(&in, 1) != MESSAGE_RESPONSE) return false;
    get_varint(&in);
    return get_server_response(&in, request);
}

/* Sends the request to the node. If no response comes, its code is INTERNAL_ERROR. */
static playlog_result ask_node(const struct tool_turn *turn, struct server_request *request,
                               playlog_error *error)
{
    struct buffer message = {0};
    message_begin(&message, MESSAGE_REQUEST);
    put_varint(&message, 0);
    put_server_request(&message, request);
    message_end(&message);
    playlog_result result = PLAYLOG_OK;
    /* The request must also fit in the message that forwards it. */
    if (message.size > LINK_MESSAGE_MAX - VARINT_SIZE_MAX)
        result = fail(error, PLAYLOG_LIMIT_EXCEEDED,
                      "a cluster takes at most %d MiB of changes from one command; split it up",
                      LINK_MESSAGE_MAX >> 20);
    else if (message.failed || request->body.failed)
        result = fail_no_memory(error);
    else if (pipe_write(turn->pipe, buffer_span(&message)) != 0 ||
             !read_response(turn->pipe, request))
        request->code = CODE_INTERNAL_ERROR;
    secret_buffer_free(&message);
    return result;
}

static playlog_result await_copy(struct log *copy, uint64_t position, playlog_error *error)
{
    int64_t deadline_ns = clock_steady_ns() + COPY_WAIT_NS;
    for (struct log_head head; clock_steady_ns() < deadline_ns; thread_pause(MILLISECOND_NS)) {
        TRY(log_read_head(copy, &head, error));
        if (head.position >= position) return PLAYLOG_OK;
    }
    return fail(error, PLAYLOG_NOT_AVAILABLE,
                "the copy in %s is behind its cluster; see whether its node can reach the database",
                log_directory(copy));
}

static playlog_result connect_to_node(struct tool_turn *turn, const char *store,
                                      playlog_error *error)
{
    struct path path;
    TRY(path_format(&path, error, "%s/" NODE_SOCKET, store));
    turn->is_open = pipe_connect(path.text, &turn->pipe) == 0;
    if (turn->is_open) return PLAYLOG_OK;
    return fail(error, PLAYLOG_NOT_AVAILABLE,
                "%s is a node's copy of a cluster's log, and changes go through that node; start "
                "it, or use the store of a node that is running",
                store);
}

bool is_node_running(const char *store)
{
    struct tool_turn probe = {0};
    playlog_error error;
    bool is_running = connect_to_node(&probe, store, &error) == PLAYLOG_OK;
    turn_close(&probe);
    return is_running;
}

playlog_result turn_take(struct tool_turn *turn, struct log *copy, int64_t work_ns,
                         playlog_error *error)
{
    *turn = (struct tool_turn){0};
    TRY(connect_to_node(turn, log_directory(copy), error));
    random_bytes(&turn->number, sizeof turn->number);
    turn->number |= 1;
    struct server_request request = {.kind = REQUEST_TAKE_TURN, .grant = turn->number};
    put_signed(&request.body, TURN_NS_MIN + 2 * work_ns);
    playlog_result result = ask_node(turn, &request, error);
    struct reader response = reader_of(buffer_span(&request.response));
    turn->position = get_varint(&response);
    turn->time = get_signed(&response);
    server_request_free(&request);
    TRY(result);
    if (request.code != CODE_OK)
        return fail(error, PLAYLOG_NOT_AVAILABLE,
                    "the cluster has no writer just now, and nothing was changed; try again");
    turn->began_ns = clock_steady_ns();
    return await_copy(copy, turn->position, error);
}

static playlog_result fail_overtaken(playlog_error *error)
{
    return fail(error, PLAYLOG_QUEUE_FULL, "another writer came first");
}

static void put_part(struct buffer *out, const struct write_batch *part)
{
    put_span(out, buffer_span(&part->events.bytes));
    put_span(out, buffer_span(&part->notes.list));
    put_varint(out, names_count(&part->new_gamertags));
    for (uint32_t number = 1; number <= names_count(&part->new_gamertags); number++)
        put_span(out, names_get(&part->new_gamertags, number));
    out->failed |= part->notes.list.failed;
}

playlog_result turn_end(struct tool_turn *turn, struct log *copy, uint64_t after,
                        const struct write_batch *batch, playlog_error *error)
{
    if (after != turn->position) return fail_overtaken(error);
    struct server_request request = {.kind = REQUEST_END_TURN, .grant = turn->number};
    put_varint(&request.body, turn->position);
    for (uint32_t i = 0; i < batch->earlier.count; i++)
        put_part(&request.body, &batch->earlier.items[i]);
    put_part(&request.body, batch);
    playlog_result result = ask_node(turn, &request, error);
    server_request_free(&request);
    TRY(result);
    if (request.code == CODE_CONFLICT) return fail_overtaken(error);
    if (request.code != CODE_OK)
        return fail(error, PLAYLOG_NOT_AVAILABLE,
                    "the cluster's writer has not confirmed the change; once there is a writer "
                    "again, see whether it was made");
    if (await_copy(copy, turn->position + write_batch_count(batch), error) == PLAYLOG_OK)
        return PLAYLOG_OK;
    return fail(error, PLAYLOG_NOT_AVAILABLE,
                "the cluster has made the change, but the copy in %s does not have it yet",
                log_directory(copy));
}

int64_t turn_close(struct tool_turn *turn)
{
    if (turn->is_open) handle_close(turn->pipe);
    turn->is_open = false;
    return turn->began_ns != 0 ? clock_steady_ns() - turn->began_ns : 0;
}
