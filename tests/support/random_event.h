/* Invents events of any type from their declarations. */
#ifndef TESTS_SUPPORT_RANDOM_EVENT_H
#define TESTS_SUPPORT_RANDOM_EVENT_H

#include "events/event.h"

/* Its spans point to static data. */
struct event random_event(uint64_t *seed, enum event_type type);

enum event_type random_event_type(uint64_t *seed);

#endif
