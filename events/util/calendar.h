/* These functions convert days and dates, in UTC. Day 0 is Monday, 0001-01-01. */
#ifndef EVENTS_UTIL_CALENDAR_H
#define EVENTS_UTIL_CALENDAR_H

#include "events/vocabulary.h"

#define TICKS_PER_MINUTE (60 * PLAYLOG_TICKS_PER_SECOND)
#define TICKS_PER_HOUR (60 * TICKS_PER_MINUTE)
#define TICKS_PER_DAY (24 * TICKS_PER_HOUR)

struct date {
    int32_t year;
    int32_t month; /* January is 1. */
    int32_t day;   /* The first of the month is 1. */
};

static inline uint32_t day_of(playlog_ticks time)
{
    return (uint32_t)(time / TICKS_PER_DAY);
}

struct date date_of_day(uint32_t day);
uint32_t day_of_date(struct date date);

/* These convert days to seasons and back. A board without seasons is always in season 0. */
uint32_t season_of_day(enum board_season length, uint32_t day);
uint32_t season_first_day(enum board_season length, uint32_t season);

#endif
