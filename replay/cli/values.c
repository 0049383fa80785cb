#include "replay/cli/values.h"

#include "io/files/characters.h"
#include "io/json/number.h"
#include "io/json/writer.h"

#include <inttypes.h>

static bool is_digits(struct span text)
{
    return is_made_of(text, ASCII_DIGITS, 1, SIZE_MAX);
}

playlog_result parse_integer(const char *what, struct span text, int64_t min, int64_t max,
                             int64_t *value, playlog_error *error)
{
    bool is_negative = text.size > 0 && text.data[0] == '-';
    if (!is_digits(is_negative ? (struct span){text.data + 1, text.size - 1} : text))
        return fail_usage(error, "%s must be a whole number in plain digits, not %s", what,
                          json_quote(text).text);
    if (number_to_int(text, value) && *value >= min && *value <= max) return PLAYLOG_OK;
    return fail_usage(error, "%s must be from %" PRId64 " to %" PRId64 ", not %s", what, min, max,
                      json_quote(text).text);
}

playlog_result parse_decimal(const char *what, struct span text, struct decimal *value,
                             playlog_error *error)
{
    size_t sign = text.size > 0 && text.data[0] == '-';
    struct span rest = {text.data + sign, text.size - sign};
    const char *point = memchr(rest.data, '.', rest.size);
    size_t whole = point ? (size_t)(point - rest.data) : rest.size;
    if (!is_digits((struct span){rest.data, whole}) ||
        (point && !is_digits((struct span){point + 1, rest.size - whole - 1})))
        return fail_usage(error, "%s must be a number in plain digits, such as 3 or 0.4, not %s",
                          what, json_quote(text).text);
    return round_number(what, text, value, error);
}

playlog_result round_number(const char *what, struct span token, struct decimal *value,
                            playlog_error *error)
{
    if (number_to_decimal(token, DECIMAL_ROUNDED, value)) return PLAYLOG_OK;
    return fail_usage(error, "%s must be from %" PRId64 " to %" PRId64 ", not %s", what, INT64_MIN,
                      INT64_MAX, json_quote(token).text);
}

playlog_result check_weight(const char *what, playlog_stat_kind kind, struct decimal weight,
                            playlog_error *error)
{
    if (kind != PLAYLOG_STAT_AVERAGE)
        return fail_usage(error, "%s is only for the kind average, not %s", what,
                          stat_kind_words.words[kind]);
    return weight.whole < 0 ? fail_usage(error, "%s cannot be negative", what) : PLAYLOG_OK;
}

playlog_result parse_stat_kind(const char *what, struct span text, playlog_stat_kind *kind,
                               playlog_error *error)
{
    int found = vocabulary_find(&stat_kind_words, text);
    if (found < 0)
        return fail_usage(error, "%s must be sum, max, min, latest or average, not %s", what,
                          json_quote(text).text);
    *kind = (playlog_stat_kind)found;
    return PLAYLOG_OK;
}

playlog_result parse_moment(const char *what, const char *text, struct moment *moment,
                            playlog_error *error)
{
    struct span typed = {text, strlen(text)};
    bool is_position = is_digits(typed);
    *moment = (struct moment){.kind = is_position ? MOMENT_POSITION : MOMENT_TIME};
    if (is_position ? number_to_uint(typed, &moment->position) : parse_time(text, &moment->time))
        return PLAYLOG_OK;
    return fail_usage(error,
                      "%s must be a position, or a time such as 2031-05-17, 2031-05-17T14:30:05 or "
                      "2031-05-17T16:30+02:00, not %s",
                      what, json_quote(typed).text);
}
