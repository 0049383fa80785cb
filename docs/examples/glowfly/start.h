/* The state in which a night starts. It is the game's checkpoint, and so begins a ghost too. */
#ifndef GLOWFLY_START_H
#define GLOWFLY_START_H

#include "night.h"

#include <stddef.h>

enum {
    NAME_LETTERS_MAX = 12
};

/* It is recorded byte for byte, so it has no padding. */
struct start {
    uint32_t seed;
    struct night night;
    char name[NAME_LETTERS_MAX + 4];
};

/* Returns false for bytes that no honest game has saved, such as a night with a head start. */
bool start_read(const void *bytes, size_t size, struct start *start);

#endif
