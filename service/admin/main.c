/* playlog-admin: runs one operator's command on a server's store, whether or not that is served. */
#include "events/util/near_miss.h"
#include "io/system.h"
#include "io/system/program/terminal.h"
#include "service/admin/advice.h"
#include "service/admin/commands.h"

#include <playlog/client.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define USAGE "playlog-admin STORE COMMAND [ARGUMENTS]"

struct run {
    const struct command *command;
    struct order order;
    enum wire_code code;
};

/* What a script gets is fixed, so only a person at a terminal is told more. */
static void tell_person(const char *text)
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
    for (const struct command *it = commands; it->name; it++)
        printf("  %s %-*s %s\n", it->name, USAGE_WIDTH - (int)strlen(it->name), it->usage,
               it->help);
}

/* NULL if there is none. */
static const struct command *find_command(const char *name)
{
    for (const struct command *it = commands; it->name; it++) {
        if (strcmp(it->name, name) == 0) return it;
    }
    return NULL;
}

/* For a command line with no command in its place. `words` are all of it but the program. */
static enum wire_code refuse_command(struct order *order, char **words)
{
    ADVISE(order, "usage: " USAGE "; --help lists the commands");
    if (!words[0]) return CODE_INVALID_ARGUMENT;
    const struct command *first = find_command(words[0]);
    if (first)
        return ORDER_REFUSE(order, CODE_INVALID_ARGUMENT,
                            "the store's directory comes first: playlog-admin STORE %s%s%s",
                            first->name, *first->usage ? " " : "", first->usage);
    if (!words[1]) return CODE_INVALID_ARGUMENT;

    struct span name = span_of(words[1]);
    for (const struct command *it = commands; it->name; it++) {
        if (is_near_miss(name, span_of(it->name)))
            return ORDER_REFUSE(order, CODE_INVALID_ARGUMENT,
                                "there is no command %s; did you mean \"%s\"?",
                                json_quote(name).text, it->name);
    }
    return ORDER_REFUSE(order, CODE_INVALID_ARGUMENT, "there is no command %s; --help lists them",
                        json_quote(name).text);
}

static enum wire_code check_usage(struct order *order, const struct command *command, char **words)
{
    const char *usage = command->usage;
    for (; *usage && *words; words++) {
        int size = (int)strcspn(usage, " ");
        if (!span_is_utf8(span_of(*words)) && !strstr(usage, "FILE") && !strstr(usage, "DIRECTORY"))
            return ORDER_REFUSE(order, CODE_INVALID_ARGUMENT, "%.*s must be UTF-8", size, usage);
        usage += size;
        usage += strspn(usage, " ");
    }
    if (!*words && (*usage == '\0' || *usage == '[')) return CODE_OK;
    return ORDER_REFUSE(order, CODE_INVALID_ARGUMENT, "%s; usage: playlog-admin STORE %s%s%s",
                        *words ? "too many arguments" : "an argument is missing", command->name,
                        *command->usage ? " " : "", command->usage);
}

static enum wire_code prepare(struct run *run, int count, char **arguments)
{
    const struct command *it = count < 3 ? NULL : find_command(arguments[2]);
    if (!it) return refuse_command(&run->order, arguments + 1);
    char **words = arguments + 3;
    REQUIRE(check_usage(&run->order, it, words));
    run->command = it;
    run->order.words = words;
    if (span_find(span_of(it->usage), span_of("TITLE")) == 0) run->order.title = span_of(words[0]);
    return it->prepare(&run->order, it->operation);
}

static void take_steps(struct executor *executor, void *context)
{
    struct run *run = context;
    run->code = CODE_OK;
    for (uint32_t i = 0; i < run->order.steps.count && run->code == CODE_OK; i++) {
        const struct step *step = &run->order.steps.items[i];
        struct offered offered = {step->arguments.root, buffer_span(&step->parts.bytes),
                                  buffer_span(&step->bytes)};
        run->code = executor_command(executor, step->operation, run->order.title, &offered);
        if (run->code == CODE_CONFLICT && step->may_exist) run->code = CODE_OK;
    }
    if (run->code != CODE_OK) advise_on_refusal(&run->order, &executor->call, run->code);
}

static enum wire_code conclude(struct run *run, struct span result)
{
    const struct command *command = run->command;
    const char *cause = command->explain ? command->explain(run->code) : NULL;
    if (cause) error_format(&run->order.cause, PLAYLOG_INVALID_TITLE, "%s", cause);
    if (run->code != CODE_OK || !command->show) return run->code;

    struct json_document document;
    REQUIRE(wire_parse(result, &document));
    command->show(document.root, &run->order.output);
    json_document_free(&document);
    return CODE_OK;
}

/* A missing store is made, as scripts expect. For a person it is as likely a slip. */
static enum wire_code open_store(const char *store, struct log **log, playlog_error *error)
{
    bool is_new = file_status(store).kind == FILE_MISSING;
    if (log_open(store, LOG_CREATE, log, error) != PLAYLOG_OK) return CODE_INTERNAL_ERROR;
    if (is_new) tell_person("there was no store at that path, so a new one is made");
    return CODE_OK;
}

static enum wire_code carry_out(struct run *run, const char *store)
{
    static struct executor executor;
    struct log *log = NULL;
    playlog_error *error = &run->order.cause;
    REQUIRE(open_store(store, &log, error));
    playlog_result result = executor_open(&executor, log, DEFAULT_RULE_LIMITS, error);
    if (result == PLAYLOG_OK && strstr(run->command->usage, "USERNAME"))
        executor_read_usernames(&executor);
    if (result == PLAYLOG_OK)
        result = executor_transact_retrying(&executor, take_steps, run, error);
    if (result == PLAYLOG_OK) *error = (playlog_error){0};
    enum wire_code code = result == PLAYLOG_OK ? conclude(run, buffer_span(&executor.space.result))
                                               : CODE_INTERNAL_ERROR;
    executor_close(&executor);
    return code;
}

static bool report(const struct order *order, enum wire_code code)
{
    if (code == CODE_OK)
        return printf("%.*s", SPAN_PRINT(buffer_span(&order->output))) >= 0 && fflush(stdout) == 0;
    const char *cause = order->cause.message;
    (void)fprintf(stderr, "%s%s%s\n",
                  order->is_unexplained ? "Administration failed" : code_name(code),
                  *cause ? ": " : "", cause);
    if (!*cause) tell_person(order->advice.message);
    return false;
}

int main(int count, char **arguments)
{
    static struct run run;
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
    if (system_start(&run.order.cause) == PLAYLOG_OK) code = prepare(&run, count, arguments);
    if (code == CODE_OK) code = carry_out(&run, arguments[1]);
    bool has_succeeded = report(&run.order, code);
    order_free(&run.order);
    return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
