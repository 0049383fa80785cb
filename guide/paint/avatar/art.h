/*
 * The drawings of an avatar's shapes.
 *
 * The head is 49 wide, and reaches from y = 19 to 74. The eyes are at x = ±10.5 and y = 51, the
 * mouth is at y = 64, and the shoulders begin at y = 80. Light falls from the top left. Shapes have
 * no outlines, and at most one shade and one highlight, so that they stay clear in a small picture.
 */
#ifndef GUIDE_PAINT_AVATAR_ART_H
#define GUIDE_PAINT_AVATAR_ART_H

#include "events/avatar_shapes.h"
#include "guide/paint/avatar/painter.h"

/* A trim is a second colour that stands out against the first. */
enum ink {
    BACKDROP,
    GLOW,
    SKIN,
    SKIN_SHADE,
    SKIN_LINE,
    BLUSH,
    LIPS,
    HAIR,
    HAIR_SHADE,
    HAIR_LIGHT,
    EYEBROW,
    STUBBLE,
    IRIS,
    CLOTH,
    CLOTH_SHADE,
    CLOTH_TRIM,
    HAT,
    HAT_SHADE,
    HAT_TRIM,
    RIM,
    TINT,
    DARK,
    LIGHT,
    GLINT,
    SHADOW,
    MOUTH,
    TONGUE,
    GOLD,
    LEAF,
    PLASTER,
    INK_COUNT,
};

/* This has parts on both sides of the head. The first in front of a hair style casts a shadow. */
struct two_sided {
    const struct layer *behind;
    const struct layer *in_front;
};

struct headwear {
    struct two_sided art;
    const struct layer *hair_room; /* If it is set, the hair shows only within it. */
    bool covers_ears;
};

/* face.c */
extern const struct layer faces[FACE_COUNT];
extern const struct layer *const ear_art;
extern const struct layer *const nose_art[NOSE_COUNT];
extern const struct layer *const eye_art[EYES_COUNT];
extern const struct layer *const eyebrow_art[EYEBROWS_COUNT];
extern const struct layer *const mouth_art[MOUTH_COUNT];
extern const struct layer *const extra_art[EXTRA_COUNT];

/* hair.c. A moustache is in front of the mouth. A beard is behind it, and clipped to the face. */
extern const struct two_sided hair_art[HAIR_COUNT];
extern const struct two_sided facial_hair_art[FACIAL_HAIR_COUNT];

/* headwear.c */
extern const struct headwear headwear_art[HEADWEAR_COUNT];
extern const struct layer *const glasses_art[GLASSES_COUNT];

/* clothes.c */
extern const struct layer *const neck_art;
extern const struct layer *const clothes_art[CLOTHES_COUNT];
extern const struct layer *const backdrop_art[BACKDROP_COUNT];

#endif
