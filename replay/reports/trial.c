#include "replay/reports/trial.h"

#include "io/system.h"
#include "replay/cli/invocation.h"
#include "replay/output/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define DIFFERENCE_NOTE "playlog: the replay differs"

static void put_word(struct buffer *out, const char *word, const char *bundle)
{
    for (const char *slot; (slot = strstr(word, "{}")); word = slot + 2) {
        put_bytes(out, word, (size_t)(slot - word));
        put_text(out, bundle);
    }
    put_bytes(out, word, strlen(word) + 1);
}

/* Returns an errno value, or 0. */
static int start(const char *const *command, const char *bundle, const char *errors, pid_t *process)
{
    struct buffer text = {0};
    size_t count = 0;
    for (; command[count]; count++)
        put_word(&text, command[count], bundle);
    int failure =
        text.failed || count == 0 || setenv("PLAYLOG_REPLAY", bundle, 1) != 0 ? ENOMEM : 0;
    char *words[ARGUMENTS_MAX + 1] = {text.data};
    for (size_t i = 1; i < count && !failure; i++)
        words[i] = words[i - 1] + strlen(words[i - 1]) + 1;

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    if (!failure) failure = posix_spawnp(process, words[0], &files, NULL, words, environ);
    posix_spawn_file_actions_destroy(&files);
    buffer_free(&text);
    return failure;
}

static void await(pid_t process, uint32_t timeout_seconds, struct verdict *verdict)
{
    const struct timespec pause = {.tv_nsec = 500000};
    int64_t deadline_ns = clock_steady_ns() + (int64_t)timeout_seconds * 1000000000;
    int status = 0;
    while (waitpid(process, &status, WNOHANG) == 0) {
        verdict->has_timed_out = clock_steady_ns() > deadline_ns;
        if (verdict->has_timed_out) kill(process, SIGKILL);
        nanosleep(&pause, NULL);
    }
    verdict->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    verdict->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

playlog_result run_trial(const char *const *command, const char *bundle, const char *errors,
                         uint32_t timeout_seconds, struct verdict *verdict, playlog_error *error)
{
    enum {
        ERRORS_SIZE_MAX = 256 << 20
    };
    *verdict = (struct verdict){0};
    pid_t process = 0;
    int failure = start(command, bundle, errors, &process);
    if (failure) return fail_system(error, failure, "run", command[0]);
    await(process, timeout_seconds, verdict);

    struct buffer text = {0};
    playlog_result result = file_read(errors, ERRORS_SIZE_MAX, &text, error);
    verdict->has_differed =
        text.size > 0 && memmem(text.data, text.size, DIFFERENCE_NOTE, strlen(DIFFERENCE_NOTE));
    buffer_free(&text);
    return result;
}
