/* A disk image has the files as a power cut part of the way through a trace could leave them. */
#ifndef TESTS_FAULTS_SUPPORT_DISK_IMAGE_H
#define TESTS_FAULTS_SUPPORT_DISK_IMAGE_H

#include "tests/faults/support/trace.h"

/* A fate says what becomes of the changes that were not flushed. */
enum fate {
    FATE_ALL_DROPPED,
    FATE_LAST_KEPT, /* The newest overtakes all before it. */
    FATE_TORN,      /* Each sector and each name is kept or dropped by chance. */
    FATE_ALL_KEPT,
    FATE_SOME_KEPT, /* Each whole change is kept or dropped by chance. */
    FATE_COUNT,
};

/* Writes the files after the first `point` changes into a new directory. */
void disk_image_write(const struct trace *trace, uint32_t point, enum fate fate, uint32_t seed,
                      const char *directory);

#endif
