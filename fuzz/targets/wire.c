/* What a client can send to the server's transport. */
#include "fuzz/targets/targets.h"
#include "io/net/relay_frame.h"
#include "service/transport/http/request.h"
#include "service/transport/realtime/hello.h"
#include "service/transport/text.h"

#define SECRET "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff"

/* A frame that is accepted encodes to the same bytes. */
static void run_frame(struct span input)
{
    struct relay_frame frame;
    char room[RELAY_FRAME_MAX];
    if (relay_frame_decode(input, &frame) == RELAY_VALID)
        require(span_equal(relay_frame_encode(&frame, room), input));
    struct relay_multicast multicast;
    if (relay_multicast_decode(input, &multicast))
        require(span_equal(relay_multicast_encode(&multicast, room), input));
}

static void put_relay_frame(struct buffer *out)
{
    char room[RELAY_FRAME_MAX];
    struct span frame = relay_frame_encode(&(struct relay_frame){{7}, span_of("datagram")}, room);
    put_bytes(out, frame.data, frame.size);
}

const struct fuzz_target frame_target = {"frame", run_frame, put_relay_frame};

/* The welcome repeats the ID without escaping it, so nothing but an identifier may get through. */
static void run_hello(struct span input)
{
    struct websocket_hello hello;
    if (hello_read(input, "ticket", &hello) != HELLO_VALID) return;
    require(input.size <= PROTOCOL_HELLO_SIZE_MAX);
    require(is_identifier(span_of(hello.id)) && is_identifier(span_of(hello.game)));
    require(strlen(hello.secret) == strlen(SECRET));
    require(hello_read(input, "token", &hello) == HELLO_MALFORMED);
}

static void put_hello(struct buffer *out)
{
    put_format(out, "{\"v\":1,\"id\":\"a-1\",\"game\":\"my.title\",\"ticket\":\"" SECRET "\"}");
}

const struct fuzz_target hello_target = {"hello", run_hello, put_hello};

/* Reads as a connection does when `step` bytes arrive at a time. Returns how many it took. */
static size_t read_in_steps(struct http_request *request, struct span input, size_t step)
{
    size_t taken = 0;
    for (size_t arrived = 0; arrived < input.size && request->stage < HTTP_COMPLETE;) {
        arrived += input.size - arrived < step ? input.size - arrived : step;
        taken += http_request_read(request, (struct span){input.data + taken, arrived - taken});
        require(taken <= arrived && request->body.size <= PROTOCOL_MESSAGE_SIZE_MAX);
        require(request->stage >= HTTP_COMPLETE || arrived - taken < HEAD_SIZE_MAX);
    }
    return taken;
}

/* Where the network splits a request makes no difference to it. */
static void run_http(struct span input)
{
    for (bool is_whole = true; is_whole;) {
        struct http_request at_once = {0};
        struct http_request piecemeal = {0};
        size_t taken = read_in_steps(&at_once, input, SIZE_MAX);
        require(read_in_steps(&piecemeal, input, 1 + input.size % 7) == taken);
        require(at_once.stage == piecemeal.stage && at_once.method == piecemeal.method);
        require(strcmp(at_once.target, piecemeal.target) == 0);
        require(strcmp(at_once.token, piecemeal.token) == 0);
        require(span_equal(buffer_span(&at_once.body), buffer_span(&piecemeal.body)));

        is_whole = at_once.stage == HTTP_COMPLETE;
        if (is_whole) input = (struct span){input.data + taken, input.size - taken};
        http_request_clear(&at_once);
        http_request_clear(&piecemeal);
    }
}

static void put_requests(struct buffer *out)
{
    put_format(out, "POST /cna/v1 HTTP/1.1\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n{}"
                    "POST /cna/v1 HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
                    "1;a=b\r\n{\r\n1\r\n}\r\n0\r\nTrailer: x\r\n\r\n");
    put_format(out, "GET /cna/v1/files/" SECRET " HTTP/1.0\r\nConnection: keep-alive\r\n"
                    "Authorization: Bearer " SECRET "\r\nX-CNA-Game: my.title\r\n\r\n");
    put_format(out, "GET /cna/v1/events HTTP/1.1\r\nConnection: close, Upgrade\r\n"
                    "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n");
}

const struct fuzz_target http_target = {"http", run_http, put_requests};
