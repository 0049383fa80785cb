/* The call that gives a game the picture of an avatar. */
#include "guide/paint/avatar/avatar.h"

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
