/* playlog-admin: runs one operator's command on a server's store, whether or not that is served. */
#include "events/util/near_miss.h"
#include "io/log/changes.h"
#include "io/system.h"
#include "io/system/program/terminal.h"
#include "service/admin/plan.h"

#include <playlog/client.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define USAGE "playlog-admin STORE COMMAND [ARGUMENTS]"

/* Scripts rely on the exact output, so only a terminal is told more. */
static void tell_terminal(const char *text)
{
    if (*text && stream_is_terminal(terminal_stream(STANDARD_ERROR)))
        (void)fprintf(stderr, "playlog-admin: %s\n", text);
}

static void print_help(void)
{
    enum {
        USAGE_WIDTH = 36
    };
    puts("Usage: " USAGE "\n");
    for (const struct admin_command *it = commands; it->name; it++)
        printf("  %s %-*s %s\n", it->name, USAGE_WIDTH - (int)strlen(it->name), it->usage,
               it->help);
}

/* Returns the command with this name, or NULL. */
static const struct admin_command *find_command(const char *name)
{
    for (const struct admin_command *it = commands; it->name; it++) {
        if (strcmp(it->name, name) == 0) return it;
    }
    return NULL;
}

/* Explains a command line that has no known command. `words` follow the program's name. */
static enum wire_code refuse_command(struct admin_plan *plan, char **words)
{
    EXPLAIN(plan, "usage: " USAGE "; --help lists the commands");
    if (!words[0]) return CODE_INVALID_ARGUMENT;
    const struct admin_command *first = find_command(words[0]);
    if (first)
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "the store's directory comes first: playlog-admin STORE %s%s%s",
                           first->name, *first->usage ? " " : "", first->usage);
    if (!words[1]) return CODE_INVALID_ARGUMENT;

    struct span name = span_of(words[1]);
    for (const struct admin_command *it = commands; it->name; it++) {
        if (is_near_miss(name, span_of(it->name)))
            return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                               "there is no command %s; did you mean \"%s\"?",
                               json_quote(name).text, it->name);
    }
    return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "there is no command %s; --help lists them",
                       json_quote(name).text);
}

static enum wire_code check_usage(struct admin_plan *plan, const struct admin_command *command,
                                  char **words)
{
    const char *usage = command->usage;
    for (; *usage && *words; words++) {
        int size = (int)strcspn(usage, " ");
        if (!span_is_utf8(span_of(*words)) && !strstr(usage, "FILE") && !strstr(usage, "DIRECTORY"))
            return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "%.*s must be UTF-8", size, usage);
        usage += size;
        usage += strspn(usage, " ");
    }
    if (!*words && (*usage == '\0' || *usage == '[')) return CODE_OK;
    return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "%s; usage: playlog-admin STORE %s%s%s",
                       *words ? "too many arguments" : "an argument is missing", command->name,
                       *command->usage ? " " : "", command->usage);
}

static enum wire_code prepare(struct admin_plan *plan, int count, char **arguments)
{
    const struct admin_command *it = count < 3 ? NULL : find_command(arguments[2]);
    if (!it) return refuse_command(plan, arguments + 1);
    char **words = arguments + 3;
    REQUIRE(check_usage(plan, it, words));
    plan->command = it;
    plan->words = words;
    if (span_find(span_of(it->usage), span_of("TITLE")) == 0) plan->title = span_of(words[0]);
    return it->prepare ? it->prepare(plan) : plan_add_words(plan);
}

static void run_steps(struct executor *executor, void *context)
{
    struct admin_plan *plan = context;
    plan_run(executor, plan);
    if (plan->code != CODE_OK) explain_refusal(plan, &executor->context, plan->code);
}

static enum wire_code conclude(struct admin_plan *plan, struct span result)
{
    const struct admin_command *command = plan->command;
    const char *cause = command->cause_of ? command->cause_of(plan->code) : NULL;
    if (cause) error_format(&plan->cause, PLAYLOG_INVALID_TITLE, "%s", cause);
    if (plan->code != CODE_OK || !command->show) return plan->code;

    struct json_document document;
    REQUIRE(wire_parse(result, &document));
    command->show(document.root, &plan->output);
    json_document_free(&document);
    return CODE_OK;
}

/* A missing store is created, as scripts expect. A person is told, as it may be a typing error. */
static enum wire_code open_store(const char *store, struct log **log, playlog_error *error)
{
    bool is_new = file_status(store).kind == FILE_MISSING;
    if (log_open_served(store, log, error) != PLAYLOG_OK) return CODE_INTERNAL_ERROR;
    struct log_head head; /* A running server may have written its deleted store again. */
    if (is_new && log_read_head(*log, &head, error) == PLAYLOG_OK && head.position == 0)
        tell_terminal("there was no store at that path, so a new one is made");
    return CODE_OK;
}

static enum wire_code carry_out(struct admin_plan *plan, const char *store)
{
    static struct executor executor;
    struct log *log = NULL;
    playlog_error *error = &plan->cause;
    REQUIRE(open_store(store, &log, error));
    playlog_result result = executor_open(&executor, log, DEFAULT_RULE_LIMITS, error);
    if (result == PLAYLOG_OK && strstr(plan->command->usage, "USERNAME"))
        executor_read_usernames(&executor);
    if (result == PLAYLOG_OK)
        result = executor_transact_retrying(&executor, run_steps, plan, error);
    if (result == PLAYLOG_OK) *error = (playlog_error){0};
    enum wire_code code = result == PLAYLOG_OK
                              ? conclude(plan, buffer_span(&executor.context.result))
                              : CODE_INTERNAL_ERROR;
    executor_close(&executor);
    return code;
}

static bool report(const struct admin_plan *plan, enum wire_code code)
{
    if (code == CODE_OK && plan->warning) tell_terminal(plan->warning);
    if (code == CODE_OK)
        return printf("%.*s", SPAN_PRINT(buffer_span(&plan->output))) >= 0 && fflush(stdout) == 0;
    const char *cause = plan->cause.message;
    (void)fprintf(stderr, "%s%s%s\n",
                  plan->is_unexplained ? "Administration failed" : code_name(code),
                  *cause ? ": " : "", cause);
    if (!*cause) tell_terminal(plan->explanation.message);
    return false;
}

int main(int count, char **arguments)
{
    static struct admin_plan plan;
    if (count == 2 && strcmp(arguments[1], "--help") == 0) {
        print_help();
        return EXIT_SUCCESS;
    }
    if (count == 2 && strcmp(arguments[1], "--version") == 0) {
        puts("playlog-admin " PLAYLOG_VERSION);
        return EXIT_SUCCESS;
    }
    (void)signal(SIGXFSZ, SIG_IGN);
    enum wire_code code = CODE_INTERNAL_ERROR;
    if (system_start(&plan.cause) == PLAYLOG_OK) code = prepare(&plan, count, arguments);
    if (code == CODE_OK) code = carry_out(&plan, arguments[1]);
    bool has_succeeded = report(&plan, code);
    plan_free(&plan);
    return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
