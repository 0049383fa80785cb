#include "events/util/chunked.h"
#include "events/util/names.h"

#include <criterion/criterion.h>
#include <stdio.h>

Test(chunked, items_stay_where_they_are_once_a_chunk_is_full)
{
    CHUNKED(uint64_t) numbers = {0};
    uint32_t full = items_per_chunk(sizeof(uint64_t));
    const uint64_t *first = NULL;
    for (uint32_t batch = 1; numbers.count < 5 * full; batch *= 3) {
        cr_assert(chunked_reserve(&numbers, batch));
        for (uint32_t i = 0; i < batch; i++)
            chunked_push(&numbers, numbers.count);
        if (!first && numbers.count >= full) first = &chunked_at(&numbers, 0);
    }
    cr_expect(first && first == &chunked_at(&numbers, 0));
    for (uint32_t i = 0; i < numbers.count; i++) {
        if (chunked_at(&numbers, i) != i) cr_assert_fail("item %u", i);
    }
    cr_expect_not(chunked_reserve(&numbers, UINT32_MAX));
    chunked_free(&numbers);
}

static struct span numbered(char text[static 32], uint32_t number)
{
    return (struct span){text, (size_t)snprintf(text, 32, "%0*u", (int)(number % 20), number)};
}

Test(names, are_found_across_blocks_and_after_one_is_blanked)
{
    enum {
        COUNT = 5 * NAMES_PER_BLOCK + 1,
        BLANKED = 2 * NAMES_PER_BLOCK - 7
    };
    struct names names = {0};
    char text[32];
    for (uint32_t number = 1; number <= COUNT; number++) {
        if (names_intern(&names, numbered(text, number)) != number) cr_assert_fail("%u", number);
    }
    names_blank(&names, BLANKED);
    cr_expect_eq(names_get(&names, BLANKED).size, 0);
    cr_expect_eq(names_find(&names, numbered(text, BLANKED)), 0);
    for (uint32_t number = 1; number <= COUNT; number++) {
        struct span name = numbered(text, number);
        bool agrees =
            names_find(&names, name) == number && strcmp(names_get(&names, number).data, text) == 0;
        if (!agrees && number != BLANKED) cr_assert_fail("%u", number);
    }
    names_free(&names);
}

Test(names, that_are_staged_stay_hidden_until_revealed)
{
    struct names names = {0};
    char text[32];
    cr_assert(names_add(&names, span_of("Ada")));
    for (uint32_t number = 2; number <= 100; number++)
        cr_assert(names_stage(&names, numbered(text, number)));
    cr_expect_eq(names_count(&names), 1);
    cr_expect_eq(names_find_any_case(&names, numbered(text, 50)), 0);
    cr_expect_eq(names_get(&names, 50).size, 0);
    names_reveal(&names);
    cr_expect_eq(names_count(&names), 100);
    cr_expect_eq(names_find(&names, numbered(text, 50)), 50);
    names_free(&names);
}

Test(buffer, one_over_the_callers_bytes_fails_past_their_end)
{
    char room[4];
    struct buffer buffer = buffer_over(room, sizeof room);
    put_text(&buffer, "four");
    cr_expect_not(buffer.failed);
    put_byte(&buffer, '!');
    cr_expect(buffer.failed);
    cr_expect(span_equal(buffer_span(&buffer), span_of("four")));
}
