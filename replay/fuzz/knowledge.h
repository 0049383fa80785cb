/* What earlier runs have shown of a game. Later runs aim their incidents by it. */
#ifndef REPLAY_FUZZ_KNOWLEDGE_H
#define REPLAY_FUZZ_KNOWLEDGE_H

#include "engine/session/session.h"

/* A kind of event after which an incident may come. */
struct trigger {
    enum event_type type;
    uint32_t most; /* No run has had more of them. */
};

/* Start from zero. */
struct knowledge {
    ARRAY(struct trigger) triggers;
    bool has_matches;

    /* Each stands for something that the game has done, such as a mark or a refused call. */
    struct names features;

    /* These are a sample of each award, rating and stat, as put_input writes them. */
    struct buffer facts;
    ARRAY(size_t) fact_offsets;
};

/* Learns from an event, which is the `count`th of its type in its run. False means no memory. */
bool knowledge_add(struct knowledge *knowledge, const struct input *made, uint32_t count);

void knowledge_free(struct knowledge *knowledge);

#endif
