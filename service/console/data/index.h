/* What the console's pages need from the log and stored state lacks, kept up as the log grows. */
#ifndef SERVICE_CONSOLE_DATA_INDEX_H
#define SERVICE_CONSOLE_DATA_INDEX_H

#include "service/console/data/event_copies.h"
#include "service/rules/context.h"
#include "service/uploads/report_list.h"

#include <stdatomic.h>

struct day_count {
    uint32_t active;      /* So many players' games wrote to the server on the day. */
    uint32_t new_players; /* For so many of those, it was the first time in the title. */
};

/* Every rating that was sent to one board, whether or not it ranks. The arrays are parallel. */
struct board_ratings {
    ARRAY(int64_t) values;
    ARRAY(gamer_id) gamers;
};

/* Its upload may have gone since, or may be incomplete. */
struct indexed_crash {
    struct id id;
    uint32_t group;
};

struct title_index {
    ARRAY(uint32_t) last_days; /* By gamer, this has the last day of activity, or 0. */
    struct names days;         /* Their bytes number `day_counts`, from 1. */
    ARRAY(struct day_count) day_counts;
    struct names board_keys; /* They are as recorded, and number `boards` from 1. */
    ARRAY(struct board_ratings) boards;
    ARRAY(struct indexed_crash) crashes;      /* The oldest comes first. */
    struct names group_keys;                  /* They number `crash_groups`, from 1. */
    ARRAY(struct listed_report) crash_groups; /* Each is its first report, without the upload. */
};

/* Set `scan` to the start of a log, and leave the rest zero. */
struct console_index {
    struct scan scan;
    struct event_copier copier;
    ARRAY(struct event_copies) players; /* It is indexed by gamer. */
    struct event_copies definitions;  /* These are the events that bear on all players' progress. */
    ARRAY(struct title_index) titles; /* It is indexed by number, and the first is unused. */
    ARRAY(uint64_t) actions;          /* These are the numbers of operators' actions, in order. */
    uint64_t audited_position;        /* The last event that an audit would read is here. */

    /* These describe the request that is being read. */
    uint32_t title;
    bool is_from_game;
};

/* Takes in all new commits, unless it is cancelled. After a failure the index can only be freed. */
playlog_result console_index_follow(struct console_index *index, const atomic_bool *is_cancelled,
                                    playlog_error *error);
void console_index_free(struct console_index *index);

/* Returns what is known of a title, which may be nothing yet. */
const struct title_index *console_index_title(const struct console_index *index, uint32_t title);

struct day_count title_index_day(const struct title_index *title, uint32_t day);

/* Returns the day on which the gamer's game last wrote to the server, or 0. */
static inline uint32_t title_index_last_day(const struct title_index *title, gamer_id gamer)
{
    return gamer < title->last_days.count ? title->last_days.items[gamer] : 0;
}

/* Returns whether an event of a player's has a part in their awards, stats or rows. */
bool bears_on_progress(const struct event *event);

#endif
