#include "events/util/calendar.h"

#include <criterion/criterion.h>
#include <time.h>

#ifndef _WIN32 /* Its C library knows no year before 1970. */
Test(calendar, agrees_with_the_c_library_from_year_1_to_9999)
{
    for (uint32_t day = 0; day <= day_of(PLAYLOG_TICKS_MAX); day += 11) {
        time_t seconds =
            (day * TICKS_PER_DAY - PLAYLOG_TICKS_UNIX_EPOCH) / PLAYLOG_TICKS_PER_SECOND;
        struct tm expected;
        gmtime_r(&seconds, &expected);
        struct date date = date_of_day(day);
        uint32_t monday = season_first_day(SEASON_WEEKLY, season_of_day(SEASON_WEEKLY, day));
        uint32_t first = season_first_day(SEASON_MONTHLY, season_of_day(SEASON_MONTHLY, day));

        bool agrees = date.year == expected.tm_year + 1900 && date.month == expected.tm_mon + 1 &&
                      date.day == expected.tm_mday && day_of_date(date) == day &&
                      (int)(day - monday) == (expected.tm_wday + 6) % 7 &&
                      (int)(day - first) == expected.tm_mday - 1;
        if (!agrees) cr_assert_fail("day %u", day);
    }
}
#endif
