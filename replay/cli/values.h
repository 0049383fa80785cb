/* Reading the values that people type. `what` names the value in the message of a usage error. */
#ifndef REPLAY_CLI_VALUES_H
#define REPLAY_CLI_VALUES_H

#include "engine/text/parse_time.h"
#include "events/decimal.h"
#include "events/vocabulary.h"
#include "io/error.h"

#define fail_usage(error, ...) fail((error), PLAYLOG_INVALID_ARGUMENT, __VA_ARGS__)

/* Parses decimal digits, perhaps after a minus sign. The result is always exact. */
playlog_result parse_integer(const char *what, struct span text, int64_t min, int64_t max,
                             int64_t *value, playlog_error *error);

playlog_result parse_stat_kind(const char *what, struct span text, playlog_stat_kind *kind,
                               playlog_error *error);

enum moment_kind {
    MOMENT_NONE,
    MOMENT_POSITION,
    MOMENT_TIME,
};

/* A place in the log. It is a position or a time. */
struct moment {
    enum moment_kind kind;
    uint64_t position;
    playlog_ticks time;
};

/*
 * Parses a position, or a date or a date and time in ISO 8601, which is UTC unless it has an
 * offset.
 */
playlog_result parse_moment(const char *what, const char *text, struct moment *moment,
                            playlog_error *error);

/* These read a stat's number, rounded to nine decimals: from plain digits, or any JSON number. */
playlog_result parse_decimal(const char *what, struct span text, struct decimal *value,
                             playlog_error *error);
playlog_result round_number(const char *what, struct span token, struct decimal *value,
                            playlog_error *error);

/* Checks a weight that was given for a report of this kind. */
playlog_result check_weight(const char *what, playlog_stat_kind kind, struct decimal weight,
                            playlog_error *error);

#endif
