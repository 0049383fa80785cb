/* GLFW has no events for gamepads, so this reads them each frame and finds what has changed. */
#include "guide/adapters/glfw/adapter.h"

#include <stdlib.h>

enum {
    BUTTON_COUNT = GLFW_GAMEPAD_BUTTON_LAST + 1
};

static const playlog_key button_keys[BUTTON_COUNT] = {
    [GLFW_GAMEPAD_BUTTON_A] = PLAYLOG_PAD_A,
    [GLFW_GAMEPAD_BUTTON_B] = PLAYLOG_PAD_B,
    [GLFW_GAMEPAD_BUTTON_X] = PLAYLOG_PAD_X,
    [GLFW_GAMEPAD_BUTTON_Y] = PLAYLOG_PAD_Y,
    [GLFW_GAMEPAD_BUTTON_BACK] = PLAYLOG_PAD_BACK,
    [GLFW_GAMEPAD_BUTTON_GUIDE] = PLAYLOG_PAD_GUIDE,
    [GLFW_GAMEPAD_BUTTON_START] = PLAYLOG_PAD_START,
    [GLFW_GAMEPAD_BUTTON_LEFT_THUMB] = PLAYLOG_PAD_LEFT_STICK,
    [GLFW_GAMEPAD_BUTTON_LEFT_BUMPER] = PLAYLOG_PAD_LEFT_SHOULDER,
    [GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER] = PLAYLOG_PAD_RIGHT_SHOULDER,
    [GLFW_GAMEPAD_BUTTON_DPAD_UP] = PLAYLOG_PAD_UP,
    [GLFW_GAMEPAD_BUTTON_DPAD_DOWN] = PLAYLOG_PAD_DOWN,
    [GLFW_GAMEPAD_BUTTON_DPAD_LEFT] = PLAYLOG_PAD_LEFT,
    [GLFW_GAMEPAD_BUTTON_DPAD_RIGHT] = PLAYLOG_PAD_RIGHT,
};

static const GLFWgamepadstate at_rest = {
    .axes = {[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = -1, [GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = -1}};

/* Tells the Guide of a control, and returns whether the game may see it too. */
static bool offer(playlog_glfw *adapter, int32_t player, int control, bool is_down, playlog_key key)
{
    playlog_input input = control_input(PLAYLOG_DEVICE_PAD, (uint64_t)control, is_down);
    input.player = player;
    input.key = key;
    return playlog_guide_input(adapter->client, &input);
}

/* A stick goes to the full travel on both sides of zero, and a trigger from zero up. */
static int travel_of(int axis, float position)
{
    float share = axis >= GLFW_GAMEPAD_AXIS_LEFT_TRIGGER ? (position + 1) / 2 : position;
    return (int)(share * AXIS_FULL_TRAVEL);
}

static void pass_changes(playlog_glfw *adapter, int32_t player, const GLFWgamepadstate *now)
{
    struct glfw_gamepad *pad = &adapter->gamepads[player];
    for (int i = 0; i < BUTTON_COUNT; i++) {
        if (now->buttons[i] == pad->read.buttons[i]) continue;
        bool is_allowed = offer(adapter, player, i, now->buttons[i] == GLFW_PRESS, button_keys[i]);
        pad->seen.buttons[i] = is_allowed ? now->buttons[i] : GLFW_RELEASE;
    }
    for (int i = 0; i < PAD_AXES; i++) {
        int travel = travel_of(i, now->axes[i]);
        if (travel == travel_of(i, pad->read.axes[i])) continue;
        pad->axis_keys[i] = axis_key(i, travel, pad->axis_keys[i]);
        bool is_allowed = offer(adapter, player, BUTTON_COUNT + i, abs(travel) > AXIS_DEAD_ZONE,
                                pad->axis_keys[i]);
        pad->seen.axes[i] = is_allowed ? now->axes[i] : at_rest.axes[i];
    }
    pad->read = *now;
}

static int32_t player_of(const playlog_glfw *adapter, int joystick)
{
    for (int32_t player = 0; adapter && player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct glfw_gamepad *pad = &adapter->gamepads[player];
        if (pad->is_present && pad->joystick == joystick) return player;
    }
    return NO_PLAYER;
}

static void assign(playlog_glfw *adapter, int joystick)
{
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (adapter->gamepads[player].is_present) continue;
        adapter->gamepads[player] = (struct glfw_gamepad){
            .is_present = true, .joystick = joystick, .read = at_rest, .seen = at_rest};
        return;
    }
}

void playlog_glfw_read_gamepads(playlog_glfw *adapter)
{
    for (int joystick = 0; joystick <= GLFW_JOYSTICK_LAST; joystick++) {
        GLFWgamepadstate now;
        bool is_present = glfwGetGamepadState(joystick, &now);
        if (is_present && player_of(adapter, joystick) == NO_PLAYER) assign(adapter, joystick);
        int32_t player = player_of(adapter, joystick);
        if (player == NO_PLAYER) continue;
        pass_changes(adapter, player, is_present ? &now : &at_rest);
        adapter->gamepads[player].is_present = is_present;
    }
}

void playlog_glfw_rest_gamepads(playlog_glfw *adapter)
{
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        adapter->gamepads[player].seen = at_rest;
}

int playlog_glfw_joystick(const playlog_glfw *adapter, int32_t player)
{
    if (!adapter || player < 0 || player >= PLAYLOG_PLAYERS_MAX) return -1;
    return adapter->gamepads[player].is_present ? adapter->gamepads[player].joystick : -1;
}

int playlog_glfw_gamepad_state(const playlog_glfw *adapter, int joystick, GLFWgamepadstate *state)
{
    int32_t player = player_of(adapter, joystick);
    if (state) *state = player == NO_PLAYER ? at_rest : adapter->gamepads[player].seen;
    return player != NO_PLAYER;
}
