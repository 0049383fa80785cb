/* Memory that one user's processes share, and that is gone with the last of them, even a killed
 * one. */
#ifndef IO_NET_SYSTEM_SHARED_MEMORY_H
#define IO_NET_SYSTEM_SHARED_MEMORY_H

#include "io/net/system/segment.h"

/*
 * Joins the memory that the file at `path` names, or makes it, zeroed. The caller holds a lock that
 * keeps others from doing the same. NULL if there is none to be had. To leave, detach `segment`.
 */
void *shared_memory_join(const char *path, size_t size, struct segment *segment);

#endif
