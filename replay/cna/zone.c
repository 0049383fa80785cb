#include "replay/cna/zone.h"

#include "events/util/calendar.h"
#include "io/files/characters.h"
#include "io/json/writer.h"
#include "io/system/program/local_time.h"

enum {
    OFFSET_MINUTES_MAX = 14 * 60
};

static playlog_ticks offset_at(const struct zone *zone, playlog_ticks utc)
{
    return zone->is_fixed ? zone->offset : local_time_offset(utc);
}

playlog_ticks to_local(playlog_ticks utc, void *zone)
{
    return utc + offset_at(zone, utc);
}

/*
 * In an hour that the clocks repeat or skip, the offset from before the change holds. mktime is no
 * use here: its answer for such an hour depends on the calls before.
 */
playlog_ticks to_utc(playlog_ticks local, void *zone)
{
    playlog_ticks as_before = local - offset_at(zone, local - TICKS_PER_DAY);
    playlog_ticks as_after = local - offset_at(zone, local + TICKS_PER_DAY);
    bool is_after = to_local(as_before, zone) != local && to_local(as_after, zone) == local;
    return is_after ? as_after : as_before;
}

static bool read_two_digits(const char *text, int *number)
{
    if (!is_made_of((struct span){text, 2}, ASCII_DIGITS, 2, 2)) return false;
    *number = (text[0] - '0') * 10 + (text[1] - '0');
    return true;
}

static bool read_offset(const char *text, playlog_ticks *offset)
{
    int hours = 0;
    int minutes = 0;
    if (strlen(text) != strlen("+00:00") || !is_one_of(text[0], "+-") || text[3] != ':')
        return false;
    if (!read_two_digits(text + 1, &hours) || !read_two_digits(text + 4, &minutes)) return false;
    if (minutes >= 60 || hours * 60 + minutes > OFFSET_MINUTES_MAX) return false;
    *offset = (hours * 60 + minutes) * 60 * PLAYLOG_TICKS_PER_SECOND;
    if (text[0] == '-') *offset = -*offset;
    return true;
}

playlog_result choose_zone(const char *text, struct zone *zone, playlog_error *error)
{
    *zone = (struct zone){0};
    if (text) zone->is_fixed = strcmp(text, "UTC") == 0 || read_offset(text, &zone->offset);
    if (zone->is_fixed || local_time_enter_zone(text)) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_ARGUMENT,
                "the zone %s is unknown; give UTC, an offset such as +02:00, or a name such as %s",
                json_quote(span_of(text)).text, example_zone_name);
}
