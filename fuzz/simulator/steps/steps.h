/*
 * The kinds of step. To add one, write a function that makes the call and says what the model
 * expects of it, and give it a line in STEPS. It draws all of its choices from world.dice.
 */
#ifndef FUZZ_SIMULATOR_STEPS_STEPS_H
#define FUZZ_SIMULATOR_STEPS_STEPS_H

#include "fuzz/simulator/world/world.h"

enum step_place {
    ANYWHERE,
    OUTSIDE_CALLBACKS,
};

/* clang-format off */
/* STEP(name, weight, place) */
#define STEPS(STEP)                             \
    STEP(award, 50, ANYWHERE)                   \
    STEP(rate, 120, ANYWHERE)                   \
    STEP(rate_in_bulk, 1, ANYWHERE)             \
    STEP(report_stat, 120, ANYWHERE)            \
    STEP(reset, 6, ANYWHERE)                    \
    STEP(revoke_award, 4, ANYWHERE)             \
    STEP(revoke_rating, 4, ANYWHERE)            \
    STEP(read_board, 50, ANYWHERE)              \
    STEP(read_gamer, 5, ANYWHERE)               \
    STEP(sign_in, 30, ANYWHERE)                 \
    STEP(sign_out, 15, ANYWHERE)                \
    STEP(set_presence, 10, ANYWHERE)            \
    STEP(show_guide, 12, ANYWHERE)              \
    STEP(ask_player, 12, ANYWHERE)              \
    STEP(press_keys, 90, ANYWHERE)              \
    STEP(update, 100, ANYWHERE)                 \
    STEP(wait, 20, ANYWHERE)                    \
    STEP(flush, 30, ANYWHERE)                   \
    STEP(close, 5, ANYWHERE)                    \
    STEP(crash, 4, OUTSIDE_CALLBACKS)           \
    STEP(catch_up, 5, OUTSIDE_CALLBACKS)        \
    STEP(run_threads, 160, ANYWHERE)             \
    STEP(fail_commits, 12, ANYWHERE)            \
    STEP(pass_time, 30, OUTSIDE_CALLBACKS)      \
    STEP(jump_clock, 8, OUTSIDE_CALLBACKS)      \
    STEP(copy_store, 4, OUTSIDE_CALLBACKS)      \
    STEP(change_files, 5, OUTSIDE_CALLBACKS)    \
    STEP(change_title, 3, OUTSIDE_CALLBACKS)
/* clang-format on */

/* The game is open. Outside callbacks, any call that runs them may leave it closed. */
#define DECLARE_STEP(name, weight, place) void step_##name(struct game *game);
STEPS(DECLARE_STEP)

/* Each seed leaves some kinds out and favours others, which reaches more than an even mix does. */
void steps_choose_mix(void);

void take_step(uint32_t number);

/* From a callback: none, or a few. */
void take_nested_steps(struct game *game);

/* choices.c */

/* Mostly one who is signed in, for which it may sign someone in. */
playlog_gamer choose_gamer(struct game *game);

/* The person behind a gamer; anyone for a gamer that was never given out. */
uint32_t person_of(const struct game *game, playlog_gamer gamer);

uint32_t choose_key(void);
uint32_t choose_board(void);
int32_t choose_mode(void);

/* Often a tie. In an extreme world also near the limits of 64 bits, and near `edge`. */
int64_t choose_value(int64_t edge);

#endif
