#include "guide/paint/atlas.h"

#include <stdlib.h>

enum {
    GUTTER = 1, /* on each side, for renderers that filter */
    SHELF_STEP = 8,
};

bool atlas_clear(struct atlas *atlas, uint32_t size)
{
    if (size != atlas->size) {
        free(atlas->pixels);
        atlas->pixels = calloc((size_t)size * size, sizeof *atlas->pixels);
        atlas->size = atlas->pixels ? size : 0;
    }
    atlas->shelves.count = 0;
    atlas->entries.count = 0;
    index_clear(&atlas->index);
    atlas->stale = (playlog_rect){0};
    atlas->is_full = false;
    return atlas->pixels != NULL;
}

void atlas_free(struct atlas *atlas)
{
    free(atlas->pixels);
    free(atlas->shelves.items);
    free(atlas->entries.items);
    index_free(&atlas->index);
}

static uint32_t hash_entry(const void *owner, uint32_t item)
{
    const struct atlas *atlas = owner;
    return hash_number(atlas->entries.items[item].key);
}

const struct sprite *atlas_find(const struct atlas *atlas, uint64_t key)
{
    uint32_t cursor = hash_number(key);
    for (uint32_t item; (item = index_next(&atlas->index, &cursor)) != NO_ITEM;) {
        if (atlas->entries.items[item].key == key) return &atlas->entries.items[item].sprite;
    }
    return NULL;
}

static struct shelf *find_shelf(struct atlas *atlas, uint32_t width, uint32_t height)
{
    height = (height + SHELF_STEP - 1) / SHELF_STEP * SHELF_STEP;
    uint32_t bottom = 0;
    for (uint32_t i = 0; i < atlas->shelves.count; i++) {
        struct shelf *shelf = &atlas->shelves.items[i];
        bool suits = shelf->height >= height && shelf->height <= height + height / 2;
        if (suits && shelf->used + width <= atlas->size) return shelf;
        bottom += shelf->height;
    }
    if (width > atlas->size || bottom + height > atlas->size || !array_reserve(&atlas->shelves, 1))
        return NULL;
    array_push(&atlas->shelves, (struct shelf){bottom, height, 0});
    return &atlas->shelves.items[atlas->shelves.count - 1];
}

static void extend(int32_t *start, int32_t *length, int32_t other_start, int32_t other_length)
{
    int32_t end = other_start + other_length;
    if (*length > 0 && *start + *length > end) end = *start + *length;
    if (*length == 0 || other_start < *start) *start = other_start;
    *length = end - *start;
}

struct sprite *atlas_add(struct atlas *atlas, uint64_t key, uint32_t width, uint32_t height)
{
    uint32_t outer_width = width + 2 * GUTTER;
    uint32_t outer_height = height + 2 * GUTTER;
    struct shelf *shelf = find_shelf(atlas, outer_width, outer_height);
    if (!shelf || !array_reserve(&atlas->entries, 1) ||
        !index_reserve(&atlas->index, 1, hash_entry, atlas)) {
        atlas->is_full = true;
        return NULL;
    }

    struct sprite outer = {(uint16_t)shelf->used, (uint16_t)shelf->y, (uint16_t)outer_width,
                           .height = (uint16_t)outer_height};
    struct bitmap place = atlas_bitmap(atlas, &outer);
    for (uint32_t y = 0; y < place.height; y++) {
        for (uint32_t x = 0; x < place.width; x++)
            bitmap_row(place, y)[x] = pixel_of(with_alpha(WHITE, 0));
    }
    shelf->used += outer_width;
    extend(&atlas->stale.x, &atlas->stale.width, outer.x, outer.width);
    extend(&atlas->stale.y, &atlas->stale.height, outer.y, outer.height);

    struct sprite inner = {outer.x + GUTTER, outer.y + GUTTER, (uint16_t)width,
                           .height = (uint16_t)height};
    array_push(&atlas->entries, (struct atlas_entry){key, inner});
    index_add(&atlas->index, hash_number(key));
    return &atlas->entries.items[atlas->entries.count - 1].sprite;
}

struct bitmap atlas_bitmap(const struct atlas *atlas, const struct sprite *sprite)
{
    struct pixel *corner = atlas->pixels + (size_t)sprite->y * atlas->size + sprite->x;
    return (struct bitmap){corner, sprite->width, sprite->height, atlas->size};
}
