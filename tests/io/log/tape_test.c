#include "io/log/tape.h"
#include "tests/support/random_event.h"
#include "tests/support/sandbox.h"

SANDBOXED_SUITE(tape);

static playlog_error error;

static struct event event_number(uint64_t sequence)
{
    return random_event(&sequence, random_event_type(&sequence));
}

Test(tape, holds_the_latest_events_of_a_running_session)
{
    enum {
        RECORDED = 50000,
        LATEST = 5000
    };
    const struct session_id id = {{7}};
    const struct span name = span_of("Ada");
    struct tape tape = {0};
    assert_ok(tape_create(&tape, ".", &id, 1 << 20, &error));
    for (uint64_t sequence = 1; sequence <= RECORDED; sequence++) {
        struct event event = event_number(sequence);
        tape_record(&tape, sequence, &event, sequence % 2 ? &name : NULL);
    }
    cr_assert(tape_is_running(".", &id));

    struct tape_reader reader;
    struct event event;
    struct span gamertag;
    assert_ok(tape_reader_open(&reader, ".", &id, &error));
    cr_assert(!tape_read(&reader, 1, &event, &gamertag));
    for (uint64_t sequence = RECORDED - LATEST; sequence <= RECORDED; sequence++) {
        struct event expected = event_number(sequence);
        cr_assert(tape_read(&reader, sequence, &event, &gamertag) &&
                  event_equal(&event, &expected));
        cr_assert_eq(gamertag.size, sequence % 2 ? name.size : 0);
    }
    cr_assert(!tape_read(&reader, RECORDED + 1, &event, &gamertag));
    tape_reader_close(&reader);

    tape_close(&tape, false);
    assert_result(tape_reader_open(&reader, ".", &id, &error), PLAYLOG_NOT_FOUND);
    tape_reader_close(&reader);
}

Test(tape, those_that_are_kept_share_a_budget_which_spares_running_ones)
{
    const struct session_id running_id = {{0}};
    struct tape running = {0};
    assert_ok(tape_create(&running, ".", &running_id, 2 << 20, &error));
    for (uint8_t number = 1; number < 10; number++) {
        struct tape tape = {0};
        assert_ok(tape_create(&tape, ".", &(struct session_id){{number}}, 2 << 20, &error));
        tape_close(&tape, true);
    }
    struct listing tapes;
    assert_ok(directory_list("tapes", &tapes, &error));
    cr_assert_eq(tapes.names.count, 4);
    cr_assert(tape_is_running(".", &running_id));
    listing_free(&tapes);
    tape_close(&running, false);
}
