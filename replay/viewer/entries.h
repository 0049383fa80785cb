/* All the events of a bundle in one list, for a page that shows any few of them. */
#ifndef REPLAY_VIEWER_ENTRIES_H
#define REPLAY_VIEWER_ENTRIES_H

#include "engine/history/sessions.h"
#include "engine/session/session.h"

/* Each is a lane of the timeline, in the order of page/lanes.ts. */
enum lane {
    LANE_PROBLEMS,
    LANE_SESSION,
    LANE_AWARDS,
    LANE_RATINGS,
    LANE_GUIDE,
    LANE_ONLINE,
    LANE_OTHER,
};

struct listed_event {
    uint64_t position; /* For one that only the tape has, it is that of the event before. */
    uint64_t sequence; /* The bundle's own session has recorded so many events by then. */
    size_t offset;     /* in entries.inputs */
    uint32_t session;  /* in entries.other_sessions, or 0 for the bundle's own */
    bool is_only_on_tape;
};

struct entries {
    ARRAY(struct listed_event) all;
    struct buffer inputs;
    struct buffer lanes; /* a byte for each entry */
    struct names other_sessions;
    struct names gamers; /* who sign in, or make progress */
};

/* Lists the log's events, and among them those that only the session's tape has. Free the list in
 * any case. */
playlog_result entries_read(struct entries *entries, struct log *log,
                            const struct session_summary *session, playlog_error *error);
void entries_free(struct entries *entries);

/* Returns an entry's event, and the name of its gamer. */
struct input entries_input(const struct entries *entries, uint32_t number);

/* Appends a byte for each of these entries: whether its type, gamer, fields or refusal contain the
 * text. */
void entries_match(const struct entries *entries, uint32_t first, uint32_t end, struct span wanted,
                   struct buffer *matches);

#endif
