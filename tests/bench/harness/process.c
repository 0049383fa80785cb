#include "tests/bench/harness/process.h"

#include "tests/bench/harness/trial.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t process_fork(void)
{
    (void)fflush(NULL);
    pid_t child = fork();
    if (child < 0) die("cannot fork: %s", strerror(errno));
    if (child == 0) prctl(PR_SET_PDEATHSIG, SIGKILL);
    return child;
}

pid_t process_start(const char *const *arguments, const char *output)
{
    malloc_trim(0); /* A program's peak memory starts from what it was forked with. */
    pid_t child = process_fork();
    if (child > 0) return child;
    if (freopen(output, "w", stdout)) execvp(arguments[0], (char *const *)arguments);
    die("cannot run %s: %s", arguments[0], strerror(errno));
}

struct ending process_wait(pid_t child)
{
    int status = 0;
    struct rusage usage;
    while (wait4(child, &status, 0, &usage) < 0) {
        if (errno != EINTR) die("cannot wait for a process: %s", strerror(errno));
    }
    return (struct ending){
        .succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0,
        .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
        .peak_bytes = (uint64_t)usage.ru_maxrss * 1024,
    };
}

bool process_has_failed(pid_t child)
{
    siginfo_t ended = {0};
    if (waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) != 0) return true;
    return ended.si_pid != 0 && ended.si_status != 0;
}

void process_kill(pid_t child)
{
    kill(child, SIGKILL);
    process_wait(child);
}

void sleep_us(uint32_t microseconds)
{
    usleep(microseconds);
}
