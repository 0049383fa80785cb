/* Passes SDL's events through the Guide, and queues those that the game may see. */
#include "guide/sdl2/adapter.h"

/* As in SDL, an event is lost if there is no room for it. */
static void enqueue(struct event_queue *queue, const SDL_Event *event)
{
    if (queue->next == queue->count) queue->next = queue->count = 0;
    if (queue->count == queue->capacity) {
        uint32_t capacity = queue->capacity ? 2 * queue->capacity : 16;
        if (capacity > QUEUE_MAX) return;
        SDL_Event *events = SDL_realloc(queue->events, capacity * sizeof *events);
        if (!events) return;
        queue->events = events;
        queue->capacity = capacity;
    }
    queue->events[queue->count++] = *event;
}

static void give_to_game(playlog_sdl2 *adapter, SDL_Event event)
{
    if (event.type == SDL_MOUSEMOTION) event.motion.state &= adapter->mouse_buttons;
    playlog_sdl2_note_seen(adapter, &event);
    enqueue(&adapter->queue, &event);
}

static SDL_Event stamped(SDL_Event event)
{
    event.common.timestamp = SDL_GetTicks();
    return event;
}

static void track_held(playlog_sdl2 *adapter, const struct translation *translation)
{
    playlog_input_kind kind = translation->input.kind;
    if (kind != PLAYLOG_INPUT_PRESS && kind != PLAYLOG_INPUT_RELEASE) return;
    const struct translation *old = playlog_sdl2_find_held(adapter, &translation->input);
    if (old) adapter->held[old - adapter->held] = adapter->held[--adapter->held_count];
    if (kind == PLAYLOG_INPUT_PRESS && adapter->held_count < HELD_MAX)
        adapter->held[adapter->held_count++] = *translation;
}

static void paste_if_asked(playlog_sdl2 *adapter, SDL_Keysym key)
{
    /* Some systems report AltGr, which types characters, as Ctrl and Alt. */
    bool is_shortcut = (key.mod & (KMOD_CTRL | KMOD_GUI)) && !(key.mod & KMOD_ALT);
    /* A layout without Latin letters has its shortcuts where the American one does. */
    bool is_ascii = key.sym > ' ' && key.sym <= '~';
    bool is_v = is_ascii ? key.sym == SDLK_v : key.scancode == SDL_SCANCODE_V;
    bool is_paste = (is_v && is_shortcut) || key.sym == SDLK_PASTE ||
                    (key.sym == SDLK_INSERT && (key.mod & KMOD_SHIFT));
    if (!is_paste || !playlog_guide_wants_text(adapter->client)) return;
    char *text = SDL_GetClipboardText();
    playlog_input input = {.kind = PLAYLOG_INPUT_TEXT, .text = text};
    if (text && text[0]) playlog_guide_input(adapter->client, &input);
    SDL_free(text);
}

/* Returns whether this is input that the Guide has no use for, and that needs no release. */
static bool is_stray_input(Uint32 type)
{
    switch (type) {
    case SDL_JOYBALLMOTION:
    case SDL_CONTROLLERTOUCHPADDOWN:
    case SDL_CONTROLLERTOUCHPADMOTION:
    case SDL_CONTROLLERSENSORUPDATE:
    case SDL_DOLLARGESTURE:
    case SDL_MULTIGESTURE:
        return true;
    default:
        return false;
    }
}

/* Tells the Guide of the event, and returns whether the game may see it too. */
static bool offer(playlog_sdl2 *adapter, const SDL_Event *event)
{
    struct translation translation;
    if (!playlog_sdl2_translate(adapter, event, &translation))
        return !(is_stray_input(event->type) && playlog_guide_is_visible(adapter->client));
    track_held(adapter, &translation);
    bool is_allowed = playlog_guide_input(adapter->client, &translation.input);

    /* A key that is still held from the Guide goes on typing, and its text follows each repeat. */
    if (event->type == SDL_TEXTINPUT) return is_allowed && !adapter->withholds_text;
    if (event->type == SDL_KEYUP) adapter->withholds_text = false;
    if (event->type == SDL_KEYDOWN) {
        adapter->withholds_text = !is_allowed;
        paste_if_asked(adapter, event->key.keysym);
    }
    return is_allowed;
}

static void unplug(playlog_sdl2 *adapter, SDL_JoystickID id)
{
    /* This goes backwards, as a release moves the last entry into its place. */
    for (uint32_t i = adapter->held_count; i-- > 0;) {
        if (!playlog_sdl2_is_from_joystick(&adapter->held[i].input, id)) continue;
        struct translation ended = adapter->held[i];
        ended.input.kind = PLAYLOG_INPUT_RELEASE;
        track_held(adapter, &ended);
        if (playlog_guide_input(adapter->client, &ended.input))
            give_to_game(adapter, stamped(ended.release));
    }
    playlog_sdl2_close_controller(adapter, playlog_sdl2_player_of(adapter, id));
}

/* A stick inside its dead zone is no press to the Guide, yet could move the game. */
static void centre_axes(playlog_sdl2 *adapter, const struct controller *controller)
{
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++) {
        if (controller->axes[axis] == 0) continue;
        SDL_ControllerAxisEvent centred = {
            .type = SDL_CONTROLLERAXISMOTION, .which = controller->id, .axis = (Uint8)axis};
        give_to_game(adapter, stamped((SDL_Event){.caxis = centred}));
    }
}

static void set_text_input(bool is_on)
{
    if (is_on && !SDL_IsTextInputActive()) SDL_StartTextInput();
    if (!is_on && SDL_IsTextInputActive()) SDL_StopTextInput();
}

/* Sets whether SDL reports long compositions whole, and returns whether it did. */
static bool set_long_compositions(bool is_on)
{
    const char *hint = "SDL_IME_SUPPORT_EXTENDED_TEXT";
    bool was_on = SDL_GetHintBoolean(hint, SDL_FALSE);
    if (HAS_LONG_COMPOSITIONS && was_on != is_on) SDL_SetHint(hint, is_on ? "1" : "0");
    return was_on;
}

static void save_settings(playlog_sdl2 *adapter)
{
    if (adapter->saved.is_open) return;
    adapter->saved = (struct saved_settings){
        .is_open = true,
        .had_text_input = SDL_IsTextInputActive(),
        .had_long_compositions = set_long_compositions(true),
        .had_relative_mouse = SDL_GetRelativeMouseMode(),
        .cursor_visibility = SDL_ShowCursor(SDL_QUERY),
    };
    SDL_SetRelativeMouseMode(SDL_FALSE);
    SDL_ShowCursor(SDL_ENABLE);
}

void playlog_sdl2_restore_settings(playlog_sdl2 *adapter)
{
    struct saved_settings *saved = &adapter->saved;
    if (!saved->is_open) return;
    saved->is_open = false;
    set_text_input(saved->had_text_input);
    set_long_compositions(saved->had_long_compositions);
    if (saved->had_relative_mouse) SDL_SetRelativeMouseMode(SDL_TRUE);
    if (saved->cursor_visibility == SDL_DISABLE) SDL_ShowCursor(SDL_DISABLE);
}

/* Catches up with a Guide that has opened, closed or moved its focus. */
static void follow_guide(playlog_sdl2 *adapter)
{
    for (playlog_input release; playlog_guide_next_release(adapter->client, &release);) {
        const struct translation *held = playlog_sdl2_find_held(adapter, &release);
        if (held) give_to_game(adapter, stamped(held->release));
    }
    if (!playlog_guide_is_visible(adapter->client)) {
        playlog_sdl2_restore_settings(adapter);
        return;
    }
    save_settings(adapter);
    set_text_input(playlog_guide_wants_text(adapter->client));
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        centre_axes(adapter, &adapter->controllers[player]);
}

static void discard(const SDL_Event *event)
{
#if HAS_LONG_COMPOSITIONS
    if (event->type == SDL_TEXTEDITING_EXT) SDL_free(event->editExt.text);
#endif
    (void)event;
}

/* Passes one event through the Guide. Returns false if SDL has no more. */
static bool take_event(playlog_sdl2 *adapter, SDL_Event *event)
{
    follow_guide(adapter);
    if (!SDL_PollEvent(event)) return false;
    if (event->type == SDL_RENDER_DEVICE_RESET) playlog_sdl2_drop_texture(adapter);
    if (event->type == SDL_JOYDEVICEREMOVED) unplug(adapter, event->jdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) unplug(adapter, event->cdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEADDED || event->type == SDL_CONTROLLERDEVICEREMOVED)
        playlog_sdl2_assign_controllers(adapter);
    if (offer(adapter, event))
        give_to_game(adapter, *event);
    else
        discard(event);
    return true;
}

bool playlog_sdl2_take_events(playlog_sdl2 *adapter)
{
    for (SDL_Event event; take_event(adapter, &event);) {
        if (event.type == SDL_QUIT) return false;
    }
    return true;
}

int playlog_sdl2_poll_event(playlog_sdl2 *adapter, SDL_Event *event)
{
    if (!adapter) return SDL_PollEvent(event);
    struct event_queue *queue = &adapter->queue;
    for (SDL_Event taken; queue->next == queue->count;) {
        if (!take_event(adapter, &taken)) break;
    }
    if (queue->next == queue->count) return 0;
    if (event) *event = queue->events[queue->next++];
    return 1;
}
