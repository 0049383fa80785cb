/* Passes SDL's events through the Guide, and queues those that the game may see. */
#include "guide/adapters/sdl/adapter.h"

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

static void give_to_game(playlog_sdl *adapter, SDL_Event event)
{
    if (event.type == SDL_MOUSEMOTION) event.motion.state &= adapter->mouse_buttons;
    playlog_sdl_note_seen(adapter, &event);
    playlog_sdl_keep_event(adapter, &event);
    enqueue(&adapter->queue, &event);
}

static SDL_Event stamped(SDL_Event event)
{
    event.common.timestamp = timestamp_now();
    return event;
}

static void track_held(playlog_sdl *adapter, const struct translation *translation)
{
    playlog_input_kind kind = translation->input.kind;
    if (kind != PLAYLOG_INPUT_PRESS && kind != PLAYLOG_INPUT_RELEASE) return;
    const struct translation *old = playlog_sdl_find_held(adapter, &translation->input);
    if (old) adapter->held[old - adapter->held] = adapter->held[--adapter->held_count];
    if (kind == PLAYLOG_INPUT_PRESS && adapter->held_count < HELD_MAX)
        adapter->held[adapter->held_count++] = *translation;
}

static void paste_if_asked(playlog_sdl *adapter, const SDL_KeyboardEvent *key)
{
    /* Some systems report AltGr, which types characters, as Ctrl and Alt. */
    bool is_shortcut =
        (key->KEY_MODIFIERS & (KMOD_CTRL | KMOD_GUI)) && !(key->KEY_MODIFIERS & KMOD_ALT);
    bool is_v = is_v_of_shortcuts((uint32_t)key->KEY_CODE, key->KEY_SCANCODE == SDL_SCANCODE_V);
    bool is_paste = (is_v && is_shortcut) || key->KEY_CODE == SDLK_PASTE ||
                    (key->KEY_CODE == SDLK_INSERT && (key->KEY_MODIFIERS & KMOD_SHIFT));
    if (!is_paste || !playlog_guide_wants_text(adapter->client)) return;
    char *text = SDL_GetClipboardText();
    playlog_input input = {.kind = PLAYLOG_INPUT_TEXT, .text = text};
    if (text && text[0]) playlog_guide_input(adapter->client, &input);
    SDL_free(text);
}

/* Tells the Guide of the event, and returns whether the game may see it too. */
static bool offer(playlog_sdl *adapter, const SDL_Event *event)
{
    struct translation translation;
    if (!playlog_sdl_translate(adapter, event, &translation))
        return !(playlog_sdl_is_stray_input(event->type) &&
                 playlog_guide_is_visible(adapter->client));
    track_held(adapter, &translation);
    if (translation.input.kind == PLAYLOG_INPUT_SCROLL)
        translation.input.y = take_whole_notches(&adapter->wheel_rest, translation.input.y);
    bool is_allowed = playlog_guide_input(adapter->client, &translation.input);

    /* A key that is still held from the Guide goes on typing, and its text follows each repeat. */
    if (event->type == SDL_TEXTINPUT) return is_allowed && !adapter->withholds_text;
    if (event->type == SDL_KEYUP) adapter->withholds_text = false;
    if (event->type == SDL_KEYDOWN) {
        adapter->withholds_text = !is_allowed;
        paste_if_asked(adapter, &event->key);
    }
    return is_allowed;
}

static void unplug(playlog_sdl *adapter, SDL_JoystickID id)
{
    /* This goes backwards, as a release moves the last entry into its place. */
    for (uint32_t i = adapter->held_count; i-- > 0;) {
        if (!playlog_sdl_is_from_joystick(&adapter->held[i].input, id)) continue;
        struct translation ended = adapter->held[i];
        ended.input.kind = PLAYLOG_INPUT_RELEASE;
        track_held(adapter, &ended);
        if (playlog_guide_input(adapter->client, &ended.input))
            give_to_game(adapter, stamped(ended.release));
    }
    playlog_sdl_close_controller(adapter, playlog_sdl_player_of(adapter, id));
}

/* A stick inside its dead zone is no press to the Guide, yet could move the game. */
static void centre_axes(playlog_sdl *adapter, const struct controller *controller)
{
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++) {
        if (controller->axes[axis] == 0) continue;
        SDL_ControllerAxisEvent centred = {
            .type = SDL_CONTROLLERAXISMOTION, .which = controller->id, .axis = (Uint8)axis};
        give_to_game(adapter, stamped((SDL_Event){.PAD_AXIS = centred}));
    }
}

/* A game that takes the mouse while the Guide is up, or as it closes, gets it afterwards. */
static void save_settings(playlog_sdl *adapter)
{
    struct input_settings now = playlog_sdl_read_settings(adapter->window);
    if (!adapter->has_saved_settings) adapter->saved = now;
    adapter->has_saved_settings = true;
    if (now.has_relative_mouse) adapter->saved.has_relative_mouse = true;
    if (!now.shows_cursor) adapter->saved.shows_cursor = false;
}

static void borrow_settings(playlog_sdl *adapter)
{
    save_settings(adapter);
    struct input_settings settings = {
        .has_text_input = playlog_guide_wants_text(adapter->client),
        .has_long_compositions = true,
        .shows_cursor = true,
    };
    playlog_sdl_apply_settings(adapter->window, settings);
}

void playlog_sdl_restore_settings(playlog_sdl *adapter)
{
    if (!adapter->has_saved_settings) return;
    save_settings(adapter);
    playlog_sdl_apply_settings(adapter->window, adapter->saved);
    adapter->has_saved_settings = false;
}

/* With SDL's renderer, drawing does this, as only it knows the game's logical size. */
static void follow_window(playlog_sdl *adapter)
{
    SDL_Point pixels = pixels_of(adapter->window);
    adapter->pointers = playlog_sdl_window_space(adapter->window, pixels);
    playlog_sdl_place_candidates(adapter, pixels);
}

/* Catches up with a Guide that has opened, closed or moved its focus. */
static void follow_guide(playlog_sdl *adapter)
{
    for (playlog_input release; playlog_guide_next_release(adapter->client, &release);) {
        const struct translation *held = playlog_sdl_find_held(adapter, &release);
        if (held) give_to_game(adapter, stamped(held->release));
    }
    if (!playlog_guide_is_visible(adapter->client)) {
        playlog_sdl_restore_settings(adapter);
        return;
    }
    borrow_settings(adapter);
    if (!adapter->renderer) follow_window(adapter);
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        centre_axes(adapter, &adapter->controllers[player]);
}

/* Passes one event through the Guide. Returns false if SDL has no more. */
static bool take_event(playlog_sdl *adapter, SDL_Event *event)
{
    follow_guide(adapter);
    if (!SDL_PollEvent(event)) return false;
    if (event->type == SDL_RENDER_DEVICE_RESET) playlog_sdl_drop_texture(adapter);
    if (event->type == SDL_JOYDEVICEREMOVED) unplug(adapter, event->jdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) unplug(adapter, event->PAD_DEVICE.which);
    if (event->type == SDL_CONTROLLERDEVICEADDED || event->type == SDL_CONTROLLERDEVICEREMOVED)
        playlog_sdl_assign_controllers(adapter);
    if (offer(adapter, event))
        give_to_game(adapter, *event);
    else
        playlog_sdl_discard_event(event);
    return true;
}

bool playlog_sdl_take_events(playlog_sdl *adapter)
{
    for (SDL_Event event; take_event(adapter, &event);) {
        if (event.type == SDL_QUIT) return false;
    }
    return true;
}

poll_result PUBLIC(poll_event)(playlog_sdl *adapter, SDL_Event *event)
{
    if (!adapter) return SDL_PollEvent(event);
    struct event_queue *queue = &adapter->queue;
    /* As in SDL, what an event points to lasts until the game starts on the next frame's. */
    if (adapter->has_polled_all && queue->next == queue->count) playlog_sdl_free_copies(adapter);
    for (SDL_Event taken; queue->next == queue->count;) {
        if (!take_event(adapter, &taken)) break;
    }
    adapter->has_polled_all = queue->next == queue->count;
    if (adapter->has_polled_all) return false;
    if (event) *event = queue->events[queue->next++];
    return true;
}
