/* A replica's changes, with another replica in the place of the database. */
#include "engine/history/verify.h"
#include "io/log/replica.h"
#include "tests/support/sandbox.h"

SANDBOXED_SUITE(replica);

static playlog_error error;
static struct log *leading;
static struct log *following;
static uint32_t stores;

static playlog_result apply_to_follower(void *context, const struct log_change *change,
                                        playlog_error *failure)
{
    (void)context;
    stores++;
    struct log_change borrowed = *change;
    return log_apply(following, &borrowed, failure);
}

static void open_replicas(void)
{
    static const struct upstream upstream = {apply_to_follower, NULL};
    struct log_head head;
    assert_ok(log_open("leading", LOG_CREATE, &leading, &error));
    assert_ok(log_open("following", LOG_CREATE, &following, &error));
    assert_ok(log_become_replica(leading, 7, &head, &error));
    assert_ok(log_become_replica(following, 7, &head, &error));
    log_set_upstream(leading, &upstream);
}

/* The commit is salted, so writing it twice would give two hashes. It takes the batch's notes. */
static playlog_result append_mark(struct log *log, struct write_batch *batch)
{
    static uint64_t sequence;
    struct appender appender = {.log = log, .session = {{1}}};
    struct event mark = {.type = EVENT_mark, .time = 1000};
    cr_assert(write_batch_add(batch, ++sequence, &mark, NULL));
    playlog_result result = log_append(&appender, batch, &error);
    appender_free(&appender);
    write_batch_free(batch);
    return result;
}

static void expect_same_and_close(void)
{
    struct log_head heads[2];
    assert_ok(log_read_head(leading, &heads[0], &error));
    assert_ok(log_read_head(following, &heads[1], &error));
    cr_expect(digest_equal(&heads[0].hash, &heads[1].hash));
    cr_expect_eq(heads[0].replica.version, 1 + stores);
    cr_expect_eq(heads[0].packed_through, heads[1].packed_through);
    assert_ok(verify_log(following, NULL, &(struct verification){0}, &error));
    log_close(leading);
    log_close(following);
}

static playlog_result read_note(struct log *log, uint64_t number)
{
    struct buffer body = {0};
    playlog_result result = log_read_note(log, number, &body, &error);
    buffer_free(&body);
    return result;
}

Test(replica, notes_and_segments_reach_the_follower)
{
    char hash[NOTE_HASH_DIGITS];
    open_replicas();
    struct write_batch batch = {0};
    notes_add(&batch.notes, 1, span_of("first"), hash);
    assert_ok(append_mark(leading, &batch));
    assert_ok(read_note(following, 1));

    batch = (struct write_batch){0};
    notes_add(&batch.notes, 2, span_of("brief"), hash);
    notes_add(&batch.notes, 3, span_of("kept"), hash);
    notes_delete(&batch.notes, 2);
    notes_delete(&batch.notes, 1);
    assert_ok(append_mark(leading, &batch));
    assert_result(read_note(following, 1), PLAYLOG_NOT_FOUND);
    assert_result(read_note(following, 2), PLAYLOG_NOT_FOUND);
    assert_ok(read_note(following, 3));

    assert_ok(log_pack(leading, true, &error));
    assert_result(append_mark(following, &(struct write_batch){0}), PLAYLOG_NOT_AVAILABLE);
    assert_contains(error.message, "only its cluster may change");
    expect_same_and_close();
}

static playlog_result (*commit_of_backend)(struct transaction *transaction);
static bool has_run_out;

static playlog_result run_out_of_room_once(struct transaction *transaction)
{
    if (has_run_out) return commit_of_backend(transaction);
    has_run_out = transaction->is_out_of_room = true;
    return fail(transaction->error, PLAYLOG_STORAGE, "the map is full");
}

Test(replica, a_map_that_fills_after_the_upstream_has_a_change_gets_that_same_change)
{
    open_replicas();
    static struct backend filling;
    filling = *leading->backend;
    commit_of_backend = filling.commit;
    filling.commit = run_out_of_room_once;
    leading->backend = &filling;
    assert_ok(append_mark(leading, &(struct write_batch){0}));
    cr_expect(has_run_out && stores == 1);
    expect_same_and_close();
}
