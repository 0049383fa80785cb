#include "io/system/program/local_time.h"

#include "io/system.h"

#include <time.h>

#define ZONE_DIRECTORY "/usr/share/zoneinfo"
#define ZONE_FILE_MAGIC "TZif"

enum {
    ZONE_FILE_MAX = 1 << 20
};

const char example_zone_name[] = "Europe/Prague";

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

static bool set_zone(const char *name)
{
    const char *directory = environment_get("TZDIR");
    if (!directory) directory = ZONE_DIRECTORY;
    struct path file;
    playlog_error ignored;
    return path_format(&file, &ignored, "%s/%s", directory, name) == PLAYLOG_OK &&
           is_zone_file(file.text) && environment_set("TZ", file.text);
}

bool local_time_enter_zone(const char *name)
{
    if (name && !set_zone(name)) return false;
    tzset();
    return true;
}

playlog_ticks local_time_offset(playlog_ticks utc)
{
    int64_t wanted =
        utc / PLAYLOG_TICKS_PER_SECOND - PLAYLOG_TICKS_UNIX_EPOCH / PLAYLOG_TICKS_PER_SECOND;
    time_t seconds = (time_t)wanted;
    if (seconds != wanted) seconds = wanted < 0 ? INT32_MIN : INT32_MAX;
    struct tm local = {0};
    localtime_r(&seconds, &local);
    return local.tm_gmtoff * PLAYLOG_TICKS_PER_SECOND;
}
