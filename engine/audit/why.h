/* Why a gamer has an achievement, or has not. */
#ifndef ENGINE_AUDIT_WHY_H
#define ENGINE_AUDIT_WHY_H

#include "engine/history/walk.h"

/* The order matters: the causes run from the most telling to the least. */
enum cause {
    CAUSE_EARNED,
    CAUSE_QUEUED, /* An account has earned it, and its server has yet to be told. */
    CAUSE_REFUSED_BY_SERVER,
    CAUSE_REVOKED,
    CAUSE_NOT_PROVISIONED, /* A server has it, and waits for the title to get its key. */
    CAUSE_DROPPED_FROM_CATALOG,
    CAUSE_NOT_SAVED,
    CAUSE_RESET,
    CAUSE_REFUSED,
    CAUSE_MISSPELT, /* With no catalog to refuse it, a similar key was awarded. */
    CAUSE_NOT_IN_CATALOG,
    CAUSE_STAT_MET,
    CAUSE_STAT_SHORT,
    CAUSE_OTHER_PROFILE,
    CAUSE_NEVER_ASKED,
    CAUSE_COUNT,
};

extern const struct vocabulary cause_words;

struct reason {
    bool applies;
    uint64_t position;  /* of its evidence; 0 if there is none in the log */
    playlog_error text; /* a sentence, in `message` */
};

/* Several causes may apply; `cause` is the first that does. */
struct explanation {
    enum cause cause;
    struct reason reasons[CAUSE_COUNT];
};

/*
 * Finds every cause that applies. The gamertag must be spelt as it is stored. Events past the
 * state's position are left out.
 */
playlog_result explain_award(struct log *log, const struct state *state, struct span gamertag,
                             struct span key, struct explanation *explanation,
                             playlog_error *error);

/* Does the same by these events of the log alone, unless they are NULL. */
playlog_result explain_award_by(struct log *log, const struct event_list *events,
                                const struct state *state, struct span gamertag, struct span key,
                                struct explanation *explanation, playlog_error *error);

#endif
