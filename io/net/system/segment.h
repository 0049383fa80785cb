/* The system's shared memory. It is found by a number, and ends with its last user. */
#ifndef IO_NET_SYSTEM_SEGMENT_H
#define IO_NET_SYSTEM_SEGMENT_H

#include "io/system/native.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zero is none. */
struct segment {
    void *memory;
    int64_t id;
    file_handle handle; /* where it takes one to keep the number in use */
};

/* Zeroed, and private to the user. */
bool segment_create(size_t size, struct segment *segment);

/* The number may since have gone to some other memory. */
bool segment_attach(int64_t id, size_t size, struct segment *segment);
void segment_detach(struct segment *segment);

#endif
