#include "projections/outbox.h"
#include "tests/support/sandbox.h"

TestSuite(outbox_entries, .timeout = TIMEOUT_SECONDS);

Test(outbox_entries, one_that_waits_does_not_keep_the_places_of_those_that_have_left)
{
    struct outbox outbox = {0};
    cr_assert(outbox_add(&outbox, (struct outbox_entry){.gamer = 1, .key = span_of("waiting")}));
    for (uint64_t sequence = 1; sequence <= 1000; sequence++) {
        cr_assert(outbox_add(&outbox, (struct outbox_entry){.gamer = 2, .sequence = sequence}));
        if (sequence < 3) continue;
        const struct outbox_entry *oldest = outbox_next(&outbox, 2, NULL);
        cr_assert_eq(oldest->sequence, sequence - 2);
        outbox_remove(&outbox, oldest);
    }
    cr_expect_lt(outbox.queues.items[1].entries.count, 10);
    cr_expect_str_eq(outbox_next(&outbox, 0, NULL)->key.data, "waiting");
    outbox_free(&outbox);
}

Test(outbox_entries, an_answer_from_before_a_suspension_does_not_date_what_was_earned_after_it)
{
    const playlog_ticks noon = 639355968000000000;
    const playlog_ticks hour = 3600 * PLAYLOG_TICKS_PER_SECOND;
    struct outbox outbox = {0};
    struct outbox_entry entry = {.gamer = 1, .key = span_of("lap"), .time = noon + hour};
    cr_assert(outbox_add(&outbox, entry));
    struct sync_receipt_event receipt = {.gamer = 1, .server_time = noon};
    cr_assert(outbox_take_receipt(&outbox, &receipt, (struct clock_source){0}, false));
    cr_expect_not(outbox_next(&outbox, 1, NULL)->is_dated);

    receipt.server_time = noon + 2 * hour;
    cr_assert(outbox_take_receipt(&outbox, &receipt, (struct clock_source){0}, false));
    cr_expect(outbox_next(&outbox, 1, NULL)->is_dated);
    cr_expect_eq(outbox_next(&outbox, 1, NULL)->time, noon + hour);
    outbox_free(&outbox);
}

Test(outbox_entries, a_first_answer_that_comes_late_does_not_make_a_slow_clock_believed)
{
    const playlog_ticks noon = 639355968000000000;
    const playlog_ticks hour = 3600 * PLAYLOG_TICKS_PER_SECOND;
    struct outbox outbox = {0};
    struct outbox_entry entry = {.gamer = 1, .key = span_of("lap"), .time = noon - 4 * hour};
    cr_assert(outbox_add(&outbox, entry));
    struct sync_receipt_event receipt = {.gamer = 1, .server_time = noon, .offset = 5 * hour};
    cr_assert(outbox_take_receipt(&outbox, &receipt, (struct clock_source){0}, false));
    receipt.server_time = noon + 2 * hour;
    cr_assert(outbox_take_receipt(&outbox, &receipt, (struct clock_source){0}, false));
    cr_expect_eq(outbox_next(&outbox, 1, NULL)->time, noon + hour);
    outbox_free(&outbox);
}
