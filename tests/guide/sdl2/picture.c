#include "tests/guide/sdl2/picture.h"

#include <stdbool.h>
#include <stdlib.h>

enum {
    ROUNDING_MAX = 4
};

struct likeness compare_opaque(const uint8_t *guide, const uint8_t *shown, size_t pixels)
{
    struct likeness likeness = {0};
    for (size_t at = 0; at < 4 * pixels; at += 4) {
        if (guide[at + 3] != UINT8_MAX) continue;
        bool differs = false;
        for (size_t channel = at; channel < at + 3; channel++)
            differs |= abs(guide[channel] - shown[channel]) > ROUNDING_MAX;
        likeness.opaque++;
        likeness.different += differs;
    }
    return likeness;
}
