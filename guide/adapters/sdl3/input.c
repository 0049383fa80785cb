/* SDL3's own part in input: its list of gamepads, its events and its settings. */
#include "guide/adapters/sdl/adapter.h"

struct event_copy {
    struct event_copy *next;
    void *bytes[]; /* aligned for an array of texts */
};

void playlog_sdl_assign_controllers(playlog_sdl *adapter)
{
    int count = 0;
    SDL_JoystickID *ids = SDL_GetGamepads(&count);
    for (int i = 0; i < count; i++)
        playlog_sdl_assign_controller(adapter, ids[i], ids[i]);
    SDL_free(ids);
}

bool playlog_sdl_is_stray_input(Uint32 type)
{
    switch (type) {
    case SDL_EVENT_JOYSTICK_BALL_MOTION:
    case SDL_EVENT_GAMEPAD_TOUCHPAD_DOWN:
    case SDL_EVENT_GAMEPAD_TOUCHPAD_MOTION:
    case SDL_EVENT_GAMEPAD_SENSOR_UPDATE:
    case SDL_EVENT_TEXT_EDITING_CANDIDATES:
    case SDL_EVENT_PEN_DOWN:
    case SDL_EVENT_PEN_BUTTON_DOWN:
    case SDL_EVENT_PEN_MOTION:
    case SDL_EVENT_PEN_AXIS:
#if SDL_VERSION_ATLEAST(3, 4, 0)
    case SDL_EVENT_PINCH_BEGIN:
    case SDL_EVENT_PINCH_UPDATE:
#endif
        return true;
    default:
        return false;
    }
}

void playlog_sdl_discard_event(const SDL_Event *event)
{
    (void)event;
}

static void *allocate_copy(playlog_sdl *adapter, size_t size)
{
    struct event_copy *copy = SDL_malloc(sizeof *copy + size);
    if (!copy) return NULL;
    copy->next = adapter->copies;
    adapter->copies = copy;
    return copy->bytes;
}

/* With no memory, the copy is empty. */
static const char *copy_text(playlog_sdl *adapter, const char *text)
{
    if (!text) return NULL;
    size_t size = SDL_strlen(text) + 1;
    char *copy = allocate_copy(adapter, size);
    return copy ? SDL_memcpy(copy, text, size) : "";
}

static const char **copy_texts(playlog_sdl *adapter, const char *const *texts, Sint32 *count)
{
    const char **copies = NULL;
    if (texts) copies = allocate_copy(adapter, ((size_t)*count + 1) * sizeof *copies);
    if (!copies) {
        *count = 0;
        return NULL;
    }
    for (Sint32 i = 0; i < *count; i++)
        copies[i] = copy_text(adapter, texts[i]);
    copies[*count] = NULL;
    return copies;
}

/* SDL3 frees an event's texts when it next reads the system's, as each frame of a dialog does. */
void playlog_sdl_keep_event(playlog_sdl *adapter, SDL_Event *event)
{
    switch (event->type) {
    case SDL_EVENT_TEXT_INPUT:
        event->text.text = copy_text(adapter, event->text.text);
        break;
    case SDL_EVENT_TEXT_EDITING:
        event->edit.text = copy_text(adapter, event->edit.text);
        break;
    case SDL_EVENT_TEXT_EDITING_CANDIDATES:
        event->edit_candidates.candidates = copy_texts(adapter, event->edit_candidates.candidates,
                                                       &event->edit_candidates.num_candidates);
        break;
    case SDL_EVENT_CLIPBOARD_UPDATE:
        event->clipboard.mime_types =
            copy_texts(adapter, event->clipboard.mime_types, &event->clipboard.num_mime_types);
        break;
    case SDL_EVENT_DROP_BEGIN:
    case SDL_EVENT_DROP_FILE:
    case SDL_EVENT_DROP_TEXT:
    case SDL_EVENT_DROP_POSITION:
    case SDL_EVENT_DROP_COMPLETE:
        event->drop.source = copy_text(adapter, event->drop.source);
        event->drop.data = copy_text(adapter, event->drop.data);
        break;
    default:
        break;
    }
}

void playlog_sdl_free_copies(playlog_sdl *adapter)
{
    while (adapter->copies) {
        struct event_copy *copy = adapter->copies;
        adapter->copies = copy->next;
        SDL_free(copy);
    }
}

struct input_settings playlog_sdl_read_settings(SDL_Window *window)
{
    return (struct input_settings){
        .has_text_input = window && SDL_TextInputActive(window),
        .has_relative_mouse = window && SDL_GetWindowRelativeMouseMode(window),
        .shows_cursor = SDL_CursorVisible(),
    };
}

void playlog_sdl_apply_settings(SDL_Window *window, struct input_settings settings)
{
    if (!window) return;
    struct input_settings now = playlog_sdl_read_settings(window);
    if (settings.has_text_input && !now.has_text_input) SDL_StartTextInput(window);
    if (!settings.has_text_input && now.has_text_input) SDL_StopTextInput(window);
    if (settings.has_relative_mouse != now.has_relative_mouse)
        SDL_SetWindowRelativeMouseMode(window, settings.has_relative_mouse);
    if (settings.shows_cursor && !now.shows_cursor) SDL_ShowCursor();
    if (!settings.shows_cursor && now.shows_cursor) SDL_HideCursor();
}
