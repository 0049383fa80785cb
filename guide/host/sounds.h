/* The Guide's sounds, each made of a few notes when it is first needed. */
#ifndef GUIDE_HOST_SOUNDS_H
#define GUIDE_HOST_SOUNDS_H

#include "guide/screens/guide.h"

struct sounds {
    uint32_t due; /* a bit for each cue; one that is cued twice in a frame sounds once */
    int16_t *samples[CUE_COUNT];
};

static inline void sounds_cue(struct sounds *sounds, enum cue cue)
{
    sounds->due |= UINT32_C(1) << cue;
}

bool sounds_next(struct sounds *sounds, playlog_sound *sound);
void sounds_free(struct sounds *sounds);

#endif
