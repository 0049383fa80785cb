#include "io/json/writer.h"
#include "io/net/line/state.h"
#include "io/net/relay_frame.h"

#include <stdlib.h>

enum {
    RECONNECT_MS = 15000,
    RECONNECT_SPEEDUP_MAX = 5, /* Connecting takes as long as ever. */
    RETRY_PAUSE_MS_MIN = 250,
    RETRY_PAUSE_MS_MAX = 2000,
    WAITING_MAX = 512,

    /*
     * With a burst on top, these stay under the relay's 512 messages and 1 MiB in any second. A
     * burst is half of the 64 frames that may queue for a receiver.
     */
    FRAMES_A_SECOND = 450,
    BYTES_A_SECOND = 900000,
    BURST_FRAMES = 32,
};

#define FRAME_NS (SECOND_NS / FRAMES_A_SECOND)
#define BURST_NS ((BURST_FRAMES - 1) * FRAME_NS)

struct outgoing_frame {
    struct outgoing_frame *next;
    size_t size;
    char bytes[];
};

/* Under the mutex. */
static struct outgoing_frame *pop_frame(struct relay_link *relay)
{
    struct outgoing_frame *frame = relay->first;
    if (!frame) return NULL;
    relay->first = frame->next;
    if (!relay->first) relay->last = NULL;
    relay->waiting--;
    return frame;
}

/* Under the mutex. */
static void drop_frames(struct relay_link *relay)
{
    relay->takes_datagrams = false;
    while (relay->first)
        free(pop_frame(relay));
}

static void make_wish(struct line *line, struct relay_wish wish)
{
    struct relay_link *relay = &line->relay;
    mutex_lock(&line->mutex);
    wish.serial = relay->wish.serial + 1;
    relay->wish = wish;
    relay->takes_datagrams = false;
    mutex_unlock(&line->mutex);
    line_rouse(line);
}

bool line_relay_open(struct line *line, uint64_t tag, struct span match,
                     const line_account participants[PLAYLOG_PLAYERS_MAX])
{
    struct relay_wish wish = {.tag = tag};
    /* One that is too long stays empty, and the server refuses that. */
    if (match.size > 0 && match.size <= MATCH_ID_MAX) memcpy(wish.match, match.data, match.size);
    memcpy(wish.participants, participants, sizeof wish.participants);
    make_wish(line, wish);
    return true;
}

void line_relay_close(struct line *line)
{
    make_wish(line, (struct relay_wish){0});
}

bool line_relay_send(struct line *line, const uint8_t machine[MACHINE_ID_SIZE],
                     struct span datagram)
{
    /* The relay would close the connection for any of these. */
    static const uint8_t nobody[MACHINE_ID_SIZE];
    if (datagram.size == 0 || datagram.size > RELAY_PAYLOAD_MAX ||
        memcmp(machine, nobody, sizeof nobody) == 0)
        return false;

    char room[RELAY_FRAME_MAX];
    struct relay_frame addressed = {.payload = datagram};
    memcpy(addressed.machine, machine, sizeof addressed.machine);
    struct span bytes = relay_frame_encode(&addressed, room);
    struct outgoing_frame *frame = malloc(sizeof *frame + bytes.size);
    if (!frame) return false;
    frame->next = NULL;
    frame->size = bytes.size;
    memcpy(frame->bytes, bytes.data, bytes.size);

    struct relay_link *relay = &line->relay;
    mutex_lock(&line->mutex);
    bool is_first = !relay->first;
    bool is_taken = relay->takes_datagrams && relay->waiting < WAITING_MAX;
    if (is_taken) {
        *(is_first ? &relay->first : &relay->last->next) = frame;
        relay->last = frame;
        relay->waiting++;
    }
    mutex_unlock(&line->mutex);
    if (!is_taken) free(frame);
    if (is_taken && is_first) line_rouse(line);
    return is_taken;
}

uint32_t line_relay_backlog(struct line *line)
{
    mutex_lock(&line->mutex);
    uint32_t waiting = line->relay.waiting;
    mutex_unlock(&line->mutex);
    return waiting;
}

void relay_link_read_wish(struct relay_link *relay)
{
    relay->seen = relay->wish;
}

static void send_due_frames(struct line *line)
{
    struct relay_link *relay = &line->relay;
    if (relay->paid_until_ns < line->now_ns) relay->paid_until_ns = line->now_ns;
    while (!channel_is_backed_up(&relay->channel) &&
           line_is_due(line, relay->paid_until_ns - BURST_NS)) {
        mutex_lock(&line->mutex);
        struct outgoing_frame *frame = pop_frame(relay);
        mutex_unlock(&line->mutex);
        if (!frame) return;
        int64_t bytes_ns = (int64_t)frame->size * SECOND_NS / BYTES_A_SECOND;
        relay->paid_until_ns += bytes_ns > FRAME_NS ? bytes_ns : FRAME_NS;
        channel_send(&relay->channel, (struct span){frame->bytes, frame->size});
        free(frame);
    }
}

static void welcomed(struct line *line, void *owner)
{
    struct relay_link *relay = owner;
    relay->is_up = true;
    mutex_lock(&line->mutex);
    relay->takes_datagrams = relay->wish.serial == relay->granted.serial;
    mutex_unlock(&line->mutex);
    news_post(line, news_new(NEWS_RELAY_UP, relay->granted.tag, relay->granted.participants[0]));
}

static bool received(struct line *line, void *owner, struct span message)
{
    const struct relay_link *relay = owner;
    struct relay_frame frame;
    if (relay_frame_decode(message, &frame) != RELAY_SOUND) return false;
    struct news *news = news_new(NEWS_DATAGRAM, relay->granted.tag, relay->granted.participants[0]);
    if (!news) return true;
    memcpy(news->machine, frame.machine, sizeof news->machine);
    put_bytes(&news->bytes, frame.payload.data, frame.payload.size);
    if (news->bytes.failed)
        news_free(news);
    else
        news_post(line, news);
    return true;
}

static const struct channel_kind relay_channel = {
    .route = "/cna/relay/v1",
    .secret_name = "ticket",
    .is_binary = true,
    .message_size_max = RELAY_FRAME_MAX,
    .quiet_seconds_max = 4,
    .welcomed = welcomed,
    .received = received,
};

static void disconnect(struct line *line)
{
    struct relay_link *relay = &line->relay;
    channel_close(&relay->channel);
    relay->is_up = false;
    mutex_lock(&line->mutex);
    drop_frames(relay);
    mutex_unlock(&line->mutex);
}

static void give_up(struct line *line)
{
    struct relay_link *relay = &line->relay;
    disconnect(line);
    if (news_is_good(relay->loss))
        error_format(&relay->loss->failure, PLAYLOG_NETWORK, "the relay of %s does not answer",
                     line->configuration.endpoint);
    news_post(line, relay->loss);
    relay->loss = NULL;
}

static void plan_retry(struct line *line)
{
    struct relay_link *relay = &line->relay;
    relay->retry_at_ns =
        line_back_off(line, &relay->retry_pause_ms, RETRY_PAUSE_MS_MIN, RETRY_PAUSE_MS_MAX);
}

static bool may_pass(const struct news *answer)
{
    return answer->failure.result == PLAYLOG_NETWORK || news_has_code(answer, CODE_OK) ||
           news_has_code(answer, CODE_INTERNAL_ERROR) || news_has_code(answer, CODE_RATE_LIMITED) ||
           news_has_code(answer, CODE_LIMIT_EXCEEDED) ||
           news_has_code(answer, CODE_DUPLICATE_REQUEST);
}

static void take_ticket(struct line *line, struct call *call)
{
    struct relay_link *relay = &line->relay;
    relay->is_asking = false;
    bool is_wanted = relay->loss && call->answer->tag == relay->granted.serial;
    if (!is_wanted || line->stage != LINE_OPEN) return;

    news_copy_verdict(relay->loss, call->answer);
    struct span ticket;
    if (json_get_hex(json_member(call->answer->result, "ticket"), SECRET_DIGITS, &ticket))
        channel_open(line, &relay->channel, &relay_channel, relay, ticket.data);
    else if (may_pass(call->answer))
        plan_retry(line);
    else
        give_up(line);
}

static void ask_for_ticket(struct line *line)
{
    struct relay_link *relay = &line->relay;
    const struct relay_wish *wish = &relay->granted;
    struct call *call =
        call_new("sessions.relayTicket", "relay", wish->participants[0], take_ticket);
    if (!call) {
        plan_retry(line);
        return;
    }
    call->answer->tag = wish->serial;
    memcpy(call->participants, wish->participants, sizeof call->participants);
    struct json_writer json = json_writer_of(&call->arguments, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "session"), wish->match);
    json_end_object(&json);
    relay->is_asking = true;
    call_start(line, call);
}

static void begin_trying(struct line *line)
{
    struct relay_link *relay = &line->relay;
    int64_t speedup = line->options.speedup;
    if (speedup > RECONNECT_SPEEDUP_MAX) speedup = RECONNECT_SPEEDUP_MAX;
    relay->give_up_at_ns = line->now_ns + RECONNECT_MS * MILLISECOND_NS / speedup;
    relay->retry_at_ns = 0;
    relay->retry_pause_ms = 0;
}

/* A last burst still goes out, as it may be a goodbye. */
void relay_link_destroy(struct line *line)
{
    struct relay_link *relay = &line->relay;
    if (relay->is_up) send_due_frames(line);
    disconnect(line);
    news_free(relay->loss);
    relay->loss = NULL;
}

static void grant_wish(struct line *line)
{
    struct relay_link *relay = &line->relay;
    relay_link_destroy(line);
    const struct relay_wish *wish = &relay->seen;
    if (wish->tag != 0) relay->loss = news_new(NEWS_RELAY_LOST, wish->tag, wish->participants[0]);
    if (wish->tag != 0 && !relay->loss) {
        /* The wish stands, for when there is memory again. */
        line_is_due(line, line_after(line, RETRY_PAUSE_MS_MIN));
        return;
    }
    relay->granted = *wish;
    begin_trying(line);
}

static void tend_channel(struct line *line)
{
    struct relay_link *relay = &line->relay;
    bool was_backed_up = channel_is_backed_up(&relay->channel);
    if (relay->is_up) send_due_frames(line);
    if (channel_tend(&relay->channel)) {
        if (was_backed_up && !channel_is_backed_up(&relay->channel)) line->is_stirred = true;
        return;
    }
    if (relay->is_up) {
        disconnect(line);
        begin_trying(line);
        const struct relay_wish *wish = &relay->granted;
        news_post(line, news_new(NEWS_RELAY_DOWN, wish->tag, wish->participants[0]));
    }
    plan_retry(line);
}

void relay_link_tend(struct line *line)
{
    struct relay_link *relay = &line->relay;
    if (relay->seen.serial != relay->granted.serial) grant_wish(line);
    if (!relay->loss) return;
    if (relay->channel.stage != CHANNEL_CLOSED) tend_channel(line);
    if (relay->is_up || line->stage != LINE_OPEN) return;

    if (line_is_due(line, relay->give_up_at_ns))
        give_up(line);
    else if (relay->channel.stage == CHANNEL_CLOSED && !relay->is_asking &&
             line_is_due(line, relay->retry_at_ns))
        ask_for_ticket(line);
}
