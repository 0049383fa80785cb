/*
 * The server's pictures, fetched as the Guide comes to draw them. The session hears nothing of
 * this, so no picture is recorded, and a replay shows the portraits and cups that stand in for
 * them.
 */
#ifndef GUIDE_HOST_PICTURES_H
#define GUIDE_HOST_PICTURES_H

#include "events/util/keyed_index.h"
#include "guide/view/view.h"

/* What may have changed, or has failed, is asked for once each time that the Guide opens. */
struct asking {
    bool is_under_way;
    uint32_t resumes_at; /* a count of openings */
};

struct held_picture {
    struct asking asking;
    struct buffer png;
};

struct gamer_picture {
    struct asking asking;
    uint32_t number; /* in `hashes`; 0 if the gamer has none, or it is not known */
};

/* Zero is empty. */
struct pictures {
    struct names hashes;
    ARRAY(struct held_picture) held; /* by those numbers, less 1 */
    size_t held_size;
    struct keyed_index gamertags; /* by the seat that has asked, as each has its own privileges */
    ARRAY(struct gamer_picture) gamers;
    uint32_t under_way;
};

void pictures_free(struct pictures *pictures);

/* It is zero if the client has no server to ask. */
struct picture_source host_pictures(playlog_client *client);

#endif
