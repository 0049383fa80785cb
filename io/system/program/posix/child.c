#include "io/system/program/child.h"

#include "io/simulation/simulation.h"
#include "io/system.h"
#include "io/thread.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_NS = 200000,
    SHELL_SIGNAL_BASE =
        128, /* A shell whose command has crashed exits with this plus the signal. */
};

extern char **environ;

/* The child leads a process group, so that a script can be killed together with its game. */
int child_start(const char *const *words, const char *errors, struct child *child)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    pid_t process = 0;
    int failure =
        posix_spawnp(&process, words[0], &files, &attributes, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    child->process = process;
    return failure;
}

static struct child_end end_of(int status)
{
    return (struct child_end){.exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                              .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0};
}

bool child_wait(struct child *child, int timeout_ms, struct child_end *end)
{
    int64_t deadline_ns = system_steady_ns() + timeout_ms * MILLISECOND_NS;
    int status = 0;
    while (waitpid((pid_t)child->process, &status, WNOHANG) == 0) {
        if (system_steady_ns() >= deadline_ns) return false;
        thread_pause(POLL_NS);
    }
    *end = end_of(status);
    return true;
}

void child_kill(struct child *child, struct child_end *end)
{
    kill(-(pid_t)child->process, SIGKILL);
    int status = 0;
    while (waitpid((pid_t)child->process, &status, 0) < 0 && errno == EINTR)
        continue;
    *end = end_of(status);
    end->has_timed_out = true;
}

const char *child_crash_name(struct child_end end)
{
    static const struct {
        int signal;
        const char *name;
    } crashes[] = {
        {SIGSEGV, "SIGSEGV"}, {SIGABRT, "SIGABRT"}, {SIGFPE, "SIGFPE"}, {SIGBUS, "SIGBUS"},
        {SIGILL, "SIGILL"},   {SIGTRAP, "SIGTRAP"}, {SIGSYS, "SIGSYS"},
    };
    if (end.has_timed_out) return NULL;
    for (size_t i = 0; i < COUNT_OF(crashes); i++) {
        if (end.signal == crashes[i].signal ||
            end.exit_status == SHELL_SIGNAL_BASE + crashes[i].signal)
            return crashes[i].name;
    }
    return end.signal ? strsignal(end.signal) : NULL;
}
