#include "io/log/files/tape.h"
#include "tests/support/random_event.h"
#include "tests/support/sandbox.h"

SANDBOXED_SUITE(tape);

static playlog_error error;

static struct event event_number(uint64_t sequence)
{
    return random_event(&sequence, random_event_type(&sequence));
}

/* Records `count` times, or until the tape refuses. Returns the first number that it holds. */
static uint64_t record_and_load(enum tape_kind kind, uint64_t budget, uint64_t *count)
{
    const struct session_id id = {{7}};
    const struct span name = span_of("Ada");
    struct log *log = NULL;
    struct tape tape = {0};
    assert_ok(log_open(".", LOG_CREATE, &log, &error));
    assert_ok(tape_create(&tape, kind, ".", &id, budget, &error));
    for (uint64_t number = 1; number <= *count; number++) {
        struct event event = event_number(number);
        if (!tape_record(&tape, number, &event, number % 2 ? &name : NULL)) *count = number - 1;
    }

    struct event_buffer buffer = {0};
    assert_ok(tape_load(log, &id, kind, &buffer, &error));
    struct event_buffer_reader reader = event_buffer_reader_of(&buffer);
    uint64_t first = event_buffer_seek(&reader, 1)->number;
    for (uint64_t number = first; number <= *count; number++) {
        struct event expected = event_number(number);
        const struct event_buffer_entry *entry = event_buffer_seek(&reader, number);
        if (!entry || !event_equal(&entry->event, &expected) ||
            entry->gamertag.size != number % 2 * name.size)
            cr_assert_fail();
    }
    cr_assert_null(event_buffer_seek(&reader, *count + 1));
    event_buffer_free(&buffer);
    tape_close(&tape, false);
    log_close(log);
    return first;
}

Test(tape, of_events_keeps_the_latest)
{
    uint64_t count = 50000;
    uint64_t first = record_and_load(TAPE_EVENTS, 2 << 20, &count);
    cr_assert(count == 50000 && first > 1 && first < 45000);
}

Test(tape, of_data_keeps_all_from_the_start_until_the_budget_is_spent)
{
    uint64_t count = 500000;
    cr_assert_eq(record_and_load(TAPE_DATA, 2 << 20, &count), 1);
    cr_assert(count > 30000 && count < 100000);
}

Test(tape, those_that_are_kept_share_a_budget_which_spares_running_ones)
{
    const struct session_id running_id = {{0}};
    struct tape running = {0};
    assert_ok(tape_create(&running, TAPE_EVENTS, ".", &running_id, 2 << 20, &error));
    for (uint8_t number = 1; number < 10; number++) {
        struct tape tape = {0};
        assert_ok(
            tape_create(&tape, TAPE_EVENTS, ".", &(struct session_id){{number}}, 2 << 20, &error));
        tape_close(&tape, true);
    }
    struct listing tapes;
    assert_ok(directory_list("tapes", &tapes, &error));
    cr_assert_eq(tapes.names.count, 4);
    cr_assert(tape_is_running(".", &running_id));
    listing_free(&tapes);
    tape_close(&running, false);
}
