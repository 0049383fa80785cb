#include "service/admin/plan.h"

#include "events/util/near_miss.h"
#include "service/admin/import.h"

#include <stdlib.h>

const struct admin_option admin_options[ADMIN_OPTION_COUNT] = {
    [ADMIN_JSON] = {"json", NULL, "Print the result, or the failure, as JSON"},
    [ADMIN_REASON] = {"reason", "TEXT", "Why, for the operators' log. A banned player is told it"},
    [ADMIN_OPERATOR] = {"operator", "NAME", "Who; by default PLAYLOG_OPERATOR, or the user's name"},
    [ADMIN_UNTIL] = {"until", "TIME", "End the ban after 30m, 12h or 7d, or on a date, in UTC"},
    [ADMIN_LIMIT] = {"limit", "N", "List at most so many; by default 50"},
    [ADMIN_START] = {"start", "N", "Go on from the \"next\" of an earlier list"},
    [ADMIN_CLOSED] = {"closed", NULL, "List the closed reports, not the open ones"},
};

const struct admin_command *admin_command_named(const char *name)
{
    for (const struct admin_command *it = admin_commands; it->name; it++) {
        if (strcmp(it->name, name) == 0) return it;
    }
    return NULL;
}

uint32_t admin_options_of(const struct admin_command *command)
{
    bool writes = command->operation
                      ? operation_may_write(operation_named(span_of(command->operation)))
                      : !command->run;
    return command->options | TAKES(JSON) | (writes ? TAKES(REASON) | TAKES(OPERATOR) : 0);
}

void plan_free(struct admin_plan *plan)
{
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        struct admin_step *step = &plan->steps.items[i];
        json_document_free(&step->arguments);
        buffer_free(&step->parts.bytes);
        buffer_free(&step->bytes);
    }
    free(plan->steps.items);
    import_free(plan->import);
    buffer_free(&plan->result);
}

enum wire_code plan_add(struct admin_plan *plan, const char *operation, struct span arguments)
{
    if (!array_reserve(&plan->steps, 1)) return CODE_INTERNAL_ERROR;
    array_push(&plan->steps, (struct admin_step){.operation = operation});
    return wire_parse(arguments, &plan_last(plan)->arguments);
}

enum wire_code plan_add_texts(struct admin_plan *plan, const char *operation,
                              const char *const *pairs)
{
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_begin_object(&json);
    for (; pairs[0]; pairs += 2)
        json_put_text(json_key(&json, pairs[0]), pairs[1]);
    json_end_object(&json);
    enum wire_code code =
        text.failed ? CODE_INTERNAL_ERROR : plan_add(plan, operation, buffer_span(&text));
    buffer_free(&text);
    if (code != CODE_LIMIT_EXCEEDED) return code;
    return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "an argument is far too long");
}

enum wire_code plan_add_words(struct admin_plan *plan)
{
    const struct admin_command *command = plan->command;
    const char *pairs[2 * COUNT_OF(command->arguments) + 1] = {0};
    for (size_t i = 0, count = 0; i < COUNT_OF(command->arguments); i++) {
        if (!plan->words[i]) break;
        if (!command->arguments[i]) continue;
        pairs[count++] = command->arguments[i];
        pairs[count++] = plan->words[i];
    }
    return plan_add_texts(plan, command->operation, pairs);
}

static enum wire_code refuse_command(struct admin_plan *plan, struct span name)
{
    for (const struct admin_command *it = admin_commands; it->name; it++) {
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

static enum wire_code check_text(struct admin_plan *plan, const char *what, struct span text,
                                 size_t size_max)
{
    if (text.size <= size_max && span_is_utf8(text)) return CODE_OK;
    return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "%s must be at most %zu bytes of UTF-8", what,
                       size_max);
}

enum wire_code plan_prepare(struct admin_plan *plan, char **words)
{
    const struct admin_command *it = admin_command_named(words[0]);
    if (!it) return refuse_command(plan, span_of(words[0]));
    REQUIRE(check_usage(plan, it, words + 1));
    REQUIRE(check_text(plan, "the reason", span_of(plan->reason), PROTOCOL_REASON_SIZE_MAX));
    REQUIRE(check_text(plan, "the operator's name", span_of(plan->operator_name),
                       PROTOCOL_IDENTIFIER_SIZE_MAX));
    if (it->needs_reason && span_trim(span_of(plan->reason)).size == 0)
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "say why, with --reason TEXT");
    plan->command = it;
    plan->words = words + 1;
    if (span_find(span_of(it->usage), span_of("TITLE")) == 0) plan->title = span_of(words[1]);
    if (it->prepare) return it->prepare(plan);
    return it->run ? CODE_OK : plan_add_words(plan);
}

/* Returns whether the step has a bare name that would fit two accounts. */
static bool is_ambiguous(struct executor *executor, const struct admin_step *step)
{
    struct span name;
    executor->reader.prefers_username = false;
    return json_get_string(json_member(step->arguments.root, "username"), &name) &&
           find_named_account(&executor->reader, &executor->state, name) == AMBIGUOUS_ACCOUNT;
}

/* The last step stands for the whole command in the operators' log. */
static enum wire_code run_step(struct admin_plan *plan, struct executor *executor,
                               const struct admin_step *step)
{
    struct raw_arguments raw = {.object = step->arguments.root,
                                .parts = buffer_span(&step->parts.bytes),
                                .bytes = buffer_span(&step->bytes),
                                .prefers_username = plan->prefers_username};
    if (step == plan_last(plan)) {
        raw.operator_name = span_of(plan->operator_name);
        raw.reason = span_of(plan->reason);
    }
    plan->was_ambiguous = plan->prefers_username && is_ambiguous(executor, step);
    enum wire_code code = executor_command(executor, step->operation, plan->title, &raw);
    if (code == CODE_CONFLICT && step->may_exist) return CODE_OK;
    if (code != CODE_OK) plan_explain(plan, executor, code);
    return code;
}

static enum wire_code run_steps(struct admin_plan *plan, struct executor *executor)
{
    if (plan->import) REQUIRE(import_run(plan, executor));
    for (uint32_t i = 0; i < plan->steps.count; i++)
        REQUIRE(run_step(plan, executor, &plan->steps.items[i]));
    executor_put_result(executor, buffer_span(&executor->context.result), &plan->result);
    return CODE_OK;
}

void plan_run(struct executor *executor, void *context)
{
    struct admin_plan *plan = context;
    buffer_rewind(&plan->result, 0);
    plan->cause = (playlog_error){0};
    plan->code = plan->command && plan->command->run ? plan->command->run(plan, executor)
                                                     : run_steps(plan, executor);
    if (plan->result.failed) plan->code = CODE_INTERNAL_ERROR;
}

enum wire_code plan_execute(struct admin_plan *plan, struct executor *executor)
{
    if (import_has_passwords(plan)) REQUIRE(import_hash_passwords(plan));
    playlog_error error;
    /* An import that is refused half-way fails its transaction on purpose. */
    if (executor_transact_retrying(executor, plan_run, plan, &error) == PLAYLOG_OK ||
        (plan->code != CODE_OK && plan->code != CODE_INTERNAL_ERROR))
        return plan->code;
    plan->cause = error;
    return CODE_INTERNAL_ERROR;
}
