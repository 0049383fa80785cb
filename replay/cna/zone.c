#include "replay/cna/zone.h"

#include "events/calendar.h"
#include "io/files/characters.h"
#include "io/json/writer.h"
#include "io/system.h"

#include <stdlib.h>
#include <time.h>

#define ZONE_DIRECTORY "/usr/share/zoneinfo"
#define ZONE_FILE_MAGIC "TZif"

enum {
    ZONE_FILE_MAX = 1 << 20,
    OFFSET_MINUTES_MAX = 14 * 60
};

static playlog_ticks offset_at(const struct zone *zone, playlog_ticks utc)
{
    if (zone->is_fixed) return zone->offset;
    time_t seconds =
        utc / PLAYLOG_TICKS_PER_SECOND - PLAYLOG_TICKS_UNIX_EPOCH / PLAYLOG_TICKS_PER_SECOND;
    struct tm local = {0};
    localtime_r(&seconds, &local);
    return local.tm_gmtoff * PLAYLOG_TICKS_PER_SECOND;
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

/* The C library would take an unknown name for UTC, and say nothing. */
static bool is_zone_file(const char *path)
{
    struct buffer content = {0};
    playlog_error ignored;
    size_t magic_size = strlen(ZONE_FILE_MAGIC);
    bool is_zone = file_read(path, ZONE_FILE_MAX, &content, &ignored) == PLAYLOG_OK &&
                   content.size >= magic_size &&
                   memcmp(content.data, ZONE_FILE_MAGIC, magic_size) == 0;
    buffer_free(&content);
    return is_zone;
}

static playlog_result enter_named_zone(const char *name, playlog_error *error)
{
    const char *directory = environment_get("TZDIR");
    struct path file;
    TRY(path_format(&file, error, "%s/%s", directory ? directory : ZONE_DIRECTORY, name));
    if (!is_zone_file(file.text))
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "the zone %s is unknown; give UTC, an offset such as +02:00, or a name such "
                    "as Europe/Prague",
                    json_quote(span_of(name)).text);
    return setenv("TZ", file.text, 1) == 0 ? PLAYLOG_OK : fail_no_memory(error);
}

playlog_result choose_zone(const char *text, struct zone *zone, playlog_error *error)
{
    *zone = (struct zone){0};
    if (text) zone->is_fixed = strcmp(text, "UTC") == 0 || read_offset(text, &zone->offset);
    if (text && !zone->is_fixed) TRY(enter_named_zone(text, error));
    tzset();
    return PLAYLOG_OK;
}
