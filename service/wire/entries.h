/* A leaderboard's rows and columns as they come over the wire. Each returns an `entry` event. */
#ifndef SERVICE_WIRE_ENTRIES_H
#define SERVICE_WIRE_ENTRIES_H

#include "service/wire/intake.h"

/* One of a commit's `rows`, which names its gamer by id. */
struct event entry_of_commit(struct intake *intake, const struct json *rows,
                             const struct json *row);

/* An operator's row, which names its gamer by gamertag. */
struct event entry_of_seed(struct intake *intake, const struct json *row);

/* {name: type}, as columns that have no value. */
struct event entry_of_column_types(struct intake *intake, const struct json *types);

#endif
