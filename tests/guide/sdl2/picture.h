/* Comparing what a window shows with the Guide's own picture. */
#ifndef TESTS_GUIDE_SDL2_PICTURE_H
#define TESTS_GUIDE_SDL2_PICTURE_H

#include <stddef.h>
#include <stdint.h>

struct likeness {
    size_t opaque;    /* Pixels of the Guide that hide the game. */
    size_t different; /* Of those. */
};

/* Both are RGBA. Renderers round their blends differently, so a few levels are let pass. */
struct likeness compare_opaque(const uint8_t *guide, const uint8_t *shown, size_t pixels);

#endif
