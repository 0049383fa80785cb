/*
 * The simulator's network. It stands in for io/net/connection.h at link time, and carries the
 * requests of real clients to a real server in a box, with every fault but a lie.
 */
#ifndef FUZZ_ONLINE_NETWORK_H
#define FUZZ_ONLINE_NETWORK_H

#include "fuzz/server/box.h"
#include "fuzz/simulator/dice.h"
#include "fuzz/simulator/must.h"

#define SIMULATED_TITLE "regatta"

/* FAULT(name): each is counted. */
#define FAULTS(FAULT)    \
    FAULT(lost_requests) \
    FAULT(lost_replies) FAULT(doubled) FAULT(delayed) FAULT(garbled) FAULT(server_crashes)

#define DECLARE_COUNT(name) uint64_t name;

extern struct network {
    struct box box;
    struct dice dice;
    bool is_faulty;
    bool is_down;

    uint64_t requests;
    FAULTS(DECLARE_COUNT)
} network;

/* Moves the steady clock on, for the games' thread alone. */
void network_pass(int64_t ns);

/* Moves some of the requests that are on their way. Returns how many are left. */
uint32_t network_step(void);

#endif
