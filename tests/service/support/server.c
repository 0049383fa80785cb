#include "tests/service/support/server.h"

#include "tests/service/support/calls.h"

#include "io/thread.h"
#include "tests/service/support/certificate.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define CLOCK_FILE "clock-offset"
#define OUTPUT_FILE "server.out"
#define ERROR_FILE "server.err"

struct server server;

struct command {
    const char *words[40];
    size_t count;
};

static struct command last_command;
static size_t output_taken;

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
    server.trust = raw_trust(CERTIFICATE);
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
    raw_trust_free(server.trust);
    values_forget();
    sandbox_leave();
    has_left = true;
}

static const char *launch_last_command(void)
{
    if (server.process) server_stop();
    int out = open_empty(OUTPUT_FILE);
    int err = open_empty(ERROR_FILE);
    server.process = spawn_daemon(SERVER_PATH, last_command.words, STDIN_FILENO, out, err);
    close(out);
    close(err);
    output_taken = 0;

    const char *line = server_line();
    cr_assert(line, "the server did not start: %s", server_errors());
    server.port = (uint16_t)(line[0] == '{' ? int_at(json_of(span_of(line)), "port")
                                            : strtol(strrchr(line, ':') + 1, NULL, 10));
    server.starts++;
    return line;
}

const char *server_launch(const char *const *arguments)
{
    last_command = (struct command){0};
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

static const char *text_in(const char *path)
{
    char *content = read_text(path);
    const char *kept = text("%s", content);
    free(content);
    return kept;
}

const char *server_line(void)
{
    for (;; thread_pause(1000000)) {
        bool has_ended = process_has_ended(server.process);
        if (file_status(OUTPUT_FILE).size > output_taken) {
            const char *line = text_in(OUTPUT_FILE) + output_taken;
            size_t size = strcspn(line, "\n");
            if (line[size] == '\n') {
                output_taken += size + 1;
                return text("%.*s", (int)size, line);
            }
        }
        if (has_ended) return NULL;
    }
}

const char *server_errors(void)
{
    return text_in(ERROR_FILE);
}

static void end_server(int signal, int expected_status)
{
    signal_process(server.process, signal);
    int status = wait_for_process(server.process);
    server.process = 0;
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

struct raw_connection server_connect(const char *source)
{
    struct raw_connection connection;
    struct raw_options options = {.port = server.port, .trust = server.trust, .source = source};
    cr_assert(raw_open(&connection, options), "cannot connect: %s", server_errors());
    return connection;
}

static void move_clocks(int64_t passing, int64_t jump)
{
    static int64_t passed;
    static int64_t error;
    passed += passing;
    error += jump;
    write_text(CLOCK_FILE, text("%" PRId64 " %" PRId64 "\n", passed, error));
}

void pass_seconds(int64_t seconds)
{
    move_clocks(seconds, 0);
}

void jump_clock(int64_t seconds)
{
    if (server.process) ok(&stranger, "hello", "{}");
    move_clocks(0, seconds);
    if (server.process) ok(&stranger, "hello", "{}");
}

void pass_days(int days)
{
    for (; days > 0; days--) {
        pass_seconds(86400);
        ok(&stranger, "hello", "{}");
    }
}

const char *run_tool_beside_server(const char *const *words)
{
    const struct tool_run *run = run_program(LINUX_TOOL_PATH, "", words);
    cr_assert_eq(run->status, 0, "playlog %s exited with %d: %s", words[0], run->status, run->err);
    return run->out;
}

void spoil_every_copy_of(const char *bytes)
{
    playlog_error error;
    struct buffer data = {0};
    assert_ok(file_read(DATABASE "/data.mdb", SIZE_MAX, &data, &error));
    for (size_t at; (at = span_find(buffer_span(&data), span_of(bytes))) != SIZE_MAX;)
        data.data[at] ^= 1;
    write_file(DATABASE "/data.mdb", buffer_span(&data));
    buffer_free(&data);
}

void leave_salvaged_store(void)
{
    server_stop();
    expect_at(tool_json("verify", "--store", DATABASE), "ok", "true");
    directory_remove_tree(DATABASE);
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
    const char *start = text("%s: ", line);
    bool has_cause =
        strncmp(run->err, start, strlen(start)) == 0 && strlen(run->err) > strlen(start) + 1;
    bool is_one_line = strchr(run->err, '\n') == run->err + strlen(run->err) - 1;
    cr_expect(run->status == 1 && !*run->out && has_cause && is_one_line,
              "%s <<< %.200s\n  exited with %d and said %s%s  wanted %s", command, input,
              run->status, run->out, run->err, line);
}
