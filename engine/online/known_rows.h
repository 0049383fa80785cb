/* The rows that the session has of one kind of answer, so that only what changes is recorded. */
#ifndef ENGINE_ONLINE_KNOWN_ROWS_H
#define ENGINE_ONLINE_KNOWN_ROWS_H

#include "engine/client/client.h"

/* Zero is none, which differs even from an empty list. Rows are as put_input writes them. */
struct known_rows {
    bool are_known;
    struct buffer rows;
};

bool known_rows_equal(const struct known_rows *known, const struct buffer *rows);
void known_rows_set(struct known_rows *known, const struct buffer *rows);

/* Submits the rows of an answer. Each run of them that is in `known` becomes one event. */
playlog_result known_rows_submit(playlog_client *client, const struct known_rows *known,
                                 const struct buffer *rows);

#endif
