/* A page has one thread, so only the lock of a mapped file, which other tabs ask about, is real. */
#include "io/system/browser/imports.h"
#include "io/system/handle.h"

#include <stdlib.h>

int handle_lock(file_handle handle, enum lock_mode mode)
{
    return mode == LOCK_PROBE && browser_is_mapped(handle) ? EAGAIN : 0;
}

int handle_map(file_handle handle, size_t size, char **data)
{
    *data = calloc(1, size);
    if (!*data) return ENOMEM;
    browser_map(handle, *data, size);
    return 0;
}

void handle_unmap(char *data, size_t size)
{
    (void)size;
    browser_unmap(data);
    free(data);
}
