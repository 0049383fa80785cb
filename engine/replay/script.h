/*
 * A recording as the script of a session: it supplies the inputs, and checks each event that the
 * session makes against the next recorded one. The tool's replay and a game's own replay share it.
 */
#ifndef ENGINE_REPLAY_SCRIPT_H
#define ENGINE_REPLAY_SCRIPT_H

#include "engine/history/history.h"
#include "engine/history/log_reader.h"
#include "engine/replay/recording.h"

enum replay_verdict {
    REPLAY_IDENTICAL,
    REPLAY_DIFFERS,
    REPLAY_GAP, /* Some events were never written. Those before them are identical. */
};

/* A difference says where a replay stopped, unless it was identical. */
struct difference {
    enum replay_verdict verdict;
    uint64_t position; /* It is 0 for an event that only the tape has. */
    uint64_t sequence;
    uint64_t update;
    /* Each is an event as one line of JSON, with a NUL; `actual` is empty if replay made none. */
    struct buffer expected;
    struct buffer actual;
};

void difference_free(struct difference *difference);

/* Appends an event as one line of JSON, and a NUL. */
void put_event_text(struct buffer *out, const struct input *input);

struct script {
    struct session *session;
    struct log_reader *reader;
    struct recording recording;
    struct scan scan; /* It is the reader's source. */
    struct recorded next;
    bool has_next; /* The next event is read only when needed, as that ends the life of the one
                      before. */
    bool is_over;
    uint64_t matched;
    uint64_t matched_on_tape;
    struct difference difference;
    playlog_error error; /* It is PLAYLOG_OK unless the recording could not be read. */
};

/* Loads the session's starting state, and sets the reader up. Free the script in any case. */
playlog_result script_open(struct script *script, struct history *history,
                           const struct session_summary *summary, struct session *session,
                           struct log_reader *reader, playlog_error *error);
void script_free(struct script *script);

/* Returns the next expected event, or NULL once the script has ended, differed or failed. */
const struct recorded *script_peek(struct script *script);

/* Checks the session's next event, as a recorder. Errors: PLAYLOG_REPLAY_ENDED and _DIFFERS. */
playlog_result script_compare(void *context, uint64_t sequence, const struct input *made);

/* Submits the event that script_peek has returned. If the session makes none, that is a difference.
 */
void script_supply(struct script *script);

/* Ends the script at `expected`. `actual` is what happened in its place, or NULL. */
void script_differ(struct script *script, const struct recorded *expected,
                   const struct input *actual);

/* Sets the session's clock, update and turn to those of a recorded event. */
void script_set_time(struct session *session, const struct event *recorded);

#endif
