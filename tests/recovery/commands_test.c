#include "tests/recovery/search.h"
#include "tests/recovery/specimen.h"
#include "tests/replay/tool.h"

#include <stdlib.h>

SANDBOXED_SUITE(recovery_commands);

static playlog_error error;

Test(recovery_commands, verify_says_what_is_lost_and_salvage_recovers_the_rest)
{
    struct log *log = NULL;
    assert_done(log_open("store", LOG_CREATE, &log, &error));
    append_award(log, "Ada", "one", 0);
    append_award(log, "Ada", "doomed", 0);
    append_award(log, "Ada", "three", 0);
    log_close(log);
    struct buffer content = read_data("store");
    for (size_t at; (at = span_find(buffer_span(&content), span_of("doomed"))) != SIZE_MAX;)
        content.data[at] ^= 1;
    write_data("store", buffer_span(&content));
    buffer_free(&content);

    const struct tool_run *run =
        run_tool_expecting(1, WORDS("verify", "--store", "store", "--json"));
    assert_contains(run->err, "position 2");
    expect_json(parse_json(run->out), "lostRanges", "[{'first':2,'last':2}]");
    assert_contains(tool_error(2, "salvage", "--store", "store"), "-o DIR");
    expect_json(tool_json("salvage", "--store", "store", "-o", "saved"), "recovered", "2");
    expect_json(tool_json("verify", "--store", "saved"), "events", "3");
    assert_contains(tool_error(1, "salvage", "--store", "store", "-o", "saved"), "holds a store");
}

Test(recovery_commands, backup_and_compact_need_a_store)
{
    assert_contains(tool_error(1, "compact", "--store", "store"), "no playlog store");
    assert_contains(tool_error(1, "backup", "--store", "store", "-o", "copy"), "no playlog store");
    play_award("store", "Ada", "gold");
    expect_json(tool_json("compact", "--store", "store"), "erasureWaiting", "false");
    assert_contains(tool_output("backup", "--store", "store", "-o", "copy"), "Copied");
    cr_assert_str_eq(visible_state("copy"), "award Ada gold\n");
}

Test(recovery_commands, an_erasure_needs_yes_outlasts_a_merge_and_spreads_by_one)
{
    play_award("home", "Quillon", "gold");
    play_award("home", "Ada", "gold");
    tool_output("backup", "--store", "home", "-o", "away");
    play_rating("away", "Quillon", "score", 5);
    assert_contains(tool_error(2, "forget", "Quillon", "--store", "home"), "--yes");
    assert_contains(tool_error(2, "forget", "Quillon", "--store", "home"), "outbox");
    assert_contains(tool_error(1, "forget", "Quilon", "--yes", "--store", "home"), "no gamer");
    expect_json(tool_json("forget", "Quillon", "--yes", "--store", "home"), "erased", "true");

    tool_output("merge", "away", "--store", "home");
    cr_assert_null(file_holding("home", "Quillon"));
    cr_assert_str_eq(visible_state("home"), "award Ada gold\n");
    tool_output("merge", "home", "--store", "away");
    cr_assert_null(file_holding("away", "Quillon"));
    cr_assert_str_eq(visible_state("away"), "award Ada gold\n");
}

#ifdef HARDSHIP_PROGRAM
static void assert_passes(const char *arguments)
{
    struct path command;
    assert_done(path_format(&command, &error, "'%s' %s >output 2>&1", HARDSHIP_PROGRAM, arguments));
    int status = system(command.text); /* NOLINT(cert-env33-c): the commands are those below. */
    char *output = read_text("output");
    cr_assert_eq(status, 0, "%s", output);
    free(output);
}

Test(recovery_commands, a_read_only_store_can_be_read_and_names_the_cause_to_a_writer)
{
    assert_passes("read-only");
}

Test(recovery_commands, a_file_system_may_lack_locks_mapping_or_links)
{
    assert_passes("file-systems");
}

Test(recovery_commands, a_full_disk_and_no_lock_file_crash_nothing)
{
    assert_passes("no-room");
}

Test(recovery_commands, another_line_of_lmdb_is_refused_by_name)
{
    assert_passes("other-lmdb");
}

Test(recovery_commands, files_that_change_during_a_recovery_or_a_commit_lose_nothing)
{
    assert_passes("untimely-changes");
}
#endif
