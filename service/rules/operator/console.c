/* Handles the console's operators, and the findings that they dismiss. */
#include "service/rules/context.h"

static const struct console_operator_event *named_operator(const struct request_context *context)
{
    return FIND_ROW(context->tables, console_operator, .name = TEXT_OF(context, name));
}

/* A new password alone never gives a read-only operator more. */
enum wire_code handle_admin_operator(struct request_context *context)
{
    const struct console_operator_event *old = named_operator(context);
    struct console_operator_event it = {.name = TEXT_OF(context, name)};
    it.is_read_only =
        IS_GIVEN(context, value) ? NUMBER_OF(context, value) : old && old->is_read_only;
    if (old) drop_note(context, old->verifier_note);
    it.verifier_note = keep_note(context, ARG_verifier, 0);
    PUT_BODY(context, console_operator, it);
    return CODE_OK;
}

enum wire_code handle_admin_operator_remove(struct request_context *context)
{
    const struct console_operator_event *it = named_operator(context);
    if (!it) return CODE_NOT_FOUND;
    drop_note(context, it->verifier_note);
    REMOVE(context, console_operator, it);
    return CODE_OK;
}

enum wire_code handle_admin_operators(struct request_context *context)
{
    const struct console_operator_event *it = NULL;
    json_begin_array(result_key(context, "operators"));
    FOR_EACH_ROW (it, ALL_ROWS(context->tables, console_operator)) {
        json_begin_object(&context->json);
        json_put_string(result_key(context, "name"), it->name);
        json_put_bool(result_key(context, "readOnly"), it->is_read_only);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
    return CODE_OK;
}

enum wire_code handle_admin_dismiss_finding(struct request_context *context)
{
    struct finding_dismissal_event it = {(uint64_t)NUMBER_OF(context, start),
                                         TEXT_OF(context, kind)};
    if (table_find(context->tables, TABLE_finding_dismissal, &it)) return CODE_INVALID_STATE;
    PUT_BODY(context, finding_dismissal, it);
    return CODE_OK;
}
