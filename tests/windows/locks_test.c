/* What other processes hold, and what they leave when they are killed. */
#include "io/log/transaction.h"
#include "io/thread.h"
#include "tests/recovery/specimen.h"
#include "tests/replay/tool.h"

SANDBOXED_SUITE(windows_locks);

static playlog_error error;

static void await_file(const char *path)
{
    while (file_status(path).kind == FILE_MISSING)
        thread_pause(1000000);
}

static void hold_until_told(void)
{
    write_text("held", "");
    await_file("let-go");
}

static pid_t start_holder(int (*hold)(int))
{
    pid_t holder = spawn_function(hold, 0);
    while (file_status("held").kind == FILE_MISSING) {
        cr_assert_not(process_has_ended(holder));
        thread_pause(1000000);
    }
    return holder;
}

static void kill_holder(pid_t holder)
{
    signal_process(holder, SIGKILL);
    cr_assert_eq(wait_for_process(holder), 128 + SIGKILL);
}

static int hold_lock(int unused)
{
    (void)unused;
    struct file_lock lock;
    assert_done(file_lock("lock", &lock, &error));
    hold_until_told();
    write_text("finished", "");
    file_unlock(&lock);
    return 0;
}

Test(windows_locks, a_lock_keeps_another_process_waiting)
{
    struct file_lock lock;
    pid_t holder = start_holder(hold_lock);
    cr_expect(file_is_locked("lock"));
    assert_result(file_try_lock("lock", &lock, &error), PLAYLOG_INVALID_OPERATION);

    write_text("let-go", "");
    assert_done(file_lock("lock", &lock, &error));
    cr_expect_eq(file_status("finished").kind, FILE_REGULAR);
    file_unlock(&lock);
    cr_expect_eq(wait_for_process(holder), 0);
    cr_expect_not(file_is_locked("lock"));
}

Test(windows_locks, a_lock_ends_with_its_process)
{
    struct file_lock lock;
    kill_holder(start_holder(hold_lock));
    assert_done(file_lock("lock", &lock, &error));
    file_unlock(&lock);
}

static playlog_result stall(struct transaction *transaction, void *context)
{
    (void)transaction;
    (void)context;
    hold_until_told();
    return PLAYLOG_OK;
}

static int hold_write_transaction(int unused)
{
    (void)unused;
    struct log *log = NULL;
    assert_done(log_open("store", LOG_EXISTING, &log, &error));
    return (int)log_writing(log, stall, NULL, &error);
}

/* The game stays open throughout, so that it is the abandoned mutex that it must take. */
Test(windows_locks, a_writer_that_is_killed_in_a_transaction_stops_nobody)
{
    playlog_client *client = open_store("store");
    playlog_gamer ada = sign_in(client, "Ada");
    assert_ok(playlog_award(client, ada, "before"));
    kill_holder(start_holder(hold_write_transaction));
    assert_ok(playlog_award(client, ada, "after"));
    assert_ok(playlog_close(client));
    cr_expect_str_eq(visible_state("store"), "award Ada after\naward Ada before\n");
    expect_json(tool_json("verify", "--store", "store"), "ok", "true");
}

static int hold_store_open(int unused)
{
    (void)unused;
    playlog_client *client = open_store("store");
    assert_ok(playlog_award(client, sign_in(client, "Bo"), "elsewhere"));
    hold_until_told();
    return (int)playlog_close(client);
}

Test(windows_locks, a_store_can_be_kept_while_a_game_has_it_open)
{
    pid_t game = start_holder(hold_store_open);
    tool_output("backup", "-o", "copy", "--store", "store");
    tool_output("compact", "--store", "store");
    cr_expect_str_eq(visible_state("copy"), "award Bo elsewhere\n");
    write_text("let-go", "");
    cr_expect_eq(wait_for_process(game), 0);
}
