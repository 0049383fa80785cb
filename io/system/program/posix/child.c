#include "io/system/program/child.h"

#include "io/system.h"
#include "io/thread.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_NS = 500000
};

extern char **environ;

static int start(const char *const *words, const char *errors, pid_t *process)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    int failure = posix_spawnp(process, words[0], &files, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

int child_run(const char *const *words, const char *errors, uint32_t timeout_seconds,
              struct child_end *end)
{
    *end = (struct child_end){0};
    pid_t process = 0;
    int failure = start(words, errors, &process);
    if (failure) return failure;

    int64_t deadline_ns = clock_steady_ns() + (int64_t)timeout_seconds * SECOND_NS;
    int status = 0;
    while (waitpid(process, &status, WNOHANG) == 0) {
        end->has_timed_out = clock_steady_ns() > deadline_ns;
        if (end->has_timed_out) kill(process, SIGKILL);
        thread_pause(POLL_NS);
    }
    end->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    end->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return 0;
}
