/* The one texture: each glyph, shape and picture is drawn into it once, at its size on screen. */
#ifndef GUIDE_PAINT_ATLAS_H
#define GUIDE_PAINT_ATLAS_H

#include "events/util/index.h"
#include "guide/paint/pixels.h"

#include <playlog/guide.h>

enum sprite_kind {
    SPRITE_GLYPH,
    SPRITE_NINE_PATCH,
    SPRITE_ICON,
    SPRITE_RING,
    SPRITE_AVATAR,
    SPRITE_PICTURE,
    SPRITE_SERVED_PICTURE,
};

/* Returns the key of a sprite. `size` is under 4,096. */
static inline uint64_t sprite_key(enum sprite_kind kind, uint32_t size, uint64_t id)
{
    return (uint64_t)kind << 60 | (uint64_t)size << 48 | id;
}

/* A sprite with no width draws nothing. */
struct sprite {
    uint16_t x, y, width, height;
    int16_t left, top; /* of a glyph, from its origin */
    bool is_colored;   /* It is a glyph that keeps its own colours. */
};

struct atlas_entry {
    uint64_t key;
    struct sprite sprite;
};

struct shelf {
    uint32_t y, height, used;
};

struct atlas {
    struct pixel *pixels;
    uint32_t size;
    ARRAY(struct shelf) shelves;
    ARRAY(struct atlas_entry) entries;
    struct index index;
    playlog_rect stale;
    bool is_full; /* Something did not fit. Clear it, and draw the frame again. */
};

/* Forgets every sprite. Returns false if memory ran out. */
bool atlas_clear(struct atlas *atlas, uint32_t size);
void atlas_free(struct atlas *atlas);

/* Returns the sprite with this key, or NULL. Pointers to sprites last until the next addition. */
const struct sprite *atlas_find(const struct atlas *atlas, uint64_t key);

/* Adds a transparent sprite. Returns NULL if it does not fit. */
struct sprite *atlas_add(struct atlas *atlas, uint64_t key, uint32_t width, uint32_t height);

struct bitmap atlas_bitmap(const struct atlas *atlas, const struct sprite *sprite);

#endif
