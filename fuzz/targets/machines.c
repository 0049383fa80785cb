/*
 * What other machines can send to one that is in a match: Pell's, which hosts, and Wren's. Whatever
 * it is, a packet comes from one of their members, the log grows slowly, and the session replays.
 */
#include "engine/client/client.h"
#include "engine/online/state.h"
#include "fuzz/targets/targets.h"

#include <stdlib.h>

#define ID(digit) "'" digit "0112233445566778899aabbccddeeff'"
#define MEMBER(gamertag, ordinal)                   \
    "{'gamertag':'" gamertag "','ordinal':" ordinal \
    ",'userId':" ID(ordinal) ",'machine':" ID(ordinal) "}"

/* Each step is this byte, and a span. The byte's lowest bit picks the machine. */
enum step {
    STEP_DATAGRAM,
    STEP_MESSAGE, /* in a datagram that is next in the stream */
    STEP_SEND,
    STEP_FRAME,
    STEP_KINDS
};

enum {
    IVO = 1, /* the seat */
    FRAME_NS = 100000000,
    EVENTS_A_FRAME_MAX = 8,
    EVENTS_AT_ONCE_MAX = 160,
};

struct bench {
    playlog_client *client;
    struct online
        *online; /* It has no connection, so the client goes without it during an update. */
    uint64_t frames;
};

static void answer(struct bench *bench, enum service_call request, uint64_t call,
                   const char *result)
{
    struct buffer text = {0};
    struct json_document document;
    struct decoded rows = {0};
    struct match_snapshot snapshot;
    playlog_error error;
    put_quoted(&text, result);
    require(json_parse(buffer_span(&text), "result", (struct json_options){0}, &document, &error) ==
            PLAYLOG_OK);
    if (request == CALL_JOIN_MATCH) {
        require(decode_snapshot(document.root, &rows, &snapshot));
        directory_enter(bench->online, IVO, &snapshot);
    } else {
        require(decode_result(request, document.root, &rows));
    }
    answer_submit(bench->online, (struct answer_event){IVO, request, .call = call}, &rows);
    decoded_free(&rows);
    json_document_free(&document);
    buffer_free(&text);
}

static void submit(playlog_client *client, struct input input)
{
    require(client_submit(client, &input).result == PLAYLOG_OK);
}

static void join(struct bench *bench)
{
    playlog_client *client = bench->client = open_unsaved_client();
    playlog_update(client);
    submit(client, (struct input){.event.type = EVENT_going_online});
    submit(client, (struct input){{.type = EVENT_sign_in, .sign_in.gamer = GAMER_PROVISIONAL},
                                  span_of("Ivo@0123456789ab")});
    client->online = bench->online = calloc(1, sizeof *bench->online);
    require(bench->online);
    bench->online->setup = live_online_setup(client);
    bench->online->session = &client->session;
    bench->online->accounts[0].seat = IVO;
    answer(bench, CALL_GET_PRIVILEGES, 0,
           "{'identity':{'allowOnlineSessions':true},'privileges':{}}");

    struct match_request_event request = {IVO, .request = CALL_JOIN_MATCH, .players = 1,
                                          .max_local_gamers = 1};
    submit(client,
           (struct input){.event = {.type = EVENT_match_request, .match_request = request}});
    answer(bench, CALL_JOIN_MATCH, client->session.sequence,
           "{'session':" ID(
               "a") ",'kind':'ranked','state':'lobby','revision':3,'maxGamers':4,"
                    "'privateSlots':0,'currentGamers':3,'openPublicSlots':1,'openPrivateSlots':0,"
                    "'properties':[1,2,3,4,5,6,7,8],'hostGamertag':'Pell','hostId':" ID(
                        "0") ","
                             "'hostMachine':" ID("0") ",'machine':" ID("2") ",'members':[" MEMBER(
                                 "Pell", "0") "," MEMBER("Wren", "1") "," MEMBER("Ivo", "2") "]}");
    require(bench->client->live.match.peers.count == 2 && session_match(&client->session));
}

static void take_datagram(struct bench *bench, const struct peer *peer, struct span datagram)
{
    if (datagram.size > 0 && datagram.size <= PROTOCOL_DATAGRAM_SIZE_MAX)
        peers_handle_datagram(&bench->client->live.match, peer->address, datagram);
    session_deliver(&bench->client->session);
}

static void handle_message(struct bench *bench, const struct peer *peer, struct span message)
{
    struct buffer piece = {0};
    struct buffer datagram = {0};
    put_span(&piece, message);
    put_varint(&datagram, peer->channel.sent);
    put_varint(&datagram, peer->channel.received);
    put_span(&datagram, buffer_span(&piece));
    take_datagram(bench, peer, buffer_span(&datagram));
    buffer_free(&piece);
    buffer_free(&datagram);
}

static void run_frame(struct bench *bench)
{
    playlog_client *client = bench->client;
    bench->frames++;
    bench->online->now_ns += FRAME_NS;
    client->live.match.now_ns = bench->online->now_ns;
    peers_poll(&client->live.match);
    session_deliver(&client->session);
    for (uint32_t i = 0; i < bench->client->live.match.peers.count; i++) {
        struct channel *channel = &bench->client->live.match.peers.items[i].channel;
        for (struct span it;
             (it = channel_emit(channel, bench->online->now_ns, CHANNEL_WINDOW_MAX)).size > 0;)
            require(it.size <= CHANNEL_DATAGRAM_MAX && channel->acknowledged <= channel->sent);
    }
    client->online = NULL;
    playlog_update(client);
    client->online = bench->online;

    playlog_packet packet;
    while (playlog_receive(client, IVO, &packet) == PLAYLOG_OK && packet.sender) {
        const struct member *sender = session_member(&client->session, packet.sender);
        require(sender->seat == 0 && packet.size <= PLAYLOG_PACKET_MAX);
    }
}

static void run_machines(struct span input)
{
    struct bench bench = {0};
    join(&bench);
    playlog_client *client = bench.client;
    uint64_t events_before = client->session.sequence;
    for (struct reader steps = reader_of(input); steps.left > 0;) {
        uint32_t byte = (uint32_t)get_fixed(&steps, 1);
        struct span bytes = get_span(&steps);
        const struct peer *peer = &client->live.match.peers.items[byte & 1];
        enum step step = (byte >> 1) % STEP_KINDS;
        if (step == STEP_DATAGRAM) take_datagram(&bench, peer, bytes);
        if (step == STEP_MESSAGE) handle_message(&bench, peer, bytes);
        if (step == STEP_FRAME) run_frame(&bench);
        if (step == STEP_SEND)
            playlog_send(client, IVO, 1 + (byte & 1), byte >> 6, bytes.data, bytes.size);
    }
    run_frame(&bench);
    require(client->session.sequence - events_before <=
            EVENTS_AT_ONCE_MAX + EVENTS_A_FRAME_MAX * bench.frames);

    client->online = NULL;
    online_free(bench.online);
    client->live.match.network = NULL;
    require(replays_identically(client));
    playlog_close(client);
}

static void put_step(struct buffer *out, enum step step, const char *bytes, size_t size)
{
    put_byte(out, (uint8_t)(step << 1));
    put_span(out, (struct span){bytes, size});
}

static void put_game(struct buffer *out)
{
    put_step(out, STEP_MESSAGE, "\1\1", 2);
    put_step(out, STEP_FRAME, "", 0);
    put_step(out, STEP_MESSAGE, "\2\0", 2);
    put_step(out, STEP_MESSAGE, "\3\4", 2);
    put_step(out, STEP_SEND, "ping", 4);
    put_step(out, STEP_FRAME, "", 0);
    put_step(out, STEP_MESSAGE, "\0\0\2go", 5);
    put_step(out, STEP_DATAGRAM, "\0\0\0\5\0\0\xffhi", 9);
    put_step(out, STEP_DATAGRAM, "\0\0\0\7\6\x0f\0\0\xffhi\2\7\1\2\x08\1", 17);
    put_step(out, STEP_MESSAGE, "\4\5", 2);
    put_step(out, STEP_MESSAGE, "\5\5", 2);
}

const struct fuzz_target machines_target = {"machines", run_machines, put_game};
