/* What sticks, wheels and shortcuts mean to the Guide, whichever library reports them. */
#ifndef GUIDE_ADAPTERS_CONTROLS_H
#define GUIDE_ADAPTERS_CONTROLS_H

#include <playlog/guide.h>

/* A push takes more to begin than to last, so that a stick on the edge does not chatter. */
enum {
    AXIS_DEAD_ZONE = 8000,
    AXIS_STILL_PUSHED = 12000,
    AXIS_PUSHED = 18000,
    AXIS_FULL_TRAVEL = 32767
};

enum {
    PAD_AXES = 6,
    MODAL_FRAME_MS = 16,
    NO_PLAYER = -1
};

/*
 * Returns the key that an axis stands for at this value, given the one that it stood for until
 * now. SDL and GLFW number the axes alike: the left stick, the right stick, and the triggers.
 */
static inline playlog_key axis_key(int axis, int value, playlog_key held)
{
    static const playlog_key negative_and_positive[PAD_AXES][2] = {
        [0] = {PLAYLOG_PAD_LEFT, PLAYLOG_PAD_RIGHT},
        [1] = {PLAYLOG_PAD_UP, PLAYLOG_PAD_DOWN},
        [4] = {PLAYLOG_KEY_OTHER, PLAYLOG_PAD_LEFT_TRIGGER},
        [5] = {PLAYLOG_KEY_OTHER, PLAYLOG_PAD_RIGHT_TRIGGER},
    };
    if (axis >= PAD_AXES) return PLAYLOG_KEY_OTHER;
    playlog_key key = negative_and_positive[axis][value > 0];
    int threshold = key == held ? AXIS_STILL_PUSHED : AXIS_PUSHED;
    return value > threshold || value < -threshold ? key : PLAYLOG_KEY_OTHER;
}

static inline playlog_input control_input(playlog_device device, uint64_t control, bool is_down)
{
    return (playlog_input){
        .kind = is_down ? PLAYLOG_INPUT_PRESS : PLAYLOG_INPUT_RELEASE,
        .device = device,
        .control = control,
    };
}

/* A touchpad scrolls in fractions of a notch. This adds them up in `rest`, and takes whole ones. */
static inline float take_whole_notches(float *rest, float turned)
{
    *rest += turned;
    float whole = (float)(int32_t)*rest;
    *rest -= whole;
    return whole;
}

/* `letter` is what the key types in the player's layout, and `is_at_v` where the key is. */
static inline bool is_v_of_shortcuts(uint32_t letter, bool is_at_v)
{
    /* A layout without Latin letters has its shortcuts where the American one does. */
    bool is_ascii = letter > ' ' && letter <= '~';
    return is_ascii ? letter == 'v' : is_at_v;
}

#endif
