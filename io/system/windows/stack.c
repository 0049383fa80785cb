#include "io/stack.h"

#include "io/system/windows/win32.h"

/* Each thread's stack is one allocation, and so is each fiber's. */
bool stack_contains(uintptr_t low, uintptr_t high)
{
    MEMORY_BASIC_INFORMATION stack;
    if (VirtualQuery(__builtin_frame_address(0), &stack, sizeof stack) == 0) return false;
    return low >= (uintptr_t)stack.AllocationBase &&
           high <= (uintptr_t)stack.BaseAddress + stack.RegionSize;
}
