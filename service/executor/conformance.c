#include "service/executor/conformance.h"

static bool is_within(int64_t number, int64_t min, int64_t max)
{
    return number >= min && number <= max;
}

static bool list_conforms(const struct arguments *arguments, const struct operation_parameter *it,
                          enum event_type item_type, int64_t min, int64_t max)
{
    const struct argument_event *list = arguments_find(arguments, it->name);
    if (!list) return it->is_optional;
    uint32_t first = arguments->places[it->name];
    if (!is_within(list->number, list->fault ? 0 : min, max) ||
        list->number > arguments->parts.count - first)
        return false;
    for (uint32_t i = 0; it->kind != KIND_PARTS && i < list->number; i++) {
        if (arguments->parts.items[first + i].type != item_type) return false;
    }
    return true;
}

static bool conforms(const struct arguments *arguments, const struct operation_parameter *it)
{
    const struct argument_event *argument = arguments_find(arguments, it->name);
    bool is_unused = !argument || argument->fault;
    switch (it->kind) {
    case KIND_BOOL:
        return is_unused || is_within(argument->number, 0, 1);
    case KIND_INT:
        return is_unused || is_within(argument->number, it->min, it->max);
    case KIND_WORD:
    case KIND_ANY_WORD:
        return is_unused ||
               is_within(argument->number, it->kind == KIND_WORD ? 0 : -1, it->words->count - 1);
    case KIND_TEXT:
    case KIND_HEX:
        return is_unused || is_within((int64_t)argument->text.size, it->min, it->max);
    case KIND_LIST:
        return list_conforms(arguments, it,
                             it->item_kind == ITEM_ENTRY ? EVENT_entry : EVENT_argument, it->min,
                             it->max);
    case KIND_SEED:
    case KIND_COLUMN_TYPES:
        return list_conforms(arguments, it, EVENT_entry, 1, 1);
    case KIND_PARTS:
        return list_conforms(arguments, it, EVENT_entry, 0, INT64_MAX);
    default:
        return true;
    }
}

bool arguments_conform(const struct arguments *arguments, const struct server_operation *operation)
{
    for (const struct operation_parameter *it = operation->parameters; it->kind != KIND_NONE;
         it++) {
        if (!conforms(arguments, it)) return false;
    }
    return true;
}
