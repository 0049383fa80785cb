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
