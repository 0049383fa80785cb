/* One session's events in order: those in the log, then any that only its tape has. */
#ifndef ENGINE_REPLAY_RECORDING_H
#define ENGINE_REPLAY_RECORDING_H

#include "engine/history/sessions.h"
#include "engine/history/walk.h"
#include "engine/session/session.h"
#include "io/log/files/tape.h"

struct recorded {
    struct input input;
    uint64_t sequence;
    uint64_t position; /* It is 0 for an event that is only on the tape. */
};

struct recording {
    struct session_summary session;
    struct walk walk;
    struct event_buffer tape;
    struct event_buffer_reader on_tape;
    uint64_t base;                     /* Stored state started from this position. */
    const struct logged_event *logged; /* It is the log's next event, once that is read. */
    bool is_log_done;
    uint64_t sequence; /* of the last event taken */
};

/*
 * Opens a session's recording, which must not move afterwards. Free it in any case.
 * Errors: PLAYLOG_NOT_AVAILABLE, with the reason why the session cannot be replayed from this log.
 */
playlog_result recording_open(struct recording *recording, struct log *log,
                              const struct session_summary *session, playlog_error *error);
void recording_free(struct recording *recording);

/*
 * Takes the next event, which lasts until the next call. Its sequence number is 0 at the end, and
 * skips where events were lost.
 */
playlog_result recording_next(struct recording *recording, struct recorded *recorded,
                              playlog_error *error);

/* Returns whether an erasure has taken the event's text, or the name that its call needs. */
static inline bool is_lost_to_erasure(const struct input *input)
{
    const struct event *event = &input->event;
    return event->type == EVENT_omitted ||
           (input->gamertag.size == 0 && event_infos[event->type].origin == ORIGIN_CALL &&
            event_gamer(event) != 0);
}

#endif
