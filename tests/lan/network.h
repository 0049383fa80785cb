/*
 * The only networks on which a test may use SystemLink. The sandbox turns it off, and these turn it
 * on once the test has left the machine's own network. Call one of the first two before all else.
 */
#ifndef TESTS_LAN_NETWORK_H
#define TESTS_LAN_NETWORK_H

#include <stdbool.h>
#include <stdint.h>

enum {
    COMPUTERS_MAX = 8
};

/* Moves the test to a namespace that has only loopback. */
void lan_isolate(void);

struct network_conditions {
    uint32_t loss_percent;
    uint32_t delay_ms; /* one way, and up to half as much again, so that frames overtake others */
    bool drops_broadcasts;
};

/* Makes a namespace for each computer, at 10.7.0.1 and up, and a switch between them. */
void network_start(int computers, struct network_conditions conditions);

/* Puts this thread on a computer. What it opens or starts from then on is there. */
void network_enter(int computer);

/* These have the switch carry nothing between two computers, and all again. */
void network_cut(int one, int other);
void network_mend(int one, int other);

/* Stops the switch, and returns how many frames it has lost on purpose. */
uint32_t network_stop(void);

/* Counts the UDP datagrams that have been sent in this thread's namespace. */
uint64_t network_datagrams_sent(void);

#endif
