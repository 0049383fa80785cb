/* What holds for packets between two machines, whatever carries them. */
#ifndef TESTS_ENGINE_TRAFFIC_H
#define TESTS_ENGINE_TRAFFIC_H

#include "tests/engine/match.h"

/* They are the only two in their match, on a network that loses nothing. */
struct two_machines {
    struct game *host;
    struct game *guest;
    void (*update)(int tries, const char *awaited);
};

void assert_packets_in_order_keep_their_places(struct two_machines two);
void assert_simulation_delays_and_loses_and_is_measured(struct two_machines two);

#endif
