/* Reads the times that people type. */
#ifndef ENGINE_TEXT_PARSE_TIME_H
#define ENGINE_TEXT_PARSE_TIME_H

#include <playlog/values.h>

#include <stdbool.h>

/* Reads a date such as 2031-05-17, perhaps with a time and an offset. Without one it is in UTC. */
bool parse_time(const char *text, playlog_ticks *time);

/* Parses an offset from UTC such as +02:00, of up to 14 hours. Returns false for other text. */
bool parse_zone_offset(const char *text, playlog_ticks *offset);

#endif
