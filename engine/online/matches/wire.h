/* The directory's listings and snapshots, to and from JSON. Nothing in them is trusted. */
#ifndef ENGINE_ONLINE_MATCHES_WIRE_H
#define ENGINE_ONLINE_MATCHES_WIRE_H

#include "engine/online/responses/decode.h"
#include "engine/session/match/match.h"
#include "io/json/writer.h"

/* What the match client needs of the directory's description of a match, and no event records. */
struct match_snapshot {
    struct wire_id id;
    struct wire_id own_machine;
    struct wire_id host_machine;
    uint32_t revision;
    bool is_ranked;
    bool is_playing;
    struct wire_id machines[PLAYLOG_MEMBERS_MAX]; /* by ordinal; empty if that is free */
};

static inline bool wire_id_equal(const struct wire_id *a, const struct wire_id *b)
{
    return strcmp(a->text, b->text) == 0;
}

/* These append the row of a match that was found, and the rows of a match and its members. */
bool decode_listing(const struct json *listing, struct decoded *decoded);
bool decode_snapshot(const struct json *result, struct decoded *decoded,
                     struct match_snapshot *snapshot);

/* These write a match's properties, and all its settings, as members of an object. */
void put_properties(struct json_writer *json, const struct match_settings *settings);
void put_settings(struct json_writer *json, const struct match_settings *settings);

#endif
