/*
 * tests/fixtures/format-1 is a store and a bundle that every later version must open. The store has
 * a segment, a snapshot, a merge, revocations, an erasure and an import. Never write them anew.
 */
#include "engine/history/verify.h"
#include "io/log/append.h"
#include "io/log/files/bundle.h"
#include "tests/history/store.h"

SANDBOXED_SUITE(format);

#define FIXTURES SOURCE_ROOT "/tests/fixtures/format-1"
#define SNAPSHOT "/snapshots/0000000000000061"
#define HEAD "dea3d172ebfdf002c26b953a427d262397a19be879bb3ee384feb356e6bf63d3"

static playlog_error error;

static bool was_once_the_head(const char *store)
{
    struct log *log = NULL;
    struct digest head;
    struct verification verification;
    cr_assert(digest_parse(span_of(HEAD), &head));
    assert_ok(log_open(store, LOG_EXISTING, &log, &error));
    cr_assert_eq(verify_log(log, &head, &verification, &error), PLAYLOG_OK, "%s", error.message);
    log_close(log);
    return verification.found_wanted;
}

Test(format, the_first_store_opens_whole_and_takes_more)
{
    struct buffer snapshot = {0};
    copy_store(FIXTURES, "store");
    assert_ok(file_read(FIXTURES SNAPSHOT, SIZE_MAX, &snapshot, &error));
    write_file("store" SNAPSHOT, buffer_span(&snapshot));
    buffer_free(&snapshot);
    cr_assert_str_eq(visible_state("store"),
                     "award Ada gold\naward Ada rich\naward Ed gold\n"
                     "row lap 1 Ada 83120\nrow lap 2 Di 85000\nrow lap 3 Bo 90000\n"
                     "row score 1 Ed 9007199254740993\nstat Ada coins 105\n");
    struct log *log = NULL;
    assert_ok(log_open("store", LOG_EXISTING, &log, &error));
    assert_replays(log, NULL);
    log_close(log);

    play_stat("store", "Ada", "coins", 1);
    assert_contains(visible_state("store"), "coins 106");
    cr_assert(was_once_the_head("store"));
}

Test(format, the_first_bundle_replays)
{
    struct log *log = NULL;
    assert_ok(bundle_open(FIXTURES "/session.playlog", &log, &error));
    assert_replays(log, NULL);
    log_close(log);
}

enum forgery {
    FAITHFUL,
    EDITED,
    REMOVED,
    REORDERED
};

/* Writes the history again with a sound chain of its own, and one change to its last commits. */
static void forge(const char *store, enum forgery forgery)
{
    struct log *logs[2] = {0};
    struct log_head head;
    assert_ok(log_open("store", LOG_EXISTING, &logs[0], &error));
    assert_ok(log_open(store, LOG_CREATE, &logs[1], &error));
    assert_ok(log_read_head(logs[0], &head, &error));
    struct batch batch = {0};
    struct log_cursor cursor = {0};
    assert_ok(log_read(logs[0], &cursor, &batch, &error));
    cr_assert_eq(cursor.position, head.position);

    struct commit *last = &batch.commits.items[batch.commits.count - 1];
    struct commit before = last[-1];
    if (forgery == EDITED) last[-1].session.bytes[0] ^= 1;
    if (forgery == REMOVED || forgery == REORDERED) {
        last[-1] = *last;
        last[-1].stamp = before.stamp;
        before.stamp = last->stamp;
        *last = before;
    }
    assert_ok(
        log_copy(logs[1], batch.commits.items, batch.commits.count - (forgery == REMOVED), &error));
    batch_free(&batch);
    log_close(logs[0]);
    log_close(logs[1]);
}

Test(format, a_kept_head_exposes_a_history_whose_chain_was_computed_again)
{
    static const char *const stores[] = {"faithful", "edited", "removed", "reordered"};
    copy_store(FIXTURES, "store");
    for (enum forgery forgery = FAITHFUL; forgery <= REORDERED; forgery++) {
        forge(stores[forgery], forgery);
        cr_expect_eq(was_once_the_head(stores[forgery]), forgery == FAITHFUL, "%s",
                     stores[forgery]);
    }
}

Test(format, a_bundle_that_claims_a_huge_size_is_refused_before_memory_is_taken)
{
    /* A zstd frame that states 2^40 bytes of content, and has one last block of a repeated byte. */
    static const char claim[] = "\x28\xb5\x2f\xfd\xe0\0\0\0\0\0\x01\0\0\x03\0\x10x";
    struct log *log = NULL;
    assert_result(bundle_unpack("huge", (struct span){claim, sizeof claim - 1}, &log, &error),
                  PLAYLOG_DAMAGED);
}
