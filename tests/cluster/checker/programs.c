#include "tests/cluster/checker/programs.h"

#include "io/json/reader.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define INPUT "program.in"
#define OUTPUT "program.out"

pid_t program_start(const char *const *words, const char *log)
{
    struct path folder;
    struct path program;
    playlog_error error;
    if (executable_directory(&folder, &error) != PLAYLOG_OK ||
        path_format(&program, &error, "%s/../../../%s", folder.text, words[0]) != PLAYLOG_OK ||
        file_replace(INPUT, span_of(PASSWORD "\n"), UNSYNCED, &error) != PLAYLOG_OK)
        violation("%s", error.message);

    pid_t process = fork();
    if (process < 0) violation("cannot start %s", words[0]);
    if (process > 0) return process;
    int output = open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && signal(SIGPIPE, SIG_DFL) != SIG_ERR &&
        dup2(open(INPUT, O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
        dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0)
        execv(program.text, (char *const *)words);
    _exit(127);
}

bool program_has_ended(pid_t process, int *status)
{
    int end = 0;
    if (waitpid(process, &end, WNOHANG) == 0) return false;
    *status = WIFEXITED(end) ? WEXITSTATUS(end) : 128 + WTERMSIG(end);
    return true;
}

void program_run(const char *const *words)
{
    file_remove(OUTPUT);
    pid_t process = program_start(words, OUTPUT);
    int status = 0;
    AWAIT(program_has_ended(process, &status), "%s %s never ends", words[0], words[1]);
    if (status != 0) violation("%s %s exits with %d; see " OUTPUT, words[0], words[1], status);
}

struct short_text program_ask(const char *const *words, const char *member)
{
    program_run(words);
    struct json_document output;
    playlog_error error;
    if (json_read_file(OUTPUT, (struct json_options){0}, &output, &error) != PLAYLOG_OK)
        violation("%s", error.message);
    const struct json *value = json_member(output.root, member);
    if (!value) violation("%s %s prints no %s; see " OUTPUT, words[0], words[1], member);
    struct short_text text = text_of("%.*s", SPAN_PRINT(json_text(value)));
    json_document_free(&output);
    return text;
}
