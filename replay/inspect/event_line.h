/* One event of the log as one line of output. */
#ifndef REPLAY_INSPECT_EVENT_LINE_H
#define REPLAY_INSPECT_EVENT_LINE_H

#include "engine/history/walk.h"

/* A refused call of any kind is listed under this type. */
#define REFUSED_TYPE "refused"

/* Writes an event as one object of JSON Lines. */
void put_event_line(const struct logged_event *logged, const struct names *gamers);

/* Lines are printed as they come, so their columns cannot be measured first. Free `fields`. */
struct event_printer {
    const struct names *gamers;
    uint64_t last_position; /* sets the width of its column */
    struct buffer fields;
};

/* Prints an event with its position, time and session. */
void print_event_line(struct event_printer *printer, const struct logged_event *logged);

/* Prints only the type, the gamer and the fields. `fields` is scratch space. */
void print_event(struct buffer *fields, const struct event *event, struct span gamertag);

/* Whether events of this type have lines of their own. */
static inline bool is_logged_type(uint32_t tag)
{
    return event_infos[tag].name && event_infos[tag].origin != ORIGIN_PART;
}

#endif
