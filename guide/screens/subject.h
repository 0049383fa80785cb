/* Whom and what a page is about, and finding that in an account's lists. */
#ifndef GUIDE_SCREENS_SUBJECT_H
#define GUIDE_SCREENS_SUBJECT_H

#include "engine/session/remote.h"
#include "events/remote_names.h"

enum {
    SUBJECT_ID_MAX = 32
};

struct subject {
    char gamertag[SHOWN_GAMERTAG_MAX + 1];
    char id[SUBJECT_ID_MAX + 1]; /* of a message or an invitation */
};

/* Of a message or an invitation; else empty. */
struct span row_id(const struct event *row);

/* A part that is too long is left empty. */
struct subject subject_of(struct span gamertag, struct span id);
struct subject subject_of_row(const struct session *session, const struct event *row);

/* The row of a list that has this gamertag, and the same id or none. If not, `row` is zero. */
bool subject_find(const struct session *session, struct decoder rows, const struct subject *subject,
                  struct event *row);

#endif
