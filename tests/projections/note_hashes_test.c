#include "projections/service/note_hashes.h"
#include "tests/support/sandbox.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    STEPS = 4000
};

/* It is indexed by a note's number. */
struct model {
    bool has[STEPS + 1];
};

struct digits {
    char text[PROTOCOL_ID_DIGITS + 1];
};

static struct digits digits_of(uint64_t number)
{
    struct digits digits;
    (void)snprintf(digits.text, sizeof digits.text, "%032" PRIx64, number);
    return digits;
}

static void put(struct note_hashes *hashes, struct model *model, uint64_t number, bool is_gone)
{
    struct digits digits = digits_of(number);
    struct event event = {.type = EVENT_note, .time = (playlog_ticks)number};
    event.note = (struct note_event){is_gone, number, span_of(digits.text)};
    cr_assert(note_hashes_put(hashes, &event));
    model->has[number] = !is_gone;
}

struct listed {
    struct model model;
    uint64_t last;
};

static void list_note(void *context, const struct event *row)
{
    struct listed *listed = context;
    cr_assert_gt(row->note.number, listed->last);
    cr_assert_eq(row->time, (playlog_ticks)row->note.number);
    listed->last = row->note.number;
    listed->model.has[listed->last] = true;
}

static void expect_same(const struct note_hashes *hashes, const struct model *model)
{
    struct listed listed = {0};
    note_hashes_visit(hashes, list_note, &listed);
    cr_assert_arr_eq(listed.model.has, model->has, sizeof model->has);
    for (uint64_t number = 0; number <= STEPS; number++) {
        struct digits digits = digits_of(number);
        struct span expected = span_of(model->has[number] ? digits.text : "");
        if (!span_equal(note_hashes_find(hashes, number), expected))
            cr_assert_fail("note %" PRIu64 " differs", number);
    }
}

Test(note_hashes, additions_removals_and_rollbacks_agree_with_a_model)
{
    struct note_hashes hashes = {0};
    struct model model = {0};
    struct model settled = {0};
    uint64_t seed = 1;
    for (uint32_t step = 1; step <= STEPS; step++) {
        put(&hashes, &model, step, false);
        put(&hashes, &model, step - random_below(&seed, step < 8 ? step : 8), true);
        if (random_below(&seed, 50) > 0) continue;
        if (random_below(&seed, 3) == 0) {
            note_hashes_roll_back(&hashes);
            model = settled;
        }
        note_hashes_settle(&hashes);
        settled = model;
        expect_same(&hashes, &model);
    }
    cr_assert_lt(hashes.all.count, STEPS / 2, "the places of removed notes are never given back");
    note_hashes_free(&hashes);
}

Test(note_hashes, notes_may_come_in_any_order_and_come_back)
{
    struct note_hashes hashes = {0};
    struct model model = {0};
    uint64_t seed = 2;
    for (int step = 0; step < 1000; step++)
        put(&hashes, &model, 1 + random_below(&seed, 200), random_below(&seed, 3) == 0);
    note_hashes_settle(&hashes);
    expect_same(&hashes, &model);
    note_hashes_free(&hashes);
}
