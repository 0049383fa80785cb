/* What the page shows, as JSON. worker/replies.ts has the types. Numbers of 64 bits are strings. */
#ifndef REPLAY_VIEWER_DESCRIBE_H
#define REPLAY_VIEWER_DESCRIBE_H

#include "io/json/writer.h"
#include "replay/viewer/playhead.h"

/* Describes the session and the verdict on its replay. The playhead must be at the end. */
void describe_bundle(struct json_writer *json, const struct entries *entries,
                     const struct playhead *playhead);

void describe_entry(struct json_writer *json, const struct entries *entries, uint32_t number);

/* Describes the state at the playhead, with the seasons of this time. */
playlog_result describe_state(struct json_writer *json, const struct entries *entries,
                              struct playhead *playhead, playlog_ticks time, playlog_error *error);

/* Lists the reasons why a gamer has an achievement at the playhead, or has not. */
playlog_result describe_reasons(struct json_writer *json, const struct playhead *playhead,
                                struct span gamertag, struct span key, playlog_error *error);

#endif
