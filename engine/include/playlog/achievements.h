/** @file Achievements, and the stats that can unlock them. */
#ifndef PLAYLOG_ACHIEVEMENTS_H
#define PLAYLOG_ACHIEVEMENTS_H

#include <playlog/client.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Awards an achievement, durably. Blocks. The first award's time stays; a repeat succeeds and costs
 * next to nothing, so either form may be called every frame. Keys are case-sensitive.
 *
 * Errors: PLAYLOG_UNKNOWN_ACHIEVEMENT (the title has a catalog, which lacks the key),
 *   PLAYLOG_STORAGE, PLAYLOG_DAMAGED.
 */
PLAYLOG_API playlog_result playlog_award(playlog_client *client, playlog_gamer gamer,
                                         const char *key);
PLAYLOG_API playlog_result playlog_begin_award(playlog_client *client, playlog_gamer gamer,
                                               const char *key, playlog_callback *done, void *user,
                                               playlog_operation *operation);

/** Texts are in the client's language where the catalog has it, and never NULL. */
typedef struct playlog_achievement {
    const char *key;
    const char *name;
    const char *description;
    const char *how_to_earn;
    const char *picture; /**< Its path within the title directory; empty if it has none. */
    uint32_t score;
    bool display_before_earned; /**< False for a secret that the game should not show yet. */
    bool earned;
    bool earned_online;
    bool earned_in_local_time;  /**< Imported from a wall clock whose zone is unknown. */
    playlog_ticks earned_ticks; /**< 0 if not earned. */
    const char *stat;           /**< The stat that unlocks it; empty if only the game does. */
    int64_t threshold;          /**< Rounded up, if it has a fraction. */
    int64_t stat_value;         /**< Rounded down. 0 if the stat was never reported. */
    double progress;            /**< 0 to 1, and 1 once earned or the threshold is met. */
    bool
        has_rarity; /**< False until the server has told, and with one that has only CNA's reads. */
    double rarity;  /**< The share of the title's players who hold it, from 0 to 1. */
    double real_threshold;  /**< `threshold` with its fraction. */
    double real_stat_value; /**< `stat_value` with its fraction. */
} playlog_achievement;

typedef struct playlog_achievements {
    uint32_t count;
    const playlog_achievement *const *items;
} playlog_achievements;

/**
 * With a catalog: all of its achievements, in its order. Without: those earned, oldest first.
 *
 * Ownership: free `*achievements` with playlog_free().
 * Errors: PLAYLOG_INVALID_OPERATION while an earlier begin call for this gamer is not complete.
 */
PLAYLOG_API playlog_result playlog_get_achievements(playlog_client *client, playlog_gamer gamer,
                                                    playlog_achievements **achievements);
PLAYLOG_API playlog_result playlog_begin_get_achievements(playlog_client *client,
                                                          playlog_gamer gamer,
                                                          playlog_callback *done, void *user,
                                                          playlog_operation *operation);

/** NULL if the list has no such key. Thread: any. */
PLAYLOG_API const playlog_achievement *
playlog_find_achievement(const playlog_achievements *achievements, const char *key);

/** A PNG file. */
typedef struct playlog_picture {
    size_t size;
    const void *png;
} playlog_picture;

/**
 * Reads an achievement's picture from the title directory. A JPEG is converted to PNG. Blocks.
 *
 * Ownership: free `*picture` with playlog_free().
 * Errors: PLAYLOG_NOT_AVAILABLE (no catalog, or no picture), PLAYLOG_UNKNOWN_ACHIEVEMENT,
 *   PLAYLOG_NOT_FOUND, PLAYLOG_INVALID_TITLE (a link leads out of the title directory, or a JPEG is
 *   damaged), PLAYLOG_NOT_SUPPORTED (a JPEG, in a build without the `pictures` feature).
 */
PLAYLOG_API playlog_result playlog_get_picture(playlog_client *client, const char *key,
                                               playlog_picture **picture);

/**
 * Reports a value for one of the gamer's stats, named by 1 to PLAYLOG_KEY_MAX bytes. May be
 * called every frame: reports add up in memory, and are saved every three seconds by
 * playlog_update(), and at a catalog threshold, a flush, a sign-out and close. A threshold that is
 * met awards its achievement.
 *
 * Errors: PLAYLOG_OVERFLOW, PLAYLOG_OUT_OF_RANGE (kind), PLAYLOG_NO_PRIVILEGE (a guest).
 */
PLAYLOG_API playlog_result playlog_report_stat(playlog_client *client, playlog_gamer gamer,
                                               const char *name, playlog_stat_kind kind,
                                               int64_t value);

/**
 * Does the same for a value with a fraction. It is rounded to nine decimals, and to 15 digits in
 * all. From there on the arithmetic is exact: ten reports of 0.1 make 1, on every machine. A stat
 * may get reports from both calls.
 *
 * Errors: also PLAYLOG_OUT_OF_RANGE if the value is not finite, or its whole part exceeds 64 bits.
 */
PLAYLOG_API playlog_result playlog_report_real_stat(playlog_client *client, playlog_gamer gamer,
                                                    const char *name, playlog_stat_kind kind,
                                                    double value);

/**
 * Reports to a stat of the kind PLAYLOG_STAT_AVERAGE, which is the sum of all values divided by the
 * sum of all weights. For points an hour, pass the points and the hours that they took. The other
 * two calls give each value a weight of 1.
 *
 * Errors: as playlog_report_real_stat(), and PLAYLOG_OUT_OF_RANGE for a negative weight.
 */
PLAYLOG_API playlog_result playlog_report_average(playlog_client *client, playlog_gamer gamer,
                                                  const char *name, double value, double weight);

/**
 * The stat with all reports so far, saved or not. It is 0 if there has been none. The first form
 * rounds a fraction down.
 */
PLAYLOG_API playlog_result playlog_get_stat(playlog_client *client, playlog_gamer gamer,
                                            const char *name, int64_t *value);
PLAYLOG_API playlog_result playlog_get_real_stat(playlog_client *client, playlog_gamer gamer,
                                                 const char *name, double *value);

#ifdef __cplusplus
}
#endif

#endif
