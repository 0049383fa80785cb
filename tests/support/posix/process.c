#include "tests/support/process.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum {
    WORDS_MAX = 40
};

struct arguments {
    char *words[WORDS_MAX + 2];
};

static struct arguments arguments_of(const char *path, const char *const *words)
{
    struct arguments arguments = {{(char *)path}};
    for (size_t i = 0; words[i]; i++) {
        cr_assert_lt(i, WORDS_MAX);
        arguments.words[i + 1] = (char *)words[i];
    }
    return arguments;
}

void open_pipe(int ends[2])
{
    cr_assert_eq(pipe(ends), 0);
    cr_assert(fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0);
}

int open_empty(const char *path)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    cr_assert_geq(descriptor, 0, "cannot create %s", path);
    return descriptor;
}

pid_t spawn_program(const char *path, const char *const *words, int in, int out, int err)
{
    struct arguments arguments = arguments_of(path, words);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);
    pid_t process = 0;
    int failure = posix_spawn(&process, path, &actions, NULL, arguments.words, environ);
    posix_spawn_file_actions_destroy(&actions);
    cr_assert_eq(failure, 0, "cannot start %s: %s", path, strerror(failure));
    return process;
}

pid_t spawn_daemon(const char *path, const char *const *words, int in, int out, int err)
{
    struct arguments arguments = arguments_of(path, words);
    pid_t process = fork();
    if (process == 0) {
        /* It does not inherit the test's indifference to SIGPIPE either. */
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && signal(SIGPIPE, SIG_DFL) != SIG_ERR &&
            dup2(in, STDIN_FILENO) >= 0 && dup2(out, STDOUT_FILENO) >= 0 &&
            dup2(err, STDERR_FILENO) >= 0)
            execv(path, arguments.words);
        _exit(127);
    }
    cr_assert_gt(process, 0);
    return process;
}

pid_t spawn_function(int (*run)(int argument), int argument)
{
    pid_t process = fork();
    if (process == 0) _exit(run(argument));
    cr_assert_gt(process, 0);
    return process;
}

void signal_process(pid_t process, int signal)
{
    cr_assert_gt(process, 0);
    cr_assert_eq(kill(process, signal), 0);
}

void die_suddenly(void)
{
    (void)raise(SIGKILL);
    abort();
}

bool process_has_ended(pid_t process)
{
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)process, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ending.si_pid != 0;
}

int wait_for_process(pid_t process)
{
    int status = 0;
    cr_assert_eq(waitpid(process, &status, 0), process);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
