#include "io/files/title/entry.h"

#include "events/util/near_miss.h"
#include "io/files/characters.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    LONG_NAME_SIZE = 7
};

const struct text_rule key_rule = {is_valid_key, "1 to 1024 bytes with no NUL"};

struct message_part {
    char text[256];
};

void entry_format_error(const struct title_entry *entry, const struct json *where,
                        const char *format, ...)
{
    char cause[PLAYLOG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    struct message_part key = {""};
    if (entry->key.size > 0)
        (void)snprintf(key.text, sizeof key.text, " (%s)", json_quote(entry->key).text);
    error_format(entry->error, PLAYLOG_INVALID_TITLE,
                 "%s, line %" PRIu32 ", entry %" PRIu32 "%s: %s", entry->path,
                 json_source_line(where), entry->number, key.text, cause);
}

static struct message_part describe(const struct json *value)
{
    enum json_kind kind = json_kind(value);
    if (kind == JSON_NULL) return (struct message_part){"null"};
    if (kind == JSON_ARRAY) return (struct message_part){"an array"};
    if (kind == JSON_OBJECT) return (struct message_part){"an object"};
    struct json_quoted quoted = json_quote(json_text(value));
    struct span text = kind == JSON_STRING ? span_of(quoted.text) : json_text(value);
    struct message_part phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "%.*s", SPAN_PRINT(text));
    return phrase;
}

static struct message_part list_of(const struct vocabulary *vocabulary)
{
    struct message_part list = {""};
    for (uint32_t i = 0; i < vocabulary->count; i++) {
        const char *separator = i + 1 < vocabulary->count ? ", " : " or ";
        size_t size = strlen(list.text);
        (void)snprintf(list.text + size, sizeof list.text - size, "%s\"%s\"", i ? separator : "",
                       vocabulary->words[i]);
    }
    return list;
}

playlog_result entry_refuse(const struct title_entry *entry, const struct json *member,
                            const char *wanted)
{
    return entry_fail(entry, member, "%s must be %s, not %s", json_quote(json_name(member)).text,
                      wanted, describe(member).text);
}

/* Refuses a member that must be a number or a boolean, and points out quotes around it. */
static playlog_result refuse_bare(const struct title_entry *entry, const struct json *member,
                                  const char *wanted)
{
    if (json_kind(member) != JSON_STRING) return entry_refuse(entry, member, wanted);
    return entry_fail(entry, member, "%s is in quotes (%s); it must be %s, without quotes",
                      json_quote(json_name(member)).text, describe(member).text, wanted);
}

bool is_known_member(const struct vocabulary *known, struct span name)
{
    for (uint32_t i = 0; i < known->count; i++) {
        if (known->words[i][0] == name.data[0] && is_word(name, known->words[i])) return true;
    }
    return false;
}

/* Returns the known name that `name` is, in any case of letters, or NULL. */
static const char *find_in_any_case(const struct vocabulary *known, struct span name)
{
    for (uint32_t i = 0; i < known->count; i++) {
        if (span_equal_ignoring_case(name, span_of(known->words[i]))) return known->words[i];
    }
    return NULL;
}

/* Returns the absent member that `name` nearly spells. A short one may be a coincidence. */
static const char *find_misspelt(const struct vocabulary *known, const struct json *object,
                                 struct span name)
{
    for (uint32_t i = 0; i < known->count; i++) {
        const char *word = known->words[i];
        if (strlen(word) >= LONG_NAME_SIZE && is_near_miss(span_of(word), name) &&
            !json_member(object, word))
            return word;
    }
    return NULL;
}

playlog_result entry_check_members(const struct title_entry *entry, struct vocabulary known,
                                   enum unknown_members unknown)
{
    const struct json *object = entry->object;
    if (json_kind(object) != JSON_OBJECT)
        return entry_fail(entry, object, "expected an object, not %s", describe(object).text);

    for (const struct json *member = json_first(object); member; member = json_next(member)) {
        struct span name = json_name(member);
        if (is_known_member(&known, name)) continue;
        const char *meant = find_in_any_case(&known, name);
        if (meant)
            return entry_fail(entry, member, "%s differs from \"%s\" only in case; write \"%s\"",
                              json_quote(name).text, meant, meant);
        if (unknown == UNKNOWN_REFUSED)
            return entry_fail(entry, member, "%s is not a known member; use %s",
                              json_quote(name).text, list_of(&known).text);
        meant = find_misspelt(&known, object, name);
        if (meant)
            return entry_fail(entry, member,
                              "%s looks like a slip for \"%s\"; write that, or a name unlike it",
                              json_quote(name).text, meant);
    }
    return PLAYLOG_OK;
}

playlog_result entry_require(const struct title_entry *entry, const char *name)
{
    if (json_member(entry->object, name)) return PLAYLOG_OK;
    return entry_fail(entry, entry->object, "the required member \"%s\" is missing", name);
}

playlog_result entry_read_key(struct title_entry *entry)
{
    TRY(entry_require(entry, "key"));
    TRY(entry_read_ruled_text(entry, "key", key_rule, &entry->key));
    uint32_t first = names_intern(entry->earlier_keys, entry->key);
    if (first == 0) return fail_no_memory(entry->error);
    if (first == entry->number) return PLAYLOG_OK;
    return entry_fail(entry, json_member(entry->object, "key"),
                      "entry %" PRIu32 " has the same key; keys must be unique", first);
}

playlog_result entry_read_text(const struct title_entry *entry, const char *name, size_t size_max,
                               struct span *out)
{
    const struct json *member = json_member(entry->object, name);
    if (!member) return PLAYLOG_OK;
    if (!json_get_string(member, out)) return entry_refuse(entry, member, "a string");
    if (memchr(out->data, 0, out->size)) {
        entry_object(entry, "\"%s\" has a NUL, at which it ends; remove that", name);
        *out = span_of(out->data);
    }
    if (out->size <= size_max) return PLAYLOG_OK;
    return entry_fail(entry, member, "\"%s\" has %zu bytes of UTF-8; the limit is %zu", name,
                      out->size, size_max);
}

playlog_result entry_read_ruled_text(const struct title_entry *entry, const char *name,
                                     struct text_rule rule, struct span *out)
{
    const struct json *member = json_member(entry->object, name);
    if (!member) return PLAYLOG_OK;
    if (json_kind(member) != JSON_STRING) return entry_refuse(entry, member, "a string");
    if (!rule.allows(json_text(member))) return entry_refuse(entry, member, rule.description);
    *out = json_text(member);
    return PLAYLOG_OK;
}

playlog_result entry_read_flag(const struct title_entry *entry, const char *name, bool *out)
{
    const struct json *member = json_member(entry->object, name);
    if (!member || json_get_bool(member, out)) return PLAYLOG_OK;
    return refuse_bare(entry, member, "true or false");
}

/* Accepts 10.0 and 1e3 too, but only where no digit can have been rounded away. */
static bool get_exact_int(const struct json *value, int64_t *out)
{
    const int64_t exact_limit = INT64_C(1) << 53;
    if (json_get_plain_int(value, out)) return true;
    return json_get_int(value, out) && *out > -exact_limit && *out < exact_limit;
}

playlog_result entry_read_count(const struct title_entry *entry, const char *name, uint32_t max,
                                uint32_t *out)
{
    const struct json *member = json_member(entry->object, name);
    if (!member) return PLAYLOG_OK;
    int64_t value = 0;
    if (get_exact_int(member, &value) && value >= 0 && value <= max) {
        *out = (uint32_t)value;
        return PLAYLOG_OK;
    }
    struct message_part wanted;
    (void)snprintf(wanted.text, sizeof wanted.text, "a whole number from 0 to %" PRIu32, max);
    return refuse_bare(entry, member, wanted.text);
}

playlog_result entry_read_int(const struct title_entry *entry, const char *name, int64_t *out)
{
    const struct json *member = json_member(entry->object, name);
    if (!member || get_exact_int(member, out)) return PLAYLOG_OK;
    return refuse_bare(entry, member, "a whole number that fits in 64 bits, in plain digits");
}

playlog_result entry_read_decimal(const struct title_entry *entry, const char *name,
                                  struct decimal *out)
{
    const struct json *member = json_member(entry->object, name);
    if (!member || json_get_decimal(member, out)) return PLAYLOG_OK;
    return refuse_bare(entry, member,
                       "a number with 9 decimals at most, whose whole part fits in 64 bits");
}

playlog_result entry_read_word(const struct title_entry *entry, const char *name,
                               const struct vocabulary *words, uint32_t *out)
{
    const struct json *member = json_member(entry->object, name);
    if (!member) return PLAYLOG_OK;
    int value = json_kind(member) == JSON_STRING ? vocabulary_find(words, json_text(member)) : -1;
    if (value < 0) return entry_refuse(entry, member, list_of(words).text);
    *out = (uint32_t)value;
    return PLAYLOG_OK;
}

playlog_result entry_put_part(const struct title_entry *entry, const struct event *part)
{
    return encoder_put(entry->parts, part) ? PLAYLOG_OK : fail_no_memory(entry->error);
}
