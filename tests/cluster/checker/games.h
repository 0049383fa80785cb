/*
 * Real games behind the balancer, each on a thread. All earn points through their outbox. Two are
 * in a match, and the third keeps restarting, which renews its stored sign-in.
 */
#ifndef TESTS_CLUSTER_CHECKER_GAMES_H
#define TESTS_CLUSTER_CHECKER_GAMES_H

#include <stdbool.h>
#include <stdint.h>

void games_start(void);

/* Lets each empty its outbox, and close. */
void games_stop(void);

/* Returns whether each game in the match has received a packet that was sent since then. */
bool games_have_played_since(int64_t time_ns);

/* Returns how often a game has found its match gone. */
uint32_t games_lost_matches(void);

/* Prints what the games have done. */
void games_summarize(void);

#endif
