/* The gamer and the item that a page is about, and how to find them in an account's lists. */
#ifndef GUIDE_SCREENS_SELECTION_H
#define GUIDE_SCREENS_SELECTION_H

#include "engine/session/remote.h"
#include "events/remote_names.h"

enum {
    ITEM_ID_MAX = 32
};

struct selection {
    char gamertag[SHOWN_GAMERTAG_MAX + 1];
    char id[ITEM_ID_MAX + 1]; /* of a message or an invitation */
};

/* Returns the id of a message or an invitation, or an empty text for another row. */
struct span row_id(const struct event *row);

/* These select a gamer, or a row's gamer and item. A part that is too long is left empty. */
struct selection selection_of(struct span gamertag);
struct selection selection_of_row(const struct session *session, const struct event *row);

/* Finds the row with the selection's gamertag and id. If there is none, it zeroes `row`. */
bool selection_find(const struct session *session, struct decoder rows,
                    const struct selection *selection, struct event *row);

#endif
