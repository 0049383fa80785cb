/* playlog-admin: runs one operator's command on a server's store, whether or not that is served. */
#include "io/system.h"
#include "service/admin/commands.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

struct run {
    const struct command *command;
    struct order order;
    enum wire_code code;
};

static void print_help(void)
{
    enum {
        USAGE_WIDTH = 36
    };
    puts("Usage: playlog-admin STORE COMMAND [ARGUMENTS]\n");
    for (const struct command *it = commands; it->name; it++)
        printf("  %s %-*s %s\n", it->name, USAGE_WIDTH - (int)strlen(it->name), it->usage,
               it->help);
}

static bool fits_usage(const char *usage, char **words)
{
    for (; *usage && *words; words++) {
        if (!span_is_utf8(span_of(*words)) && !strstr(usage, "FILE") && !strstr(usage, "DIRECTORY"))
            return false;
        usage += strcspn(usage, " ");
        usage += strspn(usage, " ");
    }
    return !*words && (*usage == '\0' || *usage == '[');
}

static enum wire_code prepare(struct run *run, const char *name, char **words)
{
    const struct command *it = commands;
    while (it->name && strcmp(it->name, name) != 0)
        it++;
    if (!it->name || !fits_usage(it->usage, words)) return CODE_INVALID_ARGUMENT;
    run->command = it;
    run->order.words = words;
    if (span_find(span_of(it->usage), span_of("TITLE")) == 0) run->order.title = span_of(words[0]);
    return it->prepare(&run->order, it->operation);
}

static void take_steps(struct clerk *clerk, void *context)
{
    struct run *run = context;
    run->code = CODE_OK;
    for (uint32_t i = 0; i < run->order.steps.count && run->code == CODE_OK; i++) {
        const struct step *step = &run->order.steps.items[i];
        struct offered offered = {step->arguments.root, buffer_span(&step->parts.bytes),
                                  buffer_span(&step->bytes)};
        run->code = clerk_command(clerk, step->operation, run->order.title, &offered);
        if (run->code == CODE_CONFLICT && step->may_exist) run->code = CODE_OK;
    }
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

static enum wire_code carry_out(struct run *run, const char *store)
{
    static struct clerk clerk;
    struct log *log = NULL;
    playlog_error *error = &run->order.cause;
    if (log_open(store, LOG_CREATE, &log, error) != PLAYLOG_OK) return CODE_INTERNAL_ERROR;
    playlog_result result = clerk_open(&clerk, log, DEFAULT_RULE_LIMITS, error);
    if (result == PLAYLOG_OK && strstr(run->command->usage, "USERNAME"))
        clerk_read_usernames(&clerk);
    if (result == PLAYLOG_OK) result = clerk_insist(&clerk, take_steps, run, error);
    if (result == PLAYLOG_OK) *error = (playlog_error){0};
    enum wire_code code = result == PLAYLOG_OK ? conclude(run, buffer_span(&clerk.space.result))
                                               : CODE_INTERNAL_ERROR;
    clerk_close(&clerk);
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
    return false;
}

int main(int count, char **arguments)
{
    static struct run run;
    if (count == 2 && strcmp(arguments[1], "--help") == 0) {
        print_help();
        return EXIT_SUCCESS;
    }
    (void)signal(SIGXFSZ, SIG_IGN);
    enum wire_code code = count < 3 ? CODE_INVALID_ARGUMENT : CODE_OK;
    if (code == CODE_OK && system_start(&run.order.cause) != PLAYLOG_OK) code = CODE_INTERNAL_ERROR;
    if (code == CODE_OK) code = prepare(&run, arguments[2], arguments + 3);
    if (code == CODE_OK) code = carry_out(&run, arguments[1]);
    bool has_succeeded = report(&run.order, code);
    order_free(&run.order);
    return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
