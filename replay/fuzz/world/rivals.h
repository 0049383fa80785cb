/*
 * The other people online. Each has a real client, in the tool. They host and join matches like
 * the game's, and send each of its packets back, since they know no other that it would understand.
 */
#ifndef REPLAY_FUZZ_WORLD_RIVALS_H
#define REPLAY_FUZZ_WORLD_RIVALS_H

#include "io/simulation/transport.h"
#include "replay/fuzz/scenario.h"
#include "replay/fuzz/world/network.h"

#include <playlog/matches.h>

enum {
    RIVALS = MACHINES - 1
};

struct rival {
    struct world *world;
    uint32_t machine;
    struct link_transport transport;
    playlog_client *client; /* It is NULL until the rival is needed. */
    playlog_gamer gamer;
    int64_t acts_at_ns;
};

struct rivals {
    struct dice dice;
    struct rival all[RIVALS];
    uint32_t playing;              /* So many take part in matches, */
    playlog_match_options options; /* once the game has asked for one like this. */
};

void rivals_init(struct rivals *rivals, struct world *world, uint64_t seed);
void rivals_close(struct rivals *rivals);

/* Takes note that the game creates, finds or joins a match. One may be opened for it to find. */
void rivals_observe(struct rivals *rivals, const struct match_request_event *request);

/* Gives each rival a frame. */
void rivals_update(struct rivals *rivals);

/* These are incidents. The last takes the kind of one that needs a match. */
void rivals_fill_boards(struct rivals *rivals, struct dice *dice);
void rivals_approach(struct rivals *rivals, struct dice *dice);
void rivals_upset_match(struct rivals *rivals, enum incident_kind kind, int64_t until_ns,
                        struct dice *dice);

/* Has all come back, and take part. */
void rivals_calm_down(struct rivals *rivals);

#endif
