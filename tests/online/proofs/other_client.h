/* A client that is not playlog's, and sends whatever a test likes. */
#ifndef TESTS_ONLINE_PROOFS_OTHER_CLIENT_H
#define TESTS_ONLINE_PROOFS_OTHER_CLIENT_H

#include "events/util/bytes.h"

/* The rating that it claims, with the columns of an honest run of tally unless it has its own. */
struct claimed {
    const char *gamertag;
    const char *session;
    uint64_t sequence;
    int64_t rating;
    const char *board;
    const char *columns;
};

/* Syncs the rating, and returns whether the server then asks for a recording. */
bool other_client_sync(struct claimed it);

/* Uploads bytes of this kind for the rating, and returns the server's code. */
const char *other_client_upload(struct claimed it, const char *kind, struct span bytes);

/* Rates by CNA's operations, and returns the ratings that its read then shows. */
const char *other_client_commit(const char *gamertag, int64_t rating);

#endif
