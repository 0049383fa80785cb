/* Writes any event as JSON. It follows event_infos, so a new event needs nothing here. */
#ifndef IO_JSON_EVENT_JSON_H
#define IO_JSON_EVENT_JSON_H

#include "events/event.h"
#include "io/json/column_json.h"

/* `find` gives an empty name for a gamer it does not know, whose `gamertag` is then null. */
struct gamertag_lookup {
    struct span (*find)(const void *context, gamer_id gamer);
    const void *context;
};

struct camel_name {
    char text[48];
};

/* Turns a name of the schema, such as `how_to_earn`, into JSON's `howToEarn`. */
struct camel_name camel_case(const char *name);

/*
 * Writes `type`, `ticks`, `update` and the event's fields into an open object. A refused call has
 * the type "refused", with `call` and `error` after it.
 */
void json_put_event_members(struct json_writer *json, const struct event *event,
                            struct gamertag_lookup gamertags);

#endif
