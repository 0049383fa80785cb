/* A bundle's session as a list of inputs, any of which a minimizer may try to do without. */
#ifndef ENGINE_REPLAY_STEPS_H
#define ENGINE_REPLAY_STEPS_H

#include "engine/history/history.h"
#include "engine/session/session.h"

enum step_kind {
    STEP_OWN,     /* It is a call of the game's, or another input of its session. */
    STEP_DATA,    /* It is the game's own data, or a checkpoint. */
    STEP_FOREIGN, /* It is a fact from another process. */
};

struct step {
    enum step_kind kind;
    bool is_fixed; /* It always stays, as the title, a delivery and all before a checkpoint do. */
    uint64_t update;
    uint64_t position; /* It is LOG_END if the event never reached the log. */
    uint64_t sequence; /* For data, it is the record's number. */
    struct session_id session;
    size_t offset; /* of its input in steps.inputs */
};

/* It describes one of the session's events, which may be a step or follow from one. */
struct original_event {
    uint64_t position; /* as in a step */
    bool is_derived;
};

struct steps {
    struct log *log;
    struct session_id session;
    uint64_t base;
    uint64_t last_keyframe; /* The last step that may cause a refold has this position, or 0. */
    ARRAY(struct step) all; /* in the order in which the session met them */
    ARRAY(struct original_event) events; /* by sequence number, from 1 */
    struct buffer inputs;
};

/* Splits a bundle's session into steps. Free them in any case. Errors: PLAYLOG_NOT_AVAILABLE. */
playlog_result steps_read(struct log *bundle, struct steps *steps, playlog_error *error);
void steps_free(struct steps *steps);

/* Reads the input that put_input wrote at this offset. */
struct input input_at(const struct buffer *inputs, size_t offset);

/*
 * Decides the steps that `keep` marks afresh, in memory, and appends the new session as a bundle.
 * An update that loses all of its game data is taken out, and the later ones move up. A refold
 * gives the state that it gave in the recording, since the history is not there.
 */
playlog_result steps_rerun(const struct steps *steps, const bool *keep, struct buffer *file,
                           playlog_error *error);

#endif
