/*
 * Reads the facts of a sync. One that is malformed gets a fault of its own, so that it holds up no
 * other. Only what has no identity makes the whole request invalid.
 */
#include "io/json/stat_json.h"
#include "service/wire/argument_reader.h"

static bool read_key(const struct json *object, struct offered_fact_event *it)
{
    for (it->kind = 0; it->kind < fact_key_words.count; it->kind++) {
        if (json_get_string(json_member(object, fact_key_words.words[it->kind]), &it->key))
            return is_valid_key(it->key);
    }
    return false;
}

static bool read_rating(struct argument_reader *reader, const struct json *object,
                        struct offered_fact_event *it)
{
    int64_t mode = 0;
    const struct json *given_mode = json_member(object, "mode");
    if (given_mode && !json_get_int_within(given_mode, INT32_MIN, INT32_MAX, &mode)) return false;
    struct entry_event entry = {.board = it->key, .mode = (int32_t)mode};
    if (read_synced_columns(reader, object, &entry) != CODE_OK) return false;
    it->mode = entry.mode;
    it->columns = entry.columns;
    return json_get_plain_int(json_member(object, "rating"), &it->value);
}

static bool read_stat(const struct json *object, struct offered_fact_event *it)
{
    uint32_t kind = 0;
    if (!json_get_stat_members(object, &kind, &it->stat_value)) return false;
    it->mode = (int32_t)kind;
    return true;
}

static bool read_award(const struct json *object, struct offered_fact_event *it)
{
    bool is_by_rule = false;
    const struct json *given = json_member(object, "byRule");
    if (given && !json_get_bool(given, &is_by_rule)) return false;
    it->mode = is_by_rule ? AWARD_BY_RULE : 0;
    return true;
}

static bool read_content(struct argument_reader *reader, const struct json *object,
                         struct offered_fact_event *it)
{
    if (!read_key(object, it) ||
        !json_get_int_within(json_member(object, "ticks"), 0, PLAYLOG_TICKS_MAX, &it->time))
        return false;
    json_get_bool(json_member(object, "dated"), &it->is_dated);
    if (it->kind == OUTBOX_RATING) return read_rating(reader, object, it);
    if (it->kind == OUTBOX_STAT) return read_stat(object, it);
    if (it->kind == OUTBOX_AWARD) return read_award(object, it);
    const struct json *entries = json_member(object, "entries");
    return json_get_int_within(json_member(object, "revision"), 1, INT32_MAX, &it->value) &&
           json_is(entries, JSON_ARRAY) && json_count(entries) <= PROTOCOL_ENTRIES_MAX;
}

/* Returns false unless the fact has a sequence number above `*sequence`, which it then sets. */
static bool read_fact(struct argument_reader *reader, const struct json *object, int64_t *sequence)
{
    struct arguments *arguments = &reader->context->arguments;
    if (*sequence == INT64_MAX ||
        !json_get_int_within(json_member(object, "sequence"), *sequence + 1, INT64_MAX, sequence))
        return false;
    struct event fact = {.type = EVENT_offered_fact};
    struct offered_fact_event *it = &fact.offered_fact;
    if (!read_content(reader, object, it))
        *it = (struct offered_fact_event){.fault = CODE_INVALID_ARGUMENT};
    it->sequence = (uint64_t)*sequence;
    arguments_add_item(arguments, &fact);

    const struct json *rows = json_member(object, "entries");
    for (const struct json *row = it->kind == OUTBOX_REPORT ? json_first(rows) : NULL; row;
         row = json_next(row)) {
        struct event entry = entry_of_report(reader, rows, row);
        arguments_add_item(arguments, &entry);
    }
    return true;
}

static enum wire_code read_run(struct argument_reader *reader, const struct json *run,
                               uint32_t *facts_left)
{
    struct span digits;
    const struct json *facts = json_member(run, "facts");
    if (!json_get_hex(json_member(run, "session"), PROTOCOL_ID_DIGITS, &digits) ||
        !json_is(facts, JSON_ARRAY))
        return CODE_INVALID_ARGUMENT;
    if (json_count(facts) > *facts_left) return CODE_LIMIT_EXCEEDED;
    *facts_left -= json_count(facts);

    struct session_id session = session_id_of_hex(digits);
    struct event head = {.type = EVENT_fact_run,
                         .fact_run = {keep_text(reader, session_id_span(&session))}};
    arguments_add_item(&reader->context->arguments, &head);
    int64_t sequence = 0;
    for (const struct json *fact = json_first(facts); fact; fact = json_next(fact)) {
        if (!read_fact(reader, fact, &sequence)) return CODE_INVALID_ARGUMENT;
    }
    return CODE_OK;
}

void read_fact_runs(struct argument_reader *reader, const struct json *runs)
{
    struct arguments *arguments = &reader->context->arguments;
    arguments_add(arguments, ARG_runs, (struct argument_event){0});
    enum wire_code fault = json_is(runs, JSON_ARRAY) ? CODE_OK : CODE_INVALID_ARGUMENT;
    uint32_t facts_left = PROTOCOL_FACTS_MAX;
    for (const struct json *run = fault ? NULL : json_first(runs); run && !fault;
         run = json_next(run))
        fault = read_run(reader, run, &facts_left);
    if (arguments->failed) return;
    struct argument_event *whole = arguments_find(arguments, ARG_runs);
    whole->fault = fault;
    whole->number = arguments->parts.count - arguments->places[ARG_runs];
}
