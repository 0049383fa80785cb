/* playlog-admin: runs one operator's command on a server's store, whether or not that is served. */
#include "io/log/changes.h"
#include "io/system.h"
#include "io/system/program/terminal.h"
#include "service/admin/import.h"

#include <playlog/client.h>

#include <stdio.h>
#include <stdlib.h>

#define USAGE "playlog-admin STORE COMMAND [ARGUMENTS] [OPTIONS]"

struct command_line {
    char **words; /* These are the store, the command and its arguments. NULL ends them. */
    const char *options[ADMIN_OPTION_COUNT];
    uint32_t given; /* It has a bit for each option. */
};

static bool is_at_terminal(void)
{
    return stream_is_terminal(terminal_stream(STANDARD_ERROR));
}

/* Scripts rely on the exact output, so only a terminal is told more. */
static void tell_terminal(const char *text)
{
    if (is_at_terminal()) (void)fprintf(stderr, "playlog-admin: %s\n", text);
}

static void print_entry(const char *prefix, const char *name, const char *value, const char *help)
{
    enum {
        USAGE_WIDTH = 36
    };
    int width = USAGE_WIDTH - (int)(strlen(prefix) + strlen(name));
    printf("  %s%s %-*s %s\n", prefix, name, width, value ? value : "", help);
}

static void print_help(void)
{
    puts("Usage: " USAGE "\n");
    for (const struct admin_command *it = admin_commands; it->name; it++)
        print_entry("", it->name, it->usage, it->help);
    puts("\nAn ACCOUNT is a gamertag or a username, or else gamertag:NAME, username:NAME or "
         "id:ID.\n");
    for (const struct admin_option *it = admin_options; it < admin_options + ADMIN_OPTION_COUNT;
         it++)
        print_entry("--", it->name, it->value, it->help);
}

/* Returns the option that a word names, as in "--reason" or "--reason=TEXT", or NULL. */
static const struct admin_option *option_named(const char *word)
{
    if (strncmp(word, "--", 2) != 0) return NULL;
    struct span name = {word + 2, strcspn(word + 2, "=")};
    for (size_t i = 0; i < ADMIN_OPTION_COUNT; i++) {
        if (span_equal(name, span_of(admin_options[i].name))) return &admin_options[i];
    }
    return NULL;
}

/* Release one had no options, so a line with just the words that it needs is taken as it stands. */
static bool has_only_arguments(int count, char **words)
{
    const struct admin_command *command = count >= 2 ? admin_command_named(words[1]) : NULL;
    if (!command || !command->is_of_release_one) return false;
    int needed = 2;
    for (const char *at = command->usage; *at && *at != '['; at += strspn(at, " ")) {
        at += strcspn(at, " ");
        needed++;
    }
    return count == needed;
}

/* Takes the options out of the line's words. After "--" every word is an argument. */
static enum wire_code take_options(struct admin_plan *plan, struct command_line *line)
{
    char **kept = line->words;
    bool are_options_over = false;
    for (char **word = line->words; *word; word++) {
        const struct admin_option *option = are_options_over ? NULL : option_named(*word);
        if (!are_options_over && strcmp(*word, "--") == 0) {
            are_options_over = true;
        } else if (option) {
            const char *equals = strchr(*word, '=');
            const char *value = equals ? equals + 1 : "";
            if (option->value && !equals) value = *++word;
            if (!value || (equals && !option->value))
                return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "--%s takes %s", option->name,
                                   option->value ? option->value : "no value");
            line->options[option - admin_options] = value;
            line->given |= 1U << (option - admin_options);
        } else if (!are_options_over && strncmp(*word, "--", 2) == 0) {
            return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                               "there is no option %s; --help lists them",
                               json_quote(span_of(*word)).text);
        } else {
            *kept++ = *word;
        }
    }
    *kept = NULL;
    return CODE_OK;
}

static enum wire_code check_options(struct admin_plan *plan, const struct command_line *line,
                                    const struct admin_command *command)
{
    uint32_t refused = line->given & ~admin_options_of(command);
    for (size_t i = 0; i < ADMIN_OPTION_COUNT; i++) {
        if (refused >> i & 1)
            return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "%s does not take --%s", command->name,
                               admin_options[i].name);
    }
    return CODE_OK;
}

static enum wire_code prepare(struct admin_plan *plan, struct command_line *line, int count)
{
    if (!has_only_arguments(count, line->words)) REQUIRE(take_options(plan, line));
    char **words = line->words;
    const struct admin_command *command =
        words[0] && words[1] ? admin_command_named(words[1]) : NULL;
    const struct admin_command *first = words[0] ? admin_command_named(words[0]) : NULL;
    if (!command && first)
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "the store's directory comes first: playlog-admin STORE %s%s%s",
                           first->name, *first->usage ? " " : "", first->usage);
    if (!words[0] || !words[1])
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "usage: " USAGE "; --help lists the commands");
    if (command) REQUIRE(check_options(plan, line, command));

    const char *const *options = line->options;
    plan->operator_name =
        span_of(options[ADMIN_OPERATOR]).size > 0 ? options[ADMIN_OPERATOR] : operator_of_process();
    plan->reason = options[ADMIN_REASON];
    plan->until = options[ADMIN_UNTIL];
    plan->limit = options[ADMIN_LIMIT];
    plan->start = options[ADMIN_START];
    plan->lists_closed = options[ADMIN_CLOSED] != NULL;
    /* Only a script of release one's is sure to mean the username. */
    plan->prefers_username =
        command && command->is_of_release_one && line->given == 0 && !is_at_terminal();
    return plan_prepare(plan, words + 1);
}

/* A missing store is created, as scripts expect. A person is told, as it may be a typing error. */
static enum wire_code open_store(const char *store, struct log **log, playlog_error *error)
{
    bool is_new = file_status(store).kind == FILE_MISSING;
    if (log_open_briefly(store, log, error) != PLAYLOG_OK) return CODE_INTERNAL_ERROR;
    struct log_head head; /* A running server may have written its deleted store again. */
    if (is_new && log_read_head(*log, &head, error) == PLAYLOG_OK && head.position == 0)
        tell_terminal("there was no store at that path, so a new one is made");
    return CODE_OK;
}

typedef enum wire_code plan_work(struct admin_plan *plan, struct executor *executor);

static enum wire_code work_on_store(struct admin_plan *plan, const char *store, plan_work *work)
{
    static struct executor executor;
    struct log *log = NULL;
    REQUIRE(open_store(store, &log, &plan->cause));
    enum wire_code code = CODE_INTERNAL_ERROR;
    if (executor_open_indexed(&executor, log, &plan->cause) == PLAYLOG_OK) {
        executor_read_usernames(&executor);
        code = work(plan, &executor);
    }
    executor_close(&executor);
    return code;
}

/* Hashing may take hours, so a taken name is found first, and no other command waits meanwhile. */
static enum wire_code carry_out(struct admin_plan *plan, const char *store)
{
    if (import_has_passwords(plan)) {
        REQUIRE(work_on_store(plan, store, import_check_names));
        REQUIRE(import_hash_passwords(plan));
    }
    return work_on_store(plan, store, plan_execute);
}

static void put_failure(const struct admin_plan *plan, enum wire_code code, struct buffer *output)
{
    struct json_writer json = json_writer_of(output, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "error"),
                  code_name(plan->is_unexplained ? CODE_INTERNAL_ERROR : code));
    json_put_text(json_key(&json, "message"), plan->cause.message);
    json_end_object(&json);
    put_byte(output, '\n');
}

static void put_success(const struct admin_plan *plan, bool is_json, struct buffer *output)
{
    if (is_json) {
        put_bytes(output, plan->result.data, plan->result.size);
        put_byte(output, '\n');
        return;
    }
    if (!plan->command->show) return;
    struct json_document document;
    playlog_error error;
    if (json_parse(buffer_span(&plan->result), "the result", (struct json_options){0}, &document,
                   &error) == PLAYLOG_OK)
        plan->command->show(document.root, output);
    else
        output->failed = true;
    json_document_free(&document);
}

static bool report(const struct admin_plan *plan, enum wire_code code, bool is_json)
{
    struct buffer output = {0};
    const char *cause = plan->cause.message;
    if (code == CODE_OK) {
        if (plan->warning) tell_terminal(plan->warning);
        if (plan->was_ambiguous)
            (void)fputs("playlog-admin: that name was taken for a username, but it is another "
                        "account's gamertag too; write username:NAME or gamertag:NAME\n",
                        stderr);
        put_success(plan, is_json, &output);
    } else {
        (void)fprintf(stderr, "%s%s%s\n",
                      plan->is_unexplained ? "Administration failed" : code_name(code),
                      *cause ? ": " : "", cause);
        if (is_json) put_failure(plan, code, &output);
    }
    bool is_printed = !output.failed && printf("%.*s", SPAN_PRINT(buffer_span(&output))) >= 0 &&
                      fflush(stdout) == 0;
    buffer_free(&output);
    return is_printed && code == CODE_OK;
}

int main(int count, char **arguments)
{
    static struct admin_plan plan;
    if (!terminal_start(&count, &arguments)) return EXIT_FAILURE;
    if (count == 2 && strcmp(arguments[1], "--help") == 0) {
        print_help();
        return EXIT_SUCCESS;
    }
    if (count == 2 && strcmp(arguments[1], "--version") == 0) {
        puts("playlog-admin " PLAYLOG_VERSION);
        return EXIT_SUCCESS;
    }
    struct command_line line = {.words = arguments + 1};
    enum wire_code code = CODE_INTERNAL_ERROR;
    if (system_start(&plan.cause) == PLAYLOG_OK) code = prepare(&plan, &line, count - 1);
    if (code == CODE_OK) code = carry_out(&plan, line.words[0]);
    bool has_succeeded = report(&plan, code, line.options[ADMIN_JSON] != NULL);
    plan_free(&plan);
    return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
