/* A bundle's session as a list of inputs, any of which a minimizer may try to do without. */
#ifndef ENGINE_REPLAY_STEPS_H
#define ENGINE_REPLAY_STEPS_H

#include "engine/history/history.h"
#include "engine/session/session.h"

enum step_kind {
    STEP_FIXED,   /* The session's start, end, title and deliveries always stay. */
    STEP_CALL,    /* The game made this call or import. */
    STEP_DATA,    /* It is the game's own data. */
    STEP_FOREIGN, /* It is a fact from another process. */
};

struct step {
    enum step_kind kind;
    uint64_t update;
    uint64_t position; /* It is LOG_END if the event never reached the log. */
    uint64_t sequence;
    struct session_id session;
    size_t offset; /* of its input in steps.inputs */
};

struct steps {
    struct log *log;
    struct session_id session;
    uint64_t base;
    ARRAY(struct step) all; /* in the order in which the session met them */
    struct buffer inputs;
};

/* Splits a bundle's session into steps. Free them in any case. Errors: PLAYLOG_NOT_AVAILABLE. */
playlog_result steps_read(struct log *bundle, struct steps *steps, playlog_error *error);
void steps_free(struct steps *steps);

/* Reads the input that put_input wrote at this offset. */
struct input input_at(const struct buffer *inputs, size_t offset);

/*
 * Decides the steps that `keep` marks afresh, in memory, and writes the new session as a bundle.
 * An update that loses all of its game data is taken out, and the later ones move up.
 */
playlog_result steps_write(const struct steps *steps, const bool *keep, const char *path,
                           playlog_error *error);

#endif
