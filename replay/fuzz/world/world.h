/*
 * The world of one run: the time, the disk, the player, and online a server and rivals. It answers
 * the game's questions, and all that it does follows from the scenario.
 */
#ifndef REPLAY_FUZZ_WORLD_WORLD_H
#define REPLAY_FUZZ_WORLD_WORLD_H

#include "io/system.h"
#include "replay/fuzz/world/feed.h"
#include "replay/fuzz/world/network.h"
#include "replay/fuzz/world/player.h"
#include "replay/fuzz/world/rivals.h"

#define FRAME_NS (SECOND_NS / 60)

/* What a world is made from. */
struct world_setup {
    struct scenario *scenario;
    const struct knowledge *knowledge;
    uint32_t known_facts; /* Only these are used, as the run itself may add more. */
    const struct recorded_input *input;
    struct provision *provision;
    const char *directory;
    bool is_online;
};

/* It must not move while it is open. */
struct world {
    struct world_setup setup;
    struct world_link *link; /* It is NULL while the game has no client open. */
    struct dice dice;
    struct path store;
    struct path title;
    uint32_t sessions;

    uint64_t step;
    uint64_t update;
    uint32_t event_counts[EVENT_TAG_LIMIT];
    bool is_calm; /* The scenario's steps are over. */

    playlog_ticks began;
    playlog_ticks clock_error; /* of the game's machine */
    int64_t disk_stalls_until_ns;
    int64_t disk_fails_until_ns;

    struct feed feed;
    struct player player;
    struct network network;
    struct rivals rivals;
};

/* Begins the simulation. Close the world in any case. */
playlog_result world_open(struct world *world, struct world_setup setup, playlog_error *error);
void world_close(struct world *world);

/* These answer a GAME_OPENING, and any other question. The answer is queued on the link. */
playlog_result world_admit(struct world *world, struct world_link *link,
                           const struct link_message *opening, playlog_error *error);
void world_answer(struct world *world, const struct link_message *question);

/* Takes note of one of the game's events. */
void world_observe(struct world *world, const struct input *made);

/* Takes note that the game's client has gone. */
void world_dismiss(struct world *world);

/* The rest is for the world's parts. */

/* Lets time pass for the network and the server. */
void world_pass_time(struct world *world, int64_t ns);

/* Queues an order for the game, if it has a client. */
void world_order(struct world *world, const struct link_message *order);

/* Has a client of the tool's own make a call like one that the game has made. */
void imitate_fact(const struct world *world, playlog_client *client, playlog_gamer gamer,
                  struct dice *dice);

/* Opens the game's store as another process would, and writes progress of so many gamers. */
void other_process_write(const struct world *world, uint32_t gamers, struct dice *dice);

#endif
