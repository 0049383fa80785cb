/* A session that depended on a gamer may hold what is theirs, and so they take part in it. */
#ifndef EVENTS_DEPENDENCE_H
#define EVENTS_DEPENDENCE_H

#include "events/codec.h"
#include "events/columns.h"

/*
 * Returns whether the event shows that its session depended on its gamer. The game may have played
 * any stream that a server sent.
 */
static inline bool is_dependence(const struct event *event)
{
    if (event->type != EVENT_rank_row)
        return event->type == EVENT_named_gamer || event->type == EVENT_gamertag_change;
    struct reader reader = reader_of(event->rank_row.columns);
    for (playlog_column column; columns_next(&reader, &column);) {
        if (column.type == PLAYLOG_COLUMN_STREAM) return true;
    }
    return false;
}

#endif
