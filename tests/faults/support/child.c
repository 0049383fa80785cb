#include "tests/faults/support/child.h"

#include "tests/faults/support/program.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t child_prepare(void (*run)(uint32_t number), uint32_t number)
{
    pid_t child = fork();
    require(child >= 0, "cannot fork");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        child_suspend_self();
        run(number);
        _exit(EXIT_SUCCESS);
    }
    require(child_await_suspension(child), "a child did not wait");
    return child;
}

void child_resume(pid_t child)
{
    require(kill(child, SIGCONT) == 0, "cannot resume a child");
}

void child_suspend_self(void)
{
    (void)raise(SIGSTOP);
}

bool child_await_suspension(pid_t child)
{
    int status = 0;
    require(waitpid(child, &status, WUNTRACED) == child, "cannot wait for a child");
    if (WIFSTOPPED(status)) return true;
    require(WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS, "a child has failed");
    return false;
}

void child_await_success(pid_t child)
{
    require(!child_await_suspension(child), "a child is suspended");
}

void child_kill(pid_t child)
{
    require(kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child, "cannot kill a child");
}

bool child_sees_lock(const char *path)
{
    pid_t child = fork();
    if (child == 0) {
        struct flock lock = {.l_type = F_WRLCK};
        int descriptor = open(path, O_RDWR);
        _exit(fcntl(descriptor, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK);
    }
    int status = 0;
    require(child > 0 && waitpid(child, &status, 0) == child, "cannot wait for a child");
    return WIFEXITED(status) && WEXITSTATUS(status) == 1;
}
