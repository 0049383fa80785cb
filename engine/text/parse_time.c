#include "engine/text/parse_time.h"

#include "events/util/calendar.h"
#include "io/files/characters.h"

#include <inttypes.h>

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

bool parse_time(const char *text, playlog_ticks *time)
{
    struct time_reader reader = {.at = text};
    *time = read_date(&reader);
    if (skip_one_of(&reader, "Tt ")) {
        *time += read_time_of_day(&reader);
        *time -= read_offset(&reader);
    }
    return !reader.failed && *reader.at == '\0' && *time >= 0 && *time <= PLAYLOG_TICKS_MAX;
}
