#include "tests/engine/traffic.h"
#include "tests/lan/party.h"

SANDBOXED_SUITE(lan_traffic);

static struct two_machines given_two(void)
{
    lan_isolate();
    struct game *host = lan_host("Pell", ANY_LAN_MATCH);
    return (struct two_machines){host, lan_joiner("Ivo"), lan_update_all};
}

Test(lan_traffic, packets_in_order_keep_their_places_among_the_reliable)
{
    assert_packets_in_order_keep_their_places(given_two());
    lan_close_all();
}

Test(lan_traffic, simulated_latency_and_loss_show_in_the_packets_and_the_round_trip)
{
    assert_simulation_delays_and_loses_and_is_measured(given_two());
    lan_close_all();
}
