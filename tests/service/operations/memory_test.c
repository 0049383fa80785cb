/* The bytes that a server's state keeps for requests, as the allocator counts them. */
#include "engine/history/history.h"
#include "io/log/read.h"
#include "projections/service/service.h"
#include "tests/service/operations/given.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <stdio.h>

enum {
    ID_BYTES_MAX = 64,
    /* With fewer copies, the chunks that are not yet full would be what is measured. */
    COPIES_MIN = 10000,
    COPIES_MAX = 70000,
    COPIES_PER_CHECK = 1000,
};

/* A sanitizer has an allocator of its own. */
__attribute__((weak)) size_t
sanitizer_heap_bytes(void) __asm__("__sanitizer_get_current_allocated_bytes");

static size_t heap_bytes(void)
{
    if (sanitizer_heap_bytes) return sanitizer_heap_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static struct log *store;
static struct state state;
static struct batch later;

static void enter(void)
{
    playlog_error error;
    company_enter();
    define_board("catch", "{}");
    assert_ok(log_open(DATABASE, LOG_EXISTING, &store, &error));
    assert_ok(history_load(&(struct history){.log = store}, LOG_END, &state, &error));
    cr_assert(expiring_index(&state.service->request_ids, 1));
}

SERVICE_SUITE_FROM(service_memory, enter);

/* Makes an id differ from that of every other copy. `digits` has room for it. */
static void renumber(struct span *id, char *digits, uint32_t copy)
{
    char number[9];
    (void)snprintf(number, sizeof number, "%08x", copy);
    memcpy(digits, id->data, id->size);
    memcpy(digits, number, sizeof number - 1);
    id->data = digits;
}

static void fold_copy(const struct commit *commit, uint32_t copy)
{
    struct decoder decoder = decoder_of(commit->events);
    for (struct event event; decoder_next(&decoder, &event);) {
        char digits[64];
        if (event.type == EVENT_reply) renumber(&event.reply.id, digits, copy);
        if (event.type == EVENT_epoch) renumber(&event.epoch.id, digits, copy);
        struct outcome outcome;
        if (state_fold(&state, &event, (struct origin){commit, state.position + 1}, &outcome))
            cr_assert_fail("copy %u cannot be folded", copy);
    }
}

/* Folds what the server has written since the test began, again and again with new ids. */
static void expect_each_copy_to_keep_ids(uint32_t ids)
{
    playlog_error error;
    assert_ok(log_read(store, &(struct log_cursor){.position = state.position}, &later, &error));
    cr_assert_eq(later.commits.count, ids);
    size_t before = heap_bytes();
    for (uint32_t copies = 1; copies <= COPIES_MAX; copies++) {
        for (uint32_t i = 0; i < later.commits.count; i++)
            fold_copy(&later.commits.items[i], copies);
        if (copies < COPIES_MIN || copies % COPIES_PER_CHECK != 0) continue;
        size_t each = (heap_bytes() - before) / copies / ids;
        cr_assert(each >= sizeof(uint64_t) && each <= ID_BYTES_MAX, "%zu bytes for each ID", each);
    }
    batch_free(&later);
    state_free(&state);
    log_close(store);
}

Test(service_memory, a_request_id_keeps_at_most_64_bytes_however_long_it_and_its_result_are)
{
    struct player wordy = with_request_id(&pell, filler(64));
    ok(&wordy, "profile.setGamerZone", "{'gamerZone':'pro'}");
    expect_each_copy_to_keep_ids(1);
}

Test(service_memory, a_score_keeps_at_most_128_bytes_for_its_two_ids_and_its_epoch)
{
    pell.request_id = "the-beginning";
    const char *gameplay = begin_game(&pell);
    pell.request_id = "the-commit";
    ok(&pell, "leaderboards.game.commit", "%s", committing(gameplay, row(&pell, "catch", 7)));
    expect_each_copy_to_keep_ids(2);
}
#endif
