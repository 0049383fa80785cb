/*
 * The server's pictures, fetched as the Guide comes to draw them. The session hears nothing of
 * this, so no picture is recorded, and a replay shows the avatars and cups that stand in for
 * them.
 */
#ifndef GUIDE_HOST_PICTURES_H
#define GUIDE_HOST_PICTURES_H

#include "engine/online/responses/decode.h"
#include "events/util/keyed_index.h"
#include "guide/view/view.h"

/* What may have changed, or has failed, is fetched once each time that the Guide opens. */
struct fetch_state {
    bool is_under_way;
    uint32_t resumes_at; /* It may be fetched again once the Guide has opened so often. */
};

struct held_picture {
    struct fetch_state fetch;
    struct buffer png;
};

struct gamer_picture {
    struct fetch_state fetch;
    uint32_t number;          /* in `hashes`; 0 if the gamer has none, or it is not known */
    struct display_name name; /* It comes with the same answer. */
    struct wire_id user_id;   /* So does this, by which the avatar is then read. */
    struct avatar avatar;
    bool is_answered;
};

/* A zeroed struct holds no pictures. */
struct pictures {
    struct names hashes;
    ARRAY(struct held_picture) held; /* by those numbers, less 1 */
    size_t held_size;
    struct keyed_index gamertags; /* by the seat that has asked, as each has its own privileges */
    ARRAY(struct gamer_picture) gamers;
    uint32_t under_way;
};

void pictures_free(struct pictures *pictures);

/* Returns where the view gets pictures from. It is all zero if there is no server to ask. */
struct picture_source host_pictures(playlog_client *client);

#endif
