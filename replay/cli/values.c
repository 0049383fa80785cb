#include "replay/cli/values.h"

#include "events/util/calendar.h"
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

/* A fault sets `failed`, which stays set, so it is checked once, at the end. */
struct time_reader {
    const char *at;
    bool failed;
};

static bool skip_one_of(struct time_reader *reader, const char *set)
{
    if (!is_one_of(*reader->at, set)) return false;
    reader->at++;
    return true;
}

static void expect_one_of(struct time_reader *reader, const char *set)
{
    if (!skip_one_of(reader, set)) reader->failed = true;
}

/* Reads a number with exactly this many digits. After a fault it returns `min`. */
static int32_t read_field(struct time_reader *reader, int digits, int32_t min, int32_t max)
{
    int32_t value = 0;
    for (int i = 0; i < digits; i++) {
        value = value * 10 + (*reader->at - '0');
        expect_one_of(reader, ASCII_DIGITS);
    }
    if (value < min || value > max) reader->failed = true;
    return reader->failed ? min : value;
}

static playlog_ticks read_date(struct time_reader *reader)
{
    struct date date = {.year = read_field(reader, 4, 1, 9999)};
    expect_one_of(reader, "-");
    date.month = read_field(reader, 2, 1, 12);
    expect_one_of(reader, "-");
    date.day = read_field(reader, 2, 1, 31);
    uint32_t day = day_of_date(date);
    if (date_of_day(day).month != date.month) reader->failed = true;
    return day * TICKS_PER_DAY;
}

/* Digits that are finer than a tick are passed over. */
static playlog_ticks read_fraction(struct time_reader *reader)
{
    playlog_ticks fraction = 0;
    playlog_ticks unit = PLAYLOG_TICKS_PER_SECOND;
    do {
        unit /= 10;
        fraction += read_field(reader, 1, 0, 9) * unit;
    } while (is_one_of(*reader->at, ASCII_DIGITS));
    return fraction;
}

static playlog_ticks ticks_of_minutes(int32_t minutes)
{
    return PLAYLOG_TICKS_PER_SECOND * 60 * minutes;
}

static playlog_ticks read_time_of_day(struct time_reader *reader)
{
    int32_t hours = read_field(reader, 2, 0, 23);
    expect_one_of(reader, ":");
    playlog_ticks time = ticks_of_minutes(hours * 60 + read_field(reader, 2, 0, 59));
    if (!skip_one_of(reader, ":")) return time;
    time += read_field(reader, 2, 0, 59) * PLAYLOG_TICKS_PER_SECOND;
    return skip_one_of(reader, ".,") ? time + read_fraction(reader) : time;
}

static playlog_ticks read_offset(struct time_reader *reader)
{
    bool is_west = *reader->at == '-';
    if (skip_one_of(reader, "Zz") || !skip_one_of(reader, "+-")) return 0;
    int32_t minutes = read_field(reader, 2, 0, 23) * 60;
    if (skip_one_of(reader, ":") || *reader->at != '\0') minutes += read_field(reader, 2, 0, 59);
    return ticks_of_minutes(is_west ? -minutes : minutes);
}

bool parse_zone_offset(const char *text, playlog_ticks *offset)
{
    if (strlen(text) != strlen("+00:00") || !is_one_of(text[0], "+-") || text[3] != ':')
        return false;
    struct time_reader reader = {.at = text};
    *offset = read_offset(&reader);
    return !reader.failed && imaxabs(*offset) <= ticks_of_minutes(14 * 60);
}

static bool read_time(const char *text, playlog_ticks *time)
{
    struct time_reader reader = {.at = text};
    *time = read_date(&reader);
    if (skip_one_of(&reader, "Tt ")) {
        *time += read_time_of_day(&reader);
        *time -= read_offset(&reader);
    }
    return !reader.failed && *reader.at == '\0' && *time >= 0 && *time <= PLAYLOG_TICKS_MAX;
}

playlog_result parse_moment(const char *what, const char *text, struct moment *moment,
                            playlog_error *error)
{
    struct span typed = {text, strlen(text)};
    bool is_position = is_digits(typed);
    *moment = (struct moment){.kind = is_position ? MOMENT_POSITION : MOMENT_TIME};
    if (is_position ? number_to_uint(typed, &moment->position) : read_time(text, &moment->time))
        return PLAYLOG_OK;
    return fail_usage(error,
                      "%s must be a position, or a time such as 2031-05-17, 2031-05-17T14:30:05 or "
                      "2031-05-17T16:30+02:00, not %s",
                      what, json_quote(typed).text);
}
