#include "tests/faults/support/fault.h"

#include "tests/faults/support/allocations.h"
#include "tests/faults/support/system_calls.h"

#include <errno.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_uint uses;
static uint32_t failing_use;
static bool is_lasting;

static bool strikes(void)
{
    uint32_t use = atomic_fetch_add(&uses, 1) + 1;
    return use == failing_use || (is_lasting && use > failing_use);
}

static bool maps_or_locks(const struct system_call *call)
{
    return call->kind == SYSTEM_MAP || call->kind == SYSTEM_LOCK;
}

static int fill_disk(const struct system_call *call)
{
    return !maps_or_locks(call) && call->kind != SYSTEM_REMOVE && strikes() ? ENOSPC : 0;
}

static int refuse_mapping(const struct system_call *call)
{
    if (!maps_or_locks(call) || !strikes()) return 0;
    return call->kind == SYSTEM_MAP ? ENODEV : ENOLCK;
}

void fault_arm(enum resource resource, uint32_t use, bool lasts)
{
    static const struct watcher disk = {.before = fill_disk};
    static const struct watcher mapping = {.before = refuse_mapping};
    atomic_store(&uses, 0);
    failing_use = use;
    is_lasting = lasts;
    if (resource == RESOURCE_MEMORY)
        watch_allocations(strikes);
    else
        watch_system_calls(resource == RESOURCE_DISK ? &disk : &mapping);
}

bool fault_has_struck(void)
{
    return atomic_load(&uses) >= failing_use;
}

void fault_lift(void)
{
    watch_allocations(NULL);
    watch_system_calls(NULL);
}
