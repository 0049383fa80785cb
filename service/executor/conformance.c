#include "service/executor/conformance.h"

#include "events/commit.h"
#include "events/sync.h"

static bool is_within(int64_t number, int64_t min, int64_t max)
{
    return number >= min && number <= max;
}

/* An `item_type` of 0 allows any. */
static bool list_conforms(const struct arguments *arguments, const struct operation_parameter *it,
                          enum event_type item_type, int64_t min, int64_t max)
{
    const struct argument_event *list = arguments_find(arguments, it->name);
    if (!list) return it->is_optional;
    uint32_t first = arguments->places[it->name];
    if (!is_within(list->number, list->fault ? 0 : min, max) ||
        list->number > arguments->parts.count - first)
        return false;
    for (uint32_t i = 0; item_type != 0 && i < list->number; i++) {
        if (arguments->parts.items[first + i].type != item_type) return false;
    }
    return true;
}

static bool fact_conforms(const struct offered_fact_event *it)
{
    return it->kind <= OUTBOX_STAT && it->sequence > 0 &&
           (it->kind != OUTBOX_STAT || is_within(it->mode, 0, stat_kind_words.count - 1));
}

static bool runs_conform(const struct arguments *arguments, const struct operation_parameter *it)
{
    if (!list_conforms(arguments, it, 0, 0, INT64_MAX)) return false;
    const struct event *parts = arguments->parts.items + arguments->places[it->name];
    uint32_t entries = 0;
    for (uint32_t i = 0; i < arguments_find(arguments, it->name)->number; i++) {
        entries = parts[i].type == EVENT_entry ? entries + 1 : 0;
        bool is_run =
            parts[i].type == EVENT_fact_run && parts[i].fact_run.session.size == SESSION_ID_SIZE;
        bool is_fact = parts[i].type == EVENT_offered_fact && fact_conforms(&parts[i].offered_fact);
        if (!is_run && (i == 0 || !(is_fact || is_within(entries, 1, PROTOCOL_ENTRIES_MAX))))
            return false;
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
    case KIND_BASE64:
        return is_unused || is_within(argument->number, it->min, it->max);
    case KIND_WORD:
    case KIND_ANY_WORD:
        return is_unused ||
               is_within(argument->number, it->kind == KIND_WORD ? 0 : -1, it->words->count - 1);
    case KIND_TEXT:
    case KIND_HEX:
        return is_unused || is_within((int64_t)argument->text.size, it->min, it->max);
    case KIND_MACHINE_KEY:
        return argument && (argument->fault || argument->text.size == PROTOCOL_SECRET_DIGITS);
    case KIND_LIST:
        return list_conforms(arguments, it,
                             it->item_kind == ITEM_ENTRY ? EVENT_entry : EVENT_argument, it->min,
                             it->max);
    case KIND_SEED:
    case KIND_COLUMN_TYPES:
        return list_conforms(arguments, it, EVENT_entry, 1, 1);
    case KIND_PARTS:
        return list_conforms(arguments, it, 0, 0, INT64_MAX);
    case KIND_FACT_RUNS:
        return runs_conform(arguments, it);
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
