/* SDL's input events in the Guide's terms. */
#include "guide/adapters/sdl/adapter.h"

/* A joystick's control is numbered by the joystick's id, one of these, and its index there. */
enum joystick_part {
    PART_BUTTON,
    PART_AXIS,
    PART_RAW_BUTTON,
    PART_RAW_AXIS,
    PART_RAW_HAT
};

static const struct {
    SDL_Keycode code;
    playlog_key key;
} keyboard_keys[] = {
    {SDLK_UP, PLAYLOG_KEY_UP},
    {SDLK_DOWN, PLAYLOG_KEY_DOWN},
    {SDLK_LEFT, PLAYLOG_KEY_LEFT},
    {SDLK_RIGHT, PLAYLOG_KEY_RIGHT},
    {SDLK_RETURN, PLAYLOG_KEY_ENTER},
    {SDLK_KP_ENTER, PLAYLOG_KEY_ENTER},
    {SDLK_ESCAPE, PLAYLOG_KEY_ESCAPE},
    {SDLK_AC_BACK, PLAYLOG_KEY_ESCAPE},
    {SDLK_SPACE, PLAYLOG_KEY_SPACE},
    {SDLK_TAB, PLAYLOG_KEY_TAB},
    {SDLK_BACKSPACE, PLAYLOG_KEY_BACKSPACE},
    {SDLK_DELETE, PLAYLOG_KEY_DELETE},
    {SDLK_HOME, PLAYLOG_KEY_HOME},
    {SDLK_END, PLAYLOG_KEY_END},
    {SDLK_PAGEUP, PLAYLOG_KEY_PAGE_UP},
    {SDLK_PAGEDOWN, PLAYLOG_KEY_PAGE_DOWN},
    {SDLK_v, PLAYLOG_KEY_V},
};

static const playlog_key button_keys[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_A] = PLAYLOG_PAD_A,
    [SDL_CONTROLLER_BUTTON_B] = PLAYLOG_PAD_B,
    [SDL_CONTROLLER_BUTTON_X] = PLAYLOG_PAD_X,
    [SDL_CONTROLLER_BUTTON_Y] = PLAYLOG_PAD_Y,
    [SDL_CONTROLLER_BUTTON_BACK] = PLAYLOG_PAD_BACK,
    [SDL_CONTROLLER_BUTTON_GUIDE] = PLAYLOG_PAD_GUIDE,
    [SDL_CONTROLLER_BUTTON_START] = PLAYLOG_PAD_START,
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = PLAYLOG_PAD_LEFT_STICK,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = PLAYLOG_PAD_LEFT_SHOULDER,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = PLAYLOG_PAD_RIGHT_SHOULDER,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = PLAYLOG_PAD_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = PLAYLOG_PAD_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = PLAYLOG_PAD_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = PLAYLOG_PAD_RIGHT,
};

const struct translation *playlog_sdl_find_held(const playlog_sdl *adapter,
                                                const playlog_input *input)
{
    for (uint32_t i = 0; i < adapter->held_count; i++) {
        const playlog_input *held = &adapter->held[i].input;
        if (held->device == input->device && held->control == input->control)
            return &adapter->held[i];
    }
    return NULL;
}

bool playlog_sdl_is_from_joystick(const playlog_input *input, SDL_JoystickID id)
{
    return input->device == PLAYLOG_DEVICE_PAD && input->control >> 32 == (uint32_t)id;
}

static playlog_input joystick_input(const playlog_sdl *adapter, SDL_JoystickID id,
                                    enum joystick_part part, Uint8 index, bool is_down)
{
    uint64_t control = (uint64_t)(uint32_t)id << 32 | (uint64_t)part << 8 | index;
    playlog_input input = control_input(PLAYLOG_DEVICE_PAD, control, is_down);
    int32_t player = playlog_sdl_player_of(adapter, id);
    input.player = player == NO_PLAYER ? 0 : player;
    return input;
}

static void translate_key(const SDL_KeyboardEvent *event, struct translation *to)
{
    to->input = control_input(PLAYLOG_DEVICE_KEYBOARD, (uint64_t)event->KEY_SCANCODE,
                              event->type == SDL_KEYDOWN);
    for (size_t i = 0; i < SDL_arraysize(keyboard_keys); i++) {
        if (keyboard_keys[i].code == event->KEY_CODE) to->input.key = keyboard_keys[i].key;
    }
    to->release.type = SDL_KEYUP;
    to->release.key.IS_DOWN = false;
    to->release.key.repeat = 0;
}

static playlog_input composition_input(const char *text, Sint32 caret)
{
    return (playlog_input){.kind = PLAYLOG_INPUT_COMPOSITION,
                           .control = caret < 0 ? UINT64_MAX : (uint64_t)caret,
                           .text = text};
}

static void place_mouse(const struct pointer_space *space, coordinate x, coordinate y,
                        playlog_input *input)
{
    input->x = space->mouse_origin.x + middle_of(x) * space->mouse_scale.x;
    input->y = space->mouse_origin.y + middle_of(y) * space->mouse_scale.y;
}

static void translate_click(const playlog_sdl *adapter, const SDL_MouseButtonEvent *event,
                            struct translation *to)
{
    to->input =
        control_input(PLAYLOG_DEVICE_MOUSE, event->button, event->type == SDL_MOUSEBUTTONDOWN);
    if (event->button == SDL_BUTTON_LEFT) to->input.key = PLAYLOG_POINTER_PRIMARY;
    if (event->button == SDL_BUTTON_RIGHT) to->input.key = PLAYLOG_POINTER_SECONDARY;
    place_mouse(&adapter->pointers, event->x, event->y, &to->input);
    to->release.type = SDL_MOUSEBUTTONUP;
    to->release.button.IS_DOWN = false;
}

static void translate_finger(const playlog_sdl *adapter, const SDL_TouchFingerEvent *event,
                             struct translation *to)
{
    uint64_t control = (uint64_t)event->TOUCH_ID << 32 ^ (uint64_t)event->FINGER_ID;
    to->input = control_input(PLAYLOG_DEVICE_TOUCH, control,
                              event->type == SDL_FINGERDOWN || event->type == SDL_FINGERMOTION);

    /* A tap must count once. Its mouse event is the better one, as it reaches a letterbox's bars.
     */
    bool has_mouse_twin = event->TOUCH_ID == SDL_MOUSE_TOUCHID ||
                          SDL_GetHintBoolean(SDL_HINT_TOUCH_MOUSE_EVENTS, SDL_TRUE);
    if (!has_mouse_twin) to->input.key = PLAYLOG_POINTER_PRIMARY;
    const SDL_Rect *area = &adapter->pointers.touch_area;
    to->input.x = (float)area->x + event->x * (float)area->w;
    to->input.y = (float)area->y + event->y * (float)area->h;
    to->release.type = SDL_FINGERUP;
}

static void translate_button(const playlog_sdl *adapter, const SDL_ControllerButtonEvent *event,
                             struct translation *to)
{
    to->input = joystick_input(adapter, event->which, PART_BUTTON, event->button,
                               event->type == SDL_CONTROLLERBUTTONDOWN);
    if (event->button < SDL_CONTROLLER_BUTTON_MAX) to->input.key = button_keys[event->button];
    to->release.type = SDL_CONTROLLERBUTTONUP;
    to->release.PAD_BUTTON.IS_DOWN = false;
}

static void translate_axis(const playlog_sdl *adapter, const SDL_ControllerAxisEvent *event,
                           struct translation *to)
{
    int travel = SDL_abs(event->value);
    to->input =
        joystick_input(adapter, event->which, PART_AXIS, event->axis, travel > AXIS_DEAD_ZONE);
    to->release.PAD_AXIS.value = 0;
    const struct translation *held = playlog_sdl_find_held(adapter, &to->input);
    to->input.key = axis_key(event->axis, event->value, held ? held->input.key : PLAYLOG_KEY_OTHER);
}

/* A trigger or a pedal rests at one end of its axis. */
static void translate_raw_axis(const playlog_sdl *adapter, const SDL_JoyAxisEvent *event,
                               struct translation *to)
{
    Sint16 rest = 0;
    SDL_JoystickGetAxisInitialState(SDL_JoystickFromInstanceID(event->which), event->axis, &rest);
    to->input = joystick_input(adapter, event->which, PART_RAW_AXIS, event->axis,
                               SDL_abs(event->value - rest) > AXIS_DEAD_ZONE);
    to->release.jaxis.value = rest;
}

bool playlog_sdl_translate(const playlog_sdl *adapter, const SDL_Event *event,
                           struct translation *translation)
{
    playlog_input *input = &translation->input;
    translation->release = *event;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        translate_key(&event->key, translation);
        return true;
    case SDL_TEXTINPUT:
        *input = (playlog_input){.kind = PLAYLOG_INPUT_TEXT, .text = event->text.text};
        return true;
    case SDL_TEXTEDITING:
        *input = composition_input(event->edit.text, event->edit.start);
        return true;
#if HAS_LONG_COMPOSITIONS
    case SDL_TEXTEDITING_EXT:
        *input = composition_input(event->editExt.text, event->editExt.start);
        return true;
#endif
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        translate_click(adapter, &event->button, translation);
        return true;
    case SDL_MOUSEMOTION:
        *input = (playlog_input){.kind = PLAYLOG_INPUT_MOVE, .device = PLAYLOG_DEVICE_MOUSE};
        place_mouse(&adapter->pointers, event->motion.x, event->motion.y, input);
        return true;
    case SDL_MOUSEWHEEL:
        *input = (playlog_input){.kind = PLAYLOG_INPUT_SCROLL, .device = PLAYLOG_DEVICE_MOUSE};
        input->y = (float)event->wheel.y;
        return true;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
#if SDL_MAJOR_VERSION >= 3
    case SDL_EVENT_FINGER_CANCELED:
#endif
        translate_finger(adapter, &event->tfinger, translation);
        return true;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        translate_button(adapter, &event->PAD_BUTTON, translation);
        return true;
    case SDL_CONTROLLERAXISMOTION:
        translate_axis(adapter, &event->PAD_AXIS, translation);
        return true;

    /* These mean nothing to the Guide, but a game that reads them must be shielded too. */
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
        *input = joystick_input(adapter, event->jbutton.which, PART_RAW_BUTTON,
                                event->jbutton.button, event->type == SDL_JOYBUTTONDOWN);
        translation->release.type = SDL_JOYBUTTONUP;
        translation->release.jbutton.IS_DOWN = false;
        return true;
    case SDL_JOYHATMOTION:
        *input = joystick_input(adapter, event->jhat.which, PART_RAW_HAT, event->jhat.hat,
                                event->jhat.value != SDL_HAT_CENTERED);
        translation->release.jhat.value = SDL_HAT_CENTERED;
        return true;
    case SDL_JOYAXISMOTION:
        translate_raw_axis(adapter, &event->jaxis, translation);
        return true;
    default:
        return false;
    }
}
