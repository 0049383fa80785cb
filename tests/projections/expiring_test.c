#include "projections/service/committed_epochs.h"
#include "projections/service/request_ids.h"
#include "projections/service/service.h"
#include "projections/service/siphash.h"
#include "tests/support/sandbox.h"

enum {
    STEP_SECONDS = 20,
    LIVE_ITEMS = A_DAY / STEP_SECONDS,
};

static int64_t time_of(uint64_t step)
{
    return (int64_t)step * STEP_SECONDS;
}

static void add_step(struct expiring_list *list, uint64_t step)
{
    expiring_drop_some(list, time_of(step));
    struct expiring_item *item = expiring_add(list, step, time_of(step));
    cr_assert(item);
    item->values[0] = ~step;
}

/* It searches as of time 0, so it sees an item that is over but was not dropped. */
static bool holds(const struct expiring_list *list, uint64_t step)
{
    const struct expiring_item *item = expiring_find(list, step, 0, NULL);
    return item && item->values[0] == ~step && !expiring_find(list, step, 0, item);
}

static void expect_last_day(const struct expiring_list *list, uint64_t steps)
{
    uint64_t wrong = 0;
    for (uint64_t step = 0; step <= steps; step++)
        wrong += holds(list, step) != (step < steps && step + LIVE_ITEMS >= steps);
    cr_expect_eq(wrong, 0);
}

Test(expiring, it_holds_exactly_the_last_day_even_when_its_numbers_wrap)
{
    struct expiring_list list = {.value_count = 1, .is_indexed = true, .first = INT32_MAX - 5000};
    for (uint64_t step = 0; step < 4 * (uint64_t)LIVE_ITEMS; step++) {
        if (step < 70 || step % 1999 == 0) expect_last_day(&list, step);
        add_step(&list, step);
    }
    cr_expect_eq(list.count, LIVE_ITEMS);
    cr_expect_eq(list.buckets.count, LIVE_ITEMS);
    cr_expect_leq(list.chunks.count, 12);
    expiring_free(&list);
}

Test(expiring, an_item_is_over_on_time_although_few_are_dropped_at_once)
{
    struct expiring_list list = {.value_count = 1, .is_indexed = true};
    for (uint64_t step = 0; step < 2048; step++)
        add_step(&list, step);
    int64_t end = time_of(2047) + A_DAY;
    expiring_drop_some(&list, end);
    cr_expect_gt(list.count, 1000);
    cr_expect(expiring_find(&list, 2047, end - 1, NULL));
    cr_expect_null(expiring_find(&list, 2047, end, NULL));
    for (int round = 0; round < 8; round++)
        expiring_drop_some(&list, end);
    cr_expect_eq(list.count, 0);
    add_step(&list, 9000);
    cr_expect(holds(&list, 9000));
    expiring_free(&list);
}

Test(expiring, a_list_that_was_read_and_indexed_goes_on_as_the_original)
{
    struct expiring_list original = {.value_count = 1, .is_indexed = true};
    struct expiring_list copy = {.value_count = 1};
    struct buffer bytes = {0};
    for (uint64_t step = 0; step < 1500; step++)
        add_step(&original, step);
    expiring_put(&bytes, &original);
    struct reader in = reader_of(buffer_span(&bytes));
    cr_assert(expiring_get(&in, &copy) && !in.failed && in.left == 0);
    cr_assert(expiring_index(&copy, 77));
    for (uint64_t step = 1500; step < 6000; step++)
        add_step(&copy, step);
    expect_last_day(&copy, 6000);
    buffer_free(&bytes);
    expiring_free(&original);
    expiring_free(&copy);
}

Test(expiring, the_replies_with_one_hash_are_found_newest_first)
{
    struct expiring_list ids = request_ids_create();
    struct request_event request = {.title = 1, .id = span_of("once")};
    cr_assert(expiring_index(&ids, 5));
    for (uint64_t position = 1; position <= 40; position++) {
        struct reply_event reply = {.title = (uint32_t)position % 2, .id = request.id};
        cr_assert(request_ids_add(&ids, &reply, position, 0));
    }
    cr_expect_eq(request_ids_find(&ids, &request, UINT64_MAX, 0), 39);
    cr_expect_eq(request_ids_find(&ids, &request, 39, 0), 37);
    cr_expect_eq(request_ids_find(&ids, &request, 1, 0), 0);
    expiring_free(&ids);
}

/* The key and the message count up from byte 0, as in the example of SipHash's paper. */
Test(expiring, request_ids_are_hashed_with_siphash)
{
    static const char message[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14};
    cr_expect_eq(siphash(UINT64_C(0x0706050403020100), UINT64_C(0x0f0e0d0c0b0a0908),
                         (struct span){message, sizeof message}),
                 UINT64_C(0xa129ca6149be45e5));
}

static void fold_in_format(struct state *state, uint8_t format, struct epoch_event epoch)
{
    struct event event = {.type = EVENT_epoch, .epoch = epoch};
    struct origin origin = {&(struct commit){.format = format}, state->position + 1};
    assert_ok(service_fold(state, &event, origin).result);
}

Test(expiring, an_epoch_of_format_1_is_a_row_until_a_later_format_commits_it)
{
    struct epoch_event open = {.id = span_of("0123456789abcdeffedcba9876543210"), .title = 3};
    struct epoch_event closed = open;
    closed.is_committed = true;
    closed.digest = span_of("00ff00ff00ff00ff1234567890abcdef");
    for (uint8_t format = 1; format <= 2; format++) {
        struct state state = {0};
        struct epoch_copy copy;
        fold_in_format(&state, 1, open);
        fold_in_format(&state, format, closed);
        const struct expiring_list *epochs = &state.service->committed_epochs;
        const struct epoch_event *row = FIND_ROW(state.service->tables, epoch, .id = open.id);
        const struct epoch_event *item = committed_epochs_find(epochs, open.id, 0, &copy);
        const struct epoch_event *kept = format == 1 ? row : item;
        cr_expect(kept && kept->title == 3 && span_equal(kept->digest, closed.digest));
        cr_expect_null(format == 1 ? item : row);
        struct span similar = span_of("0123456789abcdeffedcba9876543211");
        cr_expect_null(committed_epochs_find(epochs, similar, 0, &copy));
        state_free(&state);
    }
}
