/*
 * The game that release one ran to record the bundles in release-1/played. It must go on making
 * exactly these calls, or those bundles no longer replay. It uses the public API alone.
 */
#ifndef TESTS_COMPATIBILITY_RECORDED_GAME_H
#define TESTS_COMPATIBILITY_RECORDED_GAME_H

#include <playlog/playlog.h>

#include <stdio.h>

enum recorded_role {
    RECORDED_SOLO,  /* Plays offline, with the Guide. */
    RECORDED_HOST,  /* Hosts a Ranked match as Pell. */
    RECORDED_GUEST, /* Finds and joins that match as Ivo. */
};

/* Set the first three members, and leave the rest zero. */
struct recorded_game {
    playlog_client *client;
    enum recorded_role role;
    FILE *transcript; /* Gets a line for everything that the game is told. */
    uint32_t dice;    /* Stands for chance: a replay must not depend on it. */
    uint32_t frame;
    playlog_gamer gamer;
    bool is_playing;
    uint32_t packets_sent;
    uint32_t packets_received;
    bool is_over;
};

/* Runs one frame. Call it until `is_over`. */
void recorded_game_frame(struct recorded_game *game);

#endif
