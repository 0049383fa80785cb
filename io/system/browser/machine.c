/* The clocks come from the page, as Emscripten's time_t would end in 2038. */
#include "io/simulation/simulation.h"
#include "io/system.h"
#include "io/system/browser/imports.h"
#include "io/system/entry.h"

enum {
    TICKS_PER_MILLISECOND = PLAYLOG_TICKS_PER_SECOND / 1000
};

playlog_ticks system_clock_now(void)
{
    return PLAYLOG_TICKS_UNIX_EPOCH + (int64_t)browser_wall_ms() * TICKS_PER_MILLISECOND;
}

int64_t system_steady_ns(void)
{
    return (int64_t)(browser_steady_ms() * (double)MILLISECOND_NS);
}

playlog_ticks clock_uptime(void)
{
    return system_steady_ns() / (SECOND_NS / PLAYLOG_TICKS_PER_SECOND);
}

/* A game's files are packed at the root of its file system, so that counts as its folder. */
int entry_of_executable(struct path *file)
{
    *file = (struct path){"/game"};
    return 0;
}
