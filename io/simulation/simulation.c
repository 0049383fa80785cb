#include "io/simulation/simulation.h"

#include "events/util/dice.h"
#include "io/system.h"

#include <sodium.h>
#include <stdatomic.h>

static struct {
    atomic_bool is_on;
    _Atomic int64_t steady_ns;
    _Atomic playlog_ticks now;
    _Atomic uint64_t dice_state;
} simulation;

void simulation_start(uint64_t seed)
{
    simulation.dice_state = seed;
    simulation.is_on = true;
}

void simulation_stop(void)
{
    simulation.is_on = false;
}

bool simulation_is_on(void)
{
    return atomic_load_explicit(&simulation.is_on, memory_order_relaxed);
}

void simulation_set_time(int64_t steady_ns, playlog_ticks now)
{
    simulation.steady_ns = steady_ns;
    simulation.now = now;
}

playlog_ticks clock_now(void)
{
    return simulation_is_on() ? simulation.now : system_clock_now();
}

int64_t clock_steady_ns(void)
{
    return simulation_is_on() ? simulation.steady_ns : system_steady_ns();
}

static struct dice next_dice(void)
{
    struct dice source = {atomic_fetch_add(&simulation.dice_state, 1)};
    return (struct dice){roll(&source)};
}

void random_bytes(void *out, size_t size)
{
    if (!simulation_is_on()) {
        randombytes_buf(out, size);
        return;
    }
    struct dice dice = next_dice();
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)out)[i] = (uint8_t)roll(&dice);
}

uint32_t random_number(void)
{
    return simulation_is_on() ? (uint32_t)next_dice().state : system_random_number();
}

uint32_t system_random_number(void)
{
    return randombytes_random();
}
