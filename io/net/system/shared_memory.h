/* Memory that one user's processes share. It ends with the last of them, even if that is killed. */
#ifndef IO_NET_SYSTEM_SHARED_MEMORY_H
#define IO_NET_SYSTEM_SHARED_MEMORY_H

#include "io/system/native.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A zeroed segment is not attached. */
struct segment {
    void *memory;
    int64_t id;
    file_handle handle; /* On Windows, this keeps the id in use. */
};

/*
 * Attaches the memory that the file at `path` names, or else makes it, zeroed. Returns NULL if it
 * can do neither. The caller holds a lock that keeps others from doing the same.
 */
void *shared_memory_join(const char *path, size_t size, struct segment *segment);

/* Each system implements the rest. */

/* Makes and attaches a zeroed segment that is private to the user. */
bool segment_create(size_t size, struct segment *segment);

/* Attaches the segment with this id, which the system may since have given to other memory. */
bool segment_attach(int64_t id, size_t size, struct segment *segment);
void segment_detach(struct segment *segment);

#endif
