#include "replay/cli/options.h"

#include <stdio.h>

#define OPTION_INFO(id, member, type, name, value_name, summary) \
    {name, value_name, VALUE_##type, offsetof(struct options, member), summary},

const struct option_info option_infos[OPTION_COUNT] = {OPTIONS(OPTION_INFO)};

const char option_letters[OPTION_COUNT] = {[OPTION_OUTPUT] = 'o', [OPTION_HELP] = 'h'};

static playlog_result add_text(const char *what, const char *text, struct repeated_text *texts,
                               playlog_error *error)
{
    if (texts->count == COUNT_OF(texts->items))
        return fail_usage(error, "%s may be given at most %zu times", what, COUNT_OF(texts->items));
    texts->items[texts->count++] = text;
    return PLAYLOG_OK;
}

playlog_result option_set_value(struct options *options, const struct option_info *info,
                                const char *text, playlog_error *error)
{
    char what[32];
    (void)snprintf(what, sizeof what, "--%s", info->name);
    void *member = (char *)options + info->offset;
    int64_t number = 0;
    switch (info->type) {
    case VALUE_NONE:
        *(bool *)member = true;
        break;
    case VALUE_TEXT:
        /* An empty value is most likely a script's unset variable, so it is not the default. */
        if (text[0] == '\0')
            return fail_usage(error, "the %s of %s is empty", info->value_name, what);
        *(const char **)member = text;
        break;
    case VALUE_TEXTS:
        return add_text(what, text, member, error);
    case VALUE_INT32:
        TRY(parse_integer(what, span_of(text), INT32_MIN, INT32_MAX, &number, error));
        *(int32_t *)member = (int32_t)number;
        break;
    case VALUE_UINT32:
    case VALUE_POSITIVE:
        TRY(parse_integer(what, span_of(text), info->type == VALUE_POSITIVE ? 1 : 0, UINT32_MAX,
                          &number, error));
        *(uint32_t *)member = (uint32_t)number;
        break;
    case VALUE_POSITION:
        TRY(parse_integer(what, span_of(text), 1, INT64_MAX, &number, error));
        *(uint64_t *)member = (uint64_t)number;
        break;
    case VALUE_MOMENT:
        return parse_moment(what, text, member, error);
    case VALUE_STAT_KIND:
        return parse_stat_kind(what, span_of(text), member, error);
    }
    return PLAYLOG_OK;
}
