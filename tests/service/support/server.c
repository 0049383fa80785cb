/* For prlimit. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "tests/service/support/server.h"

#include "tests/service/support/certificate.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#define CLOCK_FILE "clock-offset"
#define ERROR_FILE "server.err"

struct server server;

struct command {
    const char *words[40];
    size_t count;
};

static struct command last_command;

static void add_words(struct command *command, const char *const *words)
{
    for (; words && *words; words++) {
        if (command->count + 1 == COUNT_OF(command->words)) abort();
        command->words[command->count++] = *words;
    }
}

void service_enter(void)
{
    sandbox_enter();
    cr_assert(certificate_write(CERTIFICATE, PRIVATE_KEY));
    server.trust = link_trust(CERTIFICATE);
    cr_assert(server.trust);
    pass_seconds(0);
    cr_assert(setenv("PLAYLOG_CLOCK_OFFSET_FILE", text("%s/" CLOCK_FILE, sandbox_path()), 1) == 0 &&
              setenv("PLAYLOG_PASSWORD_COST", "minimum", 1) == 0);
}

void served_enter(void)
{
    service_enter();
    admin("title", GAME, "Regatta");
    server_start(NULL);
}

static void check_history(void)
{
    assert_contains(sorted_at(tool_json("verify", "--store", DATABASE), "ok"), "true");
    assert_contains(sorted_at(tool_json("replay", "--store", DATABASE), "identical"), "true");
}

static bool has_left;

/* Criterion prints an assertion that fails in a teardown, but only a crash there fails the run. */
static void abort_unless_left(void)
{
    if (!has_left) abort();
}

void service_leave(void)
{
    cr_assert_eq(atexit(abort_unless_left), 0);
    if (server.process) server_stop();
    if (server.starts > 0 && file_status(DATABASE).kind != FILE_MISSING) check_history();
    SSL_CTX_free(server.trust);
    values_forget();
    sandbox_leave();
    has_left = true;
}

static _Noreturn void become_server(int out, int err)
{
    /* No server outlives a test that crashes, or inherits its indifference to SIGPIPE. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && signal(SIGPIPE, SIG_DFL) != SIG_ERR &&
        dup2(out, STDOUT_FILENO) >= 0 && dup2(err, STDERR_FILENO) >= 0)
        execv(SERVER_PATH, (char **)last_command.words);
    _exit(127);
}

static const char *launch_last_command(void)
{
    if (server.process) server_stop();
    int out[2];
    open_pipe(out);
    int err = open_empty(ERROR_FILE);
    pid_t process = fork();
    if (process == 0) become_server(out[1], err);
    cr_assert_gt(process, 0);
    close(out[1]);
    close(err);
    server.process = process;
    server.out = fdopen(out[0], "r");

    const char *line = server_line();
    cr_assert(line, "the server did not start: %s", server_errors());
    server.port = (uint16_t)(line[0] == '{' ? int_at(json_of(span_of(line)), "port")
                                            : strtol(strrchr(line, ':') + 1, NULL, 10));
    server.starts++;
    return line;
}

const char *server_launch(const char *const *arguments)
{
    last_command = (struct command){{SERVER_PATH}, 1};
    add_words(&last_command, arguments);
    return launch_last_command();
}

void server_start(const char *const *flags)
{
    struct command command = {0};
    add_words(&command, WORDS("--database", DATABASE, "--port", "0", "--cert", CERTIFICATE, "--key",
                              PRIVATE_KEY, "--sign-ins-per-minute", "1000000"));
    add_words(&command, flags);
    server_launch(command.words);
}

void server_restart(void)
{
    launch_last_command();
}

const char *server_line(void)
{
    char line[1024];
    if (!fgets(line, sizeof line, server.out)) return NULL;
    return text("%.*s", (int)strcspn(line, "\n"), line);
}

const char *server_errors(void)
{
    char *errors = read_text(ERROR_FILE);
    const char *kept = text("%s", errors);
    free(errors);
    return kept;
}

static void end_server(int signal, int expected_status)
{
    cr_assert_gt(server.process, 0);
    cr_assert_eq(kill(server.process, signal), 0);
    int status = wait_for_tool(server.process);
    server.process = 0;
    (void)fclose(server.out);
    const char *errors = server_errors();
    cr_assert(status == expected_status && !has_sanitizer_report(errors),
              "the server exited with %d: %s", status, errors);
}

void server_stop_by(int signal)
{
    end_server(signal, 0);
}

void server_stop(void)
{
    server_stop_by(SIGTERM);
}

void server_kill(void)
{
    end_server(SIGKILL, 128 + SIGKILL);
}

void server_limit(int resource, uint64_t limit)
{
    struct rlimit limits;
    cr_assert_eq(prlimit(server.process, (__rlimit_resource_t)resource, NULL, &limits), 0);
    limits.rlim_cur = limit < limits.rlim_max ? limit : limits.rlim_max;
    cr_assert_eq(prlimit(server.process, (__rlimit_resource_t)resource, &limits, NULL), 0);
}

struct link server_connect(const char *source)
{
    struct link link;
    struct link_options options = {.port = server.port, .trust = server.trust, .source = source};
    cr_assert(link_open(&link, options), "cannot connect: %s", server_errors());
    return link;
}

void pass_seconds(int64_t seconds)
{
    static int64_t offset;
    offset += seconds;
    write_text(CLOCK_FILE, text("%" PRId64 "\n", offset));
}

const struct tool_run *run_admin(const char *input, const char *const *words)
{
    struct command command = {{DATABASE}, 1};
    add_words(&command, words);
    return run_program(ADMIN_PATH, double_quoted(input), command.words);
}

const char *run_admin_for_output(const char *input, const char *const *words)
{
    const struct tool_run *run = run_admin(input, words);
    size_t size = strlen(run->out);
    cr_assert(run->status == 0 && !*run->err && (size == 0 || run->out[size - 1] == '\n'),
              "playlog-admin %s exited with %d: %s%s", words[0], run->status, run->out, run->err);
    return text("%.*s", size ? (int)size - 1 : 0, run->out);
}

void expect_admin_refusal(const char *line, const char *input, const char *const *words)
{
    const struct tool_run *run = run_admin(input, words);
    const char *command = "playlog-admin";
    for (; *words; words++)
        command = text("%s %s", command, *words);
    cr_expect(run->status == 1 && !*run->out && strcmp(run->err, text("%s\n", line)) == 0,
              "%s <<< %.200s\n  exited with %d and said %s%s  wanted %s", command, input,
              run->status, run->out, run->err, line);
}
