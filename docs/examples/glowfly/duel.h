/*
 * A match for two, in which each flies the same garden. Accounts play it Ranked, and both machines
 * report both scores. Local profiles play it on the local network.
 */
#ifndef GLOWFLY_DUEL_H
#define GLOWFLY_DUEL_H

#include <playlog/playlog.h>

enum duel_stage {
    DUEL_NONE,
    DUEL_OPENING,
    DUEL_WAITING, /* for a rival */
    DUEL_FLYING,
    DUEL_OVER
};

struct standing {
    int32_t score;
    bool is_final;
};

/* Start from zero. It must not move after its first update. */
struct duel {
    playlog_client *client;
    playlog_gamer gamer;
    bool is_ranked;
    enum duel_stage stage;
    uint32_t seed;
    struct standing own;
    struct standing rival;
    playlog_member rival_member;
    char rival_gamertag[PLAYLOG_GAMERTAG_SIZE];
};

/* Joins whoever is waiting, or waits for someone. */
void duel_seek(struct duel *duel);

/* Each frame, even while the game is paused. */
void duel_update(struct duel *duel, playlog_client *client, playlog_gamer gamer);

void duel_tell(struct duel *duel, struct standing own);

/* It has no effect while the match is being opened. */
void duel_leave(struct duel *duel);

#endif
