/* The calls that give a game the picture of an avatar. */
#include "engine/views/views.h"
#include "guide/paint/avatar/avatar.h"

#include <stdlib.h>

playlog_result playlog_draw_avatar(const playlog_avatar *avatar, playlog_avatar_frame frame,
                                   uint32_t side, uint8_t *pixels)
{
    if (!avatar || !pixels) return PLAYLOG_INVALID_ARGUMENT;
    if (side == 0 || side > PLAYLOG_AVATAR_SIDE_MAX || (uint32_t)frame > PLAYLOG_AVATAR_CUT_OUT)
        return PLAYLOG_OUT_OF_RANGE;
    struct avatar traits;
    memcpy(&traits, avatar, sizeof traits);
    struct bitmap bitmap = {(struct pixel *)pixels, side, side, side};
    return avatar_draw(bitmap, &traits, WHOLE_AVATAR, frame) ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
}

playlog_result playlog_encode_avatar(const playlog_avatar *avatar, playlog_avatar_frame frame,
                                     uint32_t side, playlog_picture **picture)
{
    if (!picture) return PLAYLOG_INVALID_ARGUMENT;
    *picture = NULL;
    if (side == 0 || side > PLAYLOG_AVATAR_SIDE_MAX) return PLAYLOG_OUT_OF_RANGE;
    struct bitmap bitmap = {calloc((size_t)side * side, sizeof(struct pixel)), side, side, side};
    if (!bitmap.pixels) return PLAYLOG_NO_MEMORY;
    struct buffer png = {0};
    playlog_result result = playlog_draw_avatar(avatar, frame, side, (uint8_t *)bitmap.pixels);
    if (result == PLAYLOG_OK && picture_encode_with(bitmap, ENCODE_QUICKLY, &png))
        *picture = view_picture(buffer_span(&png));
    buffer_free(&png);
    free(bitmap.pixels);
    return result == PLAYLOG_OK && !*picture ? PLAYLOG_NO_MEMORY : result;
}
