/* A portrait is a number: a hex digit for each part, of which the low three bits choose its kind.
 */
#ifndef GUIDE_SCREENS_PORTRAIT_H
#define GUIDE_SCREENS_PORTRAIT_H

#include "engine/session/remote.h"
#include "events/util/index.h"

enum portrait_part {
    PART_BACKDROP,
    PART_SKIN,
    PART_HAIR,
    PART_HAIR_COLOR,
    PART_EYES,
    PART_MOUTH,
    PART_EXTRA,
    PART_SHIRT,
};

enum {
    PART_KINDS = 8,
    PART_BITS = 4,
};

static inline uint32_t portrait_of(const struct profile *profile)
{
    return profile->portrait ? profile->portrait : portrait_of_name(span_of(profile->gamertag));
}

static inline uint32_t portrait_part(uint32_t portrait, enum portrait_part part)
{
    return (portrait >> part * PART_BITS) % PART_KINDS;
}

/* The digit's spare bit is set, so that the result is never 0. */
static inline uint32_t portrait_with(uint32_t portrait, enum portrait_part part, uint32_t kind)
{
    uint32_t shift = part * PART_BITS;
    return (portrait & ~(UINT32_C(0xf) << shift)) | (kind + PART_KINDS) << shift;
}

#endif
