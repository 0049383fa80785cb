#include "engine/session/match/channel.h"
#include "tests/support/sandbox.h"

TestSuite(match_channel, .timeout = TIMEOUT_SECONDS);

enum {
    MESSAGES = 60,
    WINDOW = 8,
    WIRE_MAX = 64,
    STEP_NS = 20000000,
    STEPS_MAX = 100000,
};

struct datagram {
    char bytes[CHANNEL_DATAGRAM_MAX];
    size_t size;
};

struct side {
    struct channel channel;
    struct datagram wire[WIRE_MAX]; /* on their way to this side */
    uint32_t on_wire;
    uint32_t put;
    uint32_t taken;
};

static char pattern[CHANNEL_MESSAGE_MAX + MESSAGES];

static uint32_t roll(uint64_t *dice, uint32_t sides)
{
    *dice = *dice * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(*dice >> 33) % sides;
}

static struct span message_of(uint32_t seed, uint32_t number)
{
    static const size_t sizes[] = {0, 1, 127, 128, 3997, 4000, 4001, 30000};
    size_t size = sizes[(seed + 3 * number) % COUNT_OF(sizes)];
    if (seed % 16 == 0 && number == 7) size = CHANNEL_MESSAGE_MAX;
    return (struct span){pattern + number, size};
}

static void transmit(struct side *from, struct side *to, int64_t now, uint64_t *dice, uint32_t loss)
{
    for (struct span sent; (sent = channel_emit(&from->channel, now, WINDOW)).size > 0;) {
        struct datagram it = {.size = sent.size};
        cr_assert_leq(sent.size, sizeof it.bytes);
        memcpy(it.bytes, sent.data, sent.size);
        cr_assert_leq(from->channel.in_flight, WINDOW);
        uint32_t copies = roll(dice, 20) == 0 ? 2 : 1;
        if (roll(dice, 100) < loss) copies = 0;
        for (; copies > 0 && to->on_wire < WIRE_MAX; copies--)
            to->wire[to->on_wire++] = it;
    }
}

/* Now and then the last stays behind, to come late. */
static void arrive(struct side *side, int64_t now, uint64_t *dice)
{
    uint32_t late = side->on_wire > 0 && roll(dice, 10) == 0;
    for (uint32_t i = side->on_wire; late && i > 1; i--) {
        struct datagram it = side->wire[i - 1];
        side->wire[i - 1] = side->wire[i - 2];
        side->wire[i - 2] = it;
    }
    for (uint32_t i = late; i < side->on_wire; i++)
        channel_take(&side->channel, now, (struct span){side->wire[i].bytes, side->wire[i].size});
    side->on_wire = late;
}

static void step(struct side *side, struct side *other, uint32_t seed, int64_t now, uint64_t *dice)
{
    if (side->put < MESSAGES && roll(dice, 3) == 0)
        cr_assert(channel_put(&side->channel, (struct span){0}, message_of(seed, side->put++)));
    if (roll(dice, 200) == 0) channel_resume(&side->channel);
    bool is_down = now / STEP_NS % 400 >= 300;
    transmit(side, other, now, dice, is_down ? 100 : seed % 40);
    arrive(other, now, dice);
    for (struct span message; channel_peek(&other->channel, &message);
         channel_pop(&other->channel)) {
        cr_assert_lt(other->taken, side->put, "seed %u", seed);
        cr_assert(span_equal(message, message_of(seed, other->taken++)), "seed %u", seed);
    }
}

static bool is_done(const struct side *side)
{
    return side->taken == MESSAGES && side->put == MESSAGES && channel_backlog(&side->channel) == 0;
}

Test(match_channel, messages_arrive_once_and_in_order_whatever_is_lost_doubled_or_late)
{
    static struct side sides[2];
    for (size_t i = 0; i < sizeof pattern; i++)
        pattern[i] = (char)(i % 113 + i / 4093 % 13);
    for (uint32_t seed = 1; seed <= 48; seed++) {
        uint64_t dice = seed;
        memset(sides, 0, sizeof sides);
        for (int64_t steps = 0; !is_done(&sides[0]) || !is_done(&sides[1]); steps++) {
            if (steps == STEPS_MAX) cr_assert_fail("seed %u is stuck", seed);
            step(&sides[0], &sides[1], seed, steps * STEP_NS, &dice);
            step(&sides[1], &sides[0], seed, steps * STEP_NS, &dice);
        }
        cr_assert_eq(channel_deadline(&sides[0].channel), INT64_MAX, "seed %u", seed);
        channel_free(&sides[0].channel);
        channel_free(&sides[1].channel);
    }
}

Test(match_channel, a_side_that_reads_nothing_holds_the_sender_back)
{
    static struct side sender;
    static struct side reader;
    uint64_t dice = 1;
    for (int i = 0; i < 3; i++)
        cr_assert(channel_put(&sender.channel, (struct span){0}, (struct span){pattern, 1 << 20}));
    for (int64_t now = 0; now < INT64_C(2000) * STEP_NS; now += STEP_NS) {
        transmit(&sender, &reader, now, &dice, 0);
        arrive(&reader, now, &dice);
        transmit(&reader, &sender, now, &dice, 0);
        arrive(&sender, now, &dice);
    }
    cr_assert_gt(reader.channel.incoming.size, 1 << 20);
    cr_assert_lt(reader.channel.incoming.size, CHANNEL_MESSAGE_MAX + CHANNEL_DATAGRAM_MAX);
    channel_free(&sender.channel);
    channel_free(&reader.channel);
}

Test(match_channel, loose_messages_share_a_datagram_and_a_false_acknowledgement_is_ignored)
{
    struct channel sender = {0};
    struct channel reader = {0};
    channel_put_unreliable(&sender, span_of("a"), span_of("b"));
    channel_put_unreliable(&sender, span_of(""), span_of("c"));
    cr_assert(channel_put(&sender, span_of(""), span_of("sure")));
    struct reader unreliable = channel_take(&reader, 0, channel_emit(&sender, 0, WINDOW));
    cr_assert(span_equal(get_span(&unreliable), span_of("ab")));
    cr_assert(span_equal(get_span(&unreliable), span_of("c")));
    cr_assert_eq(unreliable.left, 0);

    channel_take(&sender, 0, (struct span){"\x7f\0\0", 3});
    channel_take(&sender, 0, (struct span){"\x05\0\x09", 3});
    cr_assert_eq(channel_backlog(&sender), 5);
    channel_free(&sender);
    channel_free(&reader);
}
