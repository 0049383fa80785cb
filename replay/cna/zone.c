#include "replay/cna/zone.h"

#include "events/util/calendar.h"
#include "io/json/writer.h"
#include "io/system/program/local_time.h"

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

playlog_result choose_zone(const char *text, struct zone *zone, playlog_error *error)
{
    *zone = (struct zone){0};
    if (text) zone->is_fixed = strcmp(text, "UTC") == 0 || parse_zone_offset(text, &zone->offset);
    if (zone->is_fixed || local_time_enter_zone(text)) return PLAYLOG_OK;
    return fail_usage(
        error, "the zone %s is unknown; give UTC, an offset such as +02:00, or a name such as %s",
        json_quote(span_of(text)).text, example_zone_name);
}
