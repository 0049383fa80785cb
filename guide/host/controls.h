/* Which keys, buttons, sticks and fingers are down, and which of those the game knows of. */
#ifndef GUIDE_HOST_CONTROLS_H
#define GUIDE_HOST_CONTROLS_H

#include <playlog/guide.h>

enum {
    CONTROLS_MAX = 128
};

enum control_state {
    CONTROL_GAMES,  /* The game has seen it go down. */
    CONTROL_HIDDEN, /* It is down, but for the game it is not. */
    CONTROL_OWED,   /* It is hidden too, but the game has yet to get its release. */
    CONTROL_GONE,   /* It is up by now, and the game has yet to be told. */
};

struct control {
    playlog_input press;
    enum control_state state;
};

struct controls {
    struct control held[CONTROLS_MAX];
    uint32_t count;
    uint32_t openings; /* the Guide's count, at the last controls_follow */
};

bool is_same_control(const playlog_input *a, const playlog_input *b);

/* Takes all held controls away from the game, if the Guide has opened since the last call. */
void controls_follow(struct controls *controls, uint32_t openings);

struct press {
    bool is_new;
    bool is_games;
};

/* Notes a press, and returns whose it is. With `is_guides`, a new press is not for the game. */
struct press controls_press(struct controls *controls, const playlog_input *input, bool is_guides);

/* Notes a release, and returns whether the game is to see it. */
bool controls_release(struct controls *controls, const playlog_input *input, bool is_guides);

/* Gives the next release that the game is owed. Returns false if there is none. */
bool controls_next_release(struct controls *controls, playlog_input *release);

#endif
