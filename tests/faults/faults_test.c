/* These run each program in this folder briefly. docs/reliability.md has the longer settings. */
#include "tests/support/sandbox.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

SANDBOXED_SUITE(faults);

/* Returns whether it succeeded. Its scratch directory is inside the sandbox. */
static bool run(const char *program_and_arguments, char **output)
{
    playlog_error error;
    struct path command;
    assert_ok(path_format(&command, &error, "TMPDIR=. '%s'/%s >output 2>&1", FAULT_PROGRAMS,
                          program_and_arguments));
    cr_assert_eq(setrlimit(RLIMIT_CORE, &(struct rlimit){0}), 0);
    int status = system(command.text); /* NOLINT(cert-env33-c): the commands are those below. */
    *output = read_text("output");
    return status == 0;
}

static void assert_passes(const char *command)
{
    char *output = NULL;
    bool has_passed = run(command, &output);
    cr_assert(has_passed, "%s: %s", command, output);
    free(output);
}

static void assert_fails(const char *command, const char *complaint)
{
    char *output = NULL;
    bool has_passed = run(command, &output);
    cr_assert(!has_passed, "%s passed", command);
    assert_contains(output, complaint);
    free(output);
}

Test(faults, power_loss_keeps_all_that_was_acknowledged)
{
    assert_passes("power_loss play 1 2");
}

Test(faults, power_loss_keeps_a_store_whose_creation_had_failed)
{
    assert_passes("power_loss retry 1 3");
}

Test(faults, power_loss_keeps_a_store_that_grows_and_is_packed)
{
    assert_passes("power_loss grow 7 1");
}

Test(faults, power_loss_undoes_no_compaction_erasure_or_backup)
{
    assert_passes("power_loss tidy 1 2");
}

Test(faults, power_loss_shows_any_kind_of_flush_that_is_skipped)
{
    assert_fails("power_loss retry 1 5 pages", "while trying image");
    assert_fails("power_loss retry 1 5 meta", "failed while trying image");
    assert_fails("power_loss retry 1 5 file", "failed while trying image");
    assert_fails("power_loss retry 1 5 directory", "there is no playlog store");
}

Test(faults, a_full_disk_is_named_and_recovered_from)
{
    assert_passes("shortage disk brief 1");
    assert_passes("shortage disk everyday 7");
}

Test(faults, a_full_disk_is_survived_while_the_map_grows)
{
    assert_passes("shortage disk growing 37");
}

Test(faults, a_failed_allocation_is_named_and_recovered_from)
{
    assert_passes("shortage memory everyday 47");
}

Test(faults, a_failed_mapping_or_lock_is_named_and_recovered_from)
{
    assert_passes("shortage mapping growing 1");
}

Test(faults, eight_processes_write_while_the_map_grows)
{
    assert_passes("sharing writers 3");
}

Test(faults, backup_and_compact_run_beside_a_game)
{
    assert_passes("sharing tidied 2");
}

Test(faults, a_store_is_shared_by_every_path_to_it)
{
    assert_passes("sharing symlink 20");
}

Test(faults, a_killed_inspector_does_not_make_the_file_grow)
{
    assert_passes("sharing inspectors 2");
}

Test(faults, a_writer_killed_in_its_commit_stops_nobody)
{
    assert_passes("sharing killed 2");
}

Test(faults, a_suspended_writer_stops_no_frame_and_hides_no_commit)
{
    assert_passes("sharing suspended 1");
}

Test(faults, frames_go_on_during_a_flush_until_the_queue_is_full)
{
    assert_passes("slow_disk held 200");
}

Test(faults, clients_on_several_threads_share_a_store)
{
    assert_passes("races 2");
}
