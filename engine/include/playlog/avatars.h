/** @file Gamers' avatars, and pictures of them. See docs/avatars.md. */
#ifndef PLAYLOG_AVATARS_H
#define PLAYLOG_AVATARS_H

#include <playlog/achievements.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PLAYLOG_AVATAR_SIZE 48

/**
 * How someone looks. It is a plain value that is the same on every machine: compare it with
 * memcmp(), save it, or send it in a packet. Any bytes can be drawn.
 */
typedef struct playlog_avatar {
    uint8_t bytes[PLAYLOG_AVATAR_SIZE];
} playlog_avatar;

#define PLAYLOG_AVATAR_DESCRIPTION_SIZE 1021

/** The bytes of XNA's AvatarDescription, as CNA makes them. They are all zero if there is none. */
typedef struct playlog_avatar_description {
    uint8_t bytes[PLAYLOG_AVATAR_DESCRIPTION_SIZE];
} playlog_avatar_description;

/**
 * Gives the avatar of a gamer who is, or was, signed in here. It may be called every frame, to see
 * when the player has changed it. `description` may be NULL.
 */
PLAYLOG_API playlog_result playlog_get_avatar(playlog_client *client, playlog_gamer gamer,
                                              playlog_avatar *avatar,
                                              playlog_avatar_description *description);

typedef struct playlog_found_avatar {
    playlog_avatar avatar;
    playlog_avatar_description description;
} playlog_found_avatar;

/**
 * Gives the avatar of anyone by gamertag. The first account asks the server for it, which blocks.
 * With no account, it is a local profile's.
 *
 * Ownership: free `*found` with playlog_free().
 * Errors: PLAYLOG_NOT_FOUND, and those of playlog_find_gamer().
 */
PLAYLOG_API playlog_result playlog_find_avatar(playlog_client *client, const char *gamertag,
                                               playlog_found_avatar **found);
PLAYLOG_API playlog_result playlog_begin_find_avatar(playlog_client *client, const char *gamertag,
                                                     playlog_callback *done, void *user,
                                                     playlog_operation *operation);

/*
 * The rest need no client, and any thread may call them.
 */

/** An avatar for someone who has none, such as a bot. A seed always gives the same one. */
PLAYLOG_API playlog_result playlog_random_avatar(uint64_t seed, playlog_avatar *avatar);

/**
 * The avatar that has the colours and traits of a description, such as one from a packet.
 *
 * Errors: PLAYLOG_INVALID_ARGUMENT (the bytes are no description).
 */
PLAYLOG_API playlog_result playlog_avatar_from_description(
    const playlog_avatar_description *description, playlog_avatar *avatar);

/** Makes a description, for XNA's CreateRandom. A seed always gives the same one. */
PLAYLOG_API playlog_result playlog_random_description(uint64_t seed, bool is_male,
                                                      playlog_avatar_description *description);

/** Gives a description's body, and its height in metres. Errors: PLAYLOG_INVALID_ARGUMENT. */
PLAYLOG_API playlog_result playlog_measure_description(
    const playlog_avatar_description *description, bool *is_male, float *height);

typedef enum playlog_avatar_frame {
    PLAYLOG_AVATAR_ROUNDED = 0, /**< A square with round corners, as in the Guide. */
    PLAYLOG_AVATAR_SQUARE = 1,
    PLAYLOG_AVATAR_CIRCLE = 2,
    PLAYLOG_AVATAR_CUT_OUT = 3 /**< Head and shoulders, with no backdrop. */
} playlog_avatar_frame;

#define PLAYLOG_AVATAR_SIDE_MAX 16384

/**
 * Draws an avatar into `pixels`, which holds `side` by `side` of them: RGBA with straight alpha,
 * from the top. Every build has it, also one without the Guide's renderer.
 *
 * Errors: PLAYLOG_OUT_OF_RANGE (the side is not 1 to PLAYLOG_AVATAR_SIDE_MAX, or the frame).
 */
PLAYLOG_API playlog_result playlog_draw_avatar(const playlog_avatar *avatar,
                                               playlog_avatar_frame frame, uint32_t side,
                                               uint8_t *pixels);

/** Does the same into a PNG file. Ownership: free `*picture` with playlog_free(). */
PLAYLOG_API playlog_result playlog_encode_avatar(const playlog_avatar *avatar,
                                                 playlog_avatar_frame frame, uint32_t side,
                                                 playlog_picture **picture);

#ifdef __cplusplus
}
#endif

#endif
