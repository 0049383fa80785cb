/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _GNU_SOURCE /* for pthread_getattr_np */
#include "io/stack.h"

#if defined __EMSCRIPTEN__
#include <emscripten/stack.h>

bool stack_contains(uintptr_t low, uintptr_t high)
{
    return low >= emscripten_stack_get_end() && high <= emscripten_stack_get_base();
}
#elif defined __APPLE__
#include <pthread.h>

bool stack_contains(uintptr_t low, uintptr_t high)
{
    uintptr_t top = (uintptr_t)pthread_get_stackaddr_np(pthread_self());
    return low >= top - pthread_get_stacksize_np(pthread_self()) && high <= top;
}
#else
#include <pthread.h>

bool stack_contains(uintptr_t low, uintptr_t high)
{
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return false;
    void *bottom = NULL;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    return low >= (uintptr_t)bottom && high <= (uintptr_t)bottom + size;
}
#endif
