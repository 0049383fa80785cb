/*
 * Finds an account by its username, or by the subject of a studio's tokens. Those are notes, which
 * no snapshot holds, so they are read when one is first needed, and then as they are added.
 */
#ifndef SERVICE_EXECUTOR_LOGINS_H
#define SERVICE_EXECUTOR_LOGINS_H

#include "events/event.h"
#include "events/util/names.h"

struct login_source {
    gamer_id gamer;
    uint64_t note;
};

struct login_list {
    struct names texts;
    ARRAY(struct login_source) sources; /* It has an item for each text. */
};

/* Zero has read nothing yet. */
struct logins {
    struct login_list usernames;
    struct login_list subjects;
    gamer_id gamers_read;
    uint32_t rows_read;   /* It has read this many `account_login` rows. */
    uint32_t last_number; /* The last of those has this number. */
};

void logins_free(struct logins *logins);

/* These return the gamer, or 0. A username's case does not matter. `owner` is the executor. */
gamer_id find_username(void *owner, struct span username);
gamer_id find_subject(void *owner, struct span subject);

#endif
