/* Days and dates in UTC. Day 0 is Monday, 0001-01-01. */
#ifndef EVENTS_UTIL_CALENDAR_H
#define EVENTS_UTIL_CALENDAR_H

#include "events/vocabulary.h"

#define TICKS_PER_DAY (86400 * PLAYLOG_TICKS_PER_SECOND)

struct date {
    int32_t year;
    int32_t month; /* 1 to 12 */
    int32_t day;   /* 1 to 31 */
};

static inline uint32_t day_of(playlog_ticks time)
{
    return (uint32_t)(time / TICKS_PER_DAY);
}

struct date date_of_day(uint32_t day);
uint32_t day_of_date(struct date date);

/* Seasons are numbered from 0. A board without seasons is always in season 0. */
uint32_t season_of_day(enum board_season length, uint32_t day);
uint32_t season_first_day(enum board_season length, uint32_t season);

#endif
