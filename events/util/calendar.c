#include "events/util/calendar.h"

/* Both conversions count years from March, so that a leap day is the last of its year. */
enum {
    DAYS_IN_400_YEARS = 146097,
    MARCH_TO_JANUARY = 306
};

static int32_t days_before_year(int32_t year)
{
    return year * 365 + year / 4 - year / 100 + year / 400;
}

static int32_t days_before_month(int32_t months_since_march)
{
    return (153 * months_since_march + 2) / 5;
}

struct date date_of_day(uint32_t day)
{
    int32_t since_march = (int32_t)day + MARCH_TO_JANUARY;
    int32_t year = (int32_t)((int64_t)since_march * 400 / DAYS_IN_400_YEARS) + 1;
    while (days_before_year(year) > since_march)
        year--;
    int32_t in_year = since_march - days_before_year(year);
    int32_t month = (5 * in_year + 2) / 153;
    return (struct date){
        .year = year + (month >= 10),
        .month = (month + 2) % 12 + 1,
        .day = in_year - days_before_month(month) + 1,
    };
}

uint32_t day_of_date(struct date date)
{
    int32_t year = date.year - (date.month <= 2);
    int32_t in_year = days_before_month((date.month + 9) % 12) + date.day - 1;
    return (uint32_t)(days_before_year(year) + in_year - MARCH_TO_JANUARY);
}

uint32_t season_of_day(enum board_season length, uint32_t day)
{
    switch (length) {
    case SEASON_NONE:
        break;
    case SEASON_DAILY:
        return day;
    case SEASON_WEEKLY:
        return day / 7;
    case SEASON_MONTHLY: {
        struct date date = date_of_day(day);
        return (uint32_t)((date.year - 1) * 12 + date.month - 1);
    }
    }
    return 0;
}

uint32_t season_first_day(enum board_season length, uint32_t season)
{
    switch (length) {
    case SEASON_NONE:
        break;
    case SEASON_DAILY:
        return season;
    case SEASON_WEEKLY:
        return season * 7;
    case SEASON_MONTHLY:
        return day_of_date(
            (struct date){(int32_t)(season / 12) + 1, (int32_t)(season % 12) + 1, 1});
    }
    return 0;
}
