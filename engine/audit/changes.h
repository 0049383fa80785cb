/* What differs between two states of one log. */
#ifndef ENGINE_AUDIT_CHANGES_H
#define ENGINE_AUDIT_CHANGES_H

#include "projections/state.h"

enum change_kind {
    CHANGE_CATALOG,     /* The values count its achievements. */
    CHANGE_BOARD_RULES, /* The values count the boards declared. */
    CHANGE_AWARD,       /* The values are times. A revoked award has none. */
    CHANGE_STAT,
    CHANGE_ROW, /* The values are ratings; they are equal if only the columns differ. */
};

extern const struct vocabulary change_words;

struct change_side {
    bool is_present;
    struct decimal value; /* Only a stat's has a fraction. */
};

struct state_change {
    enum change_kind kind;
    struct span gamertag;
    struct span key;
    const struct board *board; /* of a row */
    struct change_side before;
    struct change_side after;
};

typedef void change_visitor(void *context, const struct state_change *change);

/* Calls `visit` for each difference, in the order of the kinds above. */
void visit_changes(struct state *before, struct state *after, change_visitor *visit, void *context);

#endif
