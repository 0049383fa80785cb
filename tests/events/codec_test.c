#include "events/codec.h"
#include "events/columns.h"
#include "tests/support/random_event.h"
#include "tests/support/sandbox.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    RUN_LENGTH = 2000
};

static struct encoder random_run(uint64_t seed, uint32_t length)
{
    struct encoder encoder = {0};
    for (uint32_t i = 0; i < length; i++) {
        struct event event = random_event(&seed, random_event_type(&seed));
        cr_assert(encoder_put(&encoder, &event));
    }
    return encoder;
}

Test(codec, every_event_decodes_to_what_was_encoded)
{
    uint64_t seed = 1;
    struct encoder encoder = random_run(seed, RUN_LENGTH);
    struct decoder decoder = decoder_of(buffer_span(&encoder.bytes));
    struct event decoded;
    for (uint32_t i = 0; i < RUN_LENGTH; i++) {
        struct event original = random_event(&seed, random_event_type(&seed));
        cr_assert(decoder_next(&decoder, &decoded));
        cr_assert(event_equal(&original, &decoded), "%s", event_infos[original.type].name);
    }
    cr_assert(!decoder_next(&decoder, &decoded) && !decoder.reader.failed);
    buffer_free(&encoder.bytes);
}

Test(codec, a_change_to_any_field_makes_events_unequal)
{
    uint64_t seed = 2;
    for (uint32_t tag = 0; tag < EVENT_TAG_LIMIT; tag++) {
        if (!event_infos[tag].name) continue;
        struct event event = random_event(&seed, (enum event_type)tag);
        for (const struct field_info *field = event_infos[tag].fields(); field->name; field++) {
            struct event changed = event;
            if (field_is_span(field->type))
                *(struct span *)event_field(&changed, field) = span_of("something else");
            else
                *(uint8_t *)event_field(&changed, field) ^= 1;
            cr_assert(!event_equal(&event, &changed), "%s.%s", event_infos[tag].name, field->name);
        }
    }
}

Test(codec, a_run_that_is_cut_short_never_yields_its_last_event)
{
    enum {
        LENGTH = 40
    };
    struct encoder encoder = random_run(3, LENGTH);
    for (size_t size = 1; size < encoder.bytes.size; size++) {
        /* A copy of just this size lets a sanitizer see any read past it. */
        char *cut = malloc(size);
        cr_assert(cut);
        memcpy(cut, encoder.bytes.data, size);
        struct decoder decoder = decoder_of((struct span){cut, size});
        uint32_t count = 0;
        for (struct event event; decoder_next(&decoder, &event);)
            count++;
        cr_assert_lt(count, LENGTH);
        free(cut);
    }
    buffer_free(&encoder.bytes);
}

Test(codec, a_rating_has_the_bytes_that_the_format_page_shows)
{
    struct event event = {.type = EVENT_rating, .time = 1000, .update = 3};
    event.rating = (struct rating_event){1, 2, span_of("lap"), -1, 300, {0}};
    struct encoder encoder = {0};
    cr_assert(encoder_put(&encoder, &event) && encoder_put(&encoder, &event));

    char hex[128] = "";
    for (size_t i = 0; i < encoder.bytes.size; i++)
        (void)snprintf(hex + 3 * i, 4, "%02x ", (uint8_t)encoder.bytes.data[i]);
    cr_assert_str_eq(hex,
                     "21 d0 0f 03 01 02 13 6c 61 70 01 d8 04 00 21 00 00 01 02 00 01 d8 04 00 ");
    buffer_free(&encoder.bytes);
}

Test(codec, an_unknown_tag_is_malformed)
{
    for (uint32_t tag = 0; tag <= EVENT_TAG_MAX + 1; tag++) {
        if (event_tag_is_known(tag)) continue;
        struct buffer bytes = {0};
        if (tag > 127) put_byte(&bytes, 0);
        put_varint(&bytes, tag);
        for (int zeros = 0; zeros < 40; zeros++)
            put_byte(&bytes, 0);
        struct decoder decoder = decoder_of(buffer_span(&bytes));
        struct event event;
        cr_assert(!decoder_next(&decoder, &event) && decoder.reader.failed, "tag %u", tag);
        buffer_free(&bytes);
    }
}

Test(columns, are_sorted_by_name_and_the_later_of_two_stays)
{
    const playlog_column given[] = {
        {.name = "b", .type = PLAYLOG_COLUMN_INT64, .integer = 1},
        {.name = "a", .type = PLAYLOG_COLUMN_SINGLE, .real = 1.1},
        {.name = "b", .type = PLAYLOG_COLUMN_STRING, .data = "later"},
    };
    struct buffer encoded = {0};
    assert_ok(columns_encode(given, COUNT_OF(given), &encoded));
    cr_assert(columns_are_valid(buffer_span(&encoded)));

    struct reader reader = reader_of(buffer_span(&encoded));
    playlog_column column;
    cr_assert(columns_next(&reader, &column));
    cr_assert(strcmp(column.name, "a") == 0 && column.real == 1.1F);
    cr_assert(columns_next(&reader, &column));
    cr_assert_str_eq(column.data, "later");
    cr_assert(!columns_next(&reader, &column));
    buffer_free(&encoded);
}

Test(text, only_well_formed_utf8_passes)
{
    static const char *const good[] = {"", "a", "\xc2\x80", "\xef\xbf\xbf", "\xf4\x8f\xbf\xbf"};
    static const char *const bad[] = {
        "\x80", "\xc0\xaf", "\xe0\x9f\xbf", "\xe2\x82", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        cr_expect(span_is_utf8(span_of(good[i])), "good %zu", i);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        cr_expect(!span_is_utf8(span_of(bad[i])), "bad %zu", i);
}
