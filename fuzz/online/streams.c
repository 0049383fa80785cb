/* Byte streams, and the framing of the WebSockets at their far end. */
#include "fuzz/online/world.h"
#include "io/net/realtime/websocket.h"
#include "service/box/sockets.h"

#include <stdlib.h>

#define SILENCE_NS_MAX (10 * SECOND_NS) /* After this the server drops a game that is cut off. */

enum {
    OPCODE_TEXT = 1,
    OPCODE_BINARY = 2,
    OPCODE_CLOSE = 8,
    OPCODE_PING = 9,
    OPCODE_PONG = 10,
    FINAL_BIT = 0x80,
    MASK_BIT = 0x80,
    LONG_SIZE_MARK = 126,
};

/* One direction of a stream. */
struct byte_pipe {
    struct buffer bytes;
    size_t arrived; /* The reader can see this many. */
    int64_t due_ns;
};

struct simulated_stream {
    struct box_socket far_end;
    struct network_interface
        *interface; /* This and `transfer` are NULL once the game has closed. */
    struct transfer *transfer;
    struct byte_pipe to_server;
    struct byte_pipe to_game;
    size_t blocked_size; /* of a write that the game must repeat */
    int64_t connects_at_ns;
    int64_t reachable_at_ns;
    bool has_shaken_hands;
};

static ARRAY(struct simulated_stream *) streams;
static ARRAY(struct relay_address) addresses_seen;

static void send_message_to_game(struct box_socket *far_end, bool is_binary, struct span message);
static void drop_what_is_under_way(struct box_socket *far_end);
static struct box_sockets far_ends = {&world.box, send_message_to_game, drop_what_is_under_way,
                                      NULL};

static void pipe_write(struct byte_pipe *pipe, const void *bytes, size_t size)
{
    if (pipe->arrived == pipe->bytes.size) pipe->due_ns = network_arrival_ns();
    put_bytes(&pipe->bytes, bytes, size);
}

/* The bytes may arrive in pieces, so that frames are split at any place. */
static void pipe_advance(struct byte_pipe *pipe)
{
    size_t pending = pipe->bytes.size - pipe->arrived;
    if (pending == 0 || clock_steady_ns() < pipe->due_ns) return;
    pipe->arrived += pick(8) == 0 ? 1 + pick((uint32_t)pending) : pending;
}

static void pipe_consume(struct byte_pipe *pipe, size_t size)
{
    memmove(pipe->bytes.data, pipe->bytes.data + size, pipe->bytes.size - size);
    pipe->bytes.size -= size;
    pipe->arrived -= size;
}

static struct simulated_stream *stream_of(const struct transfer *transfer)
{
    for (uint32_t i = 0; i < streams.count; i++) {
        if (streams.items[i]->transfer == transfer) return streams.items[i];
    }
    return NULL;
}

void stream_open(struct network_interface *interface, struct transfer *transfer)
{
    struct simulated_stream *stream = must_allocate(1, sizeof *stream);
    *stream = (struct simulated_stream){.interface = interface,
                                        .transfer = transfer,
                                        .reachable_at_ns = clock_steady_ns(),
                                        .connects_at_ns = network_arrival_ns()};
    must_append(&streams, stream);
    box_socket_open(&far_ends, &stream->far_end);
}

bool stream_close(const struct transfer *transfer)
{
    struct simulated_stream *stream = stream_of(transfer);
    if (!stream) return false;
    if (network_is_down(stream->interface))
        stream->to_server.bytes.size = stream->to_server.arrived;
    stream->transfer = NULL;
    stream->interface = NULL;
    return true;
}

ptrdiff_t stream_read(struct transfer *transfer, void *bytes, size_t size)
{
    struct simulated_stream *stream = stream_of(transfer);
    if (size > stream->to_game.arrived) size = stream->to_game.arrived;
    if (size == 0)
        return stream->far_end.stage == BOX_SOCKET_ENDED && !network_is_down(stream->interface) ? -1
                                                                                                : 0;
    memcpy(bytes, stream->to_game.bytes.data, size);
    pipe_consume(&stream->to_game, size);
    return (ptrdiff_t)size;
}

ptrdiff_t stream_write(struct transfer *transfer, const void *bytes, size_t size)
{
    struct simulated_stream *stream = stream_of(transfer);
    expect_that(stream->blocked_size == 0 || stream->blocked_size == size,
                "a write that blocked is repeated exactly, as TLS demands");
    stream->blocked_size = fault_happens(&counts.blocked_writes, 20) ? size : 0;
    if (stream->blocked_size > 0) return 0;
    if (pick(8) == 0) size = 1 + pick((uint32_t)size);
    pipe_write(&stream->to_server, bytes, size);
    return (ptrdiff_t)size;
}

/* What has not reached the game when the server closes its end is lost. */
static void drop_what_is_under_way(struct box_socket *far_end)
{
    struct byte_pipe *to_game = &((struct simulated_stream *)far_end)->to_game;
    to_game->bytes.size = to_game->arrived;
}

static void end_stream(struct simulated_stream *stream)
{
    box_socket_end(&far_ends, &stream->far_end);
}

static bool has_ended(const struct simulated_stream *stream)
{
    return stream->far_end.stage == BOX_SOCKET_ENDED;
}

void streams_cut_all(void)
{
    box_sockets_end(&far_ends, false);
}

void streams_note_crash(void)
{
    box_sockets_end(&far_ends, true);
}

static void send_frame(struct simulated_stream *stream, uint8_t opcode, struct span payload)
{
    bool is_long = payload.size >= LONG_SIZE_MARK;
    uint8_t head[] = {FINAL_BIT | opcode, is_long ? LONG_SIZE_MARK : (uint8_t)payload.size,
                      (uint8_t)(payload.size >> 8), (uint8_t)payload.size};
    pipe_write(&stream->to_game, head, is_long ? 4 : 2);
    pipe_write(&stream->to_game, payload.data, payload.size);
}

static void send_message_to_game(struct box_socket *far_end, bool is_binary, struct span message)
{
    counts.relay_frames += is_binary;
    send_frame((struct simulated_stream *)far_end, is_binary ? OPCODE_BINARY : OPCODE_TEXT,
               message);
}

bool streams_have_event_channel(const struct network_interface *interface)
{
    for (uint32_t i = 0; i < streams.count; i++) {
        const struct simulated_stream *stream = streams.items[i];
        if (stream->interface == interface && box_socket_is_event_channel(&stream->far_end))
            return true;
    }
    return false;
}

void streams_hint(uint32_t account, uint32_t topics)
{
    counts.hints += box_sockets_hint(&far_ends, (struct account_hint){account, topics});
}

static void count_reconnection(const struct relay_address *address)
{
    for (uint32_t i = 0; i < addresses_seen.count; i++) {
        if (memcmp(&addresses_seen.items[i], address, sizeof *address) != 0) continue;
        counts.relay_reconnections++;
        return;
    }
    must_append(&addresses_seen, *address);
}

static void receive_message(struct simulated_stream *stream, uint8_t opcode, struct span message)
{
    struct box_socket *far_end = &stream->far_end;
    if (opcode == OPCODE_CLOSE) {
        end_stream(stream);
    } else if (opcode == OPCODE_PING) {
        send_frame(stream, OPCODE_PONG, message);
    } else {
        expect(box_socket_receive(&far_ends, far_end, opcode == OPCODE_BINARY, message));
        if (opcode == OPCODE_TEXT && far_end->is_relay && !has_ended(stream))
            count_reconnection(&far_end->address);
    }
    if (!has_ended(stream) && fault_happens(&counts.cut_streams, 100)) end_stream(stream);
}

/* Handles the first frame that has arrived. Returns false if it is not whole yet. */
static bool receive_frame(struct simulated_stream *stream)
{
    uint8_t *bytes = (uint8_t *)stream->to_server.bytes.data;
    size_t arrived = stream->to_server.arrived;
    if (arrived < 6) return false;
    size_t size = bytes[1] % MASK_BIT;
    expect(bytes[0] & FINAL_BIT && bytes[1] & MASK_BIT && size <= LONG_SIZE_MARK);
    size_t mask_at = size == LONG_SIZE_MARK ? 4 : 2;
    if (size == LONG_SIZE_MARK) size = (size_t)bytes[2] << 8 | bytes[3];
    if (arrived < mask_at + 4 + size) return false;
    uint8_t *payload = bytes + mask_at + 4;
    for (size_t i = 0; i < size; i++)
        payload[i] ^= bytes[mask_at + i % 4];
    receive_message(stream, bytes[0] % FINAL_BIT, (struct span){(const char *)payload, size});
    pipe_consume(&stream->to_server, mask_at + 4 + size);
    return true;
}

static void receive_handshake(struct simulated_stream *stream)
{
    static const char response[] = "HTTP/1.1 101 Switching Protocols\r\n"
                                   "Sec-WebSocket-Accept: " HANDSHAKE_PROOF "\r\n\r\n";
    struct span request = {stream->to_server.bytes.data, stream->to_server.arrived};
    if (request.size == 0 || span_find(request, span_of("\r\n\r\n")) == SIZE_MAX) return;
    expect(span_find(request, span_of("GET " PROTOCOL_RELAY_PATH " ")) == 0 ||
           span_find(request, span_of("GET " PROTOCOL_EVENTS_PATH " ")) == 0);
    pipe_consume(&stream->to_server, request.size);
    pipe_write(&stream->to_game, response, strlen(response));
    stream->has_shaken_hands = true;
}

static void advance_far_end(struct simulated_stream *stream)
{
    pipe_advance(&stream->to_server);
    if (!stream->has_shaken_hands && !has_ended(stream)) receive_handshake(stream);
    while (stream->has_shaken_hands && !has_ended(stream) && receive_frame(stream))
        continue;
    bool is_drained = stream->to_server.arrived == stream->to_server.bytes.size;
    if (!stream->transfer && is_drained) end_stream(stream);
    box_socket_recheck(&far_ends, &stream->far_end);
}

static void advance_stream(struct simulated_stream *stream)
{
    int64_t now_ns = clock_steady_ns();
    struct transfer *transfer = stream->transfer;
    bool is_down = transfer && network_is_down(stream->interface);
    if (transfer && transfer->state == TRANSFER_PENDING && now_ns >= stream->connects_at_ns) {
        transfer->state = is_down ? TRANSFER_FAILED : TRANSFER_DONE;
        stream->interface->has_activity = true;
    }
    if (is_down) {
        if (now_ns - stream->reachable_at_ns > SILENCE_NS_MAX) end_stream(stream);
        return;
    }
    stream->reachable_at_ns = now_ns;
    advance_far_end(stream);
    if (!transfer || transfer->state != TRANSFER_DONE) return;
    pipe_advance(&stream->to_game);
    if (stream->to_game.arrived > 0 || has_ended(stream)) transfer->is_readable = true;
    if (transfer->is_readable || stream->blocked_size > 0) stream->interface->has_activity = true;
}

uint32_t streams_advance(void)
{
    for (uint32_t i = 0; i < streams.count; i++)
        advance_stream(streams.items[i]);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < streams.count; i++) {
        struct simulated_stream *stream = streams.items[i];
        if (stream->transfer || !has_ended(stream)) {
            streams.items[kept++] = stream;
            continue;
        }
        buffer_free(&stream->to_server.bytes);
        buffer_free(&stream->to_game.bytes);
        free(stream);
    }
    streams.count = kept;
    return kept;
}
