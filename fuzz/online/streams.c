/*
 * Byte streams, and a model of the server's two WebSockets at their far end. The model frames and
 * forwards by itself, but the real server checks its tokens, redeems its tickets and keeps grants.
 */
#include "fuzz/online/world.h"
#include "io/net/http/envelope.h"
#include "io/net/realtime/websocket.h"
#include "io/net/relay_frame.h"

#include <stdio.h>
#include <stdlib.h>

#define SILENCE_NS_MAX (10 * SECOND_NS) /* After this the server drops a game that is cut off. */
#define GRANT_RECHECK_NS (5 * SECOND_NS)
#define TOKEN_RECHECK_NS (60 * SECOND_NS)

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

struct relay_address {
    uint8_t match[PROTOCOL_ID_SIZE];
    uint8_t machine[PROTOCOL_ID_SIZE];
};

struct simulated_stream {
    struct network_interface
        *interface; /* This and `transfer` are NULL once the game has closed. */
    struct transfer *transfer;
    struct byte_pipe to_server;
    struct byte_pipe to_game;
    size_t blocked_size; /* of a write that the game must repeat */
    int64_t connects_at_ns;
    int64_t reachable_at_ns;

    enum {
        AWAITS_HANDSHAKE,
        AWAITS_HELLO,
        WELCOMED,
        ENDED,
    } stage;
    bool is_relay;
    char secret[PROTOCOL_SECRET_DIGITS + 1];
    uint32_t account;
    uint64_t grant;
    struct relay_address address;
    int64_t recheck_at_ns;
};

static ARRAY(struct simulated_stream *) streams;
static ARRAY(struct relay_address) addresses_seen;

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
    *stream = (struct simulated_stream){interface, transfer, .reachable_at_ns = clock_steady_ns(),
                                        .connects_at_ns = network_arrival_ns()};
    must_append(&streams, stream);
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
    if (size == 0) return stream->stage == ENDED && !network_is_down(stream->interface) ? -1 : 0;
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

/* Asks the real server about the stream's secret or grant, and returns whether it agrees. */
static bool ask_server(struct simulated_stream *stream, enum server_request_kind kind)
{
    struct server_request request = {.kind = kind, .game = SIMULATED_TITLE, .grant = stream->grant};
    memcpy(request.secret, stream->secret, sizeof stream->secret);
    box_serve(&world.box, &request, NULL, NULL);
    bool is_ok = request.code == CODE_OK;
    if (is_ok && kind == REQUEST_CHECK_TOKEN) stream->account = request.account;
    if (is_ok && kind == REQUEST_REDEEM) {
        stream->grant = request.grant;
        memcpy(stream->address.match, request.match, PROTOCOL_ID_SIZE);
        memcpy(stream->address.machine, request.machine, PROTOCOL_ID_SIZE);
    }
    stream->recheck_at_ns =
        clock_steady_ns() + (stream->is_relay ? GRANT_RECHECK_NS : TOKEN_RECHECK_NS);
    server_request_free(&request);
    return is_ok;
}

/* Closes the server's end. What has not reached the game by now is lost. */
static void end_stream(struct simulated_stream *stream)
{
    if (stream->grant != 0) ask_server(stream, REQUEST_END_GRANT);
    stream->grant = 0;
    stream->stage = ENDED;
    stream->to_game.bytes.size = stream->to_game.arrived;
}

void streams_cut_all(void)
{
    for (uint32_t i = 0; i < streams.count; i++)
        end_stream(streams.items[i]);
}

void streams_note_crash(void)
{
    for (uint32_t i = 0; i < streams.count; i++)
        streams.items[i]->grant = 0;
    streams_cut_all();
}

static void send_frame(struct simulated_stream *stream, uint8_t opcode, struct span payload)
{
    bool is_long = payload.size >= LONG_SIZE_MARK;
    uint8_t head[] = {FINAL_BIT | opcode, is_long ? LONG_SIZE_MARK : (uint8_t)payload.size,
                      (uint8_t)(payload.size >> 8), (uint8_t)payload.size};
    pipe_write(&stream->to_game, head, is_long ? 4 : 2);
    pipe_write(&stream->to_game, payload.data, payload.size);
}

static bool is_event_channel(const struct simulated_stream *stream)
{
    return stream->stage == WELCOMED && !stream->is_relay;
}

bool streams_have_event_channel(const struct network_interface *interface)
{
    for (uint32_t i = 0; i < streams.count; i++) {
        if (streams.items[i]->interface == interface && is_event_channel(streams.items[i]))
            return true;
    }
    return false;
}

void streams_hint(uint32_t account, uint32_t topics)
{
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "v"), PROTOCOL_VERSION);
    json_begin_array(json_key(&json, "topics"));
    for (uint32_t bit = 0; bit < topic_words.count; bit++) {
        if (topics >> bit & 1) json_put_text(&json, topic_words.words[bit]);
    }
    json_end_array(&json);
    json_end_object(&json);
    for (uint32_t i = 0; i < streams.count; i++) {
        struct simulated_stream *stream = streams.items[i];
        if (!is_event_channel(stream) || stream->account != account) continue;
        send_frame(stream, OPCODE_TEXT, buffer_span(&text));
        counts.hints++;
    }
    buffer_free(&text);
}

static struct simulated_stream *relay_at(const struct relay_address *address)
{
    for (uint32_t i = 0; i < streams.count; i++) {
        struct simulated_stream *stream = streams.items[i];
        if (stream->stage == WELCOMED && stream->is_relay &&
            memcmp(&stream->address, address, sizeof *address) == 0)
            return stream;
    }
    return NULL;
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

static void receive_hello(struct simulated_stream *stream, struct span message)
{
    struct json_document hello;
    playlog_error error;
    struct span id = {0};
    struct span secret = {0};
    expect(server_json_parse(message, &hello, &error) == PLAYLOG_OK &&
           json_get_identifier(json_member(hello.root, "id"), &id) &&
           json_get_hex(json_member(hello.root, stream->is_relay ? "ticket" : "token"),
                        PROTOCOL_SECRET_DIGITS, &secret));
    (void)snprintf(stream->secret, sizeof stream->secret, "%s", secret.data);
    char welcome[160];
    (void)snprintf(welcome, sizeof welcome,
                   "{\"v\":1,\"id\":\"%s\",\"error\":\"OK\",\"result\":{}}", id.data);
    json_document_free(&hello);

    /* As on the real server, a machine is turned away while its earlier stream is still open. */
    if (!ask_server(stream, stream->is_relay ? REQUEST_REDEEM : REQUEST_CHECK_TOKEN) ||
        (stream->is_relay && relay_at(&stream->address))) {
        end_stream(stream);
        return;
    }
    if (stream->is_relay) count_reconnection(&stream->address);
    stream->stage = WELCOMED;
    send_frame(stream, OPCODE_TEXT, span_of(welcome));
}

static void forward(struct simulated_stream *sender, struct span message)
{
    struct relay_frame frame;
    expect(relay_frame_decode(message, &frame) == RELAY_VALID);
    struct relay_address address = sender->address;
    memcpy(address.machine, frame.machine, PROTOCOL_ID_SIZE);
    struct simulated_stream *receiver = relay_at(&address);
    if (!receiver) return;
    char room[RELAY_FRAME_MAX];
    memcpy(frame.machine, sender->address.machine, PROTOCOL_ID_SIZE);
    send_frame(receiver, OPCODE_BINARY, relay_frame_encode(&frame, room));
    counts.relay_frames++;
}

static void receive_message(struct simulated_stream *stream, uint8_t opcode, struct span message)
{
    if (opcode == OPCODE_CLOSE) {
        end_stream(stream);
    } else if (opcode == OPCODE_PING) {
        send_frame(stream, OPCODE_PONG, message);
    } else if (stream->stage == AWAITS_HELLO) {
        expect(opcode == OPCODE_TEXT);
        receive_hello(stream, message);
    } else {
        expect(stream->is_relay && opcode == OPCODE_BINARY);
        forward(stream, message);
    }
    if (stream->stage != ENDED && fault_happens(&counts.cut_streams, 100)) end_stream(stream);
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
    stream->is_relay = span_find(request, span_of("GET " PROTOCOL_RELAY_PATH " ")) == 0;
    expect(stream->is_relay || span_find(request, span_of("GET " PROTOCOL_EVENTS_PATH " ")) == 0);
    pipe_consume(&stream->to_server, request.size);
    pipe_write(&stream->to_game, response, strlen(response));
    stream->stage = AWAITS_HELLO;
}

static void advance_far_end(struct simulated_stream *stream)
{
    pipe_advance(&stream->to_server);
    if (stream->stage == AWAITS_HANDSHAKE) receive_handshake(stream);
    while ((stream->stage == AWAITS_HELLO || stream->stage == WELCOMED) && receive_frame(stream))
        continue;
    bool is_drained = stream->to_server.arrived == stream->to_server.bytes.size;
    bool must_recheck = stream->stage == WELCOMED && clock_steady_ns() >= stream->recheck_at_ns;
    if ((!stream->transfer && is_drained) ||
        (must_recheck &&
         !ask_server(stream, stream->is_relay ? REQUEST_CHECK_GRANT : REQUEST_CHECK_TOKEN)))
        end_stream(stream);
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
    if (stream->to_game.arrived > 0 || stream->stage == ENDED) transfer->is_readable = true;
    if (transfer->is_readable || stream->blocked_size > 0) stream->interface->has_activity = true;
}

uint32_t streams_advance(void)
{
    for (uint32_t i = 0; i < streams.count; i++)
        advance_stream(streams.items[i]);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < streams.count; i++) {
        struct simulated_stream *stream = streams.items[i];
        if (stream->transfer || stream->stage != ENDED) {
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
