#include "guide/host/controls.h"

bool is_same_control(const playlog_input *a, const playlog_input *b)
{
    return a->device == b->device && a->control == b->control &&
           (a->device != PLAYLOG_DEVICE_PAD || a->player == b->player);
}

static struct control *find(struct controls *controls, const playlog_input *input)
{
    for (uint32_t i = 0; i < controls->count; i++) {
        if (is_same_control(&controls->held[i].press, input)) return &controls->held[i];
    }
    return NULL;
}

static void forget(struct controls *controls, struct control *control)
{
    *control = controls->held[--controls->count];
}

void controls_follow(struct controls *controls, uint32_t openings)
{
    if (controls->openings == openings) return;
    controls->openings = openings;
    for (uint32_t i = 0; i < controls->count; i++) {
        if (controls->held[i].state == CONTROL_GAMES) controls->held[i].state = CONTROL_OWED;
    }
}

struct press controls_press(struct controls *controls, const playlog_input *input, bool is_guides)
{
    struct control *control = find(controls, input);
    bool is_new = !control || control->state == CONTROL_GONE || control->press.key != input->key;
    if (!control) {
        if (controls->count == CONTROLS_MAX) return (struct press){true, !is_guides};
        control = &controls->held[controls->count++];
        control->state = is_guides ? CONTROL_HIDDEN : CONTROL_GAMES;
    } else if (control->state == CONTROL_GONE) {
        control->state = is_guides ? CONTROL_OWED : CONTROL_GAMES;
    }
    control->press = *input;
    control->press.text = NULL;
    return (struct press){is_new, control->state == CONTROL_GAMES};
}

bool controls_release(struct controls *controls, const playlog_input *input, bool is_guides)
{
    struct control *control = find(controls, input);
    if (!control) return !is_guides;
    enum control_state state = control->state;
    if (state == CONTROL_OWED || state == CONTROL_GONE)
        control->state = CONTROL_GONE;
    else
        forget(controls, control);
    return state == CONTROL_GAMES;
}

bool controls_next_release(struct controls *controls, playlog_input *release)
{
    for (uint32_t i = 0; i < controls->count; i++) {
        struct control *control = &controls->held[i];
        if (control->state != CONTROL_OWED && control->state != CONTROL_GONE) continue;
        *release = control->press;
        release->kind = PLAYLOG_INPUT_RELEASE;
        if (control->state == CONTROL_GONE)
            forget(controls, control);
        else
            control->state = CONTROL_HIDDEN;
        return true;
    }
    return false;
}
