/* The files as a disk could leave them if the power went part of the way through a trace. */
#ifndef TESTS_FAULTS_SUPPORT_DISK_IMAGE_H
#define TESTS_FAULTS_SUPPORT_DISK_IMAGE_H

#include "tests/faults/support/trace.h"

/* What becomes of the changes that were not flushed. */
enum fate {
    FATE_ALL_DROPPED,
    FATE_LAST_KEPT, /* The newest overtakes all before it. */
    FATE_TORN,      /* Each sector and each name is kept or dropped by chance. */
    FATE_ALL_KEPT,
    FATE_SOME_KEPT, /* whole changes, by chance */
    FATE_COUNT,
};

/* Writes the files after the first `point` changes into a new directory. */
void disk_image_write(const struct trace *trace, uint32_t point, enum fate fate, uint32_t seed,
                      const char *directory);

#endif
