/*
 * Release one had portraits in place of avatars. A portrait is a number: a hex digit for each part,
 * of which the low three bits choose its kind.
 */
#ifndef GUIDE_SCREENS_PORTRAIT_H
#define GUIDE_SCREENS_PORTRAIT_H

#include "events/roster.h"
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

/* Release one derived a portrait from the gamertag of a profile that had none. */
static inline uint32_t portrait_of_name(struct span gamertag)
{
    uint32_t portrait = 0;
    for (size_t i = 0; i < gamertag.size; i++)
        portrait = hash_number((uint64_t)portrait << 8 | (uint8_t)ascii_lower(gamertag.data[i]));
    return portrait ? portrait : 1;
}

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
