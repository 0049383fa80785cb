/* Tabs share no memory. */
#include "io/net/system/shared_memory.h"

bool segment_create(size_t size, struct segment *segment)
{
    (void)size;
    (void)segment;
    return false;
}

bool segment_attach(int64_t id, size_t size, struct segment *segment)
{
    (void)id;
    return segment_create(size, segment);
}

void segment_detach(struct segment *segment)
{
    (void)segment;
}
