/* The real codec, compiled again for a list of events that has tags above 127. */
#include "events/schema/events.h"

#undef EVENTS
#define EVENTS(EVENT, FIELD)                                        \
    EVENT(127, last_short, CORE, CALL, SESSION, FIELD(u32, value))  \
    EVENT(128, first_long, CORE, CALL, SESSION, FIELD(u32, value))  \
    EVENT(1000, described, GUIDE, CALL, SESSION, FIELD(u32, value)) \
    EVENT(4095, highest, CORE, CALL, STORED, FIELD(gamer, gamer) FIELD(key, key))

/* These names keep this copy apart from the library's. */
#define decoder_next high_decoder_next
#define encoder_put high_encoder_put
#define encoder_reset high_encoder_reset
#define event_equal high_event_equal
#define event_gamer high_event_gamer
#define event_infos high_event_infos
#define event_seat high_event_seat
#define event_set_gamer high_event_set_gamer
#define field_words high_field_words

#include "events/codec.c" /* NOLINT(bugprone-suspicious-include) */
#include "events/event.c" /* NOLINT(bugprone-suspicious-include) */

#include <criterion/criterion.h>

#define BYTES(text) ((struct span){(text), sizeof(text) - 1})

static void expect_encoding(struct event event, struct span bytes)
{
    struct encoder encoder = {0};
    cr_assert(encoder_put(&encoder, &event));
    cr_expect(span_equal(buffer_span(&encoder.bytes), bytes), "tag %d", (int)event.type);
    buffer_free(&encoder.bytes);

    struct event decoded;
    struct decoder decoder = decoder_of(bytes);
    cr_assert(decoder_next(&decoder, &decoded));
    cr_expect(event_equal(&event, &decoded) && decoder.reader.left == 0);
    for (bytes.size--; bytes.size > 0; bytes.size--) {
        decoder = decoder_of(bytes);
        cr_expect(!decoder_next(&decoder, &decoded) && decoder.reader.failed);
    }
}

Test(high_tags, a_tag_above_127_follows_a_zero_byte)
{
    expect_encoding((struct event){EVENT_last_short, .last_short = {7}}, BYTES("\x7f\0\0\7"));
    expect_encoding((struct event){EVENT_first_long, .first_long = {7}}, BYTES("\0\x80\1\0\0\7"));
    expect_encoding((struct event){EVENT_described, .described = {7}}, BYTES("\0\xe8\7\0\0\7"));
    expect_encoding((struct event){EVENT_highest, .highest = {7, BYTES("k")}},
                    BYTES("\0\xff\x1f\0\0\7\x11k"));
}

Test(high_tags, a_refusal_comes_after_the_tag)
{
    expect_encoding((struct event){EVENT_described, (playlog_result)3, .described = {7}},
                    BYTES("\x80\xe8\7\3\0\0\7"));
}

Test(high_tags, the_descriptions_cover_them)
{
    struct event event = {EVENT_highest, .highest.gamer = 7};
    cr_expect(event_is_fact(&event) && event_gamer(&event) == 7);
    cr_expect_str_eq(event_infos[EVENT_described].name, "described");
}

Test(high_tags, a_short_tag_in_the_long_form_and_an_unknown_one_are_malformed)
{
    const struct span malformed[] = {BYTES("\0\x7f\0\0\7"), BYTES("\0\x81\1\0\0\7"),
                                     BYTES("\0\x80\x20\0\0\7"),
                                     BYTES("\0\x80\x81\x80\x80\x10\0\0\7")};
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        struct event event;
        struct decoder decoder = decoder_of(malformed[i]);
        cr_expect(!decoder_next(&decoder, &event) && decoder.reader.failed, "case %zu", i);
    }
}
