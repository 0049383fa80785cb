/* The directory's listings and snapshots, to and from JSON. Nothing in them is trusted. */
#ifndef ENGINE_ONLINE_MATCHES_WIRE_H
#define ENGINE_ONLINE_MATCHES_WIRE_H

#include "engine/matches/match_client.h"
#include "engine/online/responses/decode.h"
#include "io/json/writer.h"

/* These append the row of a match that was found, and the rows of a match and its members. */
bool decode_listing(const struct json *listing, struct decoded *decoded);
bool decode_snapshot(const struct json *result, struct decoded *decoded,
                     struct match_snapshot *snapshot);

/* These write a match's properties, and all its settings, as members of an object. */
void put_properties(struct json_writer *json, const struct match_settings *settings);
void put_settings(struct json_writer *json, const struct match_settings *settings);

#endif
