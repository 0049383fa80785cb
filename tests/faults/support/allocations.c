#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "tests/faults/support/allocations.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* AddressSanitizer's allocator stays underneath, to find leaks. It allocates before it is ready. */
#ifdef __SANITIZE_ADDRESS__
#define UNDERLYING(name) __interceptor_##name
#else
#define UNDERLYING(name) __libc_##name
#endif
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void *UNDERLYING(malloc)(size_t size);
void *UNDERLYING(calloc)(size_t count, size_t size);
void *UNDERLYING(realloc)(void *block, size_t size);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static bool (*_Atomic allocation_filter)(void);
static _Thread_local bool is_exempt;

void watch_allocations(bool (*refuses)(void))
{
    atomic_store(&allocation_filter, refuses);
}

UNCHECKED static bool is_refused(void)
{
    bool (*refuses)(void) = atomic_load(&allocation_filter);
    if (!refuses || is_exempt || !refuses()) return false;
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

UNCHECKED void *malloc(size_t size)
{
    return is_refused() ? NULL : UNDERLYING(malloc)(size);
}

UNCHECKED void *calloc(size_t count, size_t size)
{
    return is_refused() ? NULL : UNDERLYING(calloc)(count, size);
}

UNCHECKED void *realloc(void *block, size_t size)
{
    return is_refused() ? NULL : UNDERLYING(realloc)(block, size);
}

/* AddressSanitizer's own would not call the malloc above. */
char *strdup(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

/* AddressSanitizer calls this as each thread starts, and ends the program if it fails. */
UNCHECKED int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes)
{
    is_exempt = true;
    int (*underlying)(pthread_t, pthread_attr_t *) = NULL;
    *(void **)&underlying = dlsym(RTLD_NEXT, "pthread_getattr_np");
    int result = underlying(thread, attributes);
    is_exempt = false;
    return result;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
