#include "fuzz/simulator/run.h"

#include "io/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static struct report *shared_report(void)
{
    static struct report *report;
    if (!report)
        report =
            mmap(NULL, sizeof *report, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (report == MAP_FAILED) give_up("out of memory");
    return memset(report, 0, sizeof *report);
}

static _Noreturn void be_child(const struct setup *setup, const struct plan *plan,
                               const char *directory, bool is_quiet, struct report *report)
{
    if (chdir(directory) != 0) give_up("cannot enter the scratch directory");
    if (is_quiet && !freopen("/dev/null", "w", stderr)) give_up("cannot open /dev/null");
    clearenv(); /* No variable may change the run, or lead to the user's own roster. */
    world_run(setup, plan, report);
    exit(EXIT_SUCCESS);
}

static void explain_death(int status, struct report *report)
{
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        (void)snprintf(report->check, sizeof report->check, "the step hangs");
    else if (WIFSIGNALED(status))
        (void)snprintf(report->check, sizeof report->check, "the run died: %s",
                       strsignal(WTERMSIG(status)));
    else
        (void)snprintf(report->check, sizeof report->check, "a sanitizer ended the run");
    memcpy(report->message, report->check, sizeof report->check);
}

const struct report *run_apart(const struct setup *setup, const struct plan *plan,
                               const char *directory, bool is_quiet)
{
    playlog_error error;
    directory_remove_tree(directory);
    if (directory_create(directory, &error) != PLAYLOG_OK) give_up(error.message);

    struct report *report = shared_report();
    (void)fflush(NULL);
    pid_t child = fork();
    if (child == 0) be_child(setup, plan, directory, is_quiet, report);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) give_up("cannot start a process");
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_CANNOT_RUN) give_up("the run gave up");
    if (status != 0 && !has_failed(report)) explain_death(status, report);
    return report;
}
