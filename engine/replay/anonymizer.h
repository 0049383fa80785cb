/*
 * Keeps the names and text of people who took no part in a session out of its bundle. They get
 * made-up names of the same kind, and keep their ids and numbers, so the session replays the same.
 */
#ifndef ENGINE_REPLAY_ANONYMIZER_H
#define ENGINE_REPLAY_ANONYMIZER_H

#include "engine/session/session.h"
#include "events/remote_names.h"

/* A zeroed anonymizer knows of nobody who took part. */
struct anonymizer {
    bool keeps_all;
    struct names known; /* the shown gamertags and display names that a text might mention */
    size_t known_size_max;
    struct names kept;       /* those of them that stay */
    struct names replaced;   /* shown gamertags */
    ARRAY(uint32_t) numbers; /* Each of those has this number in its made-up name. */
    uint32_t last_number;
    struct buffer columns;
    bool failed; /* Memory has run out. Check it at the end. */
};

void anonymizer_free(struct anonymizer *anonymizer);

/* Tells it of the names that there are, before it learns anything. */
void anonymizer_know(struct anonymizer *anonymizer, const struct names *gamers,
                     const struct display_names *display_names);

/* The first keeps one person. The second keeps those whom an event of the session involves. */
void anonymizer_keep(struct anonymizer *anonymizer, struct span name);
void anonymizer_learn(struct anonymizer *anonymizer, const struct input *own);

/* Returns a stored name as the bundle has it. A made-up one is written to `room`. */
struct span anonymize_name(struct anonymizer *anonymizer, struct span name,
                           struct remote_name *room);

/*
 * Takes such people's text out of an event, whose gamer has this name. The event may then point
 * into the anonymizer, until the next call.
 */
void anonymize_event(struct anonymizer *anonymizer, struct event *event, struct span name,
                     bool is_own);

/* Appends the state's image as the bundle has it. The state itself loses such people's text. */
void anonymize_image(struct anonymizer *anonymizer, struct state *state, struct buffer *image);

/* Adds the names as the bundle has them to an empty table. */
void anonymize_gamers(struct anonymizer *anonymizer, const struct names *gamers,
                      struct names *anonymous);

#endif
