#include "io/log/files/tape.h"
#include "tests/support/random_event.h"
#include "tests/support/sandbox.h"

SANDBOXED_SUITE(tape);

enum {
    BUDGET = 2 << 20
};

static playlog_error error;

static struct event event_number(uint64_t sequence)
{
    return random_event(&sequence, random_event_type(&sequence));
}

Test(tape, of_events_keeps_the_latest)
{
    const uint64_t count = 50000;
    const struct session_id id = {{7}};
    const struct span name = span_of("Ada");
    struct log *log = NULL;
    struct tape tape = {0};
    assert_ok(log_open(".", LOG_CREATE, &log, &error));
    assert_ok(tape_create(&tape, ".", &id, BUDGET, &error));
    for (uint64_t number = 1; number <= count; number++) {
        struct event event = event_number(number);
        if (!tape_record(&tape, number, &event, number % 2 ? &name : NULL)) cr_assert_fail();
    }

    struct event_buffer buffer = {0};
    assert_ok(tape_load(log, &id, &buffer, &error));
    struct event_buffer_reader reader = event_buffer_reader_of(&buffer);
    uint64_t first = event_buffer_seek(&reader, 1)->number;
    cr_assert(first > 1 && first < 45000);
    for (uint64_t number = first; number <= count; number++) {
        struct event expected = event_number(number);
        const struct event_buffer_entry *entry = event_buffer_seek(&reader, number);
        if (!entry || !event_equal(&entry->event, &expected) ||
            entry->gamertag.size != number % 2 * name.size)
            cr_assert_fail();
    }
    cr_assert_null(event_buffer_seek(&reader, count + 1));
    event_buffer_free(&buffer);
    tape_close(&tape, false);
    log_close(log);
}

Test(tape, those_that_are_kept_share_a_budget_which_spares_running_ones)
{
    const struct session_id running_id = {{0}};
    struct tape running = {0};
    assert_ok(tape_create(&running, ".", &running_id, BUDGET, &error));
    for (uint8_t number = 1; number < 10; number++) {
        struct tape tape = {0};
        assert_ok(tape_create(&tape, ".", &(struct session_id){{number}}, BUDGET, &error));
        tape_close(&tape, true);
    }
    struct listing tapes;
    assert_ok(directory_list("tapes", &tapes, &error));
    cr_assert_eq(tapes.names.count, 4);
    cr_assert(tape_is_running(".", &running_id));
    listing_free(&tapes);
    tape_close(&running, false);
}
