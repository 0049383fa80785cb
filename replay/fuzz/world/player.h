/* The people in front of the game. They sign in and out in the Guide, and answer its dialogs. */
#ifndef REPLAY_FUZZ_WORLD_PLAYER_H
#define REPLAY_FUZZ_WORLD_PLAYER_H

#include "io/simulation/link.h"
#include "replay/fuzz/recorded_input.h"
#include "replay/fuzz/scenario.h"

#include <playlog/guide.h>

/* It is the password of every account that the world signs in to. */
#define SIMULATED_PASSWORD "a-simulated-password"

enum {
    GESTURES_MAX = 16
};

/* One thing to do in the Guide. It takes an update. */
struct gesture {
    enum link_kind kind;
    playlog_key key;
    const char *text;
    bool needs_field; /* It is left out unless the Guide wants text. */
    uint32_t pause;   /* So many updates pass after it. */
};

/* One of the game's four players. */
struct player_place {
    char gamertag[PLAYLOG_GAMERTAG_SIZE]; /* of whoever is there, or was last */
    bool is_wanted;                       /* Someone signs in here once it is free, */
    int64_t wanted_from_ns;               /* but not before this time. */
};

struct player {
    struct dice dice;
    bool is_online;
    uint64_t update;
    uint32_t present; /* a bit for each place that is taken */
    struct player_place places[PLAYLOG_PLAYERS_MAX];
    uint64_t first_sign_in_update; /* If nobody has come by then, someone does. 0 once one has. */
    uint32_t leaving;              /* a bit for each who is to sign out */
    uint32_t browses_for;          /* The Guide is to be opened for so many updates. */
    bool cancels;                  /* The next screen that the game shows is to be dismissed. */

    struct gesture gestures[GESTURES_MAX];
    uint32_t gesture_count;
    uint32_t gestures_done;
    uint32_t pad;
    uint32_t pause;
};

/* Returns the gamertag of one of the world's people. Any number will do. */
const char *gamertag_numbered(uint32_t number);

void player_init(struct player *player, const struct recorded_input *input, uint64_t seed);

/* Takes note of an event that was not refused. */
void player_observe(struct player *player, const struct input *made);

/* Answers a GAME_UPDATE. Returns false if the player does nothing in it. */
bool player_act(struct player *player, const struct link_message *update,
                struct link_message *order);

/* Has someone sign out. They, or someone else, will sign in there from that time on. */
void player_sign_out(struct player *player, int64_t returns_ns, struct dice *dice);

/* Has each who is there sign in again from that time on, should the server sign them out. */
void player_expect_sign_out(struct player *player, int64_t returns_ns);

/* Has someone sign in at the first free place. */
void player_add(struct player *player);

/* Has everybody come back and leave the Guide. */
void player_calm_down(struct player *player);

/* Returns whether an event shows a screen of the Guide that the game has asked for. */
static inline bool shows_screen(const struct event *event)
{
    return event_family(event) == FAMILY_GUIDE && event_infos[event->type].origin == ORIGIN_CALL &&
           event->type != EVENT_guide_close && event->type != EVENT_guide_toasts;
}

#endif
