#include "io/background.h"

#include "io/simulation/simulation.h"
#include "io/system.h"
#include "io/system/browser.h"

bool background_has_threads(void)
{
    if (SYSTEM_IS_BROWSER || simulation_is_on()) return false;
    return !span_equal(span_of(environment_get("PLAYLOG_THREADS")), span_of("0"));
}
