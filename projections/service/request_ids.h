/*
 * The request IDs of the last day. Of each, only a hash and its reply's position are kept. The
 * reply is read from the log if the ID comes again, and tells apart two IDs with one hash.
 */
#ifndef PROJECTIONS_SERVICE_REQUEST_IDS_H
#define PROJECTIONS_SERVICE_REQUEST_IDS_H

#include "events/event.h"
#include "projections/service/expiring.h"

/* Returns an empty list. Only an executor searches it, so it has no index yet. */
struct expiring_list request_ids_create(void);

/* Remembers the ID of the reply at a position. Returns false if memory ran out. */
bool request_ids_add(struct expiring_list *ids, const struct reply_event *reply, uint64_t position,
                     int64_t now);

/* Returns the last position before `end` whose reply may be for the request's ID, or 0. */
uint64_t request_ids_find(const struct expiring_list *ids, const struct request_event *request,
                          uint64_t end, int64_t now);

#endif
