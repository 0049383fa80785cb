/* The game's screens, and all that it asks of playlog. It knows nothing of SDL. */
#ifndef GLOWFLY_GAME_H
#define GLOWFLY_GAME_H

#include "duel.h"
#include "ghost.h"
#include "start.h"

#include <playlog/playlog.h>

enum {
    LEADERS_MAX = 3,
    TRAIL_LENGTH = 16
};

enum screen {
    SCREEN_TITLE,
    SCREEN_LOBBY,
    SCREEN_NIGHT,
    SCREEN_RESULTS
};

enum button {
    BUTTON_CONFIRM = 1 << 0,
    BUTTON_BACK = 1 << 1,
    BUTTON_NAME = 1 << 2,
    BUTTON_CLOSE_WINDOW = 1 << 3,
    BUTTON_DUEL = 1 << 4
};

/* All that a frame depends on. It is recorded byte for byte, so it has no padding. */
struct controls {
    uint8_t ticks;   /* The steps that are due. */
    uint8_t pressed; /* `enum button` bits */
    int8_t x;
    int8_t y;
};

struct leader {
    char gamertag[PLAYLOG_GAMERTAG_SIZE];
    int64_t score;
    playlog_proof proof;
};

struct game {
    playlog_client *client;
    playlog_gamer gamer; /* Player one, or 0. */
    bool is_over;
    bool is_paused;
    bool wants_dash;
    bool wants_checkpoint;
    enum screen screen;
    int32_t screen_ticks;
    uint32_t seed;
    struct night night;
    struct point trail[TRAIL_LENGTH]; /* The firefly's places, by tick. */
    char name[NAME_LETTERS_MAX + 1];
    struct leader leaders[LEADERS_MAX];
    uint32_t leader_count;
    bool awaits_proof; /* The player's best night is not among the leaders until it is proven. */
    struct duel duel;
    struct ghost ghost;
};

struct game game_begin(playlog_client *client, uint32_t seed);
void game_frame(struct game *game, struct controls controls);

#endif
