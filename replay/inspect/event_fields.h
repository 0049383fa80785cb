/* An event's fields as text for people. */
#ifndef REPLAY_INSPECT_EVENT_FIELDS_H
#define REPLAY_INSPECT_EVENT_FIELDS_H

#include "events/event.h"

/* Fills an empty buffer with NAME=VALUE for each field but the gamer. That is not yet escaped. */
void put_event_fields(struct buffer *out, const struct event *event);

#endif
