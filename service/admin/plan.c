#include "service/admin/plan.h"

#include <stdlib.h>

void plan_free(struct admin_plan *plan)
{
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        struct admin_step *step = &plan->steps.items[i];
        json_document_free(&step->arguments);
        buffer_free(&step->parts.bytes);
        buffer_free(&step->bytes);
    }
    free(plan->steps.items);
    buffer_free(&plan->output);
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
        if (!command->arguments[i]) continue;
        pairs[count++] = command->arguments[i];
        pairs[count++] = plan->words[i];
    }
    return plan_add_texts(plan, command->operation, pairs);
}

void plan_run(struct executor *executor, void *context)
{
    struct admin_plan *plan = context;
    plan->code = CODE_OK;
    for (uint32_t i = 0; i < plan->steps.count && plan->code == CODE_OK; i++) {
        const struct admin_step *step = &plan->steps.items[i];
        struct raw_arguments raw = {step->arguments.root, buffer_span(&step->parts.bytes),
                                    .bytes = buffer_span(&step->bytes)};
        plan->code = executor_command(executor, step->operation, plan->title, &raw);
        if (plan->code == CODE_CONFLICT && step->may_exist) plan->code = CODE_OK;
    }
}
